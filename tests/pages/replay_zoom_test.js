import assert from "node:assert/strict";
import { test } from "node:test";
import { SCREENS, shunt, visit, write } from "./browser.js";
import { caption, end, pixelsOf, step } from "./replays.js";

// Draws the board again, and returns the numbers on its rulers that can be seen in the view, and
// whether the ring round the move can be.
const sight = (page) =>
  page.$eval("canvas", (canvas) => {
    const pen = canvas.getContext("2d");
    const box = canvas.getBoundingClientRect();
    const isSeen = (x, y) => {
      const point = pen.getTransform().transformPoint({ x, y });
      const [left, top] = [point.x, point.y].map((at) => at / devicePixelRatio);
      return document.elementFromPoint(box.left + left, box.top + top) === canvas;
    };
    const seen = { columns: [], rows: [], ring: [] };
    pen.fillText = (text, x, y) =>
      isSeen(x, y) && seen[pen.textAlign === "right" ? "rows" : "columns"].push(Number(text));
    pen.arc = (x, y) => seen.ring.push(isSeen(x, y));
    canvas.closest(".board").dispatchEvent(new Event("scroll"));
    delete pen.fillText;
    delete pen.arc;
    return { ...seen, ring: seen.ring.includes(true) };
  });

test("a large board's plan has a zoom, and one colour at a time", async () => {
  const [blue, orange] = [
    [0, 0x72, 0xb2],
    [0xe6, 0x9f, 0],
  ];
  await visit("plan.html", async (page) => {
    await page.selectOption("#only", "2");
    assert.equal(await pixelsOf(page, blue), 0);
    const small = await pixelsOf(page, orange);
    await page.selectOption("#zoom", "4");
    const zoomed = await pixelsOf(page, orange);
    assert.ok(small > 0 && zoomed > 0 && zoomed !== small);
    assert.equal(await pixelsOf(page, blue), 0);
  });
});

test("a zoomed view follows the move, and has the numbers of its rows and columns", async () => {
  await visit("plan.html", async (page) => {
    await page.selectOption("#zoom", "4");
    const last = Number(await page.getAttribute("#move", "max"));
    const places = new Set();
    for (const share of [0.01, 0.3, 0.6, 0.9, 1]) {
      await page.fill("#move", `${Math.round(share * last)}`);
      await page.keyboard.press("Enter");
      const [row, column] = (await caption(page)).split(" ").map(Number);
      const { rows, columns, ring } = await sight(page);
      assert.ok(ring && rows.includes(row) && columns.includes(column), `${row} ${column}`);
      assert.ok(rows.length <= 25 && columns.length <= 25);
      places.add(`${rows[0]} ${columns[0]}`);
    }
    assert.ok(places.size > 2);
  });
});

test("a zoomed view ends on the stray group that the message names", async () => {
  const rows = Array.from({ length: 40 }, () => "0".repeat(40));
  [rows[0], rows[2], rows[39]] = ["111", "11", "0".repeat(38) + "1"].map((row) =>
    row.padEnd(40, "0"),
  );
  write("strays.txt", `40\n${rows.join("\n")}\n`);
  write("nudge.txt", "0 0 EAST\n");
  shunt("replay strays.txt nudge.txt -o strays.html");
  await visit("strays.html", async (page) => {
    await page.selectOption("#zoom", "4");
    await end(page);
    const { rows, columns } = await sight(page);
    assert.ok(rows.includes(39) && columns.includes(38), `${rows} ${columns}`);
  });
});

test("Shift and the arrow keys pan a zoomed board, and change nothing else", async () => {
  await visit("plan.html", async (page) => {
    await page.selectOption("#zoom", "4");
    const corner = async () => {
      const { columns, rows } = await sight(page);
      return [columns[0], rows[0]];
    };
    const ways = { Right: [1, 0], Down: [0, 1], Left: [-1, 0], Up: [0, -1] };
    for (const focused of ["#zoom", "canvas"]) {
      await page.focus(focused);
      for (const [arrow, way] of Object.entries(ways)) {
        const before = await corner();
        await page.keyboard.press(`Shift+Arrow${arrow}`);
        const moved = (await corner()).map((at, axis) => Math.sign(at - before[axis]));
        assert.deepEqual(moved, way, `${arrow} on ${focused}`);
      }
    }
    assert.deepEqual([await step(page), await page.inputValue("#zoom")], [0, "4"]);
  });
});

test("a zoomed board on a dense screen needs no larger a canvas", async () => {
  const check = async (page) => {
    const width = () => page.$eval("canvas", (canvas) => canvas.width);
    const before = await width();
    assert.ok(before > 1000 && before <= 3 * 390);
    await page.selectOption("#zoom", "4");
    await page.keyboard.press("ArrowRight");
    assert.ok((await width()) <= before);
  };
  await visit("plan.html", check, { viewport: SCREENS.phone, deviceScaleFactor: 3 });
});

test("the address keeps the zoom, for a reload or a link", async () => {
  await visit("plan.html", async (page) => {
    await page.keyboard.press("ArrowRight");
    await page.selectOption("#zoom", "4");
    assert.equal(await page.evaluate(() => location.hash), "#move=1&zoom=4");
    const before = await sight(page);
    await page.reload();
    assert.deepEqual([await page.inputValue("#zoom"), await sight(page)], ["4", before]);
    await page.evaluate(() => (location.hash = "#move=2&zoom=3"));
    await page.waitForFunction(() => !document.querySelector(".zoomed"));
    assert.deepEqual([await step(page), await page.inputValue("#zoom")], [2, "1"]);
  });
});
