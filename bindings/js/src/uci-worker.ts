// A web worker that takes lines of UCI and posts the engine's, as sites expect of an engine.

import { browser } from "./browser-platform.js";
import { platform } from "./platform.js";
import { UciEngine } from "./uci.js";

Object.assign(platform, browser);
const engine = new UciEngine();
engine.onmessage = ({ data }) => postMessage(data);
engine.onerror = reportError;
self.onmessage = ({ data }) => engine.postMessage(data);
