"""References as BibTeX, RIS and CSL-JSON write them: pure functions that read and write those formats."""
