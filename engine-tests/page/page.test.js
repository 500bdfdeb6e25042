// Uses the pages that Chuhe writes in headless Chromium. CHUHE and CHROMIUM name the executables.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const HOSTILE = "</script><img src=x onerror=alert(1)>";
const LONG = "A long remark of the author's. ".repeat(60);
const GAMES = `[Red "${HOSTILE}"]
1. i0i1 {${HOSTILE}} g6g5 {${LONG}} 2. i1d1 h9g7 3. d1d5 b9c7 4. d5c5
(4. a3a4! {outer&nbsp;note} a6a5 (4... i6i5? {inner} 5. i3i4 (5. e3e4 {innermost})) 5. a4a5)
c6c5 5. h0g2 0-1

[Red "Second"]
[Event "Spring Cup"]
[Date "1994.10.08"]
[FEN "4k4/R8/9/9/9/9/9/9/9/1R1K5 w"]
*`;
// On a graph of so many plies, a few pixels make another move.
const LONG_PLIES = 121;
const LONG_GAME = `
h2e2 h9g7 e2e6 g7e6 h0g2 b7b3 b0c2 b3e3 c2e3 h7e7 b2e2 e6f4 e2e7 c9e7 a0a2 i9i8 i0i1 f4g2 a2g2 i8f8
g2d2 f8f3 e3c4 f9e8 i1b1 c6c5 c4e5 f3f5 e5c6 b9c7 d2d6 a9b9 b1b9 c7b9 d6g6 f5f3 a3a4 f3c3 c0e2 c3a3
c6e5 a3a4 e5g4 a4f4 g6i6 a6a5 i6g6 b9c7 g6c6 c7a8 g4f6 a8c9 c6a6 e8f7 f6g4 a5a4 g4h6 a4b4 i3i4 f7e8
i4i5 c9d7 a6d6 c5c4 e2c4 b4c4 d0e1 f4f8 i5i6 c4c3 g3g4 c3c2 d6c6 c2b2 c6e6 f8f3 e6d6 f3f8 g4g5 e7g5
d6g6 e8f9 g6g9 d7e5 g9g5 e5f3 g5d5 b2b1 d5d3 b1c1 d3e3 f9e8 e1f2 c1d1 e3d3 d1c1 f0e1 f3g5 i6i7 f8f3
d3f3 g5f3 h6f5 f3e5 f5e3 e5g6 i7h7 g6i5 h7h8 e8d7 g0e2 c1b1 e3c4 d9e8 c4d2 b1a1 e0d0 e9f9 h8g8 i5h7
e1f0`;
const PUZZLE = "2bP1k3/4a4/4b4/3R5/4p4/2r6/9/9/4A4/1c1K1A3 w";
const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };

const folder = mkdtempSync(join(tmpdir(), "chuhe-page-"));
function written(name, words, input) {
  const file = join(folder, name);
  execFileSync(process.env.CHUHE ?? "chuhe", [...words.split(" "), "-o", file], { input });
  return pathToFileURL(file).href;
}
const REVIEW = written("page.html", "analyse --depth=4 --lang=en", GAMES);
const LONG_REVIEW = written("long.html", "analyse --depth=3 --lang=en", LONG_GAME);
const SHEET = written("sheet.html", "mine --lang=en", PUZZLE);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close().finally(() => rmSync(folder, { recursive: true })));

/** A test that also fails if the page raises an error or a dialog, or asks for another file. */
function onPage(name, { url = REVIEW, ...device }, use) {
  test(name, async () => {
    const page = await browser.newPage({ ...device, reducedMotion: "reduce" });
    page.setDefaultTimeout(10_000);
    const events = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    page.on("dialog", (dialog) => events.push(dialog.message()));
    await page.goto(url);
    if (device.javaScriptEnabled !== false) await page.locator(".piece").first().waitFor();
    await use(page);
    assert.deepEqual(new Set(events.filter((it) => !it.startsWith("blob:"))), new Set([url]));
  });
}

const heading = (page) => page.locator(".note h2 > :first-child").innerText();
const move = (page, text) => page.locator(".score button", { hasText: text });

/** The piece that is drawn on a point of the screen's grid, as Red would name that point. */
function pieceOn(page, point) {
  const share = ["abcdefghi".indexOf(point[0]) / 8, (9 - Number(point[1])) / 9];
  return page.locator(".grid").evaluate((grid, [across, down]) => {
    const { x, y, width, height } = grid.getBoundingClientRect();
    const parts = document.elementsFromPoint(x + across * width, y + down * height);
    return parts.map((it) => it.closest(".piece")).find(Boolean)?.dataset.piece ?? "none";
  }, share);
}

async function assertInView(page, selector) {
  const { y, height } = await page.locator(selector).boundingBox();
  assert(y >= -1 && y + height <= page.viewportSize().height + 1, `${selector} at ${y}+${height}`);
}

onPage("keys step through the game, and a piece taken comes back", DESKTOP, async (page) => {
  for (const [key, point, piece] of [
    ["ArrowLeft", "i0", "R"],
    ["ArrowRight", "i1", "R"],
    ["End", "c5", "p"],
    ["ArrowRight", "c5", "p"],
    ["ArrowLeft", "c5", "p"],
    ["ArrowLeft", "c5", "R"],
    ["Home", "c5", "none"],
    ["f", "a9", "R"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await pieceOn(page, point), piece, key);
  }
});

onPage("the whole tree is there, each comment and mark at its move", DESKTOP, async (page) => {
  for (const [text, comment] of [
    ["4. a3a4!", "outer note"],
    ["4... i6i5?", "inner"],
    ["5. e3e4", "innermost"],
  ]) {
    await move(page, text).click();
    assert.equal(await heading(page), text);
    assert.equal((await page.locator("blockquote").innerText()).replace(/\s/, " "), comment);
  }
  assert.deepEqual([await pieceOn(page, "e4"), await pieceOn(page, "i5")], ["P", "p"]);
  assert.equal(await page.locator(".score [data-branches]").count(), 3);
});

onPage("a side line has its own heading, and a way back", DESKTOP, async (page) => {
  await move(page, "d5c5??").click();
  assert.equal(await page.locator(".badge").textContent(), "??");
  const score = await page.locator(".standing").innerText();
  const better = page.locator(".note .line button").first();
  const text = await better.innerText();
  await better.click();
  assert.equal(await heading(page), `4. ${text}`);
  assert.notEqual(await page.locator(".standing").innerText(), score);
  await page.getByText("Back to the game").click();
  assert.equal(await heading(page), "4. d5c5??");
});

const [LONG_DESKTOP, LONG_PHONE] = [DESKTOP, PHONE].map((it) => ({ ...it, url: LONG_REVIEW }));
onPage("a click on the graph opens the move that is drawn there", LONG_DESKTOP, async (page) => {
  const [{ x, width }, { y }] = await Promise.all(
    [".level", ".graph"].map((it) => page.locator(it).boundingBox()),
  );
  const dots = await page.locator(".dot").evaluateAll((all) => all.map((it) => +it.dataset.ply));
  const plain = [0, 30, 61, 100, LONG_PLIES].filter((it) =>
    dots.every((dot) => Math.abs(dot - it) > 3),
  );
  assert(plain.length > 1);
  for (const ply of [...dots, ...plain]) {
    await page.mouse.click(x + (width * ply) / LONG_PLIES, y + 20);
    assert.equal(await page.evaluate(() => location.hash), `#${ply}`);
  }
});

onPage("a tap snaps to a near dot, and a scroll changes nothing", LONG_PHONE, async (page) => {
  await page.locator(".graph").scrollIntoViewIfNeeded();
  const first = page.locator(".dot").first();
  const [dot, ply] = await Promise.all([first.boundingBox(), first.getAttribute("data-ply")]);
  await page.touchscreen.tap(dot.x + dot.width / 2 - 8, dot.y + dot.height / 2);
  assert.equal(await page.evaluate(() => location.hash), `#${ply}`);

  const { y: top } = await page.locator(".graph").boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 60, y: top + 20 });
  for (const up of [20, 40, 80]) await touch("touchMove", { x: 60, y: top + 20 - up });
  await touch("touchEnd");
  assert.equal(await page.evaluate(() => location.hash), `#${ply}`);
});

const CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
onPage("the address follows the move, and it and the FEN are copied", CLIPBOARD, async (page) => {
  const copied = async (kind) => {
    await page.locator(`[data-copy=${kind}]`).click();
    await page.locator(`[data-copy=${kind}]`, { hasText: "Copied" }).waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await move(page, "4... i6i5?").click();
  await page.reload();
  assert.equal(await heading(page), "4... i6i5?");
  const fen = "r1bakab1r/9/1cn3nc1/p1p1p4/3R2p1p/P8/2P1P1P1P/1C5C1/9/RNBAKABN1 w - - 8 5";
  assert.deepEqual([await copied("fen"), await copied("link")], [fen, page.url()]);

  await page.locator("#games").selectOption({ index: 1 });
  await page.waitForURL(/#0-2$/);
  await page.reload();
  assert.match(await page.locator("h1:visible").innerText(), /^Second/);
});

onPage("names and comments stay text", DESKTOP, async (page) => {
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("blockquote").innerText(), HOSTILE);
  assert.equal(await page.title(), `${HOSTILE} 0-1 Black`);
});

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  onPage(`a phone held ${name} shows board, buttons and note together`, device, async (page) => {
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, device.viewport.width);
    const labels = await page.locator(".controls button").allInnerTexts();
    assert.deepEqual(labels.slice(0, 4), ["Start", "Back", "Forward", "End"]);
    for (let ply = 1; ply <= 9; ply++) {
      await page.getByRole("button", { name: "Forward" }).tap();
      for (const part of [".board", ".controls", ".note h2"]) await assertInView(page, part);
      const cutOff = await page
        .locator(".note")
        .evaluate((it) => it.scrollHeight - it.clientHeight);
      assert.equal(cutOff, 0);
    }
  });
}

onPage("the list of games has the terminal's numbers, event and date", PHONE, async (page) => {
  assert.match(await page.locator("option").nth(1).innerText(), /^2\. Second.*Spring Cup · 1994/);
  await page.locator(".turning").tap();
  assert.equal(await heading(page), "4. d5c5??");
  await page.locator("#games").selectOption({ index: 1 });
  await page.waitForURL(/#0-2$/);
  await page.getByRole("button", { name: "Forward" }).tap();
  assert.equal(await pieceOn(page, "b9"), "R");
});

onPage("its moves can be read without scripts", { javaScriptEnabled: false }, async (page) => {
  assert.match(await page.locator("article").first().innerText(), /4\. d5c5\?\? c6c5/);
});

onPage("a sheet of puzzles draws its diagrams", { ...DESKTOP, url: SHEET }, async (page) => {
  assert.equal(await pieceOn(page, "d6"), "R");
  assert.match(await page.locator("li").innerText(), /^d6f6 /);
});
