"""A Plotly figure outside the stage."""

import streamlit as st

from knn_explorer.output.figures.style import Figure
from knn_explorer.ui.session import current_visit


def chart(figure: Figure, key: str, description: str) -> None:
    # Streamlit's own chart type is too small to read from the back of a room.
    font, layout = {"size": 19 if current_visit().settings.page.present else 14}, figure["layout"]
    for name in ("xaxis", "yaxis"):
        layout[name]["tickfont"] = layout[name]["title"]["font"] = layout["legend"]["font"] = font
    st.plotly_chart(
        figure, key=key, alt=description, config={"displayModeBar": False, "showSendToCloud": False}
    )
