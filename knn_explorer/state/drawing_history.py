"""Strokes applied to a drawing, with undo and redo."""

from dataclasses import dataclass, replace

from knn_explorer.data.brushes import BRUSHES, Canvas, Dab, move
from knn_explorer.data.drawing import MAX_POINTS, MAX_ROW, Drawing, Point
from knn_explorer.wording import InputError

UNDO_STEPS = 200


@dataclass(frozen=True)
class DrawingHistory:
    """Earlier and undone drawings. A stroke is one step. Methods return the next drawing and history."""

    past: tuple[Drawing, ...] = ()
    undone: tuple[Drawing, ...] = ()
    stroke: int | None = None
    stroke_is_recorded: bool = False
    held: Point | None = None  # by the move tool

    def dab(self, canvas: Canvas, tool: str, stroke: int, dab: Dab) -> "Step":
        """Applies one touch of a tool. Raises InputError if the drawing would be too large."""
        history = self if stroke == self.stroke else DrawingHistory(self.past, self.undone, stroke)
        if tool != "move":
            drawing = BRUSHES[tool](canvas, dab)
        elif stroke != self.stroke:
            return canvas.drawing, replace(history, held=next(iter(canvas.under(dab)), None))
        else:
            drawing = move(canvas, dab, self.held) if self.held else canvas.drawing
        if len(drawing) > MAX_POINTS or (drawing and drawing.points[-1].row > MAX_ROW):
            raise InputError("drawing.full", limit=MAX_POINTS)
        if drawing != canvas.drawing and not history.stroke_is_recorded:
            history = replace(history._after(canvas.drawing), stroke_is_recorded=True)
        return drawing, history

    def undo(self, current: Drawing) -> "Step":
        if not self.past:
            return current, self
        return self.past[-1], DrawingHistory(self.past[:-1], (*self.undone, current))

    def redo(self, current: Drawing) -> "Step":
        if not self.undone:
            return current, self
        return self.undone[-1], DrawingHistory((*self.past, current), self.undone[:-1])

    def reset(self, current: Drawing) -> "Step":
        return Drawing(), self._after(current) if current else self

    def _after(self, drawing: Drawing) -> "DrawingHistory":
        return replace(self, past=(*self.past, drawing)[-UNDO_STEPS:], undone=())


Step = tuple[Drawing, DrawingHistory]
