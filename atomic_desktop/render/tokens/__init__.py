"""Drawing tokens, and what goes with them."""
