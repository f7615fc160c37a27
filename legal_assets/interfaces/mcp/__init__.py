"""The MCP server. See docs/mcp.md."""

from legal_assets.interfaces.mcp.server import http_app, stdio_server

__all__ = ["http_app", "stdio_server"]
