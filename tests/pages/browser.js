import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const HOSTILE = `=</script><img src=x onerror="window.hacked=1">'"&amp;`;

const folder = mkdtempSync(join(tmpdir(), "shunt-pages-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

// Takes a list of words, or a string of them.
export function shunt(command) {
  const words = Array.isArray(command) ? command : command.split(" ");
  const run = spawnSync(process.env.SHUNT, words, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1e8,
  });
  assert.equal(run.status, 0, run.stderr);
  return run.stdout;
}

// Fails if the page throws, logs an error or asks for anything.
export async function visit(name, check) {
  const page = await browser.newPage({ offline: true, viewport: { width: 1160, height: 760 } });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(join(folder, name)).href);
  page.on("request", (request) => faults.push(request.url()));
  assert.deepEqual(faults, []);
  await check(page);
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }
  assert.deepEqual(faults, []);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
  await page.close();
}
