"""The lessons, and the measurements behind their numbers."""
