"""Backends open isolated sessions that run tools and report state."""
