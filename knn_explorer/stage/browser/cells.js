// Colours the cells of one map. A cell's byte is its class times 8 plus its look, as parts.py packs it.

const PLAIN_STRENGTH = 0.24;
const EDGE_STRENGTH = 0.7;

const channels = (hex) => [1, 3, 5].map((start) => parseInt(hex.slice(start, start + 2), 16));
const mix = (from, to, strength) =>
  from.map((value, index) => Math.round(value + (to[index] - value) * strength));
const pixel = ([red, green, blue]) => ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0;
const halfway = (one, other) => (((one & 0xfefefe) + (other & 0xfefefe)) >>> 1) | (255 << 24);

export class CellPainter {
  /** @param {Words} words */
  constructor({ styles, looks }, theme) {
    this.looks = looks;
    const [paper, ink] = [channels(theme.paper), channels(theme.ink)];
    const tint = (code, strength) => mix(paper, channels(styles[code >> 3]?.colour ?? theme.ink), strength);
    const table = (colourOf) => Uint32Array.from({ length: 256 }, (_, code) => pixel(colourOf(code)));
    const strength = (look) =>
      look === looks.plain ? PLAIN_STRENGTH : look === looks.tied ? 0.14 : 0.06 + 0.07 * (look - 1);
    this.fills = table((code) => tint(code, strength(code & 7)));
    this.edges = table((code) => tint(code, EDGE_STRENGTH));
    this.hatches = table((code) => mix(tint(code, PLAIN_STRENGTH), ink, 0.28));
    this.ink = ink;
    this.canvas = document.createElement("canvas");
  }

  // Returns a canvas with one pixel for each cell.
  paint({ cells, lines, columns }) {
    const rows = cells.length / columns;
    if (this.canvas.width !== columns || !this.image) {
      Object.assign(this.canvas, { width: columns, height: rows });
      this.image = new ImageData(columns, rows);
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let row = 0; row < rows; row++) {
      for (
        let column = 0, from = row * columns, to = (rows - 1 - row) * columns;
        column < columns;
        column++, from++, to++
      ) {
        const code = cells[from];
        const right = column + 1 < columns ? cells[from + 1] : code;
        const above = row + 1 < rows ? cells[from + columns] : code;
        const other = (code ^ right) >> 3 ? right : above;
        if ((code ^ other) >> 3) pixels[to] = halfway(this.edges[code], this.edges[other]);
        else
          pixels[to] =
            (code & 7) === this.looks.tied && (column + row) % 5 === 0
              ? this.hatches[code]
              : this.fills[code];
        if (lines?.[from]) this.#darken(to * 4, Math.min(0.9, 0.16 + lines[from] / 140));
      }
    }
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }

  #darken(start, strength) {
    for (let channel = 0; channel < 3; channel++) {
      this.image.data[start + channel] += (this.ink[channel] - this.image.data[start + channel]) * strength;
    }
  }
}
