"""Upstream's Session Proxy protocol: `client` speaks it, and `app` serves it."""

KEY_VARIABLE = "THINKINGBOX_SESSION_PROXY_KEY"
