"""What a combat holds, as frozen models."""
