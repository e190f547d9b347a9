// How each command has fared from version to version.
/* exported historySection */

/**
 * @typedef {{label: string, version: number, success_score: number | null, failures: number,
 *   best: boolean, comment: string | null}} Version
 * @typedef {{versions: Version[], table: Table, moves: Table[]}} VersionHistory
 */

/**
 * @param {VersionHistory} history
 * @param {number} index
 * @param {RunViewer} viewer
 */
function historySection({ versions, table, moves }, index, viewer) {
  const dots = versions.map(({ label, version, success_score, failures, best, comment }) => ({
    x: version,
    y: success_score,
    failures,
    size: 4,
    roles: best ? ["best"] : [],
    label: comment ? `${label}: ${comment}` : label,
  }));
  const across = { title: "version", log: false, whole: true };
  const picture = chart(across, { title: "score", log: false }, [{ index: 0, dots, joined: true }]);
  table.rows.reverse();
  return html(
    "section",
    { id: `history${index}`, class: "history" },
    html("h2", {}, table.title.replace("Versions of", "History of")),
    html("div", { class: "charts" }, picture),
    note(`The score of each version. A ring marks the best.${failureNote(versions)}`),
    tableSection(`versions${index}`, table, { cards: true }),
    ...moves.map((cases, at) =>
      tableSection(`${at === 0 ? "moves" : "from-best"}${index}`, viewer.link(cases), {
        first: 30,
      }),
    ),
  );
}
