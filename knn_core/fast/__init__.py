"""Shortcuts to the very answers of the plain code. A reader may skip all of it.

These names are the only door. Where one declines, by returning None, the plain code does the work.
"""

from knn_core.fast.folds import share_search
from knn_core.fast.index import build_index
from knn_core.fast.maps.grid import paint, scale_axes
from knn_core.fast.votes import SMALL_VOTE, quick_rule

__all__ = ["SMALL_VOTE", "build_index", "paint", "quick_rule", "scale_axes", "share_search"]
