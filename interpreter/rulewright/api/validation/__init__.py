"""`check` and `test`, and their reports."""
