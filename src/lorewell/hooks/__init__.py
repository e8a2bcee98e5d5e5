"""The program that coding agents' clients run at each event: it recalls what bears on the moment, and captures.

`program.py` is its entry point. `payloads.py` reads what a client sends, and `handling.py` decides whether the event
needs the store. Most do not, and must end in a few hundredths of a second. So only `with_store.py` and what it imports
may load the rest of Lorewell, and the other modules do without `dataclasses`, which alone takes a fifth of that time.
"""
