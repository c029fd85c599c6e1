"""What a visitor can do with a table. These changes may have to read its file, which can take seconds."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

from knn_explorer.data.catalogue import UPLOADS
from knn_explorer.state.changes import change, return_to, show, with_general_settings, with_notices
from knn_explorer.state.datasets import misfits, saved_settings, starting_settings
from knn_explorer.state.settings import Settings
from knn_explorer.state.workspace import Draft, Snapshot, Workspace
from knn_explorer.tables import ReadOptions, Table
from knn_explorer.tables.file import TableFile, carry_roles
from knn_explorer.tables.spelling import first_few
from knn_explorer.wording import InputError, Message

_DIGESTS = WeakKeyDictionary[TableFile, str]()


def choose_data(workspace: Workspace, name: str) -> Workspace:
    """Shows one of the datasets in the list of data."""
    if workspace.draft and workspace.draft.file is workspace.file:
        workspace = dismiss_draft(workspace)  # a refused reading of the table that is leaving the screen
    if name not in workspace.datasets:  # an upload from before a restart
        return workspace
    if (
        name in workspace.files
        and name not in workspace.snapshots
        and workspace.files[name] is not workspace.file
    ):
        return use_table(workspace, workspace.files[name])
    return return_to(workspace, name)


def use_table(
    workspace: Workspace, file: TableFile, options: ReadOptions = ReadOptions(), names: Sequence[str] = ()
) -> Workspace:
    """Shows a table, with any drawing that was made on it. Where it is refused, the previous data stays."""
    if file not in workspace.files.values() and (drawn := _with_earlier_drawing(workspace, file)):
        return drawn
    name = _data_name_for(workspace, file)
    read = with_table_read(workspace, name, file, options, names)
    table = read.tables.get((name, options))
    if table is None or read.files[name] is not file:
        return read
    settings = with_general_settings(starting_settings(name, table.dataset), workspace)
    if file is workspace.file and workspace.table:
        settings = _as_before(settings, table, workspace.settings, workspace.table)
    else:
        settings = settings.changed(**saved_settings(table.dataset))
    shown = _without_unused_tables(change(show(read, Snapshot(settings.changed(table=options)))))
    if workspace.file and workspace.settings.data.points:
        return with_notices(shown, Message("drawing.stays", name=workspace.file.name))
    return shown


def _with_earlier_drawing(workspace: Workspace, file: TableFile) -> Workspace | None:
    """Shows the drawing that was made on this file when it was last uploaded, if there is one."""
    for name in _drawn_on(workspace) & workspace.files.keys():
        if (workspace.files[name].name, workspace.files[name].content) == (file.name, file.content):
            return return_to(workspace, name)
    shown = None
    for drawing in workspace.waiting:
        if drawing.digest == digest_of(file):
            before = shown or workspace
            name = shown.settings.data.name if shown else _data_name_for(workspace, file)
            settings = with_general_settings(drawing.settings.changed(data=name), before)
            others = tuple(each for each in before.waiting if each is not drawing)
            shown = reopen_table(replace(before, waiting=others), file, settings) or shown
    return shown and _without_unused_tables(shown)


def reopen_table(workspace: Workspace, file: TableFile, settings: Settings) -> Workspace | None:
    """Shows a table under settings from an earlier visit. Returns None if their drawing does not fit it."""
    name = settings.data.name
    read = with_table_read(workspace, name, file, settings.data.table)
    table = read.table_of(settings)
    if table is None or read.files[name] is not file or "points" in misfits(settings, table.dataset):
        return None
    return change(show(read, Snapshot(settings)))


def digest_of(file: TableFile) -> str:
    """Returns a digest of a file's bytes, by which it is known again under any name."""
    if file not in _DIGESTS:
        _DIGESTS[file] = hashlib.sha256(file.content).hexdigest()
    return _DIGESTS[file]


def with_table_read(
    workspace: Workspace, name: str, file: TableFile, options: ReadOptions, names: Sequence[str] = ()
) -> Workspace:
    """Reads a file, and returns the workspace with its table, or with a draft that says why it has none."""
    try:
        table = file.table(options)
    except InputError as error:
        cells = file.cells_or_none(options)
        return replace(
            workspace, draft=Draft(file, options, error.message, cells, cells.names if cells else names)
        )
    is_new, draft = workspace.files.get(name) is not file, workspace.draft
    return replace(
        workspace,
        files={**workspace.files, name: file},
        tables={**workspace.tables, (name, options): table},
        rows_to_predict={
            key: rows for key, rows in workspace.rows_to_predict.items() if key != name or not is_new
        },
        draft=None if is_new or (draft and draft.file is file) else draft,
    )


def _as_before(settings: Settings, table: Table, old: Settings, old_table: Table) -> Settings:
    """Returns the settings for another reading of the table on screen: its look, and axes that remain."""
    view = replace(old.view, pin=None, through=0, zoom=None, recall=0)
    if table.dataset.is_regression != old_table.dataset.is_regression:
        view = settings.view
    settings = replace(settings, model=old.model, view=view).changed(features=old.data.features)
    names = table.dataset.feature_names
    axes = [old_table.dataset.feature_names[index] for index in (old.data.x, old.data.y)]
    if len(set(axes) & set(names)) == 2 and old_table.label == table.label:
        return settings.changed(x=names.index(axes[0]), y=names.index(axes[1]))
    return settings


def _screens(workspace: Workspace) -> list[Settings]:
    return [
        workspace.settings,
        *(snapshot.settings for snapshot in workspace.snapshots.values()),
        *workspace.set_aside,
    ]


def _drawn_on(workspace: Workspace) -> set[str]:
    return {settings.data.name for settings in _screens(workspace) if settings.data.points}


def _data_name_for(workspace: Workspace, file: TableFile) -> str:
    """Returns the name that the file has in the list of data, or else the first upload's not drawn on."""
    if file is workspace.file and workspace.settings.data.points:
        raise InputError("drawing.locks")
    own = (name for name, other in workspace.files.items() if other is file)
    name = next(own, None) or next((name for name in UPLOADS if name not in _drawn_on(workspace)), None)
    if name is None:
        raise InputError("drawing.too_many_uploads", limit=len(UPLOADS))
    return name


def _without_unused_tables(workspace: Workspace) -> Workspace:
    used = {(settings.data.name, settings.data.table) for settings in _screens(workspace)}
    return replace(workspace, tables={key: table for key, table in workspace.tables.items() if key in used})


def reread(workspace: Workspace, file: TableFile, **changes: Any) -> Workspace:
    """Reads a file with other options, keeping the chosen columns. A notice names any that are lost."""
    old, names = _reading_of(workspace, file)
    options, lost = replace(old, **changes), list[str]()
    if cells := file.cells_or_none(options):
        options, lost = carry_roles(options, names, cells.names, same_sheet=options.sheet == old.sheet)
    workspace = use_table(workspace, file, options, names)
    if lost and workspace.draft:
        # A wrong separator loses every column. The choices wait for a reading that works.
        return replace(
            workspace, draft=replace(workspace.draft, options=replace(old, **changes), names=names)
        )
    return (
        with_notices(workspace, Message("preview.lost_columns", columns=first_few(lost)))
        if lost
        else workspace
    )


def choose_label(workspace: Workspace, file: TableFile, label: str | None) -> Workspace:
    chosen = _reading_of(workspace, file)[0].features if label else None
    others = tuple(name for name in chosen or () if name != label)
    return reread(workspace, file, label=label, features=others or None, task=None)


def _reading_of(workspace: Workspace, file: TableFile) -> tuple[ReadOptions, Sequence[str]]:
    if workspace.draft and workspace.draft.file is file:
        return workspace.draft.options, workspace.draft.names
    return workspace.settings.data.table, workspace.table.cells.names if workspace.table else ()


def dismiss_draft(workspace: Workspace) -> Workspace:
    return replace(workspace, draft=None)


def predict_rows(
    workspace: Workspace, file: TableFile | None, options: ReadOptions = ReadOptions()
) -> Workspace:
    """Keeps a file of rows to predict with the data on screen. None removes it."""
    name = workspace.settings.data.name
    others = {key: rows for key, rows in workspace.rows_to_predict.items() if key != name}
    return replace(workspace, rows_to_predict=others | ({name: (file, options)} if file else {}))
