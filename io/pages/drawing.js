// Draws a Film on a canvas. Lengths are in cells, from the board's top left corner.
/* exported Drawing */

const MARGIN = 24; // For the row and column numbers, in CSS pixels.

class Drawing {
  /**
   * @param {Film} film
   * @param {HTMLCanvasElement} canvas
   */
  constructor(film, canvas) {
    this.film = film;
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.shapes = SHAPES.map((shape) => new Path2D(shape));
    this.unit = 1; // A cell, in CSS pixels.
  }

  /**
   * The board as it is wound.
   * @param {number} fraction How far the next step has got.
   */
  drawMoment(fraction) {
    const { film, pen } = this;
    const { line, valid } = film.data;
    this.drawBoard();
    const steps = film.played + Math.ceil(fraction);
    const step = steps > 0 ? film.step(steps - 1) : undefined;
    const cycle = step && fraction > 0 ? film.cycle(step) : [];
    film.cells.forEach((colour, cell) => {
      if (colour === EMPTY) return;
      const [x, y] = film.place(cell);
      const at = cycle.indexOf(cell);
      const [toX, toY] = at < 0 ? [x, y] : film.place(cycle[(at + 1) % cycle.length]);
      this.drawPiece(colour, x + fraction * (toX - x), y + fraction * (toY - y));
    });

    this.focus(0, 0, 1);
    pen.strokeStyle = this.paint(step?.kind === WRONG ? "--bad" : "--ink");
    pen.lineWidth = Math.max(0.06, 2 / this.unit) * (step?.kind === WRONG ? 2 : 1);
    if (film.endsApart()) {
      this.markStrays();
    } else if (valid && film.played === film.length) {
      // The last move has no ring, which would hide the groups that it joins.
      if (line.length > 0) this.outline(line[0], line[line.length - 1], []);
    } else if (step && step.from !== NOWHERE) {
      this.outline(
        step.from,
        step.to,
        [REPLY, BLOCKED_PUSH].includes(step.kind) ? [0.18, 0.14] : [],
      );
    }
  }

  /** Puts a box round each piece that is not in its colour's largest group. */
  markStrays() {
    const { film, pen } = this;
    pen.strokeStyle = this.paint("--bad");
    const reach = Math.max(0.5, 5 / this.unit);
    for (const cell of film.groups().flatMap((groups) => groups.slice(1).flat())) {
      const [x, y] = film.place(cell);
      pen.strokeRect(x - reach, y - reach, 2 * reach, 2 * reach);
    }
  }

  /**
   * Where every piece starts, goes and ends.
   * @param {number} only The one colour to draw, or 0 for all.
   */
  drawPlan(only) {
    const { film, pen } = this;
    const routes = film.routes();
    this.drawBoard();
    film.colours.forEach((colour, index) => {
      if (only !== 0 && only !== colour) return;
      pen.fillStyle = pen.strokeStyle = colourOf(index);
      pen.lineWidth = Math.max(0.07, 1 / this.unit);
      // Colours share their tracks, so each keeps to a lane.
      const lane = (0.5 * (index + 0.5)) / film.colours.length - 0.25;
      const [ends, tracks, starts] = [new Path2D(), new Path2D(), new Path2D()];
      const drawn = new Set();
      for (const { cells } of routes.filter((route) => route.colour === colour)) {
        const places = cells.map((cell) => film.place(cell));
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
  }

  /** @param {string} name Of a colour in the style sheet. */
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
    const [left, top] = [x, y].map((at) => (MARGIN + at * this.unit) * devicePixelRatio);
    const size = scale * this.unit * devicePixelRatio;
    this.pen.setTransform(size, 0, 0, size, left, top);
  }

  drawBoard() {
    const { film, pen, canvas } = this;
    canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
    this.unit = (canvas.clientWidth - MARGIN - 2) / film.size;
    this.focus(0, 0, 1 / this.unit);
    pen.font = "11px system-ui, sans-serif";
    pen.fillStyle = this.paint("--faint");
    const room = (film.size - 1).toString().length * 7 + 3;
    const stride = [1, 2, 5, 10].find((count) => count * this.unit >= room) ?? 20;
    for (let at = 0; at < film.size; at += stride) {
      pen.textAlign = "center";
      pen.fillText(at.toString(), (at + 0.5) * this.unit, -6);
      pen.textAlign = "right";
      pen.fillText(at.toString(), -4, (at + 0.5) * this.unit + 4);
    }
    this.focus(0, 0, 1);
    pen.fillStyle = this.paint("--panel");
    pen.fillRect(0, 0, film.size, film.size);
    const { line } = film.data;
    if (line.length === 0) return;
    pen.strokeStyle = this.paint("--target");
    pen.lineWidth = 1;
    pen.lineCap = "round";
    pen.moveTo(...film.place(line[0]));
    pen.lineTo(...film.place(line[line.length - 1]));
    pen.stroke();
    pen.lineCap = "butt";
  }

  /**
   * @param {number} colour
   * @param {number} x
   * @param {number} y
   */
  drawPiece(colour, x, y) {
    const { film, pen } = this;
    const roomy = this.unit > 24;
    const index = film.colours.indexOf(colour);
    // On a board with a line, that must show between the pieces.
    this.focus(x, y, roomy || film.hasTurns ? 0.35 : 0.48);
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
   * A capsule around two cells and all between them.
   * @param {number} from
   * @param {number} to
   * @param {number[]} dashes
   */
  outline(from, to, dashes) {
    const { film, pen } = this;
    const [[x, y], [toX, toY]] = [film.place(from), film.place(to)];
    const across = Math.atan2(toY - y, toX - x) + Math.PI / 2;
    const radius = film.size > 40 ? 1 : 0.47;
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.arc(x, y, radius, across, across + Math.PI);
    pen.arc(toX, toY, radius, across + Math.PI, across);
    pen.closePath();
    // A halo keeps it in sight on the target line.
    pen.save();
    pen.strokeStyle = this.paint("--paper");
    pen.lineWidth *= 1.8;
    pen.stroke();
    pen.restore();
    pen.stroke();
  }
}
