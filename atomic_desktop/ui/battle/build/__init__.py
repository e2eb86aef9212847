"""Build mode: the map editor."""

MIME_TYPE = "application/x-atomic-map-things"
