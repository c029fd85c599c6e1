"""Records a set of screens within a size limit, and gives them an index."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from joblib import Parallel, delayed

from knn_explorer.course.editing import course_of
from knn_explorer.publish.recorder import Recording, record
from knn_explorer.publish.screens import Screen
from knn_explorer.runtime import CACHE
from knn_explorer.stage.browser_code import plotly_script
from knn_explorer.stage.card import describe_course
from knn_explorer.stage.page_parts import thumbnails_part, words_part
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.link_migration import NUMBERED_LESSONS
from knn_explorer.state.settings import KINDS, MAX_K, RESTS_ON
from knn_explorer.wording import LANGUAGES, Message, Words

MEGABYTE = 10**6
# Starting other processes takes longer than recording fewer screens than this.
FEWEST_SHARED_OUT = 6
Progress = Callable[[Iterable[Recording], int], Iterable[Recording]]


@dataclass(frozen=True)
class Site:
    index: dict[str, Any]
    files: dict[str, bytes]
    notes: list[Message]


def record_site(
    screens: list[Screen], most_bytes: int, progress: Progress | None = None, caution: float = 1
) -> Site:
    """The first screen is the one that opens. With `progress`, every core is used."""
    shared, visitor = Recording(), secrets.token_hex(16)
    index = _shared_parts(screens, shared)
    jobs = -1 if progress and len(screens) >= FEWEST_SHARED_OUT else 1

    def run(tasks: list[tuple[Screen, dict[str, Any]]]) -> list[Recording]:
        done = Parallel(jobs, backend="loky", return_as="generator", batch_size=1)(
            delayed(record)(*task, visitor) for task in tasks
        )
        return list(progress(done, len(tasks)) if progress else done)

    try:
        firsts = run([(screen, next(screen.variants())) for screen in screens])
        fitted = _fitted(screens, [first.size * caution for first in firsts], most_bytes - shared.size)
        rest = iter(run([(screen, values) for screen in fitted for values in list(screen.variants())[1:]]))
    finally:
        CACHE.forget(visitor)
    index["screens"] = {}
    for screen, first in zip(fitted, firsts, strict=True):
        recordings = [first, *(next(rest) for _ in range(screen.count - 1))]
        index["screens"][screen.name] = {
            "stops": {
                name: [KINDS[name].write(stop) for stop in stops] for name, stops in screen.stops.items()
            },
            "variants": [recording.variant for recording in recordings],
        }
        for recording in recordings:
            shared.files |= recording.files
    # The stops were chosen as if each variant were as large as its screen's first.
    if shared.size > most_bytes and any(screen.within(1).count < screen.count for screen in fitted):
        return record_site(screens, most_bytes, progress, caution * 1.3)
    has_fewer = any(one.count < other.count for one, other in zip(fitted, screens, strict=True))
    notes = [Message("published.fewer_stops")] * has_fewer
    return Site(index, shared.files, notes + [Message("published.too_large")] * (shared.size > most_bytes))


def _fitted(screens: list[Screen], sizes: list[float], room: int) -> list[Screen]:
    """The largest screens give up their stops first."""
    fitted = list(screens)

    def size_of(place: int) -> float:
        return sizes[place] * fitted[place].count

    while sum(map(size_of, range(len(fitted)))) > room:
        fewer = {place: each.within(each.count - 1) for place, each in enumerate(fitted)}
        able = [place for place, each in fewer.items() if each.count < fitted[place].count]
        if not able:
            break
        largest = max(able, key=size_of)
        fitted[largest] = fewer[largest]
    return fitted


def _shared_parts(screens: list[Screen], shared: Recording) -> dict[str, Any]:
    workspace, page = screens[0].workspace, screens[0].workspace.settings.page
    lessons = {screen.workspace.settings.lesson.id for screen in screens}
    datasets = [screen for screen in screens if not screen.workspace.settings.lesson.id]

    def course_part(words: Words) -> bytes:
        course = describe_course(workspace, words)
        return pack_part(
            **course | {"lessons": [each for each in course["lessons"] if each["id"] in lessons]}
        )

    title = course_of(workspace).title if course_of(workspace).behind else ""
    return {
        "title": title if isinstance(title, str) else "",
        "opening": {"lang": page.lang, "present": page.present},
        "words": {language: shared.add(words_part(language)) for language in LANGUAGES},
        "course": {language: shared.add(course_part(Words(language))) for language in LANGUAGES},
        "texts": {language: Words(language).section("published") for language in LANGUAGES},
        "thumbnails": shared.add(thumbnails_part()) if len(datasets) > 1 else None,
        "plotly": shared.add(plotly_script()),
        "maxK": MAX_K,
        "restsOn": RESTS_ON,
        "numberedLessons": NUMBERED_LESSONS,
    }
