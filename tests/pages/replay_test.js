import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, shunt, visit, write } from "./browser.js";

const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
const step = async (page) => Number(await page.inputValue("input"));

test("Straight Line shows the roll, both sides' swaps and the win", async () => {
  shunt("generate straightline --seed 3 -o line.txt");
  const lines = shunt("solve line.txt").split("\n");
  const [, roll, reply] = lines[10].split(" ");
  shunt("replay line.txt -o straightline.html");
  await visit("straightline.html", async (page) => {
    const start = await picture(page);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#caption"), `Player swaps ${lines[11]}`);
    assert.equal(await page.textContent("#roll"), `Turn 1: the roll is ${roll}`);
    assert.notEqual(await picture(page), start);
    await page.fill("[type=range]", `${Number(roll[0]) + 1}`);
    assert.equal(await page.textContent("#caption"), `Opponent swaps ${reply}`);
    await page.keyboard.press("Home");
    assert.equal(await picture(page), start);
    assert.equal(await page.locator(".legend li").count(), 7);
    await page.getByRole("button", { name: "End" }).click();
    assert.match(await page.textContent("#line"), /10 of 10/);
    assert.ok((await page.textContent("#ending")).startsWith(lines.at(-3)));
  });
});

test("PieceMover plays, pauses, and counts the groups down to one", async () => {
  shunt("generate piecemover --seed 14 -o pieces.txt");
  shunt("replay pieces.txt --work-limit 50000 -o piecemover.html");
  await visit("piecemover.html", async (page) => {
    const groups = () => page.locator(".legend li").allTextContents();
    const [start, first] = [await picture(page), await groups()];
    assert.match(first[0], /\d\d groups/);
    await page.keyboard.press(" ");
    await page.waitForFunction(() => document.querySelector("input").valueAsNumber > 2);
    await page.click("#play");
    assert.equal(await page.textContent("#play"), "Play");
    const paused = await step(page);
    await page.focus("canvas");
    await page.keyboard.press("ArrowLeft");
    assert.equal(await step(page), paused - 1);
    assert.match(await page.textContent("#caption"), /^\d+ \d+ [A-Z]+ moves \d+ piece/);
    for (let presses = 0; presses < 9; ++presses) await page.keyboard.press("ArrowUp");
    assert.equal(await page.inputValue("select"), "10000");
    await page.keyboard.press(" ");
    await page.waitForSelector("#ending.good");
    assert.deepEqual(
      await groups(),
      [1, 2, 3].map((colour) => `Colour ${colour}: 1 group`),
    );
    await page.keyboard.press("Home");
    assert.deepEqual([await picture(page), await groups()], [start, first]);
    await page.check("#plan");
    assert.match(await page.textContent("#caption"), /^The whole plan/);
    assert.notEqual(await picture(page), start);
  });
});

test("the largest board winds through over 100,000 moves", async () => {
  shunt("generate piecemover --size 100 --density 0.3 --colours 4 -o large.txt");
  shunt("replay large.txt --strategy gather -o large.html");
  await visit("large.html", async (page) => {
    await page.keyboard.press("End");
    assert.ok((await step(page)) > 100000);
    assert.equal(await page.getByText("1 group").count(), 4);
    await page.fill("[type=range]", "50000");
    assert.match(await page.textContent("#count"), /^Move 50000 of/);
  });
});

test("an invalid answer plays up to its fault, and names stay text", async () => {
  write(HOSTILE, "4\n1200\n0120\n0000\n0000\n");
  write("wrong.txt", "0 0 NORTH\n0 0 EAST\n</script> 0 EAST\n");
  shunt(["replay", HOSTILE, "wrong.txt", "-o", "wrong.html"]);
  await visit("wrong.html", async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE.split("/")[1]);
    assert.match(await page.textContent("#ending.bad"), /wrong.txt:3: move 3, '<\/script> 0 EAST'/);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent("#caption"), /would leave the board/);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#caption"), "0 0 EAST moves 2 pieces");
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#caption"), "Move 3 is wrong or missing");
  });
});

// The red, green and blue at a place, which is given in cells.
const pixel = (page, size, x, y) =>
  page.locator("canvas").evaluate(
    (canvas, [size, ...place]) => {
      const [left, top] = place.map((at) => 24 + (at * (canvas.width - 26)) / size);
      return [...canvas.getContext("2d").getImageData(left, top, 1, 1).data].slice(0, 3);
    },
    [size, x, y],
  );

test("a wrong swap is marked, under its own turn's roll", async () => {
  write("game.txt", "0123\n1230\n2301\n3012\n1D 0001\n2L 0001\n");
  write("swaps.txt", "I 1D 0001\n0011\nI 2L 0001\n2233\n");
  shunt("replay game.txt swaps.txt -o illegal.html");
  await visit("illegal.html", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#caption"), "The swap 2233 is wrong");
    assert.equal(await page.textContent("#roll"), "Turn 2: the roll is 2L");
    assert.deepEqual(await pixel(page, 4, 3.33, 2.67), [0xb3, 0x26, 0x1e]);
  });
});

test("a typed move outlasts a reload, and keys belong to the focused control", async () => {
  shunt("replay line.txt -o keys.html");
  await visit("keys.html", async (page) => {
    await page.fill("#move", "2");
    await page.keyboard.press("Enter");
    await page.keyboard.press("ArrowLeft");
    await page.reload();
    assert.match(await page.textContent("#count"), /^Move 2 of/);
    const before = await step(page);
    await page.getByRole("button", { name: "Step" }).focus();
    await page.keyboard.press(" ");
    assert.deepEqual([await step(page), await page.textContent("#play")], [before + 1, "Play"]);
    await page.focus("select");
    await page.keyboard.press("ArrowUp");
    await page.reload();
    assert.equal(await step(page), before + 1);
  });
});

test("the caption is the moving swap's, and the controls stay put on a phone", async () => {
  await visit("keys.html", async (page) => {
    await page.setViewportSize({ width: 390, height: 800 });
    const places = () =>
      page.$$eval(".controls *", (all) =>
        all.map((one) => JSON.stringify(one.getBoundingClientRect())),
      );
    const before = await places();
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60000);
    await page.selectOption("select", "1");
    await page.click("#play");
    await page.clock.runFor(800);
    assert.deepEqual([await step(page), await page.inputValue("#move")], [0, "1"]);
    assert.match(await page.textContent("#caption"), /^Player swaps/);
    assert.deepEqual(await places(), before);
    await page.getByRole("button", { name: "End" }).click();
    assert.deepEqual(await places(), before);
    await page.clock.resume();
  });
});

test("at 32 x 32 the target line and the numbers are plain, light or dark", async () => {
  const rows = Array.from({ length: 32 }, (_, y) =>
    Array.from({ length: 32 }, (_, x) =>
      (y === 7 && x > 0) || (y === 8 && x === 0) ? 0 : 1 + ((x + 2 * y) % 3),
    ).join(""),
  );
  write("wide.txt", `${rows.join("\n")}\n1L 0001\n`);
  shunt("replay wide.txt -o wide.html");
  for (const colorScheme of ["dark", "light"]) {
    await visit("wide.html", async (page) => {
      await page.emulateMedia({ colorScheme });
      await page.reload();
      const [[on], [off]] = [await pixel(page, 32, 9, 7.2), await pixel(page, 32, 9, 12)];
      assert.ok(Math.abs(on - off) > 128);
      const inked = (area) =>
        page.locator("canvas").evaluate(
          (canvas, area) =>
            canvas
              .getContext("2d")
              .getImageData(...area)
              .data.some(Boolean),
          area,
        );
      assert.ok((await inked([30, 0, 400, 20])) && (await inked([0, 30, 20, 400])));
    });
  }
});
