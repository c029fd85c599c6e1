// A grid of bytes as a picture.

import { element } from "./lib/dom.js";

// One pixel for each cell. `colourOf` gives red, green, blue and alpha for a byte.
export function picture(cells, columns, colourOf) {
  const rows = cells.length / columns;
  const table = new Uint32Array(
    Uint8Array.from(Array.from({ length: 256 }, (_, cell) => colourOf(cell)).flat()).buffer,
  );
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      pixels[(rows - 1 - row) * columns + column] = table[cells[row * columns + column]];
    }
  }
  const canvas = element("canvas", { width: columns, height: rows });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}
