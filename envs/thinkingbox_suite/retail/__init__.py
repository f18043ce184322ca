"""An online shop for home appliances."""
