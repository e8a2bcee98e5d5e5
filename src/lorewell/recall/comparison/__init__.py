"""Comparing what several sources say on one question.

`comparing.py` has the steps: `holdings.py` lists the sources, `reading.py` finds their passages, and `stances.py` has a
model judge those. `sentences.py` shortens them, and `tables.py` writes the result out.
"""
