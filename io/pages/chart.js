// Scatter and line charts, as SVG.
/* exported chart */

/**
 * @typedef {{x: number, y: number, label: string, size?: number}} Dot
 * @typedef {{index: number, dots: Dot[], joined?: boolean}} Series
 * @typedef {{title: string, categories?: string[], format?: (value: number) => string}} Axis
 */

/** @param {number} value */
function brief(value) {
  return `${Number(value.toPrecision(4))}`;
}

/**
 * Round values that cover the range.
 * @param {number} low
 * @param {number} high
 */
function linearTicks(low, high) {
  const span = high - low || Math.abs(high) / 10 || 1;
  const unit = 10 ** Math.floor(Math.log10(span / 5));
  const step = unit * ([1, 2, 5].find((factor) => span / (unit * factor) <= 6) ?? 10);
  const first = Math.floor(low / step + 1e-9) - (low === high ? 1 : 0);
  const count = Math.ceil(high / step - 1e-9) - first + 1;
  return Array.from({ length: count }, (_, tick) => (first + tick) * step);
}

/**
 * Maps values to pixels, by ratio if they are spread widely.
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function scaleFor(axis, values, from, to) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const byRatio = !axis.categories && low > 0 && high > 20 * low;
  const warp = byRatio ? Math.log10 : Number;
  let ticks = axis.categories?.map((_, index) => index) ?? linearTicks(low, high);
  if (byRatio) {
    const first = Math.floor(warp(low));
    ticks = Array.from(
      { length: Math.ceil(warp(high)) - first + 1 },
      (_, at) => 10 ** (first + at),
    );
  }
  const pad = axis.categories ? 0.5 : 0;
  const [start, end] = [warp(ticks[0]) - pad, warp(ticks[ticks.length - 1]) + pad];
  return {
    ticks,
    at: (/** @type {number} */ value) =>
      from + ((warp(value) - start) / (end - start)) * (to - from),
    label: (/** @type {number} */ tick) => axis.categories?.[tick] ?? (axis.format ?? brief)(tick),
  };
}

/**
 * @param {Axis} across
 * @param {Axis} up
 * @param {Series[]} series
 */
function chart(across, up, series) {
  const [left, right, top, bottom] = [62, 495, 14, 236];
  const dots = series.flatMap((one) => one.dots);
  const picture = svg("svg", {
    viewBox: "0 0 520 280",
    role: "img",
    "aria-label": `${up.title} against ${across.title}`,
  });
  if (dots.length === 0) return picture;
  const x = scaleFor(
    across,
    dots.map((dot) => dot.x),
    left,
    right,
  );
  const y = scaleFor(
    up,
    dots.map((dot) => dot.y),
    bottom,
    top,
  );
  const middle = { "text-anchor": "middle" };
  for (const tick of y.ticks) {
    picture.append(
      svg("path", { class: "grid", d: `M${left} ${y.at(tick)}H${right}` }),
      svg("text", { x: left - 6, y: y.at(tick) + 4, "text-anchor": "end" }, y.label(tick)),
    );
  }
  picture.append(
    ...x.ticks.map((tick) =>
      svg("text", { x: x.at(tick), y: bottom + 19, ...middle }, x.label(tick)),
    ),
    svg("text", { x: (left + right) / 2, y: bottom + 38, ...middle }, across.title),
    svg(
      "text",
      { transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)`, ...middle },
      up.title,
    ),
  );
  for (const one of series) {
    const colour = colourOf(one.index);
    const places = one.dots.map((dot) => `${x.at(dot.x)} ${y.at(dot.y)}`);
    if (one.joined)
      picture.append(svg("polyline", { points: places.join(), stroke: colour, fill: "none" }));
    one.dots.forEach((dot, index) => {
      const transform = `translate(${places[index]}) scale(${dot.size ?? 5})`;
      const mark = { d: shapeOf(one.index), fill: colour, opacity: 0.85, transform };
      picture.append(svg("path", mark, svg("title", {}, dot.label)));
    });
  }
  return picture;
}
