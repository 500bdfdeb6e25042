// UCI and UCCI. The worker reads no messages while it searches, so what cannot wait is handled here.

import { type Flag, newFlag, raise } from "./flag.js";
import { Thread } from "./thread.js";

interface Search {
  flags: [stop: Flag, ponderHit?: Flag];
  isInfinite: boolean;
  isPondering: boolean;
  isStopped?: boolean;
}

/** The engine in a worker, with a worker's methods: post it lines, and it posts its own. */
export class UciEngine {
  onmessage: ((event: { data: string }) => void) | null = null;
  /** Without it, a failure to load is an unhandled rejection. */
  onerror: ((error: Error) => void) | null = null;
  #thread = Thread.start();
  /** Those that the worker has yet to finish. */
  #searches = new Set<Search>();
  #isEnded = false;

  postMessage(text: string): void {
    for (const line of text.split("\n")) this.#send(line).catch((error) => this.#fail(error));
  }

  terminate(): void {
    this.#isEnded = true;
    this.#stop(() => true);
    this.#thread.then((thread) => thread.close()).catch(() => {});
  }

  async #send(line: string): Promise<void> {
    const words = line.toLowerCase().trim().split(/\s+/);
    const running = [...this.#searches].filter((it) => !it.isStopped);
    let search: Search | undefined;
    if (words[0] === "isready" && running.length > 0) {
      await this.#thread;
      return this.onmessage?.({ data: "readyok" });
    } else if (words[0] === "stop" || words[0] === "quit") {
      this.#stop(() => true);
    } else if (words[0] === "ponderhit") {
      for (const it of running) {
        if (it.flags[1]) raise(it.flags[1]);
        it.isPondering = false;
      }
    } else if (words[0] === "go") {
      this.#stop((it) => it.isInfinite || it.isPondering);
      const isPondering = words.includes("ponder");
      const isInfinite = words.includes("infinite") || words.length === 1;
      search = {
        flags: isPondering ? [newFlag(), newFlag()] : [newFlag()],
        isInfinite,
        isPondering,
      };
      this.#searches.add(search);
    }
    const flags = (search?.flags ?? []) as Flag[];
    try {
      const thread = await this.#thread;
      const goesOn = await thread.run({ request: line, flags }, (data) =>
        this.onmessage?.({ data }),
      );
      if (goesOn === "false") this.terminate();
    } finally {
      if (search) this.#searches.delete(search);
      flags.forEach(raise);
    }
  }

  #stop(isMeant: (search: Search) => boolean): void {
    for (const search of [...this.#searches].filter(isMeant)) {
      search.isStopped = true;
      raise(search.flags[0]);
    }
  }

  #fail(error: Error): void {
    if (this.#isEnded) return;
    this.terminate();
    if (!this.onerror) throw error;
    this.onerror(error);
  }
}
