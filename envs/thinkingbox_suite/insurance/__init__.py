"""An insurer of private cars."""
