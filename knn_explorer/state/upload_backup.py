"""An upload's screen as a record for the browser tab to hold, and back.

A saved drawing's record holds the file itself. Any other table's holds only a digest of it, and is kept
only where it was drawn on. These records go into no link.
"""

import base64
import codecs
import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from knn_explorer.data.catalogue import UPLOADS
from knn_explorer.state.link import read_values
from knn_explorer.state.settings import KINDS, LessonSettings, Settings, names_in
from knn_explorer.state.table_changes import digest_of, reopen_table
from knn_explorer.state.workspace import WaitingDrawing, Workspace
from knn_explorer.tables import Table
from knn_explorer.tables.file import TableFile

# Room for every point that can be generated and drawn. Three such files fit a tab's 5 MB of storage.
LARGEST_SAVED_DRAWING = 1_000_000
# Format 1 has no mark of its own. It is known by how we wrote it, and by the name or header that we gave it.
FORMAT_1_NAME = "knn-points"
FORMAT_1_HEADERS = (["x", "y", "class"], ["x", "y", "类别"])
RECORDED = [name for name in KINDS if name not in names_in(LessonSettings)]
UploadRecord = dict[str, Any]


def record_upload(workspace: Workspace, settings: Settings) -> UploadRecord | None:
    """Returns the record of an upload's screen, or None if it holds no drawing."""
    file, table = workspace.files[settings.data.name], workspace.table_of(settings)
    if table and _is_saved_drawing(file, table):
        content = base64.b64encode(zlib.compress(file.content, 1)).decode()
        return record_waiting(WaitingDrawing(file.name, digest_of(file), settings)) | {"content": content}
    if settings.data.points:
        return record_waiting(WaitingDrawing(file.name, digest_of(file), settings))
    return None


def record_waiting(drawing: WaitingDrawing) -> UploadRecord:
    """Returns the record of a drawing without its file. It states every setting: defaults need the file."""
    texts = {name: KINDS[name].write(drawing.settings[name]) for name in RECORDED}
    return {"file": drawing.file_name, "digest": drawing.digest, "settings": texts}


def restore_upload(workspace: Workspace, record: Mapping[str, Any]) -> Workspace:
    """Shows a record's saved drawing, or else has its drawing wait for the file. Ignores a damaged record."""
    name, digest, texts = (record.get(key) for key in ("file", "digest", "settings"))
    if not (isinstance(name, str) and isinstance(digest, str) and isinstance(texts, dict)):
        return workspace
    values, _ = read_values(
        {key: text for key, text in texts.items() if key in RECORDED and isinstance(text, str)}
    )
    settings = Settings().changed(**values)
    if settings.data.name not in UPLOADS:
        return workspace
    if content := _unpacked(record.get("content")):
        file = workspace.files.get(settings.data.name) or TableFile(name, content)
        if digest_of(file) == digest and (reopened := reopen_table(workspace, file, settings)):
            return reopened
    drawing = WaitingDrawing(name, digest, settings)
    if not settings.data.points or drawing in workspace.waiting:
        return workspace
    return replace(workspace, waiting=(*workspace.waiting, drawing))


def _is_saved_drawing(file: TableFile, table: Table) -> bool:
    names = list(table.cells.names)
    is_format_1 = (
        file.content.startswith(codecs.BOM_UTF8)
        and len(names) <= 3
        and (file.name.startswith(FORMAT_1_NAME) or names in FORMAT_1_HEADERS)
    )
    return len(file.content) <= LARGEST_SAVED_DRAWING and (table.dataset.saved is not None or is_format_1)


def _unpacked(text: Any) -> bytes:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(text), LARGEST_SAVED_DRAWING)
    except (TypeError, ValueError, zlib.error):
        return b""
