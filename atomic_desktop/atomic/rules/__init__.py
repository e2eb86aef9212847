"""The rules that commands and previews share."""
