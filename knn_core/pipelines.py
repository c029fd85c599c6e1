"""Accept a scikit-learn Pipeline that ends in our classifier wherever the classifier will do."""

from typing import Any

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from knn_core.classifier import KNNClassifier


def split_pipeline(model: KNNClassifier | Pipeline) -> tuple[list[Any], KNNClassifier]:
    """The transformers, in order, and the classifier that follows them."""
    if isinstance(model, KNNClassifier):
        return [], model
    if not isinstance(model, Pipeline):
        raise TypeError(f"Expected a KNNClassifier, or a Pipeline ending in one, got {type(model).__name__}.")
    *earlier, last = (step for _, step in model.steps)
    later, classifier = split_pipeline(last)
    return [step for step in earlier if step not in (None, "passthrough")] + later, classifier


def transform(transformers: list[Any], rows: Any) -> Any:
    names = getattr(transformers[0], "feature_names_in_", None) if transformers else None
    if names is not None and not hasattr(rows, "columns"):
        # Steps that were fitted on a DataFrame may pick their columns by name.
        namer = FunctionTransformer(feature_names_out=lambda *_: names).set_output(transform="pandas")
        rows = namer.fit_transform(rows)
    for transformer in transformers:
        rows = transformer.transform(rows)
    return rows
