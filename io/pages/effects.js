// What each parameter of a sweep changes: a chart for each, and a heat map for each pair.
/* exported effectFigures */

/**
 * @typedef {{label: string, place: number | null, best: boolean, default: boolean, cases: number,
 *   change: number | null, low: number | null, high: number | null, failures: number}} Level
 * @typedef {{name: string, log: boolean, best_value: number | null, default_value: number | null,
 *   levels: Level[]}} Parameter
 * @typedef {{rows: string, columns: string, changes: (number | null)[][]}} Pair
 * @typedef {{measure: string, parameters: Parameter[], pairs: Pair[]}} Effects
 */

/**
 * @param {string} measure
 * @param {number} change
 */
function changeText(measure, change) {
  const isDifference = measure === "score" || measure.endsWith("per case");
  return signed(change, isDifference ? plain(change, 3) : `${plain(100 * change, 3)}%`);
}

/** @param {{best: boolean, default: boolean}} level */
function rolesOf(level) {
  return [...(level.best ? ["best"] : []), ...(level.default ? ["default"] : [])];
}

/**
 * @param {Parameter} parameter
 * @param {string} measure
 * @param {number[]} span Values that its axis must reach, so that all charts have one scale.
 */
function effectChart({ name, log, best_value, default_value, levels }, measure, span) {
  const onScale = levels.every(({ place }) => place !== null);
  const dots = levels.flatMap((level, index) =>
    level.change === null && level.failures === 0
      ? []
      : [
          {
            x: onScale ? Number((level.best ? best_value : null) ?? level.place) : index,
            y: level.change,
            low: level.low ?? undefined,
            high: level.high ?? undefined,
            roles: rolesOf(level),
            size: 4,
            failures: level.failures,
            label: `${name} ${level.label}: ${level.change === null ? "no figure" : changeText(measure, level.change)} on ${level.cases} cases`,
          },
        ],
  );
  const usual = levels.findIndex((level) => level.default);
  const mark = usual < 0 ? undefined : onScale ? (default_value ?? undefined) : usual;
  const across = onScale
    ? { title: log ? `${name} (log scale)` : name, log, mark }
    : { title: name, categories: levels.map(({ label }) => label), mark };
  const format = (/** @type {number} */ change) => changeText(measure, change);
  const up = { title: `change in ${measure}`, format, log: false, span };
  return chart(across, up, [{ index: 0, dots, joined: true }]);
}

/**
 * @param {Pair} pair
 * @param {Effects} effects
 * @param {number} worse The sign of a change for the worse.
 */
function heatMap({ rows, columns, changes }, { measure, parameters }, worse) {
  const [down, across] = [rows, columns].map(
    (wanted) => parameters.find(({ name }) => name === wanted)?.levels ?? [],
  );
  const largest = Math.max(...changes.flat().map((change) => Math.abs(change ?? 0))) || 1;
  const line = (/** @type {Level} */ level, /** @type {number} */ row) => {
    const cells = across.map((other, column) => {
      const change = changes[row][column];
      const roles = rolesOf({
        best: level.best && other.best,
        default: level.default && other.default,
      });
      const tint = worse * (change ?? 0) > 0 ? "230 120 0" : "0 114 178";
      const style = `background: rgb(${tint} / ${(0.7 * Math.abs(change ?? 0)) / largest})`;
      return html(
        "td",
        { style, class: roles.join(" ") },
        change === null ? "" : changeText(measure, change),
        html("small", {}, roles.join(", ")),
      );
    });
    return html("tr", {}, html("th", { scope: "row" }, level.label), ...cells);
  };
  const head = html(
    "thead",
    {},
    html("tr", {}, html("th"), html("th", { colspan: across.length }, columns)),
    html("tr", {}, html("th", {}, rows), ...across.map(({ label }) => html("th", {}, label))),
  );
  const map = html("table", { class: "heat" }, head, html("tbody", {}, ...down.map(line)));
  const caption = `Change in ${measure} from the leading setting, by ${rows} and ${columns}. Orange is worse.`;
  return html(
    "figure",
    {},
    ...scroller(map, caption),
    html("figcaption", { class: "note" }, caption),
  );
}

/** @param {Summary} summary */
function effectFigures({ effects, objective }) {
  if (effects === null) return "";
  const { measure, parameters, pairs } = effects;
  const levels = parameters.flatMap((parameter) => parameter.levels);
  // A level with few trials has a wide interval, which must not squash the points together.
  const reach = 2 * Math.max(...levels.map(({ change }) => Math.abs(change ?? 0))) || Infinity;
  const span = levels.flatMap(({ change, low, high }) => [
    Math.max(low ?? change ?? 0, -reach),
    Math.min(high ?? change ?? 0, reach),
  ]);
  const ring = levels.some(({ best }) => best) ? " A ring marks the best setting." : "";
  const worse =
    measure === "score" || (measure.startsWith("value") && objective === "maximise") ? -1 : 1;
  return html(
    "section",
    { id: "parameters" },
    html("h2", {}, `What each parameter does to the ${measure}`),
    note(
      `${worse > 0 ? "Lower" : "Higher"} is better. Each point is the change from the leading setting, paired by case and averaged over the other parameters, and its bar is a 95% interval. A dashed line marks the default.${ring}${failureNote(levels)}`,
    ),
    html(
      "div",
      { class: "charts" },
      ...parameters.map((one) => effectChart(one, measure, span)),
      ...pairs.map((pair) => heatMap(pair, effects, worse)),
    ),
  );
}
