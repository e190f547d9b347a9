// A report stays readable when runs fail, when pictures are large, on a phone and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SCREENS, column, shunt, visit, write } from "./browser.js";

// Runs an experiment on a custom problem. `more` has the words that hold spaces.
const lab = (words, ...more) =>
  shunt([...words.split(" "), ...more, "--game=custom", "--maximise"]);
// Checks the folder's report on each screen.
const report = (name, check) => {
  shunt(["report", name, "-o", `${name}.html`]);
  return visit(`${name}.html`, async (page) => {
    for (const size of Object.values(SCREENS)) {
      await page.setViewportSize(size);
      await check(page, size);
    }
  });
};
const heights = (page, chart) =>
  page.$$eval(`${chart} path[transform]`, (dots) =>
    dots.map((dot) => dot.getBoundingClientRect().top),
  );
const areApart = (numbers) =>
  [...numbers].sort((a, b) => a - b).every((one, at, all) => at === 0 || one - all[at - 1] > 20);
const enter = async (page, selector) => {
  await page.locator(selector).first().focus();
  await page.keyboard.press("Enter");
};
const drawn = (page) => page.frameLocator("dialog iframe").locator("body").innerText();

// The arguments are the case's seed, a level, and the level that crashes on the seventh case.
write(
  "near.sh",
  '[ "$1 $2" = "7 $3" ] && exit 1; echo Score = $((1000000000 + $2 * 20000 + $1 * $2 % 7))',
);
const near = (name, level) => `${name}=exec:sh near.sh {case_seed} ${level} 2`;

test("one crash is marked, and leaves close solvers apart", async () => {
  lab("compare --seeds 1..20 --out close --strategy", near("a", 1), near("b", 2), near("c", 3));
  await report("close", async (page) => {
    const dots = await heights(page, "#time .charts");
    assert.ok(dots.length === 3 && areApart(dots), `${dots}`);
    assert.match(await page.textContent("#time .failures"), /^b: .*1 failed$/);
  });
});

test("one crash is marked, and leaves close versions apart", async () => {
  for (const level of [1, 2, 3, 4, 5])
    lab("compare --seeds 1..8 --out five --strategy", near("mine", level));
  await report("five", async (page) => {
    const dots = await heights(page, "#history0 .charts");
    assert.ok(dots.length === 5 && areApart(dots), `${dots}`);
    assert.match(await page.textContent("#history0 .failures"), /^mine@2; 1 failed$/);
  });
});

test("one crash in a grid leaves each parameter its curve", async () => {
  lab(
    "sweep --seeds 1..9 --out grid --param a=1,2,3,4 b=1,2,3,4 --strategy",
    "exec:sh near.sh {case_seed} {a}{b} 23",
  );
  await report("grid", async (page) => {
    const dots = await heights(page, "#parameters .charts svg:first-child");
    assert.ok(dots.length === 4 && areApart(dots), `${dots}`);
    assert.equal(new Set(await column(page, "changes", 4)).size, 7);
    assert.equal(await page.locator("#parameters .failures").count(), 2);
  });
});

test("crashes are grouped by their lines, and not by their text", async () => {
  write("one.py", "import sys\n{}['UDLR'[int(sys.argv[1]) % 4]]\n");
  write("two.py", "import sys\nif int(sys.argv[1]) % 2: [][0]\n[][0]\n");
  write("quits.sh", "echo step $1 | tr 0-9 a-j >&2; exit 1");
  lab(
    "compare --seeds 1..4 --out bugs --strategy",
    "one=exec:python3 one.py {case_seed}",
    "two=exec:python3 two.py {case_seed}",
    "quits=exec:sh quits.sh {case_seed}",
  );
  await report("bugs", async (page) => {
    assert.deepEqual((await column(page, "failures", 1)).sort(), ["one", "quits", "two", "two"]);
  });
});

for (const [name, text, size] of [
  ["tall.html", '<body style="margin:0"><div style="width:800px;height:978px"></div>', [800, 978]],
  ["square.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="810" height="810"/>', [810, 810]],
]) {
  test(`all of ${name} is in view, beside its value, and the keys reach it`, async () => {
    write("draws.sh", `echo Score = 123456; echo '${text}' >${name}`);
    lab(
      `compare --seeds 1..60 --picture ${name} --out of-${name} --strategy exec:true`,
      "--scorer=sh draws.sh",
    );
    await report(`of-${name}`, async (page, screen) => {
      await enter(page, "#cases td button");
      assert.equal(await page.textContent("dialog .result"), "123,456");
      await page.waitForFunction(() => {
        const picture = document.querySelector("dialog .picture");
        return picture.naturalWidth > 0 || picture.style.transform;
      });
      const box = await page.$eval("dialog .picture", (picture) => ({
        ...picture.getBoundingClientRect().toJSON(),
        whole: [
          picture.naturalWidth ?? picture.offsetWidth,
          picture.naturalHeight ?? picture.offsetHeight,
        ],
      }));
      assert.ok(box.whole[0] >= size[0] && box.whole[1] >= size[1], `${box.whole}`);
      assert.ok(
        box.top >= 0 && box.bottom <= screen.height && box.right <= screen.width && box.width > 300,
      );
      const behind = await page.evaluate(() => scrollY);
      for (const key of ["Tab", "Enter", "PageDown"]) await page.keyboard.press(key);
      await page.waitForFunction(() => document.querySelector("dialog .viewport").scrollTop > 0);
      assert.equal(await page.evaluate(() => scrollY), behind);
      await page.mouse.click(box.left + 50, box.top + 50);
      await page.keyboard.press("Escape");
      await page.locator("dialog").waitFor({ state: "hidden" });
    });
  });
}

write("vis.sh", 'read value; echo "Score = $value"; echo "<p>drawn $value</p>" >vis.html');
const withPictures = (words, ...more) =>
  lab(`${words} --picture vis.html`, "--scorer=sh vis.sh", ...more);

test("the history still opens its pictures after a sweep", async () => {
  for (const value of [1, 2, 3, 4, 5])
    withPictures("compare --seeds 1..3 --out swept", `--strategy=mine=exec:echo ${value}`);
  withPictures("sweep --seeds 1..3 --out swept --param x=7,8", "--strategy=exec:echo {x}");
  await report("swept", async (page) => {
    assert.deepEqual(await column(page, "progress", 2), ["mine@4 (previous)", "mine@4 (best)"]);
    await enter(page, "#moves0 td:nth-child(3) button");
    assert.equal(await drawn(page), "drawn 5");
    await page.keyboard.press("Escape");
  });
});

test("the cases on which the newest version is behind the best lead to both pictures", async () => {
  for (const value of ["200", "100", "$(($0 > 3 ? 100 : 200))"])
    withPictures(
      "compare --seeds 1..24 --out behind",
      `--strategy=mine=exec:sh -c 'echo ${value}' {case_seed}`,
    );
  await report("behind", async (page) => {
    assert.equal((await column(page, "from-best0", 1)).length, 21);
    for (const [place, value] of [
      [2, 200],
      [3, 100],
    ]) {
      await enter(page, `#from-best0 td:nth-child(${place}) button`);
      assert.equal(await drawn(page), `drawn ${value}`);
      await page.keyboard.press("Escape");
    }
  });
});

test("the focus stays in view, and no number is cut without a fade", async () => {
  lab("compare --seeds 1..80 --out wide --strategy", near("a", 1), near("b", 3), near("c", 4));
  await report("wide", async (page, screen) => {
    const isFocusInView = () =>
      page.evaluate(() => {
        const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
        return [left + 1, right - 1].every(
          (x) => document.elementFromPoint(x, (top + bottom) / 2) === document.activeElement,
        );
      });
    const fade = () =>
      page.$eval("#cases td", (cell) => getComputedStyle(cell, "::after").backgroundImage);
    await page.locator("#cases .scroll").focus();
    for (const key of ["Tab", "Tab", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]) {
      await page.keyboard.press(key);
      assert.ok(await isFocusInView(), key);
    }
    if (screen === SCREENS.phone) {
      await page.$eval("#cases .scroll", (box) => (box.scrollLeft = 30));
      await page.locator("#cases .scrolled").waitFor();
      assert.match(await fade(), /linear-gradient/);
    }
    for (const key of ["Tab", "Enter", "Enter"]) {
      await page.keyboard.press(key);
      assert.ok(await isFocusInView(), key);
    }
  });
});

test("labels differ, and what is shown is explained", async () => {
  const names = ["fast", "slow"].map(
    (word) => `simulated_annealing_with_${word}_cooling_and_restarts`,
  );
  write("named.sh", "echo [DATA] n = $((1000000000 + $1)) >&2; echo Score = $((${#2} + $1))");
  lab(
    `sweep --seeds 1..3 --out names --param kind=${names}`,
    "--strategy=exec:sh named.sh {case_seed} {kind}",
  );
  const labels = (page, chart) =>
    page.locator(`${chart} .charts text[transform*=rotate][text-anchor=end]`).allTextContents();
  await report("names", async (page) => {
    assert.match((await labels(page, "#parameters")).join(), /fast.*,.*slow/);
    assert.match(await page.textContent("#conclusion"), /Its parameters are kind=simulated/);
  });
  for (const command of ["sh named.sh {case_seed} a", "false", "sh named.sh {case_seed} bb"])
    lab("compare --seeds 1..8 --out bins", `--strategy=mine=exec:${command}`);
  await report("bins", async (page) => {
    assert.equal(new Set(await labels(page, "#features")).size, 4);
    assert.match(await page.textContent("#scoreboard"), /A gap is how far/);
    for (const table of ["#scoreboard", "#versions0"])
      assert.match(
        await page.locator(`${table} tr`, { hasText: "mine@2" }).textContent(),
        /every run failed/,
      );
  });
});

test("the scoreboard names its measure, and shows that figure", async () => {
  for (const [measure, heading] of [
    ["total", "total"],
    ["time", "PAR2"],
  ]) {
    lab(
      `compare --seeds 1..8 --out by-${measure} --rank-by ${measure} --strategy`,
      near("a", 1),
      near("b", 2),
    );
    await report(`by-${measure}`, async (page) => {
      assert.match(await page.textContent("#scoreboard h2"), new RegExp(`ranked by ${measure}$`));
      assert.equal(await page.textContent("#scoreboard th:nth-child(3)"), heading);
    });
  }
});
