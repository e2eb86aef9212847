"""Forms that are bound to a model."""
