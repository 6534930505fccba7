"""Syntax trees to a checked program. Every name and type is resolved here, before any die is rolled."""

# Imported for the handlers that they register.
from rulewright.checker import assignments, calls, choices, expressions, loops, queries, records, statements  # noqa: F401
