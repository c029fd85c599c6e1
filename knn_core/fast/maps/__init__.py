"""The quick way to decision regions: split the grid into tiles, and keep each one's few candidates."""
