"""Traces and results, in words."""
