"""One handful of dice, such as `4d6kh3`: its notation, a throw of it, and its odds."""
