"""The map's axes."""

from knn_explorer.experiment.projection import PrincipalPlane, Projection
from knn_explorer.output.figures.style import GREY, Figure, axis, layout
from knn_explorer.wording import Words


def axis_titles(projection: Projection, words: Words) -> list[str]:
    if isinstance(projection, PrincipalPlane):
        shares = projection.variance_shares
        return [words("map.component", number=index + 1, share=shares[index]) for index in range(2)]
    data = projection.experiment.data
    across, up = (data.feature_names[index] for index in projection.experiment.axes)
    return [words.short_name(name, 40) for name in (across, data.label_name if projection.is_strip else up)]


def map_frame(projection: Projection, words: Words) -> Figure:
    """Draws axes with nothing between them: cells and points change too often for Plotly to redraw."""
    across, up = axis_titles(projection, words)
    ticks = {
        "showgrid": False,
        "ticks": "outside",
        "tickcolor": GREY,
        "type": "linear",
        "exponentformat": "SI",
    }
    xaxis = axis(across, range=projection.home[:2], **ticks)
    yaxis = axis(
        up,
        range=projection.home[2:],
        visible=not projection.is_strip or projection.experiment.is_regression,
        **ticks,
    )
    figure: Figure = {"data": [], "layout": layout(xaxis, yaxis)}
    # The stage lays its canvases out by these margins, so Plotly may not widen them for long ticks itself.
    size = max(map(abs, projection.home[2:]))
    extra_letters = projection.digits(1) - 4 + (0 if 0.1 < size < 1e15 else 3 if 1e-4 < size < 1 else 5)
    figure["layout"]["margin"]["l"] += 8 * extra_letters
    return figure
