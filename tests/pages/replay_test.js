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
    await page.fill("input", `${Number(roll[0]) + 1}`);
    assert.equal(await page.textContent("#caption"), `Opponent swaps ${reply}`);
    await page.keyboard.press("Home");
    assert.equal(await picture(page), start);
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
    for (let presses = 0; presses < 8; ++presses) await page.keyboard.press("PageDown");
  });
});

test("the largest board winds through over 100,000 moves", async () => {
  shunt("generate piecemover --size 100 --density 0.3 --colours 4 -o large.txt");
  shunt("replay large.txt --strategy gather -o large.html");
  await visit("large.html", async (page) => {
    await page.keyboard.press("End");
    assert.ok((await step(page)) > 100000);
    assert.equal(await page.getByText("1 group").count(), 4);
    await page.fill("input", "50000");
    assert.match(await page.textContent("#count"), /^Move 50000 of/);
  });
});

test("an invalid answer plays up to its fault, and names stay text", async () => {
  write(HOSTILE, "4\n1200\n0120\n0000\n0000\n");
  write("wrong.txt", "0 0 NORTH\n0 0 EAST\n</script> 0 EAST\n");
  shunt(["replay", HOSTILE, "wrong.txt", "-o", "wrong.html"]);
  await visit("wrong.html", async (page) => {
    assert.equal(await page.textContent("h1"), HOSTILE);
    assert.match(await page.textContent("#ending.bad"), /wrong.txt:3: move 3, '<\/script> 0 EAST'/);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.textContent("#caption"), /would leave the board/);
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#caption"), "0 0 EAST moves 2 pieces");
  });
});
