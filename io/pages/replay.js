// The page of `shunt replay`: the controls around a Film.

const SPEEDS = [1, 2, 5, 10, 30, 100, 300, 1000, 3000, 10000];

/**
 * What stands beside the board.
 * @param {Film} film
 */
function commentary(film) {
  const { rolls, line, line_colour: wanted, valid, ending } = film.data;
  const parts = [
    html("p", { id: "caption" }, film.caption()),
    html("p", { id: "count" }, `Move ${film.moves[film.played]} of ${film.moves[film.length]}`),
  ];
  if (line.length > 0) {
    const turn = film.length > 0 ? film.step(Math.max(film.played - 1, 0)).turn : 0;
    const filled = line.filter((cell) => film.cells[cell] === wanted).length;
    parts.push(
      html("p", { id: "roll" }, `Turn ${turn + 1}: the roll is ${rolls[turn]}`),
      html(
        "p",
        { id: "line" },
        `The shaded line has ${filled} of ${line.length} in colour ${wanted}`,
      ),
      html(
        "p",
        { class: "note" },
        "The player's swaps have a solid outline, and the opponent's a dashed one.",
      ),
    );
  }
  const groups = line.length > 0 ? [] : film.groups();
  const label = (/** @type {number} */ colour) =>
    `Colour ${colour}: ${groups[colour]} ${groups[colour] === 1 ? "group" : "groups"}`;
  const key = legend(
    line.length > 0 ? [] : film.colours.map((colour, index) => [index, label(colour)]),
  );
  const verdict = html("p", { id: "ending", class: valid ? "good" : "bad" }, ending);
  return [...parts, key, !valid || film.played === film.length ? verdict : ""];
}

class Player {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.time = 0; // In steps, with a fraction while it plays.
    this.frame = 0; // The pending animation frame, if it plays.
    this.canvas = html("canvas", { role: "img", "aria-label": "The board" });
    this.aside = html("aside");
    this.play = html("button", { id: "play" }, "Play");
    this.slider = html("input", {
      type: "range",
      max: film.length,
      value: 0,
      "aria-label": "Step",
    });
    const options = SPEEDS.map((speed) => html("option", { value: speed }, `${speed} a second`));
    this.speed = html("select", { "aria-label": "Speed" }, ...options);
    this.speed.value = `${SPEEDS.find((speed) => speed > 1 && film.length / speed < 40) ?? SPEEDS.at(-1)}`;
    this.play.onclick = () => this.toggle();
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
  }

  /** @param {number} step */
  seek(step) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.play.textContent = "Play";
    this.show(step);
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
    this.time = Math.max(0, Math.min(time, this.film.length));
    this.film.wind(Math.floor(this.time));
    this.slider.value = `${this.film.played}`;
    this.aside.replaceChildren(...commentary(this.film));
    const pixels = Math.round(this.canvas.clientWidth * devicePixelRatio);
    if (this.canvas.height !== pixels) this.canvas.width = this.canvas.height = pixels;
    const pen = this.canvas.getContext("2d");
    // Each step rests for its first half, so that the eye can take in the one before.
    if (pen) this.film.draw(pen, Math.max(2 * (this.time % 1) - 1, 0));
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(
      0,
      Math.min(this.speed.selectedIndex + notches, SPEEDS.length - 1),
    );
  }
}

function showReplay() {
  const film = new Film(/** @type {FilmData} */ (pageData()));
  const player = new Player(film);
  const leap = Math.ceil(film.length / 10);
  /** @type {Record<string, () => void>} */
  const keys = {
    " ": () => player.toggle(),
    Home: () => player.seek(0),
    End: () => player.seek(film.length),
    ArrowLeft: () => player.seek(film.played - 1),
    ArrowRight: () => player.seek(film.played + 1),
    PageUp: () => player.seek(film.played - leap),
    PageDown: () => player.seek(film.played + leap),
    ArrowUp: () => player.changeSpeed(1),
    ArrowDown: () => player.changeSpeed(-1),
  };
  const button = (/** @type {string} */ label, /** @type {string} */ key) =>
    Object.assign(html("button", {}, label), { onclick: keys[key] });
  const buttons = [
    button("Start", "Home"),
    button("Back", "ArrowLeft"),
    player.play,
    button("Step", "ArrowRight"),
    button("End", "End"),
  ];
  document.body.append(
    html("h1", {}, document.title),
    html("div", { class: "stage" }, player.canvas, player.aside),
    html("div", { class: "controls" }, ...buttons, player.slider, player.speed),
    html(
      "p",
      { class: "note" },
      "Space plays and pauses. Left and right step, Page Up and Page Down leap, Home and End jump. Up and down change the speed.",
    ),
  );
  document.onkeydown = (event) => {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  window.onresize = () => player.show(player.time);
  player.show(0);
}

showReplay();
