"""Readers, which turn a file's bytes into a document: one module for each format."""
