"""The map on the GM’s screen, and the interface of its tools."""
