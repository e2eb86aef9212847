"""Every way to change a combat."""
