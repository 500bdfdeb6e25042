import "../../src/explain/html/theme.css";
import "../../src/explain/html/board.css";
import "../../src/review/report/page/graph.css";
import "../../src/review/report/page/moves.css";
import "./layout.css";
import "./controls.css";

import { init } from "chuhe";
import { render } from "preact";

const loading = document.querySelector("#loading") as HTMLElement;
try {
  await init();
  // The screens make boards as they load, which needs the engine's code.
  const { App } = await import("./app");
  loading.remove();
  render(<App />, document.body);
  // This keeps the whole site, tables and puzzles included, for use offline.
  if (import.meta.env.PROD) navigator.serviceWorker?.register("sw.js").catch(() => {});
} catch (error) {
  loading.textContent = `加载失败 Cannot load: ${error}`;
}
