"""Runs the core language over a batch of worlds. The modes differ only in what a roll does."""
