"""The explorer as a plain web page: Python's answers, recorded, and the same stage to play them."""
