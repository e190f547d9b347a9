import assert from "node:assert/strict";
import { test } from "node:test";
import { HOSTILE, SCREENS, shunt, visit, write } from "./browser.js";

const INK = [0x1d, 0x23, 0x2b];
const BAD = [0xb3, 0x26, 0x1e];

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
    assert.deepEqual(await pixel(page, 4, 3.33, 2.67), BAD);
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

const SMALL_PHONE = { width: 375, height: 667 };
const caption = (page) => page.textContent("#caption");
const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const box = element.getBoundingClientRect();
    return box.top >= 0 && Math.floor(box.bottom) <= innerHeight && box.right <= innerWidth;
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
  write("apart.txt", "4\n1100\n0000\n0000\n0010\n");
  write("one.txt", "3 2 EAST\n0 0 EAST\n");
  shunt("replay apart.txt one.txt -o apart.html");
  await visit("apart.html", async (page) => {
    await page.keyboard.press("End");
    assert.equal(await caption(page), "A colour is not connected after move 2");
    assert.deepEqual(await pixel(page, 4, 3, 3.5), BAD);
    assert.notDeepEqual(await pixel(page, 4, 1, 0.5), BAD);
  });
});

// How many of the board's pixels have nearly this colour.
const pixelsOf = (page, colour) =>
  page.locator("canvas").evaluate((canvas, colour) => {
    const { data } = canvas
      .getContext("2d")
      .getImageData(24, 24, canvas.width - 24, canvas.width - 24);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += colour.every((part, index) => Math.abs(data[at + index] - part) < 12);
    return count;
  }, colour);

test("a large board's plan has a zoom, and one colour at a time", async () => {
  const [blue, orange] = [
    [0, 0x72, 0xb2],
    [0xe6, 0x9f, 0],
  ];
  shunt("replay large.txt --strategy gather -o plan.html");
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

const end = (page) => page.getByRole("button", { name: "End" }).click();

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
