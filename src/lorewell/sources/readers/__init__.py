"""Readers, which turn a file's bytes into a document: one module for each format, and a package for each family.

To add a file format, write a module with `read(original: Original) -> Document`, and give it a `FileFormat` in its
family's `__init__.py`, or else in `sources/reading.py`. Those import every reader, so each imports its library inside
the function that needs it, and the library loads only when a file of that format is read.
"""
