// The terminal and every form of report tell the same story.

import assert from "node:assert/strict";
import { test } from "node:test";
import { column, shunt, visit, write } from "./browser.js";

const rowsOf = (text, title, split) =>
  (text.split(title)[1] ?? "")
    .trim()
    .split(/\n\n(?!\|)/)[0]
    .split("\n")
    .map(split);
const unquoted = (text) => text.replace(/['\\]/g, "");
const ofText = (line) => line.trim().split(/ {2,}/);
const ofMarkdown = (line) => line.split(" | ").map((cell) => cell.replace(/^\| | \|$|\\/g, ""));
const ofCsv = (line) =>
  [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, field]) =>
    field.replace(/^"|"$/g, ""),
  );

async function checkAgreement(name, command, more = () => {}) {
  const terminal = shunt([...command, "--out", name]);
  const report = (format) => shunt(["report", name, "--format", format]);
  const json = JSON.parse(report("json"));
  const byLabel = new Map(json.strategies.map((standing) => [standing.label, standing]));
  const examined = json.strategies.slice(0, json.best ? 1 : 10);
  const worst = examined.flatMap(({ label, worst_cases }) =>
    worst_cases.map((one) => [label, one]),
  );
  const check = (opening, standings, cases) => {
    const named = standings.filter(([label]) => byLabel.has(label));
    assert.ok(named.length >= Math.min(byLabel.size, 10));
    for (const row of named) assert.equal(row.at(-1), byLabel.get(row[0]).verdict);
    const listed = cases.filter(([label, one]) => byLabel.has(label) && !one.startsWith("and "));
    assert.deepEqual(
      listed.map((row) => row.slice(0, 2)),
      worst,
    );
    if (!json.best) return;
    const [first, verdict, ...rest] = opening.map((line) => line.trim());
    assert.equal(unquoted(first), unquoted(`Best: --strategy ${json.best}`));
    assert.equal(verdict.startsWith("It is better"), json.beats_defaults);
    assert.deepEqual(
      rest.filter((line) => byLabel.has(line)),
      json.ties,
    );
  };

  assert.equal(terminal.replace(/\nRuns: .*\n/, ""), report("text"));
  for (const [text, split] of [
    [terminal, ofText],
    [report("markdown"), ofMarkdown],
  ]) {
    check(
      text.split("\n\n")[0].split("\n"),
      rowsOf(text, /(?:Scoreboard:|Search \().*/, split),
      rowsOf(text, "Worst cases", split),
    );
  }
  const [header, ...rows] = report("csv").trim().split("\n").map(ofCsv);
  assert.deepEqual(
    rows.map((row) =>
      ["spec", "verdict", "worst_cases"].map((field) => row[header.indexOf(field)]),
    ),
    json.strategies.map(({ label, verdict, worst_cases }) => [
      label,
      verdict,
      worst_cases.join(" "),
    ]),
  );
  write(`${name}.html`, report("html"));
  await visit(`${name}.html`, async (page) => {
    const table = (id) =>
      page.$$eval(`#${id} tbody tr`, (lines) =>
        lines.map((line) => [...line.cells].map((cell) => cell.textContent)),
      );
    // The page calls a command's setting by its parameters.
    const inFull = (text) =>
      json.strategies.find(
        ({ parameters }) =>
          Object.entries(parameters)
            .map((pair) => pair.join("="))
            .join(", ") === text,
      )?.label ?? text;
    const named = (rows) => rows.map(([first, ...rest]) => [inFull(first), ...rest]);
    check(
      (await page.locator("#conclusion :is(p, li)").allTextContents()).map(inFull),
      named(await table("scoreboard")),
      named(await table("worst")),
    );
    await more(json, page);
  });
}

test("a guided sweep", () =>
  checkAgreement(
    "guided",
    "sweep --game piecemover --size 20 --seeds 1..45 --work-limit 500 --strategy anneal:first_temperature=0.01,extra_routes=0 --param first_temperature=0.01..10:log extra_routes=0..3 --runs 200".split(
      " ",
    ),
    (json) => assert.ok(json.beats_defaults),
  ));

test("a grid", () =>
  checkAgreement(
    "ties",
    "sweep --game straightline --seeds 1..60 --strategy beam:horizon=1 --param horizon=1,5,0 width=16,64".split(
      " ",
    ),
    (json) => assert.ok(json.ties.length >= 3),
  ));

test("a comparison with several kinds of failure", () => {
  write(
    "flaky.sh",
    `case $1 in 1|5) printf "setting up\\nno such file\\n" >&2; exit 3;; 2) kill -SEGV $$;; 3) echo "out of range" >&2; exit 3;; *) echo 9999;; esac`,
  );
  const flags = "compare --game straightline --seeds 1..12 --strategy ida greedy".split(" ");
  return checkAgreement(
    "failures",
    [...flags, "flaky=exec:sh flaky.sh {case_seed}"],
    async (json, page) => {
      const kinds = json.strategies[2].failure_kinds;
      assert.deepEqual(
        kinds.map(({ runs }) => runs),
        [8, 3, 1],
      );
      assert.deepEqual(
        await column(page, "failures", 5),
        kinds.map(({ details }) => details),
      );
      assert.match((await column(page, "failures", 6))[1], /setting up\s+no such file/);
    },
  );
});

test("a custom problem", () => {
  write(
    "score.sh",
    'echo "Score = $((1000 + $1 * 37 % 101 - ($2 - 3) * ($2 - 3) * 9 + $1 * $2 % 7 * 9 + ${#3}))" >&2',
  );
  const flags =
    "sweep --game custom --maximise --seeds 1..30 --param depth=1,2,3,4,5 mode=plain,careful_and_slow,quick --strategy".split(
      " ",
    );
  return checkAgreement(
    "custom",
    [...flags, "exec:sh score.sh {case_seed} {depth} {mode}"],
    (json) => assert.equal(json.effects.measure, "value"),
  );
});
