"""KNN Explorer. Run it with `streamlit run app.py`."""

import streamlit as st

from knn_explorer.ui import page, server

if __name__ == "__main__":  # Streamlit runs this part to draw the page
    page.show_page()
else:  # and this part once, to start the server
    app = st.App(__file__, lifespan=server.lifespan, middleware=server.MIDDLEWARE, routes=server.routes())
