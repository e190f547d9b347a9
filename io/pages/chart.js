// Scatter and line charts, as SVG.
/* exported chart, duration, failureNote, plain, signed */

/**
 * @typedef {{x: number, y: number | null, label: string, size?: number, low?: number,
 *   high?: number, roles?: string[], failures?: number}} Dot
 * A dot stands for successful runs alone, so it has no `y` if all of its runs failed.
 * @typedef {{index: number, dots: Dot[], joined?: boolean}} Series
 * @typedef {{title: string, categories?: string[], format?: (value: number) => string,
 *   log?: boolean, whole?: boolean, span?: number[], mark?: number}} Axis
 * An axis may be of `whole` numbers, and may have a dashed line at its `mark`.
 */

const CHART_WIDTH = 360; // No wider than a phone, so that its text is never shrunk.
const CHARACTER = 7.2; // A generous width.
const LONGEST_LABEL = 32;

/**
 * With no exponent, and its digits in groups.
 * @param {number} value
 * @param {number} digits The most that are significant.
 */
function plain(value, digits) {
  return (value || 0).toLocaleString("en", { maximumSignificantDigits: digits });
}

/**
 * @param {number} value
 * @param {string} text
 */
function signed(value, text) {
  return value > 0 ? `+${text}` : text;
}

/** @param {number} seconds */
function duration(seconds) {
  if (seconds < 1e-3) return `${plain(seconds * 1e6, 4)} \u00b5s`;
  return seconds < 1 ? `${plain(seconds * 1e3, 4)} ms` : `${plain(seconds, 4)} s`;
}

/**
 * Cuts a long label down to its start, and the part where it leaves the label that is most like it.
 * @param {string} label
 * @param {string[]} labels
 */
function abridged(label, labels) {
  if (label.length <= LONGEST_LABEL) return label;
  const shared = labels
    .filter((other) => other !== label)
    .map((other) => `${label}\0`.split("").findIndex((letter, at) => letter !== other[at]));
  const half = LONGEST_LABEL / 2;
  const from = Math.min(
    Math.max(half, ...shared.map((length) => length - 4)),
    label.length - half + 2,
  );
  const rest = label.slice(from, from + half - 2);
  const end = from + rest.length < label.length ? "\u2026" : "";
  return `${label.slice(0, half)}${from > half ? "\u2026" : ""}${rest}${end}`;
}

/**
 * Explains the crosses, if there are any.
 * @param {{failures: number}[]} rows
 */
function failureNote(rows) {
  return rows.some(({ failures }) => failures > 0)
    ? " A red cross marks failed runs, which the heights leave out."
    : "";
}

/**
 * Round values that cover the range.
 * @param {number} low
 * @param {number} high
 * @param {number} least The smallest step.
 */
function linearTicks(low, high, least) {
  const span = high - low || Math.abs(high) / 10 || 1;
  const unit = 10 ** Math.floor(Math.log10(span / 5));
  const multiple = [1, 2, 5].find((factor) => span / (unit * factor) <= 6) ?? 10;
  const step = Math.max(unit * multiple, least);
  const first = Math.floor(low / step + 1e-9) - (low === high ? 1 : 0);
  const count = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, tick) => (first + tick) * step);
}

/**
 * Maps values to the range from 0 to 1. Unless the axis says, that is by ratio if they are spread
 * widely.
 * @param {Axis} axis
 * @param {number[]} values
 */
function scaleFor(axis, values) {
  const [low, high] = [Math.min, Math.max].map((end) => end(...(axis.span ?? values)));
  const byRatio = !axis.categories && low > 0 && low < high && (axis.log ?? high > 20 * low);
  const warp = byRatio ? Math.log10 : Number;
  let ticks =
    axis.categories?.map((_, index) => index) ?? linearTicks(low, high, axis.whole ? 1 : 0);
  if (byRatio) {
    const first = Math.floor(warp(low));
    ticks = Array.from(
      { length: Math.ceil(warp(high)) - first + 1 },
      (_, at) => 10 ** (first + at),
    );
  }
  const [start, end] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
  const pad = axis.categories ? 0.5 : 0.04 * (end - start);
  const labels = ticks
    .map((tick) => axis.categories?.[tick] ?? axis.format?.(tick) ?? plain(tick, 14))
    .map((label, _, all) => abridged(label, all));
  const at = (/** @type {number} */ value) => (warp(value) - start + pad) / (end - start + 2 * pad);
  return { ticks, labels, at, widest: CHARACTER * Math.max(...labels.map(({ length }) => length)) };
}

/**
 * The axes, and where a value lies on each. Labels that would collide are turned, and then thinned.
 * @param {Axis} across
 * @param {Axis} up
 * @param {Dot[]} dots
 */
function frame(across, up, dots) {
  const marks = across.mark === undefined ? [] : [across.mark];
  const xs = scaleFor(across, [...dots.map(({ x }) => x), ...marks]);
  const heights = dots.flatMap(({ y, low, high }) => (y === null ? [] : [low ?? y, high ?? y]));
  const ys = scaleFor(up, heights.length > 0 ? heights : [0]);
  const [left, right, top, bottom] = [ys.widest + 34, CHART_WIDTH - 20, 10, 210];
  const x = (/** @type {number} */ value) => left + xs.at(value) * (right - left);
  const y = (/** @type {number} */ value) => bottom - ys.at(value) * (bottom - top);
  const room = (right - left) / xs.ticks.length;
  const turned = xs.labels
    .slice(1)
    .some(({ length }, at) => (CHARACTER * (length + xs.labels[at].length)) / 2 + 4 > room);
  const foot = bottom + (turned ? xs.widest + 8 : 20) + 20;
  const label = `${up.title} against ${across.title}`;
  const picture = svg("svg", {
    viewBox: `0 0 ${CHART_WIDTH} ${foot + 8}`,
    role: "img",
    "aria-label": label,
  });
  const write = (
    /** @type {string} */ transform,
    /** @type {string} */ anchor,
    /** @type {string} */ text,
  ) => picture.append(svg("text", { transform, "text-anchor": anchor }, text));
  ys.ticks.forEach((tick, at) => {
    if (at % Math.ceil(ys.ticks.length / 10) !== 0) return;
    picture.append(svg("path", { class: "grid", d: `M${left} ${y(tick)}H${right}` }));
    write(`translate(${left - 6} ${y(tick) + 4})`, "end", ys.labels[at]);
  });
  xs.ticks.forEach((tick, at) => {
    if (!turned) write(`translate(${x(tick)} ${bottom + 18})`, "middle", xs.labels[at]);
    else if (at % Math.ceil(16 / room) === 0)
      write(`translate(${x(tick) + 4} ${bottom + 6}) rotate(-90)`, "end", xs.labels[at]);
  });
  write(`translate(${(left + right) / 2} ${foot})`, "middle", across.title);
  write(`translate(12 ${(top + bottom) / 2}) rotate(-90)`, "middle", up.title);
  return { picture, x, y, top, bottom };
}

/**
 * @param {Axis} across
 * @param {Axis} up
 * @param {Series[]} series
 */
function chart(across, up, series) {
  const all = series.flatMap(({ dots }) => dots);
  if (all.length === 0) return svg("svg", { height: 0 });
  const { picture, x, y, top, bottom } = frame(across, up, all);
  if (across.mark !== undefined)
    picture.append(svg("path", { class: "default", d: `M${x(across.mark)} ${top}V${bottom}` }));
  // The first series is drawn last, so that nothing hides it.
  for (const { index, dots, joined } of [...series].reverse()) {
    const colour = colourOf(index);
    const points = dots.flatMap((dot) => (dot.y === null ? [] : `${x(dot.x)} ${y(dot.y)}`)).join();
    if (joined) picture.append(svg("polyline", { points, stroke: colour, fill: "none" }));
    for (const dot of dots) {
      const [cx, cy] = [x(dot.x), dot.y === null ? bottom : y(dot.y)];
      if (dot.failures) {
        const d = `M${cx + 6} ${cy - 9}l7 7m0-7l-7 7`;
        const title = svg("title", {}, `${dot.label}; ${dot.failures} failed`);
        picture.append(svg("path", { class: "failures", d }, title));
      }
      if (dot.y === null) continue;
      if (dot.low !== undefined && dot.high !== undefined) {
        // An interval that leaves the chart has no cap at that end.
        const [foot, head] = [Math.min(y(dot.low), bottom), Math.max(y(dot.high), top)];
        const cap = "m-4 0h8m-4 0";
        const d = `M${cx} ${foot}${foot < bottom ? cap : ""}V${head}${head > top ? cap : ""}`;
        picture.append(svg("path", { class: "interval", d, stroke: colour, fill: "none" }));
      }
      const transform = `translate(${cx} ${cy}) scale(${dot.size ?? 5})`;
      picture.append(
        svg("path", { d: shapeOf(index), fill: colour, transform }, svg("title", {}, dot.label)),
      );
      if (dot.roles?.includes("best"))
        picture.append(svg("circle", { class: "best", cx, cy, r: 8 }));
    }
  }
  return picture;
}
