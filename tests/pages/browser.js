import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const HOSTILE = `=</script><img src=x onerror="window.hacked=1">'"&amp;`;

const folder = mkdtempSync(join(tmpdir(), "shunt-pages-"));
// Playwright drives a stock Firefox through WebDriver BiDi.
const browser = await (process.env.BROWSER === "firefox"
  ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX })
  : chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    }));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const pathOf = (name) => join(folder, name);

export function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

// Takes a list of words, or a string of them.
export function shunt(command, status = 0) {
  const words = Array.isArray(command) ? command : command.split(" ");
  const run = spawnSync(process.env.SHUNT, words, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
}

export const SCREENS = {
  desktop: { width: 1280, height: 800 },
  phone: { width: 390, height: 800 },
};

// What would spoil a page at any width: text that is cut off, or that runs into other text.
function layoutFaults() {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const cell of document.querySelectorAll("#scoreboard td")) {
    if (cell.getBoundingClientRect().right > innerWidth)
      faults.push(`clipped: ${cell.textContent}`);
  }
  for (const chart of document.querySelectorAll(".charts svg")) {
    const frame = chart.getBoundingClientRect();
    const boxes = [...chart.querySelectorAll("text")].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    boxes.forEach(([text, a], at) => {
      const meets = ([, b]) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      if (boxes.slice(0, at).some(meets)) faults.push(`collides: ${text}`);
      if (a.left < frame.left - 2 || a.right > frame.right + 2 || a.bottom > frame.bottom + 2)
        faults.push(`clipped: ${text}`);
    });
    if (/NaN|Infinity/.test(chart.innerHTML)) faults.push("a chart has no place for a value");
  }
  return faults;
}

// Fails if the page throws, logs an error, asks for anything, or is laid out badly on any screen.
export async function visit(name, check, options = {}) {
  const page = await browser.newPage({ offline: true, viewport: SCREENS.desktop, ...options });
  const faults = [];
  const address = pathToFileURL(join(folder, name)).href;
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => {
    // A frame that refuses a picture's script or image says so, as it should.
    const isGuard = /sandboxed|Content Security Policy/.test(message.text());
    if (message.type() === "error" && !isGuard) faults.push(message.text());
  });
  page.on(
    "request",
    (request) =>
      request.url() !== address && !request.url().startsWith("data:") && faults.push(request.url()),
  );
  await page.goto(address);
  assert.deepEqual(faults, []);
  await check(page);
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    faults.push(...(await page.evaluate(layoutFaults)));
    for (const colorScheme of process.env.SCREENSHOTS ? ["light", "dark"] : []) {
      await page.emulateMedia({ colorScheme });
      const path = join(process.env.SCREENSHOTS, `${name}-${screen}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
  assert.deepEqual(faults, []);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
  await page.close();
}

export const column = (page, table, number) =>
  page.locator(`#${table} td:nth-child(${number})`).allTextContents();
