"""Reading the session logs that the clients keep, with one module to a client. `finding.py` picks among them.

None of the formats is stable, so each reader passes over whatever it does not know.
"""
