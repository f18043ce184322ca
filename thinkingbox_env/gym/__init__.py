"""The Gymnasium view of an episode."""
