"""The forms for what is too big to edit in place."""
