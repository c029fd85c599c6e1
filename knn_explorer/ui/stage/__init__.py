"""The stage: sliders, map, curve and vote, as one browser component that Python feeds."""
