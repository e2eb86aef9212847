"""Every way to change an encounter."""
