"""Looking up a work's record by its DOI or its arXiv id: one module for each service."""
