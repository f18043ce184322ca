"""One episode as a standard MCP server."""
