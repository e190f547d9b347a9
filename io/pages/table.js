// Tables that sort by a click on a heading, and are shown a part at a time.
/* exported tableSection */

/**
 * @typedef {[string, number | null, (() => void)?]} Cell Its text, the number to sort by, and what a
 *   click does.
 * @typedef {{title: string, columns: string[], rows: Cell[][], note: string}} Table
 */

const ROWS_AT_A_TIME = 500;
const WIDEST_UNBROKEN = 22; // Characters.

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
 * @param {{first?: number, cards?: boolean}} layout How many rows it starts with, and whether a
 *   narrow screen gets each as a card.
 */
function tableSection(
  id,
  { title, columns, rows, note: remark },
  { first = 12, cards = false } = {},
) {
  if (rows.length === 0) return "";
  const longest = columns.map((_, at) =>
    rows.reduce((most, row) => Math.max(most, row[at][0].length), 0),
  );
  const classes = columns.map((name, at) => {
    if (name === "end of stderr") return "errors";
    if (rows.some((row) => row[at][1] !== null)) return "number";
    return longest[at] > WIDEST_UNBROKEN || name === "verdict" ? "prose" : "";
  });
  const body = html("tbody");
  const more = html("button");
  let shown = first;
  const cell = (/** @type {Cell} */ [text, , onclick], /** @type {number} */ at) =>
    html(
      "td",
      { class: classes[at], "data-label": columns[at] },
      onclick ? Object.assign(html("button", { class: "link" }, text), { onclick }) : text,
    );
  const draw = () => {
    body.replaceChildren(...rows.slice(0, shown).map((row) => html("tr", {}, ...row.map(cell))));
    more.hidden = shown >= rows.length;
    more.textContent = `Show more (${rows.length - shown} left)`;
  };
  more.onclick = () => {
    shown += ROWS_AT_A_TIME;
    draw();
  };
  // Each column has room for its longest cell, shown or not, so that sorting moves no heading.
  const headers = columns.map((name, at) => {
    const width = Math.min(longest[at] + 1, WIDEST_UNBROKEN + 6);
    const attributes = {
      class: classes[at],
      style: `--room: ${rows.length > first ? width : 0}ch`,
    };
    return html("th", attributes, name === "" ? "" : html("button", {}, name));
  });
  headers.forEach((header, at) => {
    header.onclick = () => {
      // The largest gap is the one that is looked for.
      const unsorted = columns[at].endsWith("gap") ? "ascending" : "descending";
      const sign = (header.getAttribute("aria-sort") ?? unsorted) === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      rows.sort((a, b) => sign * compareCells(a[at], b[at]));
      draw();
    };
  });
  draw();
  const grid = html(
    "table",
    { class: cards ? "cards" : "" },
    html("thead", {}, html("tr", {}, ...headers)),
    body,
  );
  const scroller = html(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": title },
    grid,
  );
  return html("section", { id }, html("h2", {}, title), scroller, more, note(remark));
}
