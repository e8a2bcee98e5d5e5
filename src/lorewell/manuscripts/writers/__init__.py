"""Writing a manuscript out, with one module to a format."""
