"""Strokes applied to a drawing, with undo and redo."""

from collections import deque

from knn_explorer.data.brushes import BRUSHES, Canvas, Dab, move
from knn_explorer.data.drawing import MAX_POINTS, MAX_ROW, Drawing, Point
from knn_explorer.wording import InputError

UNDO_STEPS = 200


class DrawingHistory:
    """A stroke, from press to release, is one step."""

    def __init__(self) -> None:
        self.past: deque[Drawing] = deque(maxlen=UNDO_STEPS)
        self.undone: list[Drawing] = []
        self._stroke: int | None = None
        self._stroke_is_recorded = False
        self._held: Point | None = None

    def dab(self, canvas: Canvas, tool: str, stroke: int, dab: Dab) -> Drawing:
        if stroke != self._stroke:
            self._stroke, self._stroke_is_recorded = stroke, False
            if tool == "move":
                self._held = next(iter(canvas.under(dab)), None)
                return canvas.drawing
        if tool == "move":
            drawing = move(canvas, dab, self._held) if self._held else canvas.drawing
        else:
            drawing = BRUSHES[tool](canvas, dab)
        if len(drawing) > MAX_POINTS or (drawing and drawing.points[-1].row > MAX_ROW):
            raise InputError("drawing.full", limit=MAX_POINTS)
        if drawing != canvas.drawing and not self._stroke_is_recorded:
            self._record(canvas.drawing)
            self._stroke_is_recorded = True
        return drawing

    def undo(self, current: Drawing) -> Drawing:
        if not self.past:
            return current
        self.undone.append(current)
        return self.past.pop()

    def redo(self, current: Drawing) -> Drawing:
        if not self.undone:
            return current
        self.past.append(current)
        return self.undone.pop()

    def reset(self, current: Drawing) -> Drawing:
        if current:
            self._record(current)
        return Drawing()

    def _record(self, drawing: Drawing) -> None:
        self.past.append(drawing)
        self.undone.clear()
