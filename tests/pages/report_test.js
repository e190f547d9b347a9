import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, column, shunt, visit, write } from "./browser.js";

test("a comparison has its scoreboard, charts and sortable cases", async () => {
  shunt(
    "compare --game piecemover --seeds 1..12 --work-limit 2000 --out a --strategy gather anneal anneal:deadlock_share=0 exec:false",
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
    const rising = (await column(page, "cases", 2)).map(Number).sort((a, b) => a - b);
    await page.click("#cases th:nth-child(2) button");
    assert.deepEqual((await column(page, "cases", 2)).map(Number), rising);
    await page.click("#cases th:nth-child(2) button");
    assert.deepEqual((await column(page, "cases", 2)).map(Number), rising.reverse());
  });
});

test("cases sort by gap under a heading that stays put, and lead to their replays", async () => {
  shunt("compare --game straightline --seeds 1..80 --strategy ida greedy --out d");
  const [worst] = JSON.parse(shunt("report d --json")).strategies[1].worst_cases;
  shunt("report d -o gaps.html");
  await visit("gaps.html", async (page) => {
    const heading = page.locator("#cases th:nth-child(7)");
    await heading.scrollIntoViewIfNeeded();
    const before = await heading.boundingBox();
    await heading.click();
    assert.deepEqual(await heading.boundingBox(), before);
    assert.equal((await column(page, "cases", 1))[0], worst);
    const [moves] = await column(page, "cases", 6);
    await page.locator("#cases td:nth-child(6) button").first().click();
    await page.keyboard.press("End");
    assert.equal(await page.textContent("dialog #count"), `Move ${moves} of ${moves}`);
    shunt((await page.textContent("dialog pre")).split(" ").slice(1));
  });
});

test("each parameter has its effect, and each pair a heat map", async () => {
  shunt(
    "sweep --game straightline --seeds 1..90 --out b --strategy beam:horizon=1,width=4 --param horizon=0,1,2,3,4 width=1,4,16",
  );
  shunt("report b -o grid.html");
  await visit("grid.html", async (page) => {
    const horizon = page.locator("#parameters svg").first();
    assert.deepEqual((await horizon.locator("text").allTextContents()).slice(-7, -1), [
      "1",
      "2",
      "3",
      "4",
      "0 (all)",
      "horizon",
    ]);
    assert.equal(await horizon.locator(".interval").count(), 3);
    assert.equal(await page.locator("#parameters svg .best, #parameters svg .default").count(), 4);
    assert.equal(await page.locator(".heat td").count(), 15);
    assert.match(await page.textContent(".heat .default"), /^\+\d\d(\.\d)?%default$/);
    assert.equal(await page.textContent(".heat .best"), "0%best");
  });
});

test("a range is drawn on its own scale, against time if that was tuned", async () => {
  shunt(
    "sweep --game straightline --seeds 1..30 --out e --strategy ida --param quick_positions=1..10000:log --method grid",
  );
  shunt("report e -o timed.html");
  await visit("timed.html", async (page) => {
    assert.match(await page.textContent("#parameters h2"), /time$/);
    const points = await page.getAttribute("#parameters polyline", "points");
    const xs = points.split(",").map(parseFloat);
    assert.ok(Math.abs(xs[1] - xs[0] - (xs[4] - xs[3])) < 1);
  });
});

test("50,000 cases fit in 10 MB, and are shown a part at a time", async () => {
  shunt("compare --game straightline --seeds 1..50000 --turns 12 --strategy auto greedy --out c");
  const text = shunt("report c --format html");
  assert.ok(Buffer.byteLength(text) < 10e6);
  write("many.html", text);
  await visit("many.html", async (page) => {
    assert.equal((await column(page, "cases", 1)).length, 50);
    await page.getByText("Show more (49950 left)").click();
    assert.equal((await column(page, "cases", 1)).length, 550);
    await page.reload();
  });
});

test("names, specs and errors stay text", async () => {
  const name = HOSTILE.replace("/", "");
  write(`cases/${name}`, "2\n10\n01\n");
  const spec = `exec:echo '${HOSTILE.replace("'", "")}'`;
  shunt(["compare", "--cases", "cases", "--strategy", spec, "--out", HOSTILE]);
  shunt(["report", HOSTILE, "-o", "hostile.html"]);
  await visit("hostile.html", async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE.split("/")[1]);
    assert.deepEqual(await column(page, "scoreboard", 1), [spec]);
    assert.deepEqual(await column(page, "cases", 1), [name]);
  });
});
