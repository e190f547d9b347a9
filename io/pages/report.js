// The page of `shunt report`.

/**
 * @typedef {[string, number | null]} Cell Its text, and the number to sort by.
 * @typedef {{title: string, columns: string[], rows: Cell[][], note: string}} Table
 * @typedef {{label: string, score: number, runs: number, mean_value: number | null,
 *   median_seconds: number, parameters: Record<string, string>}} Standing
 * @typedef {[number | string, number] | null} Run Its value or the cause of failure, and seconds.
 * @typedef {{name: string, features: Record<string, number>, best: number | null, runs: Run[]}} Case
 * @typedef {{strategies: Standing[], scoreboard: Table, failures: Table, features: Table[],
 *   objective: string, conclusion: string}} Summary
 */

const ROWS_AT_A_TIME = 100;

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 1e-3) return `${brief(seconds * 1e6)} \u00b5s`;
  return seconds < 1 ? `${brief(seconds * 1e3)} ms` : `${brief(seconds)} s`;
}

/**
 * Numbers come before text, such as the cause of a failure.
 * @param {Cell} a
 * @param {Cell} b
 */
function compareCells([aText, a], [bText, b]) {
  if (a !== null && b !== null) return a - b;
  if (a !== null || b !== null) return a === null ? 1 : -1;
  return aText < bText ? -1 : Number(aText > bText);
}

/**
 * @param {string} id
 * @param {Table} table
 */
function sortableTable(id, { title, columns, rows, note }) {
  const classes = columns.map((_, at) => (rows.some((row) => row[at][1] !== null) ? "number" : ""));
  const body = html("tbody");
  const more = html("button");
  let shown = id === "cases" ? ROWS_AT_A_TIME : 12;
  const draw = () => {
    const line = (/** @type {Cell[]} */ row) =>
      html("tr", {}, ...row.map(([text], at) => html("td", { class: classes[at] }, text)));
    body.replaceChildren(...rows.slice(0, shown).map(line));
    more.hidden = shown >= rows.length;
    more.textContent = `Show more (${rows.length - shown} left)`;
  };
  more.onclick = () => {
    shown += 5 * ROWS_AT_A_TIME;
    draw();
  };
  const headers = columns.map((name, at) =>
    html("th", { class: classes[at] }, html("button", {}, name)),
  );
  headers.forEach((header, at) => {
    header.onclick = () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      rows.sort((a, b) => sign * compareCells(a[at], b[at]));
      draw();
    };
  });
  draw();
  const grid = html("table", {}, html("thead", {}, html("tr", {}, ...headers)), body);
  const parts = [html("div", { class: "scroll" }, grid), more, html("p", { class: "note" }, note)];
  return html("section", { id }, html("h2", {}, title), ...parts);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Element[]} charts
 * @param {Element} key
 */
function chartSection(id, title, charts, key) {
  if (charts.length === 0) return "";
  return html(
    "section",
    { id },
    html("h2", {}, title),
    key,
    html("div", { class: "charts" }, ...charts),
  );
}

/** @param {Table} table */
function featureChart({ title, columns, rows }) {
  const series = rows.map(([[label], ...cells], index) => ({
    index,
    joined: true,
    dots: cells.flatMap(([text, y], x) =>
      y === null ? [] : [{ x, y, label: `${label}: ${text}` }],
    ),
  }));
  const feature = `${title.replace("Score by ", "")} (cases)`;
  return chart({ title: feature, categories: columns.slice(1) }, { title: "score" }, series);
}

/**
 * @param {Standing[]} standings
 * @param {string} noun
 */
function timeChart(standings, noun) {
  const series = standings.map(({ label, mean_value: y, median_seconds: x }, index) => ({
    index,
    dots:
      y === null ? [] : [{ x, y, size: 7, label: `${label}: ${noun} ${brief(y)}, ${duration(x)}` }],
  }));
  return chart({ title: "median time", format: duration }, { title: `mean ${noun}` }, series);
}

/**
 * @param {string} name
 * @param {Standing[]} standings
 */
function parameterChart(name, standings) {
  const tried = standings.filter(({ parameters }) => Object.hasOwn(parameters, name));
  const values = tried.map(({ parameters }) => parameters[name]);
  const numeric = values.every((value) => Number.isFinite(Number(value)));
  const categories = numeric ? undefined : [...new Set(values)].sort();
  const mostRuns = Math.max(...tried.map(({ runs }) => runs));
  const dots = tried.map(({ label, score, runs }, at) => ({
    x: categories?.indexOf(values[at]) ?? Number(values[at]),
    y: score,
    size: 2 + 5 * Math.sqrt(runs / mostRuns),
    label: `${label}: ${brief(score)} on ${runs} cases`,
  }));
  return chart({ title: name, categories }, { title: "score" }, [{ index: 0, dots }]);
}

/**
 * @param {Case[]} cases
 * @param {Standing[]} leaders
 * @returns {Table}
 */
function caseTable(cases, leaders) {
  const features = [...new Set(cases.flatMap((puzzle) => Object.keys(puzzle.features)))];
  /** @type {(value: number | string | null | undefined) => Cell} */
  const cell = (value) =>
    typeof value === "number"
      ? [Number.isInteger(value) ? `${value}` : brief(value), value]
      : [value ?? "", null];
  return {
    title: "Cases",
    columns: ["case", ...features, "best", ...leaders.flatMap(({ label }) => [label, "time"])],
    rows: cases.map((puzzle) => [
      cell(puzzle.name),
      ...features.map((name) => cell(puzzle.features[name])),
      cell(puzzle.best),
      ...puzzle.runs.flatMap((run) => [
        cell(run?.[0]),
        /** @type {Cell} */ (run ? [duration(run[1]), run[1]] : cell(null)),
      ]),
    ]),
    note: "Click a heading to sort by it.",
  };
}

function showReport() {
  const { summary, cases } = /** @type {{summary: Summary, cases: Case[]}} */ (pageData());
  const standings = summary.strategies;
  const leaders = standings.slice(0, cases[0]?.runs.length);
  const key = () => legend(leaders.map(({ label }, index) => [index, label]));
  const parameters = [
    ...new Set(standings.flatMap((standing) => Object.keys(standing.parameters))),
  ];
  const sizeNote = html(
    "p",
    { class: "note" },
    "A dot is a configuration; a larger one ran on more cases.",
  );
  const [noun, plural] = summary.objective === "moves" ? ["moves", "Moves"] : ["value", "Values"];
  const conclusion = summary.conclusion.split("\n").filter((line) => line !== "");
  document.body.append(
    html("h1", {}, document.title),
    ...conclusion.map((line) => html("p", { class: "conclusion" }, line)),
    sortableTable("scoreboard", summary.scoreboard),
    summary.failures.rows.length > 0 ? sortableTable("failures", summary.failures) : "",
    chartSection(
      "parameters",
      "Score against each parameter",
      parameters.map((name) => parameterChart(name, standings)),
      sizeNote,
    ),
    chartSection("features", "Score by feature", summary.features.map(featureChart), key()),
    chartSection("time", `${plural} against time`, [timeChart(leaders, noun)], key()),
    sortableTable("cases", caseTable(cases, leaders)),
  );
}

showReport();
