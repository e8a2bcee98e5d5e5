"""What a change does to what the store knows: the evidence that it alters, and the recorded fixes that it takes back.

`gathering.py` is the way in. Nothing here writes.
"""
