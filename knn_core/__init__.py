"""Exact k-nearest neighbours: arrays in, arrays out. Start with `textbook.py`, then `classifier.py`."""

from knn_core.blocks import checkpoints
from knn_core.classifier import KNNClassifier
from knn_core.distances import METRICS, Metric
from knn_core.evaluation import Scoring, accuracy_by_k, error_by_k, recall_of, score_each_k
from knn_core.explanation import Explanation, Neighbourhood, RegressionExplanation
from knn_core.neighbours import ALGORITHMS
from knn_core.outline import neighbourhood_outline
from knn_core.plane import Plane
from knn_core.regions import Regions, decision_regions, decision_regions_each_k
from knn_core.regressor import KNNRegressor
from knn_core.voting import TIE_BREAKS, Votes
from knn_core.weights import inverse_distance

__all__ = [
    "ALGORITHMS",
    "METRICS",
    "TIE_BREAKS",
    "Explanation",
    "KNNClassifier",
    "KNNRegressor",
    "Metric",
    "Neighbourhood",
    "Plane",
    "Regions",
    "RegressionExplanation",
    "Scoring",
    "Votes",
    "accuracy_by_k",
    "checkpoints",
    "decision_regions",
    "decision_regions_each_k",
    "error_by_k",
    "inverse_distance",
    "neighbourhood_outline",
    "recall_of",
    "score_each_k",
]
