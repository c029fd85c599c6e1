"""Text and tables as escaped HTML. Streamlit's own text is Markdown, which would restyle users' names."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st

from knn_explorer.output.palette import styles_of


class Html(str):
    """Markup that is ready as it is. Any other string is shown as typed."""


def say(text: str, look: str = "plain") -> None:
    st.html(paragraph(text, look))


def paragraph(text: str, look: str = "plain") -> Html:
    role = ' role="alert"' if look == "problem" else ""
    return Html(f'<p class="knn-{look}"{role}>{_safe(text)}</p>')


def show(*blocks: Html) -> None:
    st.html(f'<div class="knn-blocks">{"".join(blocks)}</div>')


def side_by_side(*blocks: Html) -> Html:
    return Html(f'<div class="knn-row">{"".join(blocks)}</div>')


def table(
    caption: str, header: Sequence[str], rows: Iterable[Sequence[str]], foot: Sequence[str] = ()
) -> Html:
    """Returns a table whose foot stays in view while the rows scroll."""
    head = "".join(f'<th scope="col">{_safe(name)}</th>' for name in header)
    body = f"<tbody>{''.join(map(_row, rows))}</tbody>" + (f"<tfoot>{_row(foot)}</tfoot>" if foot else "")
    return Html(
        f'<div class="knn-table"><p class="knn-heading">{escape(caption)}</p>'
        f'<div role="group" tabindex="0" aria-label="{escape(caption)}">'
        f"<table><thead><tr>{head}</tr></thead>{body}</table></div></div>"
    )


def verbatim(name: str) -> str:
    """Returns a name as a code span, styled as plain text, since a widget's label can only be Markdown."""
    fence = "`" * (name.count("`") + 1)
    return f"{fence} {' '.join(name.split())} {fence}"


def class_tag(label: int, name: str) -> Html:
    return Html(
        f'<span class="knn-marker knn-class-{label}"></span><span class="knn-name">{escape(name)}</span>'
    )


def class_styles(names: Sequence[object]) -> str:
    """Returns the CSS that gives each class's tag its colour and shape."""
    rules = []
    for label, style in enumerate(styles_of(names)[: len(names)]):
        corners = ",".join(f"{50 + 35 * x:.0f}% {50 + 35 * y:.0f}%" for x, y in style.outline)
        rules.append(f".knn-class-{label}{{background:{style.colour};clip-path:polygon({corners})}}")
    return "".join(rules)


def _row(cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<td>{_safe(cell)}</td>" for cell in cells) + "</tr>"


def _safe(text: str) -> str:
    return text if isinstance(text, Html) else escape(text)
