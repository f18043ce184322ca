"""How the statistics behave on simulated agents, whose true rates are known."""
