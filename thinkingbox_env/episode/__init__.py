"""One conversation: its actions, turn rules and users."""
