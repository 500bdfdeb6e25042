import { browser } from "./browser-platform.js";
import { platform } from "./platform.js";

Object.assign(platform, browser);

export * from "./api.js";
