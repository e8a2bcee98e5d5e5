"""The doors that other programs come through: HTTP and MCP.

To add an HTTP route, see `routes`; to offer an operation as an MCP tool, see `mcp_tools`. A new operation needs
neither in order to be served at `/api/ops/NAME`. `app` puts the HTTP server together, and every request to it first
passes `guard`.
"""
