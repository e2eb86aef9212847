"""The window's side of recovery: keeping steps, the offer after a crash, earlier copies."""
