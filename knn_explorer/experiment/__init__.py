"""Settings and a dataset in, results out: split, scale, fit, score."""

from knn_explorer.experiment.fitted import Experiment

__all__ = ["Experiment"]
