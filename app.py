"""KNN Explorer. Run it with `streamlit run app.py`."""

import streamlit as st

from knn_explorer.ui import page, server

if __name__ == "__main__":  # Streamlit runs this part for every change on the page
    page.set_up()
    page.lesson()  # a question and its reveal, while a lesson is open
    page.stage()  # the sliders, the map, the curve and the vote
    page.sidebar()  # which data, and the rarer settings
    page.tabs()  # neighbours, report, comparison, studies, data and export
else:  # and this part once, to start the server
    app = st.App(__file__, lifespan=server.lifespan, middleware=server.MIDDLEWARE)
