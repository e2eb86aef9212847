"""What an encounter holds, as frozen models."""
