"""Bringing files, URLs and uploads into the store, and keeping their items current.

`adding` sorts what someone adds into files, which go to `file_sync`, and URLs, which go to `downloads`. Each gets a
document from the package `sources`, and `documents` saves that as an item.
"""
