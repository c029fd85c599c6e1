"""The lines above and below the map."""

from knn_explorer.data.catalogue import TYPED
from knn_explorer.experiment.maps import draws_afresh
from knn_explorer.experiment.results import Results
from knn_explorer.wording import Message


def state_hint(results: Results) -> Message | None:
    """Returns a hint for a drawing or a typed table that has barely begun."""
    experiment = results.experiment
    if not len(experiment.labels):
        return Message("hint.no_rows" if results.settings.data.name == TYPED else "hint.no_points")
    if not experiment.k_max:
        return Message("hint.no_training")
    if not experiment.is_regression and len(experiment.model.classes_) == 1:
        return Message("hint.one_class")
    return None


def captions(results: Results) -> list[Message]:
    """Returns sentences that say what the map is, wherever that is not plain."""
    experiment, settings = results.experiment, results.settings
    kind, through = results.kind, results.through
    count = experiment.data.features.shape[1]
    found = list(experiment.notes)
    if results.shows_pictures:
        return found
    if kind == "plane":
        found.append(Message("map.plane", count=count))
    elif isinstance(through, tuple):
        found.append(Message("map.slice_query", count=count))
    elif kind == "slice" and through is None:
        found.append(Message("map.slice_mean", count=count))
    elif through is not None:
        found.append(Message("map.slice_row", count=count, row=experiment.data.row_numbers[through]))
    if results.projection.is_strip and not experiment.is_regression:
        found.append(Message("map.strip"))
    if len(experiment.shown) < len(experiment.labels):
        found.append(Message("map.sample", shown=len(experiment.shown), rows=len(experiment.labels)))
    if settings.view.regions and settings.view.layer == "resamples":
        found.append(Message("map.fresh_samples" if draws_afresh(settings) else "map.resamples"))
    elif (
        settings.view.regions
        and settings.view.layer == "truth"
        and kind != "plane"
        and not experiment.is_regression
    ):
        found.append(Message("map.truth"))
    return found
