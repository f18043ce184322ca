"""Tasks: what they are, how they are read, chosen and varied."""
