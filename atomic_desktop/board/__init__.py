"""The map and its geometry. Lengths are in Spaces, x to the right and y down."""
