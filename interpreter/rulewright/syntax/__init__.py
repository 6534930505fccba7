"""Text to trees: `.rules` files through the Lark grammar, YAML through its schemas."""
