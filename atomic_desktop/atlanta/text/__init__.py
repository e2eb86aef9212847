"""The log and the forum post, in words."""
