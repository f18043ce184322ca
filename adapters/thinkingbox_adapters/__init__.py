"""Everything that speaks someone else's protocol or faces a person."""
