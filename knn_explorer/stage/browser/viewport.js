// Where the data's coordinates fall in a picture of some size.

export class Viewport {
  /** @param {number[]} bounds left, right, bottom, top */
  constructor(bounds, width, height) {
    this.bounds = bounds;
    this.width = width;
    this.height = height;
  }

  /** @type {(place: Place) => Place} */
  toScreen = ([x, y]) => {
    const [left, right, bottom, top] = this.bounds;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  };

  /** @param {Place} spot */
  toData([across, down]) {
    const [left, right, bottom, top] = this.bounds;
    return [left + (across / this.width) * (right - left), top - (down / this.height) * (top - bottom)];
  }

  place = (positions, index) => this.toScreen([positions[2 * index], positions[2 * index + 1]]);

  // How much larger than usual its marks are.
  get scale() {
    return Math.max(0.55, Math.min(1.9, (this.width / 560) ** 0.7));
  }
}
