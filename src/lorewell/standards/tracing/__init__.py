"""Following values through code, to see what reaches a call: a request's field, a literal, or something else.

`readers` turn five languages into the few `forms` that they share. `following` runs through those and notes each
`Use` of a value. `use_checks` are the rules' questions about the uses.
"""
