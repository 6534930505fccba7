"""Finds and reads rulesets and homebrew."""
