"""Knowing a file by its source and its path there, wherever that source lies. `store/checkouts.py` has the terms.

`placing` finds or makes the checkout for what is added, with `recognising` to tell which source it is and `moving` to
join it to that. `viewing` chooses the checkouts that a caller sees, and `surveying` tells whether they are current.
Reading their files is left to `ingest`.
"""
