// A board that can be set to any step of an answer. io/display/replay.h describes the data.
/* exported Replay, PUSH */

/**
 * @typedef {{size: number, cells: number[], steps: number[], rolls: string[], line: number[],
 *   line_colour: number, valid: boolean, ending: string, blame: string}} ReplayData
 * @typedef {{from: number, to: number, kind: number, turn: number}} Step
 */

const EMPTY = -1;
const NOWHERE = -1;
const [SWAP, REPLY, PUSH, BLOCKED_PUSH, WRONG] = [0, 1, 2, 3, 4];

class Replay {
  /** @param {ReplayData} data */
  constructor(data) {
    this.data = data;
    this.size = data.size;
    this.cells = Int8Array.from(data.cells);
    this.length = data.steps.length / 4;
    this.played = 0;
    this.hasTurns = data.rolls.length > 0; // Straight Line has, and PieceMover has not.
    this.colours = [...new Set(data.cells)].filter((colour) => colour !== EMPTY).sort();
    // For each number of steps, how many of them are the player's moves.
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
    if (kind === BLOCKED_PUSH || kind === WRONG) return [];
    if (kind === SWAP || kind === REPLY) return [from, to];
    const stride = Math.sign(to - from) * (Math.abs(to - from) < this.size ? 1 : this.size);
    return Array.from(
      { length: (stride && (to - from) / stride) + 1 },
      (_, at) => from + at * stride,
    );
  }

  /** @param {number} target The number of steps to have played. */
  goTo(target) {
    while (this.played !== target) {
      const forwards = this.played < target;
      const step = this.step(forwards ? this.played++ : --this.played);
      const cycle = this.cycle(step);
      if (!forwards) cycle.reverse();
      for (let at = cycle.length - 1; at > 0; --at) {
        [this.cells[cycle[at]], this.cells[cycle[at - 1]]] = [
          this.cells[cycle[at - 1]],
          this.cells[cycle[at]],
        ];
      }
    }
  }

  /** The cells of each connected group, by colour, with each colour's largest group first. */
  groups() {
    /** @type {number[][][]} */
    const groups = Array.from({ length: 10 }, () => []);
    const left = this.cells.slice();
    left.forEach((colour, start) => {
      if (colour === EMPTY) return;
      const members = [];
      const stack = [start];
      for (let cell; (cell = stack.pop()) !== undefined; ) {
        if (left[cell] !== colour) continue;
        left[cell] = EMPTY;
        members.push(cell);
        stack.push(cell - this.size, cell + this.size);
        if (cell % this.size > 0) stack.push(cell - 1);
        if ((cell + 1) % this.size > 0) stack.push(cell + 1);
      }
      groups[colour].push(members);
    });
    return groups.map((all) => all.sort((a, b) => b.length - a.length));
  }

  /** Whether it is at the end of a PieceMover answer that leaves a colour in several groups. */
  endsApart() {
    return !this.hasTurns && this.data.blame !== "" && this.played === this.length;
  }

  /** The cells of the pieces that are not in their colour's largest group. */
  strays() {
    return this.groups().flatMap((groups) => groups.slice(1).flat());
  }

  /** The group that the fault's message names: the smallest of the first colour that is apart. */
  blamedGroup() {
    const apart = this.groups().find((groups) => groups.length > 1);
    return apart?.at(-1) ?? [];
  }

  /**
   * A cell's centre.
   * @param {number} cell
   * @returns {[number, number]}
   */
  place(cell) {
    return [(cell % this.size) + 0.5, Math.floor(cell / this.size) + 0.5];
  }

  /** The route of each piece through the whole answer: its colour, and the cells that it stands on. */
  routes() {
    const routes = this.data.cells.map((colour, cell) => ({ colour, cells: [cell] }));
    const standing = routes.slice();
    for (let index = 0; index < this.length; ++index) {
      const cycle = this.cycle(this.step(index));
      cycle
        .map((cell) => standing[cell])
        .forEach((route, at) => {
          const cell = cycle[(at + 1) % cycle.length];
          standing[cell] = route;
          if (route.colour !== EMPTY) route.cells.push(cell);
        });
    }
    return routes.filter(({ colour }) => colour !== EMPTY);
  }

  /**
   * Describes the last of the first `steps` steps, in the game's own notation.
   * @param {number} steps
   */
  caption(steps) {
    if (steps === this.length && this.data.blame) return this.data.blame;
    if (steps === 0) return "Start";
    const { from, to, kind } = this.step(steps - 1);
    if (from === NOWHERE) return `Move ${this.moves[steps]} is wrong or missing`;
    const [[x, y], [toX, toY]] = [from, to].map((cell) => this.place(cell).map(Math.floor));
    const code = [x, y, toX, toY].map((coordinate) => coordinate.toString(36)).join("");
    // The code has letters on a large board, but the page names rows and columns by number.
    const swap =
      this.size > 10 ? `column ${x}, row ${y} with column ${toX}, row ${toY} (${code})` : code;
    if (kind === WRONG)
      return this.hasTurns ? `The swap ${swap} is wrong` : `The push at ${y} ${x} is wrong`;
    if (kind === SWAP || kind === REPLY)
      return `${kind === SWAP ? "Player" : "Opponent"} swaps ${swap}`;
    if (kind === BLOCKED_PUSH) return `The push at ${y} ${x} would leave the board`;
    const direction = x === toX ? (toY < y ? "NORTH" : "SOUTH") : toX < x ? "WEST" : "EAST";
    const pieces = Math.abs(toX - x + toY - y);
    return `${y} ${x} ${direction} moves ${pieces} ${pieces === 1 ? "piece" : "pieces"}`;
  }
}
