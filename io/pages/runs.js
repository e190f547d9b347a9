// A report's cases, and the way from each to its run.
/* exported RunViewer, caseTable */

/**
 * A row has the case's name, its features and the best value. Then each of the first `shown`
 * strategies has its value or the cause of its failure, its gap in percent, and its milliseconds.
 * @typedef {{features: string[], shown: number, rows: (string | number | null)[][],
 *   films: [string, string, FilmData][]}} Cases
 */

/** @param {string} word */
function forShell(word) {
  return /^[\w./:=,+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

class RunViewer {
  /**
   * @param {Summary} summary
   * @param {Cases} cases
   */
  constructor(summary, cases) {
    this.summary = summary;
    this.films = cases.films;
    this.dialog = html("dialog", { "aria-label": "A run" });
  }

  /**
   * What a click on that run does, if anything was kept of it.
   * @param {string} label
   * @param {string} name Of the case.
   */
  opener(label, name) {
    const standing = this.summary.strategies.find((other) => other.label === label);
    return standing?.folder ? () => this.open(standing, name) : undefined;
  }

  /**
   * @param {Standing} standing
   * @param {string} name
   */
  open({ label, spec, name: given, folder }, name) {
    const film = this.films.find(([strategy, puzzle]) => strategy === label && puzzle === name);
    const player = film && new Player(film[2]);
    const plays = this.summary.objective === "moves";
    const words = [
      `--strategy=${given ?? spec}`,
      ...(plays ? ["-o", "replay.html"] : []),
      "--",
      folder,
      name,
    ];
    const close = Object.assign(html("button", {}, "Close"), {
      onclick: () => this.dialog.close(),
    });
    this.dialog.replaceChildren(
      html("header", {}, html("h2", {}, `${name}: ${label}`), close),
      player?.element ?? "",
      note(
        plays
          ? "This writes its replay as a page of its own:"
          : "This prints its input, answer and stderr:",
      ),
      html("pre", {}, `shunt show ${words.map(forShell).join(" ")}`),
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
    for (const row of table.rows) {
      if (row[2][0] !== "") row[at][2] = this.opener(row[0][0], row[at][0]);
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
function caseTable(summary, { features, shown, rows }, viewer) {
  const labels = summary.strategies.slice(0, shown).map(({ label }) => label);
  const first = features.length + 2;
  /** @type {(value: number | string | null) => Cell} */
  const cell = (value) =>
    typeof value === "number"
      ? [`${Number(value.toPrecision(Number.isInteger(value) ? 17 : 8))}`, value]
      : [value ?? "", null];
  /** @type {(row: (string | number | null)[], label: string, index: number) => Cell[]} */
  const runCells = (row, label, index) => {
    const [value, gap, milliseconds] = row.slice(first + 3 * index);
    if (value === null) return [cell(null), cell(null), cell(null)];
    const [text, number] = cell(value);
    const seconds = Number(milliseconds) / 1000;
    return [
      [text, number, viewer.opener(label, `${row[0]}`)],
      [`${gap}%`, Number(gap)],
      [duration(seconds), seconds],
    ];
  };
  const part =
    rows.length < summary.cases
      ? ` These are the ${rows.length} of ${summary.cases} that went worst.`
      : "";
  return {
    title: "Cases",
    columns: ["case", "best", ...labels.flatMap((label) => [label, "gap", "time"]), ...features],
    rows: rows.map((row) => [
      cell(row[0]),
      cell(row[first - 1]),
      ...labels.flatMap((label, index) => runCells(row, label, index)),
      ...row.slice(1, first - 1).map(cell),
    ]),
    note: `A gap is how far the score falls short of 1. Click a heading to sort by it, or a result to see its run.${part}`,
  };
}
