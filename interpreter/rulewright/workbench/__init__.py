"""The local web workbench: a thin view over the API. See docs/workbench.md."""
