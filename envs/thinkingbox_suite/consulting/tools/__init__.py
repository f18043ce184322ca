"""The service desk's tools, by topic."""
