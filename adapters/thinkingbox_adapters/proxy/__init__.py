"""Upstream's Session Proxy protocol: `client` speaks it, and `app` serves it."""

KEY_VARIABLE = "THINKINGBOX_SESSION_PROXY_KEY"
ANY_TOOL = "__reserved__server_tool"
"""It calls any tool of one server, listed or not."""
