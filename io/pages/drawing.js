// Draws a Replay. Lengths are in cells, from the board's top left corner.
//
// A zoomed board would need a larger canvas than a phone can make. So the canvas keeps the size of
// the view and sticks to it, while an empty box of the zoomed size scrolls behind it.
/* exported Drawing */

const MARGIN = 24; // For the row and column numbers, in CSS pixels.

class Drawing {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.canvas = html("canvas", { role: "img", "aria-label": "The board", tabindex: 0 });
    this.extent = html("div", {}, this.canvas);
    this.view = html("div", { class: "board", tabindex: -1 }, this.extent);
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.shapes = SHAPES.map((shape) => new Path2D(shape));
    this.zoom = 1;
    this.unit = 1; // The side of a cell, in CSS pixels.
    this.scrolled = [0, 0]; // How far the view is from the board's corner, in CSS pixels.
    /** @type {ReturnType<Replay["routes"]> | undefined} */
    this.routes = undefined;
  }

  /** Reads the size and place of the view from the page. */
  measure() {
    this.unit = (this.extent.clientWidth - MARGIN - 2) / this.replay.size;
    this.scrolled = [this.view.scrollLeft, this.view.scrollTop];
  }

  /** Half the side of the part of the board that is in view, in CSS pixels. */
  get halfView() {
    return (this.canvas.clientWidth - MARGIN) / 2;
  }

  /** @param {number[]} place */
  centreOn(place) {
    const [left, top] = place.map((at) => at * this.unit - this.halfView);
    this.view.scrollTo(left, top);
  }

  /**
   * Keeps the middle of the view where it is.
   * @param {number} zoom
   */
  setZoom(zoom) {
    this.measure();
    const middle = this.scrolled.map((at) => (at + this.halfView) / this.unit);
    this.zoom = zoom;
    this.view.style.setProperty("--zoom", `${zoom}`);
    this.view.classList.toggle("zoomed", zoom > 1);
    this.measure();
    this.centreOn(middle);
  }

  /**
   * Moves the view by a quarter of its side for each unit of `right` and `down`.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.view.scrollBy((right * this.halfView) / 2, (down * this.halfView) / 2);
  }

  /**
   * Centres the view on the first of the cells, unless they are all well inside it already.
   * @param {number[]} cells
   */
  reveal(cells) {
    this.measure();
    const places = cells.filter((cell) => cell !== NOWHERE).map((cell) => this.replay.place(cell));
    const isOutside = (/** @type {number} */ at, /** @type {number} */ axis) =>
      Math.abs(at * this.unit - this.scrolled[axis] - this.halfView) > this.halfView - this.unit;
    if (places.some((place) => place.some(isOutside))) this.centreOn(places[0]);
  }

  /**
   * Draws the board after the steps that have been played.
   * @param {number} fraction How far the next step has got.
   */
  drawMoment(fraction) {
    const { replay, pen } = this;
    const { line, valid } = replay.data;
    this.drawBoard();
    const steps = replay.played + Math.ceil(fraction);
    const step = steps > 0 ? replay.step(steps - 1) : undefined;
    const cycle = step && fraction > 0 ? replay.cycle(step) : [];
    replay.cells.forEach((colour, cell) => {
      if (colour === EMPTY) return;
      const [x, y] = replay.place(cell);
      const at = cycle.indexOf(cell);
      const [toX, toY] = at < 0 ? [x, y] : replay.place(cycle[(at + 1) % cycle.length]);
      this.drawPiece(colour, x + fraction * (toX - x), y + fraction * (toY - y));
    });

    this.focus(0, 0, 1);
    pen.lineWidth = Math.max(0.06, 2 / this.unit) * (step?.kind === WRONG ? 2 : 1);
    if (valid && replay.played === replay.length && line.length > 0) {
      pen.strokeStyle = this.paint("--good");
      this.outline(line[0], line[line.length - 1], []);
    }
    if (replay.endsApart()) {
      this.markStrays();
    } else if (step && step.from !== NOWHERE) {
      pen.strokeStyle = this.paint(step.kind === WRONG ? "--bad" : "--ink");
      this.outline(
        step.from,
        step.to,
        [REPLY, BLOCKED_PUSH].includes(step.kind) ? [0.18, 0.14] : [],
      );
    }
    this.drawRulers();
  }

  /** Puts a box round each piece that is not in its colour's largest group. */
  markStrays() {
    const { replay, pen } = this;
    pen.strokeStyle = this.paint("--bad");
    const reach = Math.max(0.5, 5 / this.unit);
    for (const cell of replay.strays()) {
      const [x, y] = replay.place(cell);
      pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
    }
  }

  /**
   * Draws where every piece starts, goes and ends.
   * @param {number} only The one colour to draw, or 0 for all.
   */
  drawPlan(only) {
    const { replay, pen } = this;
    const routes = (this.routes ??= replay.routes());
    this.drawBoard();
    replay.colours.forEach((colour, index) => {
      if (only !== 0 && only !== colour) return;
      pen.fillStyle = pen.strokeStyle = colourOf(index);
      pen.lineWidth = Math.max(0.07, 1 / this.unit);
      // Colours share their tracks, so each keeps to a lane.
      const lane = (0.5 * (index + 0.5)) / replay.colours.length - 0.25;
      const [ends, tracks, starts] = [new Path2D(), new Path2D(), new Path2D()];
      const drawn = new Set();
      for (const { cells } of routes.filter((route) => route.colour === colour)) {
        const places = cells.map((cell) => replay.place(cell));
        places.slice(1).forEach(([x, y], at) => {
          if (drawn.size === drawn.add(`${cells[at]} ${cells[at + 1]}`).size) return;
          tracks.moveTo(places[at][0] + lane, places[at][1] + lane);
          tracks.lineTo(x + lane, y + lane);
        });
        const [[x, y], [endX, endY]] = [places[0], places[places.length - 1]];
        starts.addPath(this.shapes[index], new DOMMatrix([0.27, 0, 0, 0.27, x, y]));
        ends.rect(endX - 0.5, endY - 0.5, 1, 1);
      }
      pen.globalAlpha = 0.42;
      pen.fill(ends);
      pen.globalAlpha = 1;
      pen.stroke(tracks);
      pen.fill(starts);
    });
    this.drawRulers();
  }

  /** @param {string} name The name of a colour in the style sheet. */
  paint(name) {
    return getComputedStyle(this.canvas).getPropertyValue(name);
  }

  /**
   * Puts the pen's origin at a place, with so many cells to its unit.
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  focus(x, y, scale) {
    const [left, top] = [x, y].map(
      (at, axis) => (MARGIN + at * this.unit - this.scrolled[axis]) * devicePixelRatio,
    );
    const size = scale * this.unit * devicePixelRatio;
    this.pen.setTransform(size, 0, 0, size, left, top);
  }

  /** Numbers the rows and columns that are in view. */
  drawRulers() {
    const { replay, pen, unit } = this;
    const side = this.canvas.clientWidth;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    if (this.zoom > 1) {
      pen.clearRect(0, 0, side + 1, MARGIN);
      pen.clearRect(0, 0, MARGIN, side + 1);
    }
    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = this.paint("--faint");
    const room = (replay.size - 1).toString().length * 7 + 3;
    const stride = [1, 2, 5, 10].find((count) => count * unit >= room) ?? 20;
    for (let at = 0; at < replay.size; at += stride) {
      const [x, y] = this.scrolled.map((scrolled) => MARGIN + (at + 0.5) * unit - scrolled);
      pen.textAlign = "center";
      if (x >= MARGIN && x + room / 2 < side + 2) pen.fillText(`${at}`, x, MARGIN - 6);
      pen.textAlign = "right";
      if (y >= MARGIN && y + 4 < side) pen.fillText(`${at}`, MARGIN - 4, y + 4);
    }
  }

  drawBoard() {
    const { replay, pen, canvas } = this;
    canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
    this.measure();
    this.focus(0, 0, 1);
    pen.fillStyle = this.paint("--panel");
    pen.fillRect(0, 0, replay.size, replay.size);
    const { line } = replay.data;
    if (line.length === 0) return;
    pen.strokeStyle = this.paint("--target");
    pen.lineWidth = 1;
    pen.lineCap = "round";
    pen.moveTo(...replay.place(line[0]));
    pen.lineTo(...replay.place(line[line.length - 1]));
    pen.stroke();
    pen.lineCap = "butt";
  }

  /**
   * @param {number} colour
   * @param {number} x
   * @param {number} y
   */
  drawPiece(colour, x, y) {
    const { replay, pen } = this;
    const roomy = this.unit > 24;
    const index = replay.colours.indexOf(colour);
    // The target line must show between the pieces.
    this.focus(x, y, roomy || replay.hasTurns ? 0.35 : 0.48);
    pen.fillStyle = colourOf(index);
    pen.fill(this.shapes[index]);
    if (!roomy) return;
    this.focus(x, y, 0.01);
    pen.font = "600 32px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.fillStyle = index === 0 || index === 8 ? "#fff" : "#000";
    pen.fillText(`${colour}`, 0, index === 3 ? 21 : 11);
  }

  /**
   * Draws a capsule around two cells and all between them.
   * @param {number} from
   * @param {number} to
   * @param {number[]} dashes
   */
  outline(from, to, dashes) {
    const { replay, pen } = this;
    const [[x, y], [toX, toY]] = [replay.place(from), replay.place(to)];
    const across = Math.atan2(toY - y, toX - x) + Math.PI / 2;
    const radius = replay.size / this.zoom > 40 ? 1 : 0.47;
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.arc(x, y, radius, across, across + Math.PI);
    pen.arc(toX, toY, radius, across + Math.PI, across);
    pen.closePath();
    // A halo keeps the capsule in sight on the target line.
    pen.save();
    pen.strokeStyle = this.paint("--paper");
    pen.lineWidth *= 1.8;
    pen.stroke();
    pen.restore();
    pen.stroke();
  }
}
