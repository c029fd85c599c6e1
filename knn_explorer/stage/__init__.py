"""The stage: sliders, map, curve and vote. Python works out its parts, and the browser draws them."""
