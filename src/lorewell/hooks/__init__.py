"""The program that coding agents' clients run at each event: it recalls what bears on the moment, and captures.

`program.py` is its entry point. `payloads.py` reads what a client sends, and `handling.py` decides whether the event
needs the store. Most do not, and must end in a few hundredths of a second. So only `store_choice.py`, `with_store.py`
and what they import may load the rest of Lorewell. The other modules do without even `dataclasses`, which is slow to
import. `recalling.py` and `capturing.py` do the work in the store.
"""
