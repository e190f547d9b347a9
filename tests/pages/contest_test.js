// Reports on a contestant's own problem: large scores, crashes, versions and pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SCREENS, column, pathOf, shunt, visit, write } from "./browser.js";

// Runs an experiment on a custom problem. `more` has the words that hold spaces.
const lab = (words, ...more) =>
  shunt([...words.split(" "), ...more, "--game=custom", "--maximise"]);
const report = (name, check, ...flags) => {
  shunt(["report", name, "-o", `${name}.html`, ...flags]);
  return visit(`${name}.html`, check);
};
const texts = (page, selector) => page.locator(selector).allTextContents();
const commandIn = async (page) => (await page.textContent("dialog pre")).split(" ").slice(1);
const heightOf = async (dot) =>
  Number((await dot.getAttribute("transform")).match(/ ([\d.]+)\)/)[1]);

// The best x is 30, and the cases differ in size by far more than x matters.
write(
  "hill.sh",
  'echo "Score = $(($1 * $1 * (100000 - ($2 - 30) * ($2 - 30) * 9) + $1 * $2 * $3 % 7))"',
);
const HILL = "sweep --seeds 1..45 --runs 300 --param x=0..200 y=1..900:log";
const sweepHill = (name) =>
  lab(`${HILL} --out ${name} --json`, "--strategy", "exec:sh hill.sh {case_seed} {x} {y}");

test("crashes are grouped by their causes, whatever their runtime says last", async () => {
  write(
    "crash.js",
    "const n = process.argv[2]; console.error(`step ${n}`); if (n % 2) throw new Error(`no route to ${n}`);\nthrow new Error('bad header');",
  );
  write("killed.sh", "echo $1 | tr 0-9 a-z >&2; kill -SEGV $$");
  lab(
    "compare --seeds 1..4 --out crashes --strategy",
    "a=exec:node crash.js {case_seed}",
    "b=exec:sh killed.sh {case_seed}",
  );
  await report("crashes", async (page) => {
    assert.deepEqual(
      (await column(page, "failures", 5)).map((text) => text.replace(/\/.*\//, "")).sort(),
      [
        "exit code 1; stderr: Error: bad header, at crash.js:2",
        "exit code 1; stderr: Error: no route to 1, at crash.js:1",
        "signal 11",
      ],
    );
  });
});

test("a click on a crash gives its cause and stderr, and no replay", async () => {
  write("dies.sh", "echo 0 0 EAST; echo my last words >&2; exit 3");
  shunt([
    "compare",
    "--game=piecemover",
    "--size=4",
    "--seeds=1",
    "--out=dead",
    "--strategy=exec:sh dies.sh",
  ]);
  await report("dead", async (page) => {
    await page.click("#cases td button");
    assert.equal(await page.textContent("dialog .bad"), "crash: exit code 3");
    assert.match(await page.textContent("dialog samp"), /my last words/);
    assert.doesNotMatch(await page.textContent("dialog"), /replay/);
  });
});

test("a solver that fails the hard cases is marked, and does not lead the chart of values", async () => {
  write("costs.sh", "[ $2 = fails -a $1 -gt 5 ] || echo Score = $(($1 * 100))");
  shunt([
    "compare",
    "--game=custom",
    "--minimise",
    "--seeds=1..9",
    "--out=hard",
    "--strategy",
    "a=exec:sh costs.sh {case_seed} all",
    "b=exec:sh costs.sh {case_seed} fails",
  ]);
  await report("hard", async (page) => {
    const dots = page.locator("#time .charts path[transform]");
    assert.equal(await heightOf(dots.nth(0)), await heightOf(dots.nth(1)));
    assert.match(await page.textContent("#time .failures"), /^b: .*4 failed$/);
  });
});

test("a guided sweep has its defaults in view, short names, and its ring at the best value", async () => {
  const { strategies, ties } = JSON.parse(sweepHill("hill"));
  const { x, y } = strategies[0].parameters;
  await report("hill", async (page) => {
    const names = await column(page, "scoreboard", 1);
    assert.deepEqual(names.slice(0, 2), [`x=${x}, y=${y}`, "x=100, y=30"]);
    const verdicts = await texts(page, "#scoreboard td:last-child");
    assert.equal(verdicts.filter((verdict) => verdict.startsWith("ties")).length, ties.length);
    const chart = page.locator("#parameters svg").first();
    const at = async (tick) =>
      parseFloat(
        (await chart.getByText(tick, { exact: true }).last().getAttribute("transform")).slice(10),
      );
    const [zero, hundred] = [await at("0"), await at("100")];
    const ring = Number(await chart.locator("circle.best").getAttribute("cx"));
    assert.ok(Math.abs((100 * (ring - zero)) / (hundred - zero) - x) < 0.5);
    const dots = await page.locator("#time .charts path[transform]").all();
    const heights = await Promise.all(dots.map(heightOf));
    assert.ok(heights.at(-1) <= Math.min(...heights) + 2);
  });
});

test("a comparison leaves a sweep's effects as they were", async () => {
  sweepHill("mixed");
  let before;
  await report("mixed", async (page) => (before = await texts(page, "#changes td")));
  lab("compare --seeds 1..9 --out mixed --strategy", "mine=exec:sh hill.sh {case_seed} 30 1");
  await report("mixed", async (page) => {
    assert.deepEqual(await column(page, "scoreboard", 1), ["mine"]);
    assert.ok(before.length > 20);
    assert.deepEqual(await texts(page, "#changes td"), before);
  });
});

test("scores that differ in the fifth digit can be told apart, and a phone says that they scroll", async () => {
  write("close.sh", 'echo "Score = $((48000000000 + $1 * $2 % 7 * 1000 + $2 * 1000000))"');
  lab(
    "sweep --seeds 1..30 --out close --param x=1,2,3",
    "--strategy",
    "exec:sh close.sh {case_seed} {x}",
  );
  await report("close", async (page) => {
    assert.deepEqual((await column(page, "scoreboard", 4)).sort(), ["0%", "0.00208%", "0.00417%"]);
    assert.equal(new Set(await column(page, "scoreboard", 3)).size, 3);
    assert.equal(new Set(await column(page, "changes", 4)).size, 3);
    assert.match((await column(page, "cases", 2))[0], /^48,003,00\d,000$/);
    for (const chart of ["#parameters", "#time"]) {
      const labels = await texts(page, `${chart} .charts text[text-anchor=end]`);
      assert.ok(labels.length > 2 && new Set(labels).size === labels.length, `${labels}`);
    }
    await page.locator("#cases .sideways").waitFor({ state: "hidden" });
    await page.setViewportSize(SCREENS.phone);
    await page.locator("#cases .sideways").waitFor();
    await page.locator("#cases .scroll.more").waitFor();
  });
});

test("a row, its replay and its command are of one run, with repeats and versions", async () => {
  write("board/1.txt", "3\n101\n000\n000\n");
  for (const waste of [5, 1]) {
    write("walk.sh", `yes 0 0 NORTH | head -n $(($1 % 3 * ${waste})); echo 0 0 EAST`);
    shunt([
      "compare",
      "--cases=board",
      "--repeats=3",
      "--out=again",
      "--strategy=mine=exec:sh walk.sh {seed}",
    ]);
  }
  await report("again", async (page) => {
    for (const [place, moves] of [
      [3, 3],
      [6, 11],
    ]) {
      assert.deepEqual(await column(page, "cases", place), [`${moves}`]);
      await page.click(`#cases td:nth-child(${place}) button`);
      assert.equal(await page.textContent("dialog #count"), `Move 0 of ${moves}`);
      const words = (await commandIn(page)).filter(
        (word) => word !== "-o" && word !== "replay.html",
      );
      assert.match(shunt(words), new RegExp(`moves ${moves},`));
      await page.keyboard.press("Escape");
    }
  });
});

test("a report remembers the table and the groups of its comparison", async () => {
  const flags =
    "compare --game piecemover --size 12 --seeds 1..6 --work-limit 300 --best-known best.json";
  shunt(`${flags} --strategy anneal --out strong`);
  const { strategies } = JSON.parse(
    shunt(`${flags} --strategy gather --group-by colours --out weak --json`),
  );
  await report("weak", async (page) => {
    assert.ok(strategies[0].score < 0.9);
    assert.deepEqual(await column(page, "scoreboard", 3), [strategies[0].score.toFixed(4)]);
    assert.equal(await page.textContent("#group0 h2"), "Score by colours");
  });
});

test("Show more is a few Tabs from its table, and keeps the focus", async () => {
  shunt("compare --game straightline --seeds 1..70 --strategy ida greedy --out long");
  await report("long", async (page) => {
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    await page.focus("#cases .scroll");
    for (const key of ["Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await page.evaluate(() => document.activeElement.closest("tr").rowIndex), 2);
    await page.keyboard.press("Tab");
    assert.equal(await focused(), "Show more (20 left)");
    await page.keyboard.press("Enter");
    assert.equal((await column(page, "cases", 1)).length, 70);
    assert.equal(await focused(), "Show fewer");
  });
});

test("nothing is called best, or offered for a click, that is not there", async () => {
  const sweep = "sweep --game custom --maximise --seeds 1..9 --param x=1,2,3 y=1,2".split(" ");
  shunt([...sweep, "--out=failing", "--strategy=exec:false {x} {y}"], 4);
  await report("failing", async (page) => {
    assert.equal(await page.locator("#conclusion.failed").count(), 1);
    assert.equal(await page.locator(".best").count(), 0);
  });
  shunt([...sweep, "--out=hidden", "--no-keep", "--strategy=exec:echo Score = {x}{y}{case_seed}"]);
  await report("hidden", async (page) => assert.ok((await page.locator(".best").count()) > 0));
  await report(
    "hidden",
    async (page) => {
      assert.equal(await page.locator("#parameters svg").count(), 2);
      assert.equal(await page.locator(".best, td button").count(), 0);
      assert.doesNotMatch(await page.textContent("#cases"), /Click a result/);
    },
    "--where=x<3",
  );
});

test("the history has each version's score, and leads to a picture that runs no script", async () => {
  write(
    "vis.sh",
    `read value; echo "Score = $value"
     echo "<p>drawn $value</p><script>document.body.append('ran'); top.hacked = 1</script>" >vis.html`,
  );
  for (const value of ["100", "$((300 + $1))", "$(($1 == 4 ? 5 : 310))"]) {
    write("mine.sh", `echo ${value}`);
    lab(
      "compare --seeds 1..8 --picture vis.html --out day",
      "--scorer=sh vis.sh",
      "--strategy=mine=exec:sh mine.sh {case_seed}",
      `--comment=<b>${value}`,
    );
  }
  shunt(["report", pathOf("day"), "-o", "day.html"]);
  await visit("day.html", async (page) => {
    assert.equal(await page.title(), "day");
    assert.deepEqual(await column(page, "versions0", 1), ["mine@3", "mine@2", "mine@1"]);
    assert.equal((await column(page, "versions0", 10))[2], "<b>100");
    const heights = await Promise.all(
      (await page.locator("#history0 path[transform]").all()).map(heightOf),
    );
    assert.ok(heights[1] < heights[2] && heights[2] < heights[0]);
    assert.equal((await column(page, "moves0", 1))[0], "0004.txt");
    await page.locator("#moves0 td button").nth(1).click();
    assert.equal(await page.frameLocator("dialog iframe").locator("body").innerText(), "drawn 5");
    shunt(await commandIn(page));
  });
});
