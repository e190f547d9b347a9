// The puzzles and pages that the tests of replays share, and the ways in which they look at them.

import { HOSTILE, shunt, write } from "./browser.js";

shunt("generate straightline --seed 3 -o line.txt");
shunt("replay line.txt -o straightline.html");

shunt("generate piecemover --seed 14 -o pieces.txt");
shunt("replay pieces.txt --work-limit 50000 -o piecemover.html");

shunt("generate piecemover --size 100 --density 0.3 --colours 4 -o large.txt");
shunt("replay large.txt --strategy gather -o plan.html");

const rows = Array.from({ length: 32 }, (_, y) =>
  Array.from({ length: 32 }, (_, x) =>
    (y === 7 && x > 0) || (y === 8 && x === 0) ? 0 : 1 + ((x + 2 * y) % 3),
  ).join(""),
);
write("wide.txt", `${rows.join("\n")}\n1L 0001\n`);

write(HOSTILE, "4\n1200\n0120\n0000\n0000\n");
write("wrong.txt", "0 0 NORTH\n0 0 EAST\n</script> 0 EAST\n");
shunt(["replay", HOSTILE, "wrong.txt", "-o", "wrong.html"]);

write("game.txt", "0123\n1230\n2301\n3012\n1D 0001\n2L 0001\n");
write("swaps.txt", "I 1D 0001\n0011\nI 2L 0001\n2233\n");
shunt("replay game.txt swaps.txt -o illegal.html");

write("apart.txt", "4\n1100\n0000\n0000\n0010\n");
write("one.txt", "3 2 EAST\n0 0 EAST\n");
shunt("replay apart.txt one.txt -o apart.html");

export const INK = [0x1d, 0x23, 0x2b];
export const BAD = [0xb3, 0x26, 0x1e];

export const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
export const step = async (page) => Number(await page.inputValue("input"));

// The red, green and blue at a place, which is given in cells.
export const pixel = (page, size, x, y) =>
  page.locator("canvas").evaluate(
    (canvas, [size, ...place]) => {
      const [left, top] = place.map((at) => 24 + (at * (canvas.width - 26)) / size);
      return [...canvas.getContext("2d").getImageData(left, top, 1, 1).data].slice(0, 3);
    },
    [size, x, y],
  );

export const SMALL_PHONE = { width: 375, height: 667 };
export const caption = (page) => page.textContent("#caption");
export const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const box = element.getBoundingClientRect();
    return box.top >= 0 && Math.floor(box.bottom) <= innerHeight && box.right <= innerWidth;
  });

// How many of the board's pixels have nearly this colour.
export const pixelsOf = (page, colour) =>
  page.locator("canvas").evaluate((canvas, colour) => {
    const { data } = canvas
      .getContext("2d")
      .getImageData(24, 24, canvas.width - 24, canvas.width - 24);
    let count = 0;
    for (let at = 0; at < data.length; at += 4)
      count += colour.every((part, index) => Math.abs(data[at + index] - part) < 12);
    return count;
  }, colour);

export const end = (page) => page.getByRole("button", { name: "End" }).click();
