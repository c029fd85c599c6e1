"""A small image of each built-in dataset, on a clear ground so that it suits light and dark."""

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from knn_explorer.experiment.fitted import Experiment
from knn_explorer.experiment.maps import draw_field, draw_maps
from knn_explorer.experiment.projection import ASPECT, project
from knn_explorer.experiment.split import sample_of
from knn_explorer.output.figures.style import GREY, png_address
from knn_explorer.output.palette import levels_of, scale_styles, styles_of
from knn_explorer.state.datasets import load, starting_settings

WIDTH, HEIGHT = 320, round(320 / ASPECT)  # twice what is sent, which smooths the edges
MOST_POINTS = 110


def thumbnail(name: str) -> str:
    settings = starting_settings(name)
    experiment = Experiment(settings, load(settings))
    image = _mosaic(experiment) if experiment.has_pictures else _small_map(experiment)
    return png_address(image.reduce(2).quantize(48, Image.Quantize.FASTOCTREE))


def _small_map(experiment: Experiment) -> Image.Image:
    if not experiment.k_max:
        return Image.new("RGBA", (WIDTH, HEIGHT))
    projection = project(experiment)
    k = min(9, experiment.k_max // 2)
    if experiment.is_regression:
        colours = [style.colour for style in scale_styles()]
        ends = experiment.labels.min(), experiment.labels.max()
        labels, field = (
            levels_of(experiment.labels, *ends),
            draw_field(projection, projection.home, WIDTH // 4, range(k, k + 1)),
        )
        cells = levels_of(field, *ends).reshape(-1, WIDTH // 4)
    else:
        colours, labels = (
            [style.colour for style in styles_of(experiment.data.class_names)],
            experiment.labels,
        )
        cells = draw_maps(projection, projection.home, WIDTH, range(k, k + 1)).winner[0]
    washes = np.array(
        [(*ImageColor.getrgb(colour), 0 if projection.is_strip else 55) for colour in colours], np.uint8
    )
    image = Image.fromarray(washes[cells[::-1]]).resize((WIDTH, HEIGHT))
    left, right, bottom, top = projection.home
    rows, pen = sample_of(experiment.train, MOST_POINTS), ImageDraw.Draw(image)
    positions = (projection.positions[rows] - (left, top)) / (right - left, bottom - top) * (WIDTH, HEIGHT)
    radius = 6 if len(rows) > 20 else 14
    for (x, y), label in zip(positions, labels[rows], strict=True):
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colours[label])
    return image


def _mosaic(experiment: Experiment) -> Image.Image:
    features = experiment.base.features
    pictures = [np.pad(row.reshape(experiment.data.image_shape), 1) for row in features[:6] / features.max()]
    ink = Image.fromarray((255 * np.block([pictures[:3], pictures[3:]])).astype(np.uint8))
    image = Image.new("RGBA", (WIDTH, HEIGHT), GREY)
    image.putalpha(ink.resize(image.size, Image.Resampling.NEAREST))
    return image
