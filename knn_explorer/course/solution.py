"""A lesson's right answer, why each other answer is wrong, and its explanation with the numbers filled in."""

import re
from typing import Any

import numpy as np

from knn_explorer.course.lessons import Lesson, in_language
from knn_explorer.course.measures import MEASURES, Quantity, measure_settings
from knn_explorer.experiment.results import Results
from knn_explorer.experiment.split import sample_of
from knn_explorer.experiment.working import number
from knn_explorer.state.beside import MapSettings
from knn_explorer.state.link import read_link
from knn_explorer.state.workspace import Workspace
from knn_explorer.wording import InputError, Words

MOST_DISTANCES = 2000


def solve(lesson: Lesson, numbers: int, workspace: Workspace, visitor: str, words: Words) -> dict[str, Any]:
    """On the revealed screen as the lesson gives it, whatever the visitor has changed since."""
    link = lesson.link(revealed=True, numbers=numbers)
    workspace = read_link(workspace, link)[0]

    def results_for(name: str = "") -> Results:
        settings = measure_settings(workspace, link, name)[0]
        results = Results(MapSettings(0, settings), workspace.base_of(settings), visitor)
        if not results.k:
            raise InputError("tab.needs_training")
        return results

    def measured(name: str) -> Quantity:
        return MEASURES[name.partition("?")[0]].take(results_for(name))

    texts = {name: words.name(measured(measure).text) for name, measure in lesson.numbers.items()}
    # Not `format`: any other braces in a teacher's text stay as typed.
    explanation = re.sub(
        r"\{(\w+)\}",
        lambda found: texts.get(found[1], found[0]),
        in_language(lesson.explanation, words.language),
    )
    answer: dict[str, Any] = {}
    if lesson.asks == "choice":
        why = [in_language(text, words.language) for text in lesson.feedback]
        answer = {
            "right": lesson.answer - 1,
            "text": in_language(lesson.choices[lesson.answer - 1], words.language),
            "why": why,
        }
    elif lesson.asks == "number":
        quantity = measured(lesson.measure)
        answer = {"right": quantity.value, "slack": quantity.slack, "text": quantity.working or quantity.text}
    elif lesson.asks:
        answer = (_winning_class if lesson.asks == "class" else _nearest_rows)(results_for(), words)
    return answer | {"explanation": explanation, "quoted": list(texts.values())}


def _winning_class(results: Results, words: Words) -> dict[str, Any]:
    if results.base.is_regression:
        raise InputError("course.other_task")
    vote, names = results.pinned.explain(results.k), results.experiment.data.class_names
    is_counted = not results.settings.model.weighting and not results.settings.model.balance

    def why(label: int) -> str:
        facts = {
            "name": names[label],
            "winner": names[vote.winner],
            "k": results.k,
            "count": int(np.sum(vote.labels == label)),
        }
        if label in vote.tied_classes:
            return words("lesson.why_tied", **facts)
        return words(
            "lesson.why_counted"
            if is_counted
            else "lesson.why_won"
            if label == vote.winner
            else "lesson.why_lost",
            **facts,
        )

    return {
        "right": int(vote.winner),
        "text": words.name(names[vote.winner]),
        "why": [*map(why, range(len(names)))],
    }


def _nearest_rows(results: Results, words: Words) -> dict[str, Any]:
    """Every row's distance too, to say why one that was picked is not among them."""
    experiment, k = results.experiment, results.k
    (distances,), (nearest,) = experiment.model.kneighbors(results.pinned.query[None], len(experiment.train))
    rows = experiment.data.row_numbers[experiment.train[nearest]].tolist()
    listed = np.union1d(sample_of(np.arange(len(rows)), MOST_DISTANCES), np.arange(k))
    return {
        "right": rows[:k],
        "text": words("lesson.rows", rows=[f"#{row}" for row in sorted(rows[:k])]),
        "distances": {rows[rank]: number(distances[rank]) for rank in listed},
    }
