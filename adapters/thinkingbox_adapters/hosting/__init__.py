"""Runs the MCP tool servers of a servers.yaml, unmodified, one private instance per episode."""

from thinkingbox_adapters.hosting.config import ServerConfig, load_servers
from thinkingbox_adapters.hosting.connection import SearchHandler
from thinkingbox_adapters.hosting.group import FORCE_STDIO_VARIABLE, ServerGroup, open_servers
from thinkingbox_adapters.hosting.warm import stop_hosts

__all__ = [
    "FORCE_STDIO_VARIABLE",
    "SearchHandler",
    "ServerConfig",
    "ServerGroup",
    "load_servers",
    "open_servers",
    "stop_hosts",
]
