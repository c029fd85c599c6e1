"""Accept a scikit-learn Pipeline that ends in one of our models wherever that model will do."""

from typing import Any, TypeVar

from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from knn_core.neighbours import NeighboursBase

Model = TypeVar("Model", bound=NeighboursBase)


def split_pipeline(model: Model | Pipeline, kind: type[Model]) -> tuple[list[Any], Model]:
    """Returns the transformers, in order, and the model of this kind that follows them."""
    if isinstance(model, kind):
        return [], model
    if not isinstance(model, Pipeline):
        raise TypeError(
            f"Expected a {kind.__name__}, or a Pipeline ending in one, got {type(model).__name__}."
        )
    *earlier, last = (step for _, step in model.steps)
    later, final = split_pipeline(last, kind)
    return [step for step in earlier if step not in (None, "passthrough")] + later, final


def transform(transformers: list[Any], rows: Any) -> Any:
    names = getattr(transformers[0], "feature_names_in_", None) if transformers else None
    if names is not None and not hasattr(rows, "columns"):
        # Steps that were fitted on a DataFrame may pick their columns by name.
        namer = FunctionTransformer(feature_names_out=lambda *_: names).set_output(transform="pandas")
        rows = namer.fit_transform(rows)
    for transformer in transformers:
        rows = transformer.transform(rows)
    return rows
