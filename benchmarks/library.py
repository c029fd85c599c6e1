"""The library beside its peers: `python -m benchmarks.library [SECTION ...]` prints Markdown tables."""

import argparse
import sys
import time

from benchmarks.library_cliffs import cliffs, slices, untidy
from benchmarks.library_regression import regression
from benchmarks.library_scale import scale
from benchmarks.library_targets import accuracy, curve, each_k, predict, regions
from benchmarks.timing import hardware

SECTIONS = {
    "regions": regions,
    "each-k": each_k,
    "curve": curve,
    "accuracy": accuracy,
    "predict": predict,
    "regression": regression,
    "cliffs": cliffs,
    "untidy": untidy,
    "slices": slices,
    "scale": scale,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)}; all by default"
    )
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"expected sections among {', '.join(SECTIONS)}, got {', '.join(unknown)}")
    print(hardware())
    print(
        "\nTimes include fitting, and are the best of interleaved runs whose answers were checked. "
        "Everyone may use every core; scikit-learn counts at the better of `n_jobs=None` and `-1`. "
        "A ratio above 1 means ours is quicker."
    )
    for name in names:
        start = time.perf_counter()
        SECTIONS[name]()
        print(f"[{name}: {time.perf_counter() - start:.0f} s]", file=sys.stderr)


if __name__ == "__main__":
    main()
