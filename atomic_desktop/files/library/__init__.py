"""The library, and files of characters."""
