"""The Data tab: upload a table, see how it was read and the rows in use, and predictions for new rows."""

from knn_explorer.experiment.results import Results
from knn_explorer.output.downloads import points_csv
from knn_explorer.state.settings import shows
from knn_explorer.state.table_changes import use_table
from knn_explorer.ui.controls import download, uploader
from knn_explorer.ui.markup import say, show, table
from knn_explorer.ui.sections import await_experiment
from knn_explorer.ui.session import current_visit
from knn_explorer.ui.tabs.neighbours import row_cells
from knn_explorer.ui.tabs.predictions import show_predictions
from knn_explorer.ui.tabs.preview import MOST_COLUMNS_LISTED, show_previews
from knn_explorer.wording import Words

MOST_ROWS_LISTED = 100


def show_data(results: Results, words: Words) -> None:
    visit = current_visit()
    workspace = visit.workspace
    if shows(workspace.settings, "data"):
        uploader("upload", words("preview.upload"), use_table, width=560)
        say(words("preview.privacy"), "note")
    show_previews(workspace, words)
    await_experiment(results)
    if not workspace.table:
        _rows_in_use(results, words)
    if not workspace.table or workspace.settings.data.points:
        download(
            words("drawing.download"),
            "knn-points.csv",
            lambda: points_csv(visit.results.experiment, visit.settings, words),
        )
    if results.k and not results.settings.data.junk and shows(workspace.settings, "verdict"):
        show_predictions(results, words)


def _rows_in_use(results: Results, words: Words) -> None:
    experiment = results.experiment
    data = experiment.data
    listed = data.features[:MOST_ROWS_LISTED, :MOST_COLUMNS_LISTED].tolist()
    rows = [
        [*row_cells(experiment, index, words), *(f"{value:.6g}" for value in row)]
        for index, row in enumerate(listed)
    ]
    header = [
        words("neighbours.row"),
        words.name(data.label_name) if data.is_regression else words("neighbours.class"),
        *map(words.name, data.feature_names[:MOST_COLUMNS_LISTED]),
    ]
    show(
        table(
            words("preview.rows" if len(rows) == len(data.labels) else "preview.first_rows", count=len(rows)),
            header,
            rows,
        )
    )
