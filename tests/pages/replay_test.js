import assert from "node:assert/strict";
import { test } from "node:test";
import { shunt, visit, write } from "./browser.js";
import {
  INK,
  SMALL_PHONE,
  caption,
  end,
  isInView,
  picture,
  pixel,
  pixelsOf,
  step,
} from "./replays.js";

test("Straight Line shows the roll, both sides' swaps and the win", async () => {
  const lines = shunt("solve line.txt").split("\n");
  const [, roll, reply] = lines[10].split(" ");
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
  const answer = shunt("solve large.txt --strategy gather").split("\n").slice(1).join("\n");
  // A push and the push back leave a board as it was. This finds a piece that can make them.
  const rows = shunt("generate piecemover --size 100 --density 0.3 --colours 4").split("\n");
  const at = rows[1].search(/(?<![1-4])[1-4]0/);
  write("long.txt", `0 ${at} EAST\n0 ${at + 1} WEST\n`.repeat(50000) + answer);
  shunt("replay large.txt long.txt -o large.html");
  await visit("large.html", async (page) => {
    await page.keyboard.press("End");
    assert.ok((await step(page)) > 100000);
    assert.equal(await page.getByText("1 group").count(), 4);
    await page.fill("[type=range]", "50000");
    assert.match(await page.textContent("#count"), /^Move 50000 of/);
  });
});

test("a typed move outlasts a reload, and keys belong to the focused control", async () => {
  await visit("straightline.html", async (page) => {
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
  await visit("straightline.html", async (page) => {
    await page.setViewportSize({ width: 390, height: 800 });
    const places = () =>
      page.$$eval(".controls *", (all) =>
        all.map((one) => [one.offsetLeft, one.offsetTop, one.offsetWidth, one.offsetHeight]),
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

test("Space pauses what the Play button began, and a reload keeps the move", async () => {
  await visit("piecemover.html", async (page) => {
    await page.selectOption("select", "10");
    await page.click("#play");
    await page.keyboard.press(" ");
    assert.equal(await page.textContent("#play"), "Play");
    await page.click("#play");
    await page.waitForFunction(() => document.querySelector("input").valueAsNumber > 5);
    const before = await step(page);
    await page.reload();
    assert.ok((await step(page)) >= before);
  });
});

test("at the foot of a phone's page, three taps on Back are three steps", async () => {
  await visit("straightline.html", async (page) => {
    await page.setViewportSize(SMALL_PHONE);
    await page.getByRole("button", { name: "End" }).click();
    await page.evaluate(() => scrollTo(0, 1e5));
    const last = await step(page);
    const { x, y } = await page.getByRole("button", { name: "Back" }).boundingBox();
    for (let taps = 0; taps < 3; ++taps) await page.mouse.click(x + 5, y + 5);
    assert.equal(await step(page), last - 3);
  });
});

test("rows have one name, the focus has a mark, and a sideways phone shows board and buttons", async () => {
  write("far.txt", "I 1L 0001\n0r0s\n");
  shunt("replay wide.txt far.txt -o far.html");
  await visit("far.html", async (page) => {
    await page.keyboard.press("ArrowRight");
    assert.match(await caption(page), /row 27 with column 0, row 28/);
    const outline = () => page.$eval(".board", (board) => getComputedStyle(board).outlineStyle);
    assert.equal(await outline(), "none");
    await page.keyboard.press("Tab");
    assert.equal(await outline(), "solid");
    await page.setViewportSize({ width: 667, height: 375 });
    assert.ok((await isInView(page, "canvas")) && (await isInView(page, "#play")));
  });
});

test("Tab past the Move box moves only the focus, and typing there pauses", async () => {
  await visit("piecemover.html", async (page) => {
    const tabPast = async () => {
      await page.focus("[type=range]");
      await page.keyboard.press("Tab");
      assert.equal(await page.evaluate(() => document.activeElement.id), "move");
      await page.keyboard.press("Tab");
    };
    await page.check("#plan");
    await tabPast();
    assert.ok(await page.isChecked("#plan"));
    await page.selectOption("select", "2");
    await page.click("#play");
    await tabPast();
    assert.equal(await page.textContent("#play"), "Pause");
    await page.keyboard.press("Shift+Tab");
    const before = await step(page);
    await page.waitForFunction((at) => document.querySelector("input").valueAsNumber > at, before);
    await page.keyboard.type("42\n");
    assert.deepEqual([await step(page), await page.textContent("#play")], [42, "Play"]);
  });
});

test("Space plays after a click on Start, and from a move that has been typed", async () => {
  await visit("piecemover.html", async (page) => {
    await page.selectOption("select", "1");
    const playsFrom = async (move) => {
      await page.keyboard.press(" ");
      assert.equal(await page.textContent("#play"), "Pause");
      await page.keyboard.press(" ");
      assert.equal(await page.textContent("#play"), "Play");
      assert.ok((await step(page)) >= move && (await step(page)) < move + 20);
    };
    await end(page);
    await page.getByRole("button", { name: "Start" }).click();
    await playsFrom(0);
    for (const typed of ["30\n", "60"]) {
      await page.focus("#move");
      await page.keyboard.press("Control+a");
      await page.keyboard.type(typed);
      await playsFrom(parseInt(typed));
    }
  });
});

test("the last move of a valid answer is ringed, and the line is the one that it claims", async () => {
  await visit("plan.html", async (page) => {
    await end(page);
    assert.ok((await pixelsOf(page, INK)) > 0);
  });
  // The swap fills rows 0 and 1 at once.
  write("both.txt", "0001\n1110\n2323\n3232\n1L 0212\n");
  for (const row of [0, 1]) {
    write("claim.txt", `I 1L 0212\n3031\nWin! 4H in row ${row}\n1 Moves in 1 ms\n`);
    shunt("replay both.txt claim.txt -o claim.html");
    await visit("claim.html", async (page) => {
      await end(page);
      assert.equal(await page.textContent("#ending"), `Win! 4H in row ${row}. Moves: 1`);
      assert.match(await page.textContent("#line"), new RegExp(`4 of 4 in colour ${row}`));
      assert.deepEqual(await pixel(page, 4, 1, row + 0.5), [0x4a, 0x55, 0x63]);
      assert.deepEqual(await pixel(page, 4, 3.03, 1), INK);
    });
  }
});
