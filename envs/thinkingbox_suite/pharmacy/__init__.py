"""A pharmacy with three branches. Its medicines, plans and people are fictional."""
