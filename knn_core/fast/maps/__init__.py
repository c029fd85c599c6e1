"""The quick way to decision regions: cut the grid into tiles, and keep for each only the rows that matter."""
