// How each command has fared from version to version.
/* exported historySection */

/**
 * @typedef {{label: string, version: number, score: number, best: boolean, comment: string | null}} Version
 * @typedef {{versions: Version[], table: Table, moves: Table, newest: string}} VersionHistory
 */

/**
 * @param {VersionHistory} history
 * @param {number} index
 * @param {RunViewer} viewer
 */
function historySection({ versions, table, moves, newest }, index, viewer) {
  const dots = versions.map(({ label, version, score, best, comment }) => ({
    x: version,
    y: score,
    size: 4,
    roles: best ? ["best"] : [],
    label: comment ? `${label}: ${comment}` : label,
  }));
  for (const row of moves.rows) row[0][2] = viewer.opener(newest, row[0][0]);
  const across = { title: "version", log: false, whole: true };
  const picture = chart(across, { title: "score", log: false }, [{ index: 0, dots, joined: true }]);
  table.rows.reverse();
  return html(
    "section",
    { id: `history${index}`, class: "history" },
    html("h2", {}, table.title.replace("Versions of", "History of")),
    html("div", { class: "charts" }, picture),
    note("The score of each version. A ring marks the best."),
    tableSection(`versions${index}`, table, { cards: true }),
    tableSection(`moves${index}`, moves, { first: 20 }),
  );
}
