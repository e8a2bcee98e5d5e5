"""Reading the work that is handed in: a diff into its files, a file into pieces, and a piece into a syntax tree."""
