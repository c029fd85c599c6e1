"""Settings and a dataset in, numbers out: split, scale, fit, score."""
