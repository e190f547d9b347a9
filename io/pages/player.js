// The controls and the commentary around a Replay.
/* exported Player */

const KEYS =
  "Space plays and pauses. Left and right step, Page Up and Page Down leap, Home and End jump. Up and down change the speed. Where the page scrolls, those six need the focus on the board.";
const PAN_KEYS = "Shift and an arrow key move round a zoomed board.";
/** @type {Record<string, [number, number]>} */
const PANS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = [1, 2, 4];
// Any faster, a view that followed the moves would only flicker.
const FASTEST_FOLLOWED = 10;
const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000];

/**
 * Shows the win, or the reason why the answer is invalid. The keyboard can reach it.
 * @param {Replay} replay
 */
function verdict({ data }) {
  return html("p", { id: "ending", class: data.valid ? "good" : "bad", tabindex: 0 }, data.ending);
}

/**
 * Returns the text and the legend that stand beside the board.
 * @param {Replay} replay
 * @param {number} steps Those played, and the one that is moving.
 */
function commentary(replay, steps) {
  const { rolls, line, line_colour: wanted, valid } = replay.data;
  const parts = [
    html("p", { id: "caption" }, replay.caption(steps)),
    html("p", { id: "count" }, `Move ${replay.moves[steps]} of ${replay.moves[replay.length]}`),
  ];
  const counts = replay.hasTurns ? [] : replay.groups().map((groups) => groups.length);
  const count = (/** @type {number} */ colour) =>
    replay.hasTurns ? "" : `: ${counts[colour]} ${counts[colour] === 1 ? "group" : "groups"}`;
  const key = legend(
    replay.colours.map((colour, index) => [index, `Colour ${colour}${count(colour)}`]),
  );
  const mark = (/** @type {string} */ name, /** @type {string} */ label) =>
    key.append(html("li", {}, html("span", { class: `mark ${name}` }), label));
  if (replay.hasTurns) {
    const turn = replay.length > 0 ? replay.step(Math.max(steps - 1, 0)).turn : 0;
    parts.push(html("p", { id: "roll" }, `Turn ${turn + 1}: the roll is ${rolls[turn]}`));
    mark("own", "The player's swap");
    mark("reply", "The opponent's swap");
  }
  if (line.length > 0) {
    const filled = line.filter((cell) => replay.cells[cell] === wanted).length;
    const text = `The target line has ${filled} of ${line.length} in colour ${wanted}`;
    parts.push(html("p", { id: "line" }, text));
    mark("target", "The target line");
  }
  if (replay.endsApart()) mark("stray", "A piece that is apart from its colour");
  const keys = note(replay.hasTurns ? KEYS : `${KEYS} ${PAN_KEYS}`);
  // The verdict is first, so that a small phone shows it together with the board.
  return [!valid || steps === replay.length ? verdict(replay) : "", ...parts, key, keys];
}

class Player {
  /**
   * @param {ReplayData} data
   * @param {(steps: number) => void} onRest Called when play or seeking has come to rest.
   */
  constructor(data, onRest = () => {}) {
    const replay = (this.replay = new Replay(data));
    this.onRest = onRest;
    this.time = 0; // In steps, with a fraction while it plays.
    this.frame = 0; // The pending animation frame during play, and otherwise 0.
    this.drawing = new Drawing(replay);
    this.aside = html("aside");
    this.play = html("button", { id: "play" }, "Play");
    this.slider = html("input", {
      type: "range",
      max: replay.length,
      value: 0,
      "aria-label": "Step",
    });
    this.box = html("input", {
      id: "move",
      type: "number",
      min: 0,
      max: replay.moves[replay.length],
    });
    this.plan = html("input", { id: "plan", type: "checkbox" });
    const options = SPEEDS.map((speed) => html("option", { value: speed }, `${speed} a second`));
    this.speed = html("select", { "aria-label": "Speed" }, ...options);
    this.speed.value = `${SPEEDS.find((speed) => speed > 1 && replay.length / speed < 40) ?? SPEEDS.at(-1)}`;
    const zooms = ZOOMS.map((zoom) => html("option", { value: zoom }, `Zoom ${zoom}\u00d7`));
    this.zoom = html("select", { id: "zoom", "aria-label": "Zoom" }, ...zooms);
    const colours = replay.colours.map((colour) =>
      html("option", { value: colour }, `Colour ${colour}`),
    );
    this.only = html(
      "select",
      { id: "only", "aria-label": "Colour of the whole plan" },
      html("option", { value: 0 }, "All colours"),
      ...colours,
    );
    this.zoom.onchange = () => this.applyZoom();
    this.only.onchange = () => this.showPlan();
    this.play.onclick = () => this.toggle();
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber, true);
    this.slider.onchange = () => this.seek(replay.played);
    this.box.onpointerdown = this.box.onbeforeinput = () => this.pauseForTyping();
    this.box.onchange = () => this.seekTypedMove();
    this.plan.onchange = () => (this.plan.checked ? this.showPlan() : this.seek(replay.played));
    this.element = html(
      "div",
      { class: "stage" },
      this.drawing.view,
      html("div", { class: "panel" }, ...this.controls()),
      this.aside,
    );
    // After a click on a button, Space should play and not press that button again.
    this.element.onclick = (event) => {
      if (event.detail > 0 && event.target instanceof HTMLButtonElement)
        this.drawing.canvas.focus({ preventScroll: true });
    };
    this.drawing.view.onscroll = () => this.draw();
    new ResizeObserver(() => this.redraw()).observe(this.drawing.canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => this.redraw();
  }

  controls() {
    const button = (/** @type {string} */ label, /** @type {() => number} */ target) =>
      Object.assign(html("button", {}, label), { onclick: () => this.seek(target()) });
    const plan = [html("label", {}, this.plan, " Whole plan"), this.only, this.zoom];
    return [
      html(
        "div",
        { class: "controls" },
        button("Start", () => 0),
        button("Back", () => this.replay.played - 1),
        this.play,
        button("Step", () => this.replay.played + 1),
        button("End", () => this.replay.length),
      ),
      html("div", { class: "controls" }, this.slider),
      html("div", { class: "controls" }, html("label", {}, "Move ", this.box), this.speed),
      this.replay.hasTurns ? "" : html("div", { class: "controls" }, ...plan),
    ];
  }

  /**
   * Keys belong to the control that has the focus, if it has a use for them.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { played, length } = this.replay;
    const leap = Math.ceil(length / 10);
    const seek = (/** @type {number} */ step) => () => this.seek(step, event.repeat);
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => {
        this.seekTypedMove();
        this.toggle();
      },
      Home: seek(0),
      End: seek(length),
      ArrowLeft: seek(played - 1),
      ArrowRight: seek(played + 1),
      PageUp: seek(played - leap),
      PageDown: seek(played + leap),
      ArrowUp: () => this.changeSpeed(1),
      ArrowDown: () => this.changeSpeed(-1),
    };
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.shiftKey && this.drawing.zoom > 1 && Object.hasOwn(PANS, event.key)) {
      event.preventDefault();
      return this.drawing.pan(...PANS[event.key]);
    }
    const owners = event.key === " " ? "button, select, #plan" : "select, #move, [type=range]";
    if (event.target instanceof Element && event.target.matches(owners)) return;
    // The keys that scroll are left to a page that does not fit, unless the board has the focus.
    const scroller = this.element.closest("dialog") ?? document.documentElement;
    const scrolls =
      scroller.scrollHeight > scroller.clientHeight && event.target !== this.drawing.canvas;
    if (scrolls && ![" ", "ArrowLeft", "ArrowRight"].includes(event.key)) return;
    event.preventDefault();
    keys[event.key]();
  }

  /** @param {number} move */
  stepOfMove(move) {
    const { moves, length, played } = this.replay;
    if (Number.isNaN(move)) return played;
    return moves.findIndex((made) => made >= Math.min(move, moves[length]));
  }

  /** Play would write over the digits that are typed into the Move box. */
  pauseForTyping() {
    if (this.frame === 0) return;
    this.pause();
    this.box.select();
  }

  seekTypedMove() {
    if (this.box.valueAsNumber !== this.replay.moves[this.stepsShown])
      this.seek(this.stepOfMove(this.box.valueAsNumber));
  }

  /**
   * Stops at a step, and brings that step into view.
   * @param {number} step
   * @param {boolean} inPassing Whether another step is about to follow, as when a key is held down.
   */
  seek(step, inPassing = false) {
    this.stopAt(step, true);
    if (inPassing) return;
    // A long title or a long fault can still push the verdict off a small screen.
    if (this.replay.played === this.replay.length)
      this.aside.querySelector("#ending")?.scrollIntoView({ block: "nearest" });
    this.onRest(this.replay.played);
  }

  /** Stops at the nearest step, and leaves the view where it is. */
  pause() {
    this.stopAt(Math.round(this.time), false);
    this.onRest(this.replay.played);
  }

  /**
   * @param {number} step
   * @param {boolean} follows
   */
  stopAt(step, follows) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.play.textContent = "Play";
    this.show(step, follows);
  }

  toggle() {
    if (this.frame !== 0) return this.seek(Math.round(this.time));
    if (this.time === this.replay.length) this.time = 0;
    this.play.textContent = "Pause";
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      const time = this.time + (Math.min(now - last, 250) / 1000) * Number(this.speed.value);
      last = now;
      if (time >= this.replay.length) return this.seek(time);
      this.show(time, Number(this.speed.value) <= FASTEST_FOLLOWED);
      this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** How far the next step has got. It rests for its first half, so that the eye can keep up. */
  get fraction() {
    return Math.max(2 * (this.time % 1) - 1, 0);
  }

  /** The number of steps that are played or moving. */
  get stepsShown() {
    return this.replay.played + Math.ceil(this.fraction);
  }

  /**
   * @param {number} time
   * @param {boolean} follows Whether a zoomed view goes to the step.
   */
  show(time, follows) {
    const { replay } = this;
    this.time = Math.max(0, Math.min(time, replay.length));
    replay.goTo(Math.floor(this.time));
    this.plan.checked = false;
    this.slider.value = `${replay.played}`;
    this.box.value = `${replay.moves[this.stepsShown]}`;
    this.comment(...commentary(replay, this.stepsShown));
    if (follows) this.revealStep();
    this.draw();
  }

  /** Brings what the drawing marks into a zoomed view. */
  revealStep() {
    const { replay, drawing, stepsShown } = this;
    if (drawing.zoom === 1) return;
    if (replay.endsApart()) return drawing.reveal(replay.blamedGroup().slice(0, 1));
    if (stepsShown === 0) return;
    const { from, to } = replay.step(stepsShown - 1);
    drawing.reveal([from, to]);
  }

  /**
   * The commentary never gets shorter, or a page that is scrolled to its end would move the buttons.
   * @param {...(Node | string)} parts
   */
  comment(...parts) {
    this.aside.style.minHeight = `${this.aside.getBoundingClientRect().height}px`;
    this.aside.replaceChildren(...parts);
  }

  /** @param {number} zoom One that is not on offer counts as 1. */
  setZoom(zoom) {
    this.zoom.value = `${ZOOMS.includes(zoom) && !this.replay.hasTurns ? zoom : 1}`;
    this.drawing.setZoom(Number(this.zoom.value));
  }

  applyZoom() {
    this.setZoom(Number(this.zoom.value));
    if (!this.plan.checked) this.revealStep();
    this.draw();
    this.onRest(this.replay.played);
  }

  showPlan() {
    this.pause();
    this.plan.checked = true;
    const { valid } = this.replay.data;
    this.comment(
      valid ? "" : verdict(this.replay),
      html(
        "p",
        { id: "caption" },
        valid
          ? `The whole plan: ${this.replay.length} moves`
          : "The whole plan, as far as its fault",
      ),
      html(
        "p",
        {},
        "A shape is where a piece starts, and a line is its route. The tinted cells are the final groups.",
      ),
      legend(this.replay.colours.map((colour, index) => [index, `Colour ${colour}`])),
      note(PAN_KEYS),
    );
    this.draw();
  }

  draw() {
    if (this.plan.checked) this.drawing.drawPlan(Number(this.only.value));
    else this.drawing.drawMoment(this.fraction);
  }

  redraw() {
    this.aside.style.minHeight = "";
    this.draw();
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(
      0,
      Math.min(this.speed.selectedIndex + notches, SPEEDS.length - 1),
    );
  }
}
