"""The Qt interface. It holds no rule."""
