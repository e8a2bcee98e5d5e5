"""The tables that search reads: passages, keywords and vectors. They can be rebuilt from the items."""
