"""The public operations: they read files, drive the core, and give results that print themselves."""
