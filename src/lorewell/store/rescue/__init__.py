"""Reading a SQLite store that SQLite itself refuses, as it has been cut short or has damaged pages.

`pages` finds the records in the file, and `records` decodes them. `tables` says which rows they can be, and `copying`
puts those in a sound database. `mending` makes what is left of each damaged item whole, `reconciling` makes the
tables agree, and `losses` names the rest.
"""
