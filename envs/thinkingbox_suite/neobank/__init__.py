"""Customer support at Pennyroyal, an app-only bank."""
