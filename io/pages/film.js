// A board that can be wound to any step of an answer, and drawn. io/film.h describes the data.
/* exported Film */

/**
 * @typedef {{size: number, cells: number[], steps: number[], rolls: string[], line: number[],
 *   line_colour: number, valid: boolean, ending: string}} FilmData
 * @typedef {{from: number, to: number, kind: number, turn: number}} Step
 */

const EMPTY = -1;
const [SWAP, REPLY, PUSH, BLOCKED_PUSH] = [0, 1, 2, 3];

class Film {
  /** @param {FilmData} data */
  constructor(data) {
    this.data = data;
    this.size = data.size;
    this.cells = Int8Array.from(data.cells);
    this.length = data.steps.length / 4;
    this.played = 0;
    this.colours = [...new Set(data.cells)].filter((colour) => colour !== EMPTY).sort();
    this.shapes = SHAPES.map((shape) => new Path2D(shape));
    // The player's moves among the first so many steps.
    this.moves = new Int32Array(this.length + 1);
    for (let index = 0; index < this.length; ++index) {
      this.moves[index + 1] = this.moves[index] + Number(this.step(index).kind !== REPLY);
    }
  }

  /**
   * @param {number} index
   * @returns {Step}
   */
  step(index) {
    const [from, to, kind, turn] = this.data.steps.slice(4 * index, 4 * index + 4);
    return { from, to, kind, turn };
  }

  /**
   * The cells of a step. Each one's piece goes to the next, and the last one's to the first.
   * @param {Step} step
   */
  cycle({ from, to, kind }) {
    if (kind === SWAP || kind === REPLY) return [from, to];
    const stride = Math.sign(to - from) * (Math.abs(to - from) < this.size ? 1 : this.size);
    return Array.from(
      { length: (stride && (to - from) / stride) + 1 },
      (_, at) => from + at * stride,
    );
  }

  /** @param {number} target The number of steps to have played. */
  wind(target) {
    while (this.played !== target) {
      const forwards = this.played < target;
      const step = this.step(forwards ? this.played++ : --this.played);
      const cycle = step.kind === BLOCKED_PUSH ? [] : this.cycle(step);
      if (!forwards) cycle.reverse();
      for (let at = cycle.length - 1; at > 0; --at) {
        [this.cells[cycle[at]], this.cells[cycle[at - 1]]] = [
          this.cells[cycle[at - 1]],
          this.cells[cycle[at]],
        ];
      }
    }
  }

  /** The number of connected groups, by colour. */
  groups() {
    const counts = new Array(10).fill(0);
    const left = this.cells.slice();
    left.forEach((colour, start) => {
      if (colour === EMPTY) return;
      ++counts[colour];
      const stack = [start];
      for (let cell; (cell = stack.pop()) !== undefined; ) {
        if (left[cell] !== colour) continue;
        left[cell] = EMPTY;
        stack.push(cell - this.size, cell + this.size);
        if (cell % this.size > 0) stack.push(cell - 1);
        if ((cell + 1) % this.size > 0) stack.push(cell + 1);
      }
    });
    return counts;
  }

  /**
   * A cell's centre.
   * @param {number} cell
   * @returns {[number, number]}
   */
  place(cell) {
    return [(cell % this.size) + 0.5, Math.floor(cell / this.size) + 0.5];
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} fraction How far the next step has got.
   */
  draw(pen, fraction) {
    const style = getComputedStyle(pen.canvas);
    const [ink, panel, rule] = ["--ink", "--panel", "--rule"].map((name) =>
      style.getPropertyValue(name),
    );
    const unit = pen.canvas.width / this.size;
    pen.setTransform(unit, 0, 0, unit, 0, 0);
    pen.fillStyle = panel;
    pen.fillRect(0, 0, this.size, this.size);
    pen.fillStyle = rule;
    for (const cell of this.data.line)
      pen.fillRect(cell % this.size, Math.floor(cell / this.size), 1, 1);

    const shown = this.played + (fraction > 0 ? 0 : -1);
    const step = shown >= 0 ? this.step(shown) : undefined;
    const cycle = step && step.kind !== BLOCKED_PUSH && fraction > 0 ? this.cycle(step) : [];
    this.cells.forEach((colour, cell) => {
      if (colour === EMPTY) return;
      const [x, y] = this.place(cell);
      const at = cycle.indexOf(cell);
      const [toX, toY] = at < 0 ? [x, y] : this.place(cycle[(at + 1) % cycle.length]);
      this.drawPiece(
        pen,
        colour,
        (x + fraction * (toX - x)) * unit,
        (y + fraction * (toY - y)) * unit,
      );
    });

    pen.setTransform(unit, 0, 0, unit, 0, 0);
    pen.strokeStyle = ink;
    pen.lineWidth = Math.max(0.06, 2 / unit);
    const { line, valid } = this.data;
    if (valid && line.length > 0 && this.played === this.length) {
      this.outline(pen, line[0], line[line.length - 1], []);
    } else if (step) {
      this.outline(
        pen,
        step.from,
        step.to,
        step.kind === SWAP || step.kind === PUSH ? [] : [0.18, 0.14],
      );
    }
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {number} colour
   * @param {number} x In pixels.
   * @param {number} y
   */
  drawPiece(pen, colour, x, y) {
    const unit = pen.canvas.width / this.size;
    const roomy = unit > 20 * devicePixelRatio;
    const radius = unit * (roomy ? 0.36 : 0.48);
    const index = this.colours.indexOf(colour);
    pen.setTransform(radius, 0, 0, radius, x, y);
    pen.fillStyle = colourOf(index);
    pen.fill(this.shapes[index]);
    if (!roomy) return;
    pen.setTransform(1, 0, 0, 1, x, y);
    pen.font = `600 ${0.9 * radius}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = index === 0 || index === 8 ? "#fff" : "#000";
    pen.fillText(`${colour}`, 0, radius * (index === 3 ? 0.6 : 0.33));
  }

  /**
   * A capsule around two cells and all between them.
   * @param {CanvasRenderingContext2D} pen
   * @param {number} from
   * @param {number} to
   * @param {number[]} dashes
   */
  outline(pen, from, to, dashes) {
    const [[x, y], [toX, toY]] = [this.place(from), this.place(to)];
    const across = Math.atan2(toY - y, toX - x) + Math.PI / 2;
    const radius = this.size > 40 ? 1 : 0.47;
    pen.setLineDash(dashes);
    pen.beginPath();
    pen.arc(x, y, radius, across, across + Math.PI);
    pen.arc(toX, toY, radius, across + Math.PI, across);
    pen.closePath();
    pen.stroke();
  }

  /** The last step played, in the game's own notation. */
  caption() {
    if (this.played === 0) return "Start";
    const { from, to, kind } = this.step(this.played - 1);
    const [[x, y], [toX, toY]] = [from, to].map((cell) => this.place(cell).map(Math.floor));
    if (kind === SWAP || kind === REPLY) {
      const swap = [x, y, toX, toY].map((coordinate) => coordinate.toString(36)).join("");
      return `${kind === SWAP ? "Player" : "Opponent"} swaps ${swap}`;
    }
    if (kind === BLOCKED_PUSH) return `The push at ${y} ${x} would leave the board`;
    const direction = x === toX ? (toY < y ? "NORTH" : "SOUTH") : toX < x ? "WEST" : "EAST";
    const pieces = Math.abs(toX - x + toY - y);
    return `${y} ${x} ${direction} moves ${pieces} ${pieces === 1 ? "piece" : "pieces"}`;
  }
}
