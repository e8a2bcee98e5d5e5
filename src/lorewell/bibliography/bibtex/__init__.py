"""BibTeX and BibLaTeX. `reading` turns a file into records, and `writing` turns records into a file."""
