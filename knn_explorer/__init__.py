"""The explorer built around `knn_core`: data, experiments, lessons, the page and the command."""
