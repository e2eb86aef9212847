"""QPainter drawing of a view, without widgets."""
