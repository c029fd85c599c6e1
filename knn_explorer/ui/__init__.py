"""The page. Only this package imports Streamlit."""
