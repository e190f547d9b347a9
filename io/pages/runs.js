// A report's cases, and the way from each to its run.
/* exported RunViewer, caseTable */

/**
 * A row has the case's name, its features and the best value. Then each of the first `shown`
 * strategies has five fields for its worst run on the case: its value or the cause of its failure,
 * its gap in percent, its milliseconds, its repeat, and the place of its folder, or -1 if the run was
 * not kept. `runs` has more about some of the runs.
 * @typedef {{label: string, case: string, repeat: number, folder: number, failure?: string[],
 *   film?: ReplayData, picture?: string[]}} Run
 * @typedef {{features: string[], folders: string[], shown: number,
 *   rows: (string | number | null)[][], runs: Run[]}} Cases
 */

const FIELDS_OF_A_RUN = 5;

/** @type {Record<string, string>} */
const IMAGE_TYPES = {
  svg: "svg+xml",
  png: "png",
  gif: "gif",
  jpg: "jpeg",
  jpeg: "jpeg",
  webp: "webp",
};

/** @param {string} word */
function forShell(word) {
  return /^[\w./:=,+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * A scorer's picture is not ours, so it is shown as an image or in a frame that runs no script.
 * @param {string[]} picture Its name, and its bytes in Base64.
 */
function pictureElement([name, base64]) {
  const ending = name.split(".").at(-1)?.toLowerCase() ?? "";
  if (Object.hasOwn(IMAGE_TYPES, ending)) {
    const src = `data:image/${IMAGE_TYPES[ending]};base64,${base64}`;
    return html("img", { class: "picture", alt: name, src });
  }
  const text = new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  if (!ending.startsWith("htm")) return html("pre", { class: "picture" }, text);
  return html("iframe", { class: "picture", title: name, sandbox: "", srcdoc: text });
}

class RunViewer {
  /**
   * @param {Summary} summary
   * @param {Cases} cases
   */
  constructor(summary, cases) {
    this.summary = summary;
    this.cases = cases;
    this.places = new Map(summary.strategies.map(({ label }, place) => [label, place]));
    this.rows = new Map(cases.rows.map((row) => [row[0], row]));
    this.runs = new Map(cases.runs.map((run) => [JSON.stringify([run.label, run.case]), run]));
    this.dialog = html("dialog", { "aria-label": "A run" });
  }

  /**
   * The strategy's five fields in the case's row.
   * @param {string} label
   * @param {string} name Of the case.
   */
  fields(label, name) {
    const first = this.cases.features.length + 2 + FIELDS_OF_A_RUN * Number(this.places.get(label));
    return this.rows.get(name)?.slice(first, first + FIELDS_OF_A_RUN) ?? [];
  }

  /**
   * What a click on that run does, if anything was kept of it.
   * @param {string} label
   * @param {string} name Of the case.
   */
  opener(label, name) {
    if (!this.places.has(label)) return undefined;
    const [value, , , repeat, folder = -1] = this.fields(label, name);
    const run = this.runs.get(JSON.stringify([label, name])) ?? {
      label,
      case: name,
      repeat: Number(repeat),
      folder: Number(folder),
      failure: typeof value === "string" ? [value, "", ""] : undefined,
    };
    return run.folder < 0 ? undefined : () => this.open(run);
  }

  /**
   * The command that shows the run in full, and what it does.
   * @param {Run} run
   */
  command({ label, case: name, repeat, folder, failure, picture }) {
    const { reference, runs } = this.summary.strategies[Number(this.places.get(label))];
    const plays = this.summary.objective === "moves" && (!failure || failure[0] === "wrong answer");
    const output = plays ? "replay.html" : picture?.[0].split("/").at(-1);
    const words = [
      `--strategy=${reference}`,
      ...(repeat > 0 || runs > this.summary.cases ? [`--repeat=${repeat + 1}`] : []),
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
    const player = run.film && new Player(run.film);
    const [cause, details, errors] = run.failure ?? [];
    const { short } = this.summary.strategies[Number(this.places.get(run.label))];
    const close = Object.assign(html("button", {}, "Close"), {
      onclick: () => this.dialog.close(),
    });
    this.dialog.replaceChildren(
      html("header", {}, html("h2", {}, `${run.case}: ${short}`), close),
      cause ? html("p", { class: "bad" }, details ? `${cause}: ${details}` : cause) : "",
      errors ? html("samp", { "aria-label": "The end of its stderr" }, errors) : "",
      player?.element ?? "",
      run.picture ? pictureElement(run.picture) : "",
      ...this.command(run),
    );
    this.dialog.onkeydown = (event) => player?.press(event);
    this.dialog.onclose = () => player?.seek(0);
    this.dialog.showModal();
    player?.seek(0);
    player?.drawing.canvas.focus();
  }

  /**
   * Makes a table's cases lead to the runs of the strategies in its first column.
   * @param {Table} table
   * @param {string} column
   */
  link(table, column) {
    const at = table.columns.indexOf(column);
    for (const row of table.rows) row[at][2] = this.opener(row[0][0], row[at][0]);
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
  /** @type {(label: string, name: string) => Cell[]} */
  const runCells = (label, name) => {
    const [value, gap, milliseconds] = viewer.fields(label, name);
    if (value === null) return [cell(null), cell(null), cell(null)];
    const [text, number] = cell(value);
    const seconds = Number(milliseconds) / 1000;
    return [
      [text, number, viewer.opener(label, name)],
      [`${plain(Number(gap), 3)}%`, Number(gap)],
      [duration(seconds), seconds],
    ];
  };
  const remarks = [
    "A gap is how far the score falls short of 1. Click a heading to sort by it.",
    folders.length > 0 && "Click a result to see its run; the arrow keys move among the results.",
    standings.some(({ runs }) => runs > summary.cases) && "Of repeats, the worst run is shown.",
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
      cell(row[features.length + 1]),
      ...standings.flatMap(({ label }) => runCells(label, `${row[0]}`)),
      ...row.slice(1, features.length + 1).map(cell),
    ]),
    note: remarks.filter(Boolean).join(" "),
  };
}
