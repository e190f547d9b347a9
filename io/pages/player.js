// The controls and the commentary around a Film.
/* exported Player */

const KEYS =
  "Space plays and pauses. Left and right step, Page Up and Page Down leap, Home and End jump. Up and down change the speed. Where the page scrolls, those six need the focus on the board.";
const ZOOMS = [1, 2, 4];
const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000];

/**
 * The win, or the reason why the answer is invalid. The keyboard can reach it.
 * @param {Film} film
 */
function verdict({ data }) {
  return html("p", { id: "ending", class: data.valid ? "good" : "bad", tabindex: 0 }, data.ending);
}

/**
 * What stands beside the board.
 * @param {Film} film
 * @param {number} steps Those played, and the one that is moving.
 */
function commentary(film, steps) {
  const { rolls, line, line_colour: wanted, valid } = film.data;
  const parts = [
    html("p", { id: "caption" }, film.caption(steps)),
    html("p", { id: "count" }, `Move ${film.moves[steps]} of ${film.moves[film.length]}`),
  ];
  const counts = film.hasTurns ? [] : film.groups().map((groups) => groups.length);
  const count = (/** @type {number} */ colour) =>
    film.hasTurns ? "" : `: ${counts[colour]} ${counts[colour] === 1 ? "group" : "groups"}`;
  const key = legend(
    film.colours.map((colour, index) => [index, `Colour ${colour}${count(colour)}`]),
  );
  const mark = (/** @type {string} */ name, /** @type {string} */ label) =>
    key.append(html("li", {}, html("span", { class: `mark ${name}` }), label));
  if (film.hasTurns) {
    const turn = film.length > 0 ? film.step(Math.max(steps - 1, 0)).turn : 0;
    parts.push(html("p", { id: "roll" }, `Turn ${turn + 1}: the roll is ${rolls[turn]}`));
    mark("own", "The player's swap");
    mark("reply", "The opponent's swap");
  }
  if (line.length > 0) {
    const filled = line.filter((cell) => film.cells[cell] === wanted).length;
    const text = `The target line has ${filled} of ${line.length} in colour ${wanted}`;
    parts.push(html("p", { id: "line" }, text));
    mark("target", "The target line");
  }
  if (film.endsApart()) mark("stray", "A piece that is apart from its colour");
  return [...parts, !valid || steps === film.length ? verdict(film) : "", key, note(KEYS)];
}

class Player {
  /**
   * @param {FilmData} data
   * @param {(steps: number) => void} onRest Called when it has come to rest somewhere.
   */
  constructor(data, onRest = () => {}) {
    const film = (this.film = new Film(data));
    this.onRest = onRest;
    this.time = 0; // In steps, with a fraction while it plays.
    this.frame = 0; // The pending animation frame, if it plays.
    const canvas = html("canvas", { role: "img", "aria-label": "The board", tabindex: 0 });
    this.drawing = new Drawing(film, canvas);
    this.aside = html("aside");
    this.play = html("button", { id: "play" }, "Play");
    this.slider = html("input", {
      type: "range",
      max: film.length,
      value: 0,
      "aria-label": "Step",
    });
    this.box = html("input", { id: "move", type: "number", min: 0, max: film.moves[film.length] });
    this.plan = html("input", { id: "plan", type: "checkbox" });
    const options = SPEEDS.map((speed) => html("option", { value: speed }, `${speed} a second`));
    this.speed = html("select", { "aria-label": "Speed" }, ...options);
    this.speed.value = `${SPEEDS.find((speed) => speed > 1 && film.length / speed < 40) ?? SPEEDS.at(-1)}`;
    const zooms = ZOOMS.map((zoom) => html("option", { value: zoom }, `Zoom ${zoom}\u00d7`));
    this.zoom = html("select", { id: "zoom", "aria-label": "Zoom" }, ...zooms);
    const colours = film.colours.map((colour) =>
      html("option", { value: colour }, `Colour ${colour}`),
    );
    this.only = html(
      "select",
      { id: "only", "aria-label": "Colour of the whole plan" },
      html("option", { value: 0 }, "All colours"),
      ...colours,
    );
    this.frameOfBoard = html("div", { class: "board" }, canvas);
    this.zoom.onchange = () => this.applyZoom();
    this.only.onchange = () => this.showPlan();
    this.play.onclick = () => this.toggle();
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber, true);
    this.slider.onchange = () => this.seek(film.played);
    this.box.onfocus = () => this.seek(Math.round(this.time));
    this.box.onchange = () => this.seek(this.stepOfMove(this.box.valueAsNumber));
    this.plan.onchange = () => (this.plan.checked ? this.showPlan() : this.seek(film.played));
    this.element = html(
      "div",
      { class: "stage" },
      this.frameOfBoard,
      html("div", { class: "panel" }, ...this.controls()),
      this.aside,
    );
    new ResizeObserver(() => this.redraw()).observe(canvas);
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
        button("Back", () => this.film.played - 1),
        this.play,
        button("Step", () => this.film.played + 1),
        button("End", () => this.film.length),
      ),
      html("div", { class: "controls" }, this.slider),
      html("div", { class: "controls" }, html("label", {}, "Move ", this.box), this.speed),
      this.film.hasTurns ? "" : html("div", { class: "controls" }, ...plan),
    ];
  }

  /**
   * Keys belong to the control that has the focus, if it has a use for them.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const { played, length } = this.film;
    const leap = Math.ceil(length / 10);
    const seek = (/** @type {number} */ step) => () => this.seek(step, event.repeat);
    /** @type {Record<string, () => void>} */
    const keys = {
      " ": () => this.toggle(),
      Home: seek(0),
      End: seek(length),
      ArrowLeft: seek(played - 1),
      ArrowRight: seek(played + 1),
      PageUp: seek(played - leap),
      PageDown: seek(played + leap),
      ArrowUp: () => this.changeSpeed(1),
      ArrowDown: () => this.changeSpeed(-1),
    };
    const owners =
      event.key === " " ? "button, select, #move, #plan" : "select, #move, [type=range]";
    if (event.target instanceof Element && event.target.matches(owners)) return;
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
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
    const { moves, length, played } = this.film;
    if (Number.isNaN(move)) return played;
    return moves.findIndex((made) => made >= Math.min(move, moves[length]));
  }

  /**
   * @param {number} step
   * @param {boolean} inPassing
   */
  seek(step, inPassing = false) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.play.textContent = "Play";
    this.show(step);
    if (!inPassing) this.onRest(this.film.played);
  }

  toggle() {
    if (this.frame !== 0) return this.seek(Math.round(this.time));
    if (this.time === this.film.length) this.time = 0;
    this.play.textContent = "Pause";
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      const time = this.time + (Math.min(now - last, 250) / 1000) * Number(this.speed.value);
      last = now;
      if (time >= this.film.length) return this.seek(time);
      this.show(time);
      this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  /** @param {number} time */
  show(time) {
    const { film } = this;
    this.time = Math.max(0, Math.min(time, film.length));
    film.wind(Math.floor(this.time));
    // Each step rests for its first half, so that the eye can take in the one before.
    const fraction = Math.max(2 * (this.time % 1) - 1, 0);
    const steps = film.played + Math.ceil(fraction);
    this.plan.checked = false;
    this.slider.value = `${film.played}`;
    this.box.value = `${film.moves[steps]}`;
    this.comment(...commentary(film, steps));
    this.drawing.drawMoment(fraction);
  }

  /**
   * The commentary never gets shorter, or a page that is scrolled to its end would move the buttons.
   * @param {...(Node | string)} parts
   */
  comment(...parts) {
    this.aside.style.minHeight = `${this.aside.getBoundingClientRect().height}px`;
    this.aside.replaceChildren(...parts);
  }

  /** Keeps the middle of the view where it is. */
  applyZoom() {
    const [view, canvas] = [this.frameOfBoard, this.drawing.canvas];
    const [left, top] = [view.scrollLeft, view.scrollTop].map(
      (at) => (at + view.clientWidth / 2) / canvas.clientWidth,
    );
    canvas.style.width = `${100 * Number(this.zoom.value)}%`;
    view.classList.toggle("zoomed", this.zoom.value !== "1");
    view.scrollTo(
      left * canvas.clientWidth - view.clientWidth / 2,
      top * canvas.clientWidth - view.clientWidth / 2,
    );
  }

  showPlan() {
    this.seek(Math.round(this.time));
    this.plan.checked = true;
    const { valid } = this.film.data;
    this.comment(
      html(
        "p",
        { id: "caption" },
        valid ? `The whole plan: ${this.film.length} moves` : "The whole plan, as far as its fault",
      ),
      valid ? "" : verdict(this.film),
      html(
        "p",
        {},
        "A shape is where a piece starts, and a line is its route. The tinted cells are the final groups.",
      ),
      legend(this.film.colours.map((colour, index) => [index, `Colour ${colour}`])),
    );
    this.drawing.drawPlan(Number(this.only.value));
  }

  redraw() {
    this.aside.style.minHeight = "";
    if (this.plan.checked) this.drawing.drawPlan(Number(this.only.value));
    else this.drawing.drawMoment(0);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(
      0,
      Math.min(this.speed.selectedIndex + notches, SPEEDS.length - 1),
    );
  }
}
