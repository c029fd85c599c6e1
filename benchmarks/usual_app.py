"""The baseline: kNN in Streamlit as it is usually written, with scikit-learn and `st.plotly_chart`."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_circles, make_moons
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

size, columns, rows = (int(st.query_params.get(name, 300)) for name in ("size", "columns", "rows"))
data = st.selectbox("Data", ["Moons", "Circles"])
k = st.slider("k", 1, 200, 5)
power = st.slider("Weighting", 0.0, 4.0, 0.0, 0.1)
share = st.slider("Training share", 10, 90, 75)
pin = [st.slider("Pin", -1.0, 2.0, 0.5, 0.05), 0.25]

X, y = (make_moons if data == "Moons" else make_circles)(size, noise=0.25, random_state=0)
X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=share / 100, random_state=5)
weights = (lambda distances: (distances + 1e-12) ** -power) if power else "uniform"
model = KNeighborsClassifier(min(k, len(y_train)), weights=weights).fit(X_train, y_train)

xs, ys = (
    np.linspace(X[:, axis].min(), X[:, axis].max(), count) for axis, count in enumerate((columns, rows))
)
regions = model.predict(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(rows, columns)
neighbours = X_train[model.kneighbors([pin], return_distance=False)[0]]

figure = go.Figure(
    [
        go.Heatmap(x=xs, y=ys, z=regions, opacity=0.3, showscale=False),
        go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y}),
        go.Scatter(x=neighbours[:, 0], y=neighbours[:, 1], mode="markers", marker={"size": 12}),
    ],
    layout={"title": f"{data} {k} {power} {share} {pin}: {model.score(X_test, y_test):.1%}"},
)
st.plotly_chart(figure)
