"""Results in, Plotly figures out. They are plain dictionaries, which build many times sooner than objects."""
