// The page of `shunt report`.

/**
 * @typedef {{difference: number | null, success_difference: number | null,
 *   time_ratio: number | null}} Comparison
 * @typedef {{solver: number, label: string, short: string, spec: string,
 *   parameters: Record<string, string>, runs: number, failures: number, median_seconds: number,
 *   against_leader: Comparison | null}} Standing
 * @typedef {{feature: string, bin: string, success_scores: Record<string, number | null>,
 *   failures: Record<string, number>}} Bin
 * @typedef {{strategies: Standing[], objective: string, rank_by: string, cases: number,
 *   references: Record<number, string>, has_repeats: boolean, sentences: string[],
 *   best?: string | null, ties?: string[], filter: string, effects: Effects | null,
 *   scoreboard: Table, progress: Table, histories: VersionHistory[], failures: Table, worst: Table,
 *   changes: Table, asked: Table[], features: Bin[][]}} Summary
 */

/**
 * @param {string} id
 * @param {string} title
 * @param {Element[]} charts
 * @param {Standing[]} standings
 */
function chartSection(id, title, charts, standings) {
  if (charts.length === 0) return "";
  return html(
    "section",
    { id },
    html("h2", {}, title),
    legend(standings.map(({ short }, index) => [index, short])),
    note(failureNote(standings)),
    html("div", { class: "charts" }, ...charts),
  );
}

/**
 * @param {Bin[]} bins
 * @param {Standing[]} standings
 */
function featureChart(bins, standings) {
  const series = standings.map(({ label, short }, index) => ({
    index,
    joined: true,
    dots: bins.map(({ success_scores: { [label]: y }, failures }, x) => ({
      x,
      y,
      failures: failures[label],
      label: y === null ? short : `${short}: ${plain(y, 8)}`,
    })),
  }));
  const across = { title: `${bins[0].feature} (cases)`, categories: bins.map(({ bin }) => bin) };
  return chart(across, { title: "score" }, series);
}

/**
 * Both axes compare a strategy with the leader on the cases where both succeeded. Plain means would
 * favour one that had easy cases, or that failed the hard ones.
 * @param {Standing[]} standings
 * @param {string} measure
 */
function timeChart(standings, measure) {
  const series = standings.map(({ short, failures, against_leader: versus }, index) => {
    const x = standings[0].median_seconds * (versus?.time_ratio ?? 1);
    const y = versus ? versus.success_difference : 0;
    const label = y === null ? short : `${short}: ${signed(y, plain(y, 3))}, ${duration(x)}`;
    return { index, dots: [{ x, y, size: 7, label, failures }] };
  });
  const title = measure === "total" ? "lead per case" : "score less the leader's";
  return chart({ title: "time", format: duration }, { title }, series);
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
function withGaps({ scoreboard, strategies, rank_by }) {
  if (rank_by !== "value") return scoreboard;
  scoreboard.note +=
    " A gap is how far a score is below the leader's, on the cases that they share.";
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
  // A command's setting is called by its parameters.
  for (const row of summary.strategies) {
    const values = Object.entries(row.parameters).map((pair) => pair.join("="));
    const isSetting = row.label === row.spec && row.spec.startsWith("exec:") && values.length > 0;
    row.short = isSetting ? values.join(", ") : row.label;
  }
  const leaders = summary.strategies.slice(0, COLOURS.length);
  const shorts = new Map(summary.strategies.map(({ label, short }) => [label, short]));
  const shorten = (/** @type {string} */ label) => shorts.get(label) ?? label;
  const shortened = (/** @type {Table} */ table) => {
    for (const [first] of table.rows) first[0] = shorten(first[0]);
    return table;
  };
  const plural = summary.objective === "moves" ? "Moves" : "Values";
  const hasTrade = summary.rank_by !== "time" && leaders.some((row) => row.failures < row.runs);
  const timed = hasTrade ? [timeChart(leaders, summary.rank_by)] : [];
  const byFeature = summary.features.map((bins) => featureChart(bins, leaders));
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
    tableSection("failures", shortened(viewer.link(summary.failures)), {
      first: 60,
      cards: true,
    }),
    tableSection("worst", shortened(viewer.link(summary.worst)), { first: 40 }),
    chartSection("features", "Score by feature", byFeature, leaders),
    chartSection("time", `${plural} against time`, timed, leaders),
    tableSection("cases", caseTable(summary, cases, viewer), { first: 50 }),
    viewer.dialog,
  );
}

showReport();
