"""The GM's controls for fog and secrets."""
