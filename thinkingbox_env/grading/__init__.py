"""From a final state to a verdict."""
