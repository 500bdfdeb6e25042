// Uses the built site in headless Chromium, from a folder of a plain static host. CHROMIUM names it.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const HOSTILE = "<img src=x onerror=alert(1)>";
const TYPES = { ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const DESKTOP = { viewport: { width: 1280, height: 800 }, locale: "en" };
const PHONE = {
  viewport: { width: 360, height: 740 },
  isMobile: true,
  hasTouch: true,
  locale: "zh-CN",
};

let isHostDown = false;
const server = createServer(async ({ url }, response) => {
  if (isHostDown) return response.destroy();
  const path = new URL(url, "http://host").pathname.replace(/\/$/, "/index.html");
  const file = path.replace("/site/", "dist/").replace("/package/", "../bindings/js/dist/");
  const body =
    path === "/index.html"
      ? "<link rel=icon href=data:,>"
      : await readFile(`./${file}`).catch(() => null);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/html" });
  response.end(body);
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const HOST = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close().finally(() => server.close()));

/** A test that also fails if the page raises an error or an alert. */
function onSite(name, address, device, use) {
  test(name, async () => {
    const page = await browser.newPage({
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...device,
    });
    page.setDefaultTimeout(30_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (it) => (it.type() === "confirm" ? it.accept() : errors.push(it.message())));
    try {
      await page.goto(new URL(address, `${HOST}/site/`).href);
      await use(page);
    } finally {
      await page.close();
    }
    assert.deepEqual(errors, []);
  });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const seePiece = (page, letter, point) =>
  see(page, `.board [data-piece="${letter}"][data-point="${point}"]`);

/** On the screen, with Red at the bottom. */
async function placeOf(page, point) {
  await page.locator(".board").scrollIntoViewIfNeeded();
  const { x, y, width, height } = await page.locator(".board .grid").boundingBox();
  return [x + (width * "abcdefghi".indexOf(point[0])) / 8, y + (height * (9 - point[1])) / 9];
}

async function click(page, ...points) {
  for (const point of points) await page.mouse.click(...(await placeOf(page, point)));
}

async function type(page, ...moves) {
  for (const move of moves) {
    await page.locator(".move-field").fill(move);
    await page.keyboard.press("Enter");
  }
}

onSite("the engine answers a tap, and the game survives a reload", "", PHONE, async (page) => {
  for (const point of ["b0", "d1"]) await page.touchscreen.tap(...(await placeOf(page, point)));
  await see(page, ".notice", "蹩马腿");
  for (const point of ["b2", "b9"]) await page.touchscreen.tap(...(await placeOf(page, point)));
  await see(page, ".score button >> nth=1");
  await page.reload();
  await see(page, ".score button", "炮八进七");
  await see(page, ".player.red .taken [data-piece=n]");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await press(page, "提示");
  await see(page, ".arrow");
  await press(page, "悔棋");
  await seePiece(page, "C", "b2");
});

onSite(
  "the engine begins once Black is chosen, and a resignation can be taken back",
  "",
  DESKTOP,
  async (page) => {
    await page.getByLabel("Your side").selectOption("black");
    await see(page, ".status", "Black to move");
    await press(page, "Resign");
    await see(page, ".status", "Black has resigned");
    await press(page, "Undo");
    await see(page, ".status", "Black to move");
  },
);

onSite("two friends move by dragging and by keys, and flip", "", DESKTOP, async (page) => {
  await page.getByLabel("Opponent").selectOption("friend");
  await page.mouse.move(...(await placeOf(page, "h2")));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, "e2")), { steps: 4 });
  await page.mouse.up();
  await seePiece(page, "C", "e2");
  await press(page, "Flip");
  await page.locator(".diagram.flipped").focus();
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await seePiece(page, "p", "e5");
});

onSite(
  "the referee warns of a perpetual check, and then rules",
  "?fen=4k4/R8/9/9/9/9/9/9/9/3K5 w",
  DESKTOP,
  async (page) => {
    await press(page, "Play from here");
    await page.getByLabel("Opponent").selectOption("friend");
    await type(page, "a8a9", "e9e8", "a9a8", "e8e9", "a8a9", "e9e8", "a9a8");
    await see(page, ".warning", "perpetual check");
    await press(page, "Play it anyway");
    await type(page, "e8e9");
    await see(page, ".status h2", "Red loses");
  },
);

const CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };
onSite(
  "analysis has lines, variations, comments and a link",
  "#analyse",
  CLIPBOARD,
  async (page) => {
    await see(page, ".lines button >> nth=2");
    await see(page, ".arrow");
    await click(page, "h2", "e2", "h9", "g7");
    await page.keyboard.press("ArrowLeft");
    await click(page, "h7", "e7");
    await page.getByLabel("Comment").fill(HOSTILE);
    await page.reload();
    await see(page, ".variation [aria-current]", "C8.5");
    assert.equal(await page.getByLabel("Comment").inputValue(), HOSTILE);
    await press(page, "Make main line");
    await see(page, ".variation", "H8+7");

    await press(page, "Copy link");
    await see(page, ".notice", "Copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await press(page, "New board");
    await page.goto(link);
    await seePiece(page, "c", "e7");
    await page.getByRole("link", { name: "Open" }).click();
    await page.locator(".games button").first().click();
    await see(page, ".variation", "H8+7");
  },
);

onSite(
  "the editor says what is impossible, and a mate is proved",
  "#analyse",
  DESKTOP,
  async (page) => {
    await press(page, "Set up");
    await press(page, "Clear");
    await click(page, "d0", "e0");
    await see(page, "[role=status]", "facing");
    assert(await page.getByRole("button", { name: "Done" }).isDisabled());
    await click(page, "e0", "d0");
    await press(page, "R");
    await click(page, "a8", "b0");
    await press(page, "Done");
    await press(page, "Prove a mate");
    await see(page, ".proof", "mate in 1");
  },
);

onSite("a file is opened, reviewed and saved", "#open", DESKTOP, async (page) => {
  const games = `[Red "${HOSTILE}"]\n1. h2e2 h9g7 2. h0g2 i9h9 3. i0h0 b9c7 4. h0h7 *\n\n1. h2e2 a9a5 *`;
  const file = (name, buffer) =>
    page.locator("[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer });
  await file("g.pgn", Buffer.from(games));
  await see(page, ".games .mistake", "a9a5");
  await page.getByText(HOSTILE).click();
  await press(page, "Quick review");
  await page.locator(".score .blunder").click();
  await see(page, ".proof", "Blunder");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "XQF")]);
  await page.getByRole("link", { name: "Open" }).click();
  await file("g.xqf", await readFile(await saved.path()));
  await page.locator(".score > button").last().click();
  assert.match(await page.getByLabel("Comment").inputValue(), /\?\?/);
});

onSite("a game is pasted or dropped anywhere", "", DESKTOP, async (page) => {
  await see(page, ".board");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "1. 炮二平五 马8进7");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await see(page, ".score button", "H8+7");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["1. c3c4"], "g.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await see(page, ".score button", "P7+1");
});

onSite(
  "a puzzle is solved offline, and stays solved",
  "",
  { ...DESKTOP, serviceWorkers: "allow" },
  async (page) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    isHostDown = true;
    try {
      await page.goto(`${HOST}/site/?from=bookmark#puzzles`);
      await page.getByText("Won endings").click();
      await page
        .locator("details", { hasText: "Won endings" })
        .getByText("1", { exact: true })
        .click();
      await see(page, ".task", "win the ending");
      while ((await page.locator(".solved").count()) === 0) {
        for (const _ of [1, 2]) await press(page, "Hint");
        await type(page, await page.locator(".arrow").getAttribute("data-move"));
        await page.getByRole("button", { name: "Retry", disabled: false }).waitFor();
      }
      await page.reload();
      await see(page, ".chapters .helped");
    } finally {
      isHostDown = false;
    }
  },
);

onSite("the package's UCI worker stops without shared memory", "/", DESKTOP, async (page) => {
  const lines = await page.evaluate(async () => {
    const worker = new Worker("/package/uci-worker.js", { type: "module" });
    const lines = [`isolated ${crossOriginIsolated}`];
    for (const line of ["uci", "position startpos", "go infinite"]) worker.postMessage(line);
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        lines.push(data);
        if (data.startsWith("info depth 10")) worker.postMessage("stop");
        if (data.startsWith("bestmove")) resolve(lines);
      };
    });
  });
  assert.match(lines.join("\n"), /^isolated false.*uciok.*depth 10.*bestmove [a-i]\d/s);
});
