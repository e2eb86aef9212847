"""PNG, PDF, printed pages and thumbnails."""
