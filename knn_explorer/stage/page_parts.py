"""The parts that rest on no experiment: words, constants and thumbnails."""

from functools import cache

from knn_explorer.data import ink, typed
from knn_explorer.data.catalogue import FEATURED, SOURCES
from knn_explorer.experiment.projection import ASPECT
from knn_explorer.experiment.scored_models import weighting_name
from knn_explorer.experiment.tallies import LEADS, REASONS
from knn_explorer.output.figures.style import ACCENT, TRUTH
from knn_explorer.output.thumbnails import thumbnail
from knn_explorer.runtime import steps
from knn_explorer.stage.parts import PLAIN, TIED
from knn_explorer.stage.wire import pack_part
from knn_explorer.state.settings import FARTHEST_SHIFT, KINDS, SLIDERS
from knn_explorer.tables.numerals import number_rules
from knn_explorer.wording import LANGUAGES, Words


@cache
def words_part(language: str) -> bytes:
    words = Words(language)
    return pack_part(
        text=words.section("stage") | {"title": words("title")},
        **{name: words.section(name) for name in ("pin", "typed", "lesson", "pictures", "average")},
        numberRules=number_rules(),
        truthColour=TRUTH,
        fitColour=ACCENT,
        ink={"letters": ink.LETTERS, "longest": ink.LONGEST, "farthestShift": FARTHEST_SHIFT},
        language=language,
        languages=LANGUAGES,
        help={name: words(f"control.{name}.help") for name in SLIDERS},
        sliders={name: vars(KINDS[name]) for name in SLIDERS},
        aspect=ASPECT,
        looks={"tied": TIED, "plain": PLAIN},
        leads=LEADS,
        verdicts=[words.section("verdict")[reason] for reason in REASONS],
        weightings=[words(weighting_name(tenths / 10)) for tenths in range(41)],
        datasets={name: [words(f"control.data.{name}"), words(f"story.{name}")] for name in SOURCES},
        featured=FEATURED,
        typedLimits={"rows": typed.MOST_ROWS, "columns": typed.MOST_COLUMNS, "cell": typed.LONGEST_CELL},
        streamlit={Words("en")(f"streamlit.{key}"): text for key, text in words.section("streamlit").items()},
    )


def thumbnails_part() -> bytes:
    return pack_part(pictures={name: thumbnail(name) for name in steps(list(SOURCES))})
