import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, shunt, visit, write } from "./browser.js";

const column = (page, table, number) =>
  page.locator(`#${table} td:nth-child(${number})`).allTextContents();

test("a comparison has its scoreboard, charts and sortable cases", async () => {
  shunt(
    "compare --game piecemover --seeds 1..12 --work-limit 2000 --out a --strategy gather anneal anneal:loose=0 exec:false",
  );
  const { strategies } = JSON.parse(shunt("report a --json"));
  shunt("report a -o compare.html");
  await visit("compare.html", async (page) => {
    assert.deepEqual(
      await column(page, "scoreboard", 1),
      strategies.map(({ spec }) => spec),
    );
    assert.deepEqual(await column(page, "failures", 2), ["crash"]);
    assert.equal(await page.locator("#features .charts svg").count(), 4);
    assert.equal(await page.locator("#time .charts path[transform]").count(), 3);
    assert.doesNotMatch(await page.locator("#features").innerHTML(), /NaN|Infinity/);
    const rising = (await column(page, "cases", 2)).map(Number).sort((a, b) => a - b);
    await page.click("#cases th:nth-child(2) button");
    assert.deepEqual((await column(page, "cases", 2)).map(Number), rising);
    await page.click("#cases th:nth-child(2) button");
    assert.deepEqual((await column(page, "cases", 2)).map(Number), rising.reverse());
  });
});

test("a sweep has a chart for each parameter", async () => {
  shunt(
    "sweep --game piecemover --size 20 --seeds 1..30 --work-limit 500 --out b --strategy anneal --param chill=0.1..50:log company=0,1,2 --runs 150",
  );
  shunt("report b -o sweep.html");
  await visit("sweep.html", async (page) => {
    assert.equal(await page.locator("#parameters svg").count(), 2);
    assert.ok((await page.locator("#parameters path[transform]").count()) > 20);
    assert.doesNotMatch(await page.locator("#parameters").innerHTML(), /NaN|Infinity/);
  });
});

test("many cases are shown a part at a time", async () => {
  shunt("compare --game straightline --seeds 1..250 --strategy auto --out c");
  shunt("report c -o many.html");
  await visit("many.html", async (page) => {
    assert.equal((await column(page, "cases", 1)).length, 100);
    await page.getByText("Show more").last().click();
    assert.equal((await column(page, "cases", 1)).length, 250);
  });
});

test("names, specs and errors stay text", async () => {
  const name = HOSTILE.replace("/", "");
  write(`cases/${name}`, "2\n10\n01\n");
  const spec = `exec:echo '${HOSTILE.replace("'", "")}'`;
  shunt(["compare", "--cases", "cases", "--strategy", spec, "--out", HOSTILE]);
  shunt(["report", HOSTILE, "-o", "hostile.html"]);
  await visit("hostile.html", async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE);
    assert.deepEqual(await column(page, "scoreboard", 1), [spec]);
    assert.deepEqual(await column(page, "cases", 1), [name]);
  });
});
