"""Setting up coding agents' clients: the work behind `install`, `uninstall`, `mcp --print-config` and part of `doctor`.

`known` says what each client wants, and `launching` how it starts Lorewell. `server_entries` and `hook_entries` change
the text of one file, `planning` works out the changes to all of a client's files, and `checking` inspects the result.
"""
