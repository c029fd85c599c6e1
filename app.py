"""KNN Explorer. Run it with `streamlit run app.py`."""

from knn_explorer.ui import page

page.set_up()
page.lesson()  # a question and its reveal, while a lesson is open
page.stage()  # the sliders, the map, the curve and the vote
page.sidebar()  # which data, and the rarer settings
page.tabs()  # neighbours, report, comparison, studies, data and export
