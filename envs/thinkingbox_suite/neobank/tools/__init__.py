"""The bank's tools, by topic."""
