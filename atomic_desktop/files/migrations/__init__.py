"""Plain functions from the JSON of one format version to the next."""
