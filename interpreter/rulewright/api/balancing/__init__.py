"""`try`, `compare` and `sweep`."""
