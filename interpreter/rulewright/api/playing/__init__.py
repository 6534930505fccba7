"""Sets up scenarios and plays them: traced, simulated or exact."""
