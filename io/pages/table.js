// Tables that sort by a click on a heading, and are shown a part at a time.
/* exported tableSection, scroller, textOf */

/**
 * @typedef {[string, number | null, (() => void)?]} Cell Its text, the number to sort by, and what a
 *   click does.
 * @typedef {{title: string, columns: string[], rows: Cell[][], note: string}} Table
 */

const ROWS_AT_A_TIME = 500;
const FADE = 48; // Pixels, as in the style sheet.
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
 * The cell's text, with the digits of a long number in groups.
 * @param {Cell} cell
 */
function textOf([text, number]) {
  if (number === null) return text;
  return text.replace(
    /^(\*?-?)(\d{5,})(?=$|\.)/,
    (_, sign, digits) => sign + BigInt(digits).toLocaleString("en"),
  );
}

/**
 * A box that scrolls sideways, after a sign that shows for as long as part of the table is hidden.
 * @param {HTMLElement} table
 * @param {string} label
 */
function scroller(table, label) {
  const box = html(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": label },
    table,
  );
  const sign = html("p", { class: "note sideways" }, "\u2194 This table scrolls sideways.");
  const update = () => {
    sign.hidden = box.scrollWidth <= box.clientWidth + 1;
    box.classList.toggle("more", box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
    box.classList.toggle("scrolled", box.scrollLeft > 0);
  };
  // A browser would leave the focus under the first column, which stays put, or under a fade.
  box.addEventListener("focusin", ({ target }) => {
    const cell = /** @type {Element} */ (target).closest("td, th");
    const first = cell?.parentElement?.firstElementChild;
    if (!cell || !first || !(/** @type {Element} */ (target).matches(":focus-visible"))) return;
    const { left, right } = /** @type {Element} */ (target).getBoundingClientRect();
    const hidden = Math.max(0, right + FADE - box.getBoundingClientRect().right);
    box.scrollLeft +=
      cell === first
        ? -box.scrollLeft
        : Math.min(hidden, left - FADE - first.getBoundingClientRect().right);
    /** @type {Element} */ (target).scrollIntoView({ block: "nearest" });
  });
  box.onscroll = update;
  const observer = new ResizeObserver(update);
  for (const element of [box, table]) observer.observe(element);
  return [sign, box];
}

/**
 * Makes all the buttons in a part of a table one stop for Tab, and lets the arrow keys move among
 * them. Call the result whenever they have been drawn anew.
 * @param {HTMLElement} part
 */
function oneTabStop(part) {
  const buttonsIn = (/** @type {Element} */ parent) => [...parent.querySelectorAll("button")];
  const choose = (/** @type {Element | undefined} */ chosen) => {
    for (const button of buttonsIn(part)) button.tabIndex = button === chosen ? 0 : -1;
  };
  part.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    const present = /** @type {HTMLButtonElement} */ (event.target);
    if (!step) return;
    const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
    const column = present.closest("td")?.cellIndex;
    const line = sideways
      ? buttonsIn(part)
      : buttonsIn(part).filter((button) => button.closest("td")?.cellIndex === column);
    const next = line[line.indexOf(present) + step];
    if (!next) return;
    event.preventDefault();
    choose(next);
    next.focus();
  };
  return () => choose(buttonsIn(part)[0]);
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
    rows.reduce((most, row) => Math.max(most, textOf(row[at]).length), 0),
  );
  const classes = columns.map((name, at) => {
    if (name === "end of stderr") return "errors";
    if (name.endsWith("interval")) return "number range";
    if (rows.some((row) => row[at][1] !== null)) return "number";
    return longest[at] > WIDEST_UNBROKEN || name === "verdict" ? "prose" : "";
  });
  const body = html("tbody");
  const more = html("button", { class: "unfold" });
  let shown = first;
  const cell = (/** @type {Cell} */ content, /** @type {number} */ at) => {
    const [text, onclick] = [textOf(content), content[2]];
    return html(
      "td",
      { class: classes[at], "data-label": columns[at] },
      onclick ? Object.assign(html("button", { class: "link" }, text), { onclick }) : text,
    );
  };
  const resetTabStop = oneTabStop(body);
  const draw = () => {
    body.replaceChildren(...rows.slice(0, shown).map((row) => html("tr", {}, ...row.map(cell))));
    resetTabStop();
    // It is never hidden or disabled once it has been used, since it would lose the focus.
    more.hidden = rows.length <= first;
    more.textContent =
      shown < rows.length ? `Show more (${rows.length - shown} left)` : "Show fewer";
  };
  more.onclick = () => {
    shown = shown < rows.length ? shown + ROWS_AT_A_TIME : first;
    draw();
    more.scrollIntoView({ block: "nearest" });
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
  const head = html("thead", {}, html("tr", {}, ...headers));
  oneTabStop(head)();
  const grid = html("table", { class: cards ? "cards" : "" }, head, body);
  return html(
    "section",
    { id },
    html("h2", {}, title),
    ...scroller(grid, title),
    more,
    note(remark),
  );
}
