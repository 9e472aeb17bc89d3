"""Lists the outcomes of a move's draws, or else says that they are only sampled."""
