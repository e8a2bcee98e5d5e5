"""Works, such as papers and books: looking up their records, and the items that are versions of each.

One item stands for a work: its record if it has one, or else the best of its versions. Each other version has an edge
to that item. Nothing here writes; `ingest/works/` does.
"""
