"""Readers, which turn a file's bytes into a document: one module for each format.

To add a file format, write a module here with `read(original: Original) -> Document`, and give it a row in
`FILE_FORMATS` in `sources/reading.py`. That table imports every reader, so each imports its library inside the function
that needs it, and the library loads only when a file of that format is read.
"""
