"""Small widgets of the Atlanta Files workspace."""
