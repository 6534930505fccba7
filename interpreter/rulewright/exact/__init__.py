"""Exact odds: the evaluator's worlds get weights, a roll splits each by outcome, and equal worlds merge."""
