"""The steps by which `text/quotations.py` finds a quotation."""
