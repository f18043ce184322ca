"""Many episodes: agents, the runner, stored runs and their statistics."""
