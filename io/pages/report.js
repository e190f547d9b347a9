// The page of `shunt report`.

/**
 * @typedef {{label: string, spec: string, name: string | null, folder: string,
 *   mean_value: number | null, median_seconds: number}} Standing
 * @typedef {{strategies: Standing[], objective: string, cases: number, sentences: string[],
 *   ties?: string[], filter: string, effects: Effects | null, scoreboard: Table, failures: Table,
 *   worst: Table, changes: Table, asked: Table[], features: Table[]}} Summary
 */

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

/** @param {Summary} summary */
function conclusion({ sentences, ties = [] }) {
  if (sentences.length === 0) return "";
  const list = html("ul", { id: "ties" }, ...ties.map((tie) => html("li", {}, tie)));
  return html(
    "section",
    { id: "conclusion" },
    ...sentences.map((line) => html("p", {}, line)),
    list,
  );
}

function showReport() {
  const { summary, cases } = /** @type {{summary: Summary, cases: Cases}} */ (pageData());
  const leaders = summary.strategies.slice(0, COLOURS.length);
  const key = () => legend(leaders.map(({ label }, index) => [index, label]));
  const [noun, plural] = summary.objective === "moves" ? ["moves", "Moves"] : ["value", "Values"];
  const viewer = new RunViewer(summary, cases);
  document.body.append(
    html("h1", {}, document.title),
    conclusion(summary),
    note(summary.filter),
    effectFigures(summary),
    tableSection("scoreboard", summary.scoreboard, { cards: true }),
    tableSection("changes", summary.changes, { first: 40 }),
    ...summary.asked.map((table, index) => tableSection(`group${index}`, table)),
    tableSection("failures", viewer.link(summary.failures, "first case"), {
      first: 60,
      cards: true,
    }),
    tableSection("worst", viewer.link(summary.worst, "case"), { first: 40 }),
    chartSection("features", "Score by feature", summary.features.map(featureChart), key()),
    chartSection("time", `${plural} against time`, [timeChart(leaders, noun)], key()),
    tableSection("cases", caseTable(summary, cases, viewer), { first: 50 }),
    viewer.dialog,
  );
}

showReport();
