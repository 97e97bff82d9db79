"""An MCP server, by which a coding agent has its work judged."""
