// Uses the page of `chuhe analyse` in headless Chromium. CHUHE and CHROMIUM name the executables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const HOSTILE = "</script><img src=x onerror=alert(1)>";
const GAMES = `[Red "${HOSTILE}"]
1. i0i1 {${HOSTILE}} g6g5 2. i1d1 h9g7 3. d1d5 b9c7 4. d5c5 (4. a3a4 a6a5) c6c5 5. h0g2 0-1

[Red "Second"]
[FEN "4k4/R8/9/9/9/9/9/9/9/1R1K5 w"]
*`;
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

const folder = mkdtempSync(join(tmpdir(), "chuhe-page-"));
const file = join(folder, "page.html");
execFileSync(process.env.CHUHE ?? "chuhe", ["analyse", "--depth=4", "--lang=en", "--html", file], {
  input: GAMES,
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));

/**
 * A test that also fails if the page raises an error or a dialog, or asks for another file.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {(page: Page) => Promise<void>} use
 */
function onPage(name, device, use) {
  test(name, async () => {
    const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
    /** @type {string[]} */
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    page.on("dialog", (dialog) => events.push(dialog.message()));
    await page.goto(pathToFileURL(file).href);
    await use(page);
    assert.deepEqual(events, [pathToFileURL(file).href]);
  });
}

/** @type {(page: Page) => Promise<string>} */
const heading = (page) => page.locator(".note:visible h2 > :first-child").innerText();

/**
 * Where the piece that started on `start` is drawn, measured on the screen against the grid.
 * @type {(page: Page, start: string) => Promise<string>}
 */
async function pointOf(page, start) {
  const piece = page.locator(`.game:visible [data-start=${start}]`);
  if ((await piece.evaluate((it) => getComputedStyle(it).opacity)) === "0") return "taken";
  const disc = await piece.locator(".disc").boundingBox();
  const grid = await page.locator(".game:visible .grid").boundingBox();
  assert(disc && grid);
  const file = Math.round((8 * (disc.x + disc.width / 2 - grid.x)) / grid.width);
  const row = Math.round((9 * (disc.y + disc.height / 2 - grid.y)) / grid.height);
  return `${"abcdefghi"[file]}${9 - row}`;
}

onPage("keys step through the game, and a piece taken comes back", DESKTOP, async (page) => {
  for (const [key, point] of [
    ["ArrowLeft", "i0"],
    ["ArrowRight", "i1"],
    ["End", "taken"],
    ["ArrowRight", "taken"],
    ["ArrowLeft", "taken"],
    ["ArrowLeft", "c5"],
    ["Home", "i0"],
    ["f", "a9"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await pointOf(page, "i0"), point, key);
  }
});

onPage("moves, variations and the graph answer to clicks", DESKTOP, async (page) => {
  await page.locator(".score button", { hasText: "d5c5??" }).click();
  assert.equal(await page.locator(".game:visible .badge").textContent(), "??");
  await page.locator(".note:visible .line", { hasText: "Variation" }).getByText("a3a4").click();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await pointOf(page, "i0"), await pointOf(page, "a6")], ["d5", "a5"]);
  await page.keyboard.press("Escape");
  assert.deepEqual([await pointOf(page, "i0"), await pointOf(page, "a6")], ["c5", "a6"]);

  const graph = await page.locator(".graph").boundingBox();
  assert(graph);
  await page.mouse.click(graph.x + (graph.width * 4) / 9, graph.y + graph.height / 2);
  assert.match(await heading(page), /^2\.\.\. h9g7/);
});

onPage("names and comments stay text", DESKTOP, async (page) => {
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("blockquote:visible").innerText(), HOSTILE);
  assert.equal(await page.title(), `${HOSTILE} 0-1 Black`);
});

onPage("a phone needs no sideways scrolling, and reaches every game", PHONE, async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator(".turning").tap();
  assert.equal(await heading(page), "4. d5c5??");
  await page.locator("#games").selectOption({ index: 1 });
  await page.locator(".game:visible [data-action=forward]").tap();
  assert.equal(await pointOf(page, "b0"), "b9");
});

onPage("it can be read without scripts", { javaScriptEnabled: false }, async (page) => {
  assert.equal(await page.locator(".piece:visible").count(), 32 + 4);
  assert.equal(await page.locator(".score button:visible").count(), 9);
});
