"""Battle Time of the Atomic RPG System."""
