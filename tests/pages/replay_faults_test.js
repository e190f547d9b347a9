import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, shunt, visit, write } from "./browser.js";
import { BAD, SMALL_PHONE, caption, end, isInView, pixel } from "./replays.js";

test("an invalid answer plays up to its fault, and names stay text", async () => {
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

test("a wrong swap is marked, under its own turn's roll", async () => {
  await visit("illegal.html", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.textContent("#caption"), "The swap 2233 is wrong");
    assert.equal(await page.textContent("#roll"), "Turn 2: the roll is 2L");
    assert.deepEqual(await pixel(page, 4, 3.33, 2.67), BAD);
  });
});

test("on a small phone the keyboard reaches the reason of a wrong move", async () => {
  await visit("illegal.html", async (page) => {
    await page.setViewportSize({ width: 375, height: 400 });
    assert.ok(!(await isInView(page, "#ending")));
    await page.keyboard.press("End");
    await page.waitForFunction(() => scrollY > 100);
    await page.setViewportSize(SMALL_PHONE);
    await page.focus("select");
    await page.keyboard.press("Tab");
    assert.equal(await page.evaluate(() => document.activeElement.id), "ending");
  });
});

test("the whole plan of an invalid answer keeps its error", async () => {
  await visit("wrong.html", async (page) => {
    await page.check("#plan");
    assert.equal(await caption(page), "The whole plan, as far as its fault");
    assert.match(await page.textContent("#ending.bad"), /move 3/);
  });
});

test("an answer that does not win, or copies a row wrongly, has no move blamed", async () => {
  const answers = {
    "No line is full after move 1": "I 1D 0001\n0011\n",
    "Row 1 of the board is copied wrongly": "I 0123\nI 1231\nI 2301\nI 3012\nI 1D 0001\n0011\n",
  };
  for (const [blame, answer] of Object.entries(answers)) {
    write("short.txt", answer);
    shunt("replay game.txt short.txt -o short.html");
    await visit("short.html", async (page) => {
      await page.getByRole("button", { name: "End" }).click();
      assert.equal(await caption(page), blame);
      assert.equal(await page.getByText("target line").count(), 0);
    });
  }
});

test("an answer that ends unconnected has its stray group marked", async () => {
  await visit("apart.html", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await caption(page), "A colour is not connected after move 2");
    assert.deepEqual(await pixel(page, 4, 3, 3.5), BAD);
    assert.notDeepEqual(await pixel(page, 4, 1, 0.5), BAD);
  });
});

test("a swap beyond the roll is ringed, and the rule is named", async () => {
  for (const gap of ["\n", " "]) {
    write("extra.txt", `I 1D 0001\n0011${gap}2233\nI 2L 0001\n0010\n`);
    shunt("replay game.txt extra.txt -o extra.html");
    await visit("extra.html", async (page) => {
      await end(page);
      assert.equal(await caption(page), "The swap 2233 is wrong");
      assert.equal(await page.textContent("#roll"), "Turn 1: the roll is 1D");
      assert.match(await page.textContent("#ending"), /2233: .* more swaps than the roll allows/);
      assert.deepEqual(await pixel(page, 4, 3.33, 2.67), BAD);
      await page.getByRole("button", { name: "Back" }).click();
      assert.equal(await caption(page), "Player swaps 0011");
    });
  }
});

test("on a small phone the end shows the win or the fault, with the board", async () => {
  for (const name of ["straightline", "piecemover", "extra", "wrong", "apart"]) {
    await visit(`${name}.html`, async (page) => {
      await page.setViewportSize(SMALL_PHONE);
      // The driver's own click may scroll the page, which a finger does not.
      const { x, y } = await page.getByRole("button", { name: "End" }).boundingBox();
      await page.mouse.click(x + 5, y + 5);
      assert.match(await page.textContent("#count"), /^Move (\d+) of \1$/);
      assert.ok((await isInView(page, "#ending")) && (await isInView(page, "canvas")), name);
    });
  }
});
