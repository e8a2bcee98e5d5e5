"""What hooks remind an agent of, with a module for each occasion. `texts.py` writes any reminder within a budget.

`watchlist_entries.py` lists ahead which files and errors are worth a look, so that most tool calls need none.
"""
