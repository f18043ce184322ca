"""A travel agency that sells hotel stays and flights."""
