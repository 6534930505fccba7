"""`list`, `show` and `new`."""
