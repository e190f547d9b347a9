// The page of `shunt report`.

/**
 * @typedef {{difference: number | null, time_ratio: number | null,
 *   low: number | null, high: number | null,
 *   cases: number}} Comparison
 * @typedef {{label: string, short: string, reference: string, runs: number,
 *   mean_value: number | null, median_seconds: number, against_leader: Comparison | null}} Standing
 * @typedef {{strategies: Standing[], objective: string, cases: number, sentences: string[],
 *   best?: string | null, ties?: string[], filter: string, effects: Effects | null,
 *   scoreboard: Table, progress: Table, histories: VersionHistory[], failures: Table, worst: Table,
 *   changes: Table, asked: Table[], features: Table[]}} Summary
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
 * Both axes compare a strategy with the leader on the cases that they share. Plain means would favour
 * one that had easy cases, or that failed the hard ones.
 * @param {Standing[]} standings
 */
function timeChart(standings) {
  const series = standings.map(({ short, mean_value, against_leader: versus }, index) => {
    const x = standings[0].median_seconds * (versus?.time_ratio ?? 1);
    const y = versus?.difference ?? 0;
    const label = `${short}: score ${signed(y, plain(y, 3))}, ${duration(x)}`;
    const isKnown = mean_value !== null && versus?.cases !== 0;
    return { index, dots: isKnown ? [{ x, y, size: 7, label }] : [] };
  });
  return chart({ title: "time", format: duration }, { title: "score less the leader's" }, series);
}

/**
 * @param {Summary} summary
 * @param {(label: string) => string} shorten
 */
function conclusion({ sentences, best, ties = [] }, shorten) {
  if (sentences.length === 0) return "";
  const list = html("ul", { id: "ties" }, ...ties.map((tie) => html("li", {}, shorten(tie))));
  return html(
    "section",
    { id: "conclusion", class: best ? "" : "failed" },
    ...sentences.map((line) => html("p", {}, line)),
    list,
  );
}

/**
 * The scoreboard, with how far each score is below the leader's on the cases that they share.
 * @param {Summary} summary
 */
function withGaps({ scoreboard, strategies }) {
  const gaps = new Map(strategies.map((one) => [one.label, one.against_leader?.difference]));
  const at = scoreboard.columns.indexOf("score") + 1;
  scoreboard.columns.splice(at, 0, "gap");
  for (const row of scoreboard.rows) {
    const difference = gaps.get(row[0][0]);
    const gap = -100 * (difference ?? 0) || 0;
    // A strategy that shares no case with the leader has no gap.
    row.splice(at, 0, difference === null ? ["", null] : [`${plain(gap, 3)}%`, gap]);
  }
  return scoreboard;
}

function showReport() {
  const { summary, cases } = /** @type {{summary: Summary, cases: Cases}} */ (pageData());
  const leaders = summary.strategies.slice(0, COLOURS.length);
  const key = () => legend(leaders.map(({ short }, index) => [index, short]));
  const shorts = new Map(summary.strategies.map(({ label, short }) => [label, short]));
  const shorten = (/** @type {string} */ label) => shorts.get(label) ?? label;
  const shortened = (/** @type {Table} */ table) => {
    for (const [first] of table.rows) first[0] = shorten(first[0]);
    return table;
  };
  const plural = summary.objective === "moves" ? "Moves" : "Values";
  const timed = leaders.some(({ mean_value }) => mean_value !== null) ? [timeChart(leaders)] : [];
  const viewer = new RunViewer(summary, cases);
  document.body.append(
    html("h1", {}, document.title),
    conclusion(summary, shorten),
    note(summary.filter),
    summary.best === undefined ? "" : effectFigures(summary),
    tableSection("scoreboard", shortened(withGaps(summary)), {
      first: Math.max(12, Math.min(2 + (summary.ties?.length ?? 0), 60)),
      cards: true,
    }),
    tableSection("progress", summary.progress, { cards: true }),
    ...summary.histories.map((history, index) => historySection(history, index, viewer)),
    summary.best === undefined ? effectFigures(summary) : "",
    tableSection("changes", summary.changes, { first: 40 }),
    ...summary.asked.map((table, index) => tableSection(`group${index}`, shortened(table))),
    tableSection("failures", shortened(viewer.link(summary.failures, "first case")), {
      first: 60,
      cards: true,
    }),
    tableSection("worst", shortened(viewer.link(summary.worst, "case")), { first: 40 }),
    chartSection("features", "Score by feature", summary.features.map(featureChart), key()),
    chartSection("time", `${plural} against time`, timed, key()),
    tableSection("cases", caseTable(summary, cases, viewer), { first: 50 }),
    viewer.dialog,
  );
}

showReport();
