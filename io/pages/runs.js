// A report's cases, and the way from each to its run.
/* exported RunViewer, caseTable */

/**
 * A row has the case's name, its features and the best figure. Then each of the first `shown`
 * strategies has five fields for its worst run on the case: its figure or the cause of its failure,
 * its gap in percent, its milliseconds, its repeat, and the place of its folder, or -1 if the run was
 * not kept. `runs` has more about some of the runs.
 * @typedef {{solver: number, case: string, result: string | number, repeat: number, folder: number,
 *   failure?: string[], replay?: ReplayData, picture?: string[]}} Run
 * @typedef {{features: string[], folders: string[], shown: number,
 *   rows: (string | number | null)[][], runs: Run[]}} Cases
 */

const FIELDS_OF_A_RUN = 5;

/** @param {string} word */
function forShell(word) {
  return /^[\w./:=,+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** @type {Record<string, string>} */
const IMAGE_TYPES = {
  svg: "svg+xml",
  png: "png",
  gif: "gif",
  jpg: "jpeg",
  jpeg: "jpeg",
  webp: "webp",
};

/**
 * A scorer's picture, scaled down until all of it is in view. It is not ours, so it is shown as an
 * image or in a frame that runs no script.
 */
class Picture {
  /**
   * @param {string[]} picture Its name, and its bytes in Base64.
   * @param {() => void} close
   */
  constructor([name, base64], close) {
    const ending = name.split(".").at(-1)?.toLowerCase() ?? "";
    const text = () =>
      new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
    this.box = html("div", {
      class: "viewport fitted",
      tabindex: 0,
      role: "region",
      "aria-label": name,
    });
    const toggle = html("button", {}, "Full size");
    toggle.onclick = () => {
      toggle.textContent = this.box.classList.toggle("fitted") ? "Full size" : "Fit";
      this.box.focus();
    };
    this.elements = [this.box, toggle];
    if (Object.hasOwn(IMAGE_TYPES, ending)) {
      const src = `data:image/${IMAGE_TYPES[ending]};base64,${base64}`;
      this.box.append(html("img", { class: "picture", alt: name, src }));
    } else if (ending.startsWith("htm")) {
      this.addFrame(name, text(), close);
    } else {
      this.box.append(html("pre", { class: "picture" }, text()));
      toggle.hidden = true;
    }
  }

  /**
   * The frame shares the page's origin, so that it can be measured. It is as large as its contents,
   * and so only the box round it ever scrolls.
   * @param {string} title
   * @param {string} srcdoc
   * @param {() => void} close
   */
  addFrame(title, srcdoc, close) {
    const frame = html("iframe", {
      class: "picture",
      title,
      sandbox: "allow-same-origin",
      tabindex: -1,
      srcdoc,
    });
    const holder = html("div", { class: "holder" }, frame);
    this.box.append(holder);
    frame.onload = () => {
      const page = frame.contentDocument;
      if (!page) return;
      // After a click in the frame, the keys go to its document.
      page.addEventListener("keydown", ({ key }) => key === "Escape" && close());
      page.addEventListener("click", () => this.box.focus({ preventScroll: true }));
      page.documentElement.style.overflow = "hidden";
      const width = page.documentElement.scrollWidth;
      frame.style.width = `${width}px`;
      const height = page.documentElement.scrollHeight;
      frame.style.height = `${height}px`;
      const fit = () => {
        const room = parseFloat(getComputedStyle(this.box).maxHeight);
        const fits = Math.min(1, this.box.offsetWidth / width, room / height);
        const scale = this.box.classList.contains("fitted") ? fits : 1;
        frame.style.transform = `scale(${scale})`;
        holder.style.cssText = `width: ${scale * width}px; height: ${scale * height}px`;
      };
      fit();
      new MutationObserver(fit).observe(this.box, { attributeFilter: ["class"] });
      addEventListener("resize", fit);
    };
  }
}

class RunViewer {
  /**
   * @param {Summary} summary
   * @param {Cases} cases
   */
  constructor(summary, cases) {
    this.summary = summary;
    this.cases = cases;
    this.places = new Map(summary.strategies.map(({ solver }, place) => [solver, place]));
    this.rows = new Map(cases.rows.map((row) => [row[0], row]));
    this.runs = new Map(cases.runs.map((run) => [`${run.solver} ${run.case}`, run]));
    this.dialog = html("dialog", { "aria-label": "A run" });
  }

  /**
   * The solver's five fields in the case's row.
   * @param {number} solver
   * @param {string} name Of the case.
   */
  fields(solver, name) {
    const first =
      this.cases.features.length + 2 + FIELDS_OF_A_RUN * Number(this.places.get(solver));
    return this.rows.get(name)?.slice(first, first + FIELDS_OF_A_RUN) ?? [];
  }

  /**
   * What a click on that run does, if anything was kept of it.
   * @param {number} solver
   * @param {string} name Of the case.
   */
  opener(solver, name) {
    const [result, , , repeat, folder = -1] = this.fields(solver, name);
    const run = this.runs.get(`${solver} ${name}`) ?? {
      solver,
      case: name,
      result: result ?? "",
      repeat: Number(repeat),
      folder: Number(folder),
    };
    return run.folder < 0 ? undefined : () => this.open(run);
  }

  /**
   * @param {number | string | null} result
   * @returns {Cell}
   */
  cellOf(result) {
    if (typeof result !== "number") return [result ?? "", null];
    return [this.summary.rank_by === "time" ? duration(result) : `${result}`, result];
  }

  /**
   * The command that shows the run in full, and what it does.
   * @param {Run} run
   */
  command({ solver, case: name, result, repeat, folder, picture }) {
    const hasAnswer = typeof result === "number" || result === "wrong answer";
    const plays = this.summary.objective === "moves" && hasAnswer;
    const output = plays ? "replay.html" : picture?.[0].split("/").at(-1);
    const words = [
      `--strategy=${this.summary.references[solver]}`,
      ...(this.summary.has_repeats ? [`--repeat=${repeat + 1}`] : []),
      ...(output ? ["-o", output] : []),
      "--",
      this.cases.folders[folder],
      name,
    ];
    const effect = output
      ? `writes its ${plays ? "replay" : "picture"} as a file of its own`
      : "prints its input, answer and stderr";
    return [
      note(`This ${effect}:`),
      html("pre", {}, `shunt show ${words.map(forShell).join(" ")}`),
    ];
  }

  /** @param {Run} run */
  open(run) {
    const player = run.replay && new Player(run.replay);
    const [details, errors] = run.failure ?? [];
    const { strategies, references } = this.summary;
    const name = strategies[this.places.get(run.solver) ?? -1]?.short ?? references[run.solver];
    const result = [textOf(this.cellOf(run.result)), details].filter(Boolean).join(": ");
    const picture = run.picture && new Picture(run.picture, () => this.dialog.close());
    const close = Object.assign(html("button", {}, "Close"), {
      onclick: () => this.dialog.close(),
    });
    this.dialog.replaceChildren(
      html("header", {}, html("h2", {}, `${run.case}: ${name}`), close),
      html("p", { class: typeof run.result === "number" ? "result" : "bad" }, result),
      errors ? html("samp", { "aria-label": "The end of its stderr" }, errors) : "",
      player?.element ?? "",
      ...(picture?.elements ?? []),
      ...this.command(run),
    );
    this.dialog.onkeydown = (event) => player?.press(event);
    this.dialog.onclose = () => player?.seek(0);
    this.dialog.showModal();
    player?.seek(0);
    (player?.drawing.canvas ?? picture?.box)?.focus();
  }

  /**
   * Makes a click open the run, in each cell that comes with a solver and a case.
   * @param {Table} table
   */
  link(table) {
    for (const cell of table.rows.flat()) {
      if (Array.isArray(cell[2])) cell[2] = this.opener(cell[2][0], cell[2][1]);
    }
    return table;
  }
}

/**
 * @param {Summary} summary
 * @param {Cases} cases
 * @param {RunViewer} viewer
 * @returns {Table}
 */
function caseTable(summary, { features, folders, shown, rows }, viewer) {
  const standings = summary.strategies.slice(0, shown);
  /** @type {(value: number | string | null) => Cell} */
  const cell = (value) => (typeof value === "number" ? [`${value}`, value] : [value ?? "", null]);
  /** @type {(solver: number, name: string) => Cell[]} */
  const runCells = (solver, name) => {
    const [value, gap, milliseconds] = viewer.fields(solver, name);
    if (value === null) return [cell(null), cell(null), cell(null)];
    const [text, number] = viewer.cellOf(value);
    const seconds = Number(milliseconds) / 1000;
    return [
      [text, number, viewer.opener(solver, name)],
      [`${plain(Number(gap), 3)}%`, Number(gap)],
      [duration(seconds), seconds],
    ];
  };
  const remarks = [
    "A gap is how far the score falls short of 1. Click a heading to sort by it.",
    folders.length > 0 && "Click a result to see its run; the arrow keys move among the results.",
    summary.has_repeats && "Of repeats, the worst run is shown.",
    rows.length < summary.cases &&
      `These are the ${rows.length} of ${summary.cases} that went worst.`,
  ];
  return {
    title: "Cases",
    columns: [
      "case",
      "best",
      ...standings.flatMap(({ short }) => [short, "gap", "time"]),
      ...features,
    ],
    rows: rows.map((row) => [
      cell(row[0]),
      viewer.cellOf(row[features.length + 1]),
      ...standings.flatMap(({ solver }) => runCells(solver, `${row[0]}`)),
      ...row.slice(1, features.length + 1).map(cell),
    ]),
    note: remarks.filter(Boolean).join(" "),
  };
}
