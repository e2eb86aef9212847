"""Barriers, floors and ledges, worked out from a map."""
