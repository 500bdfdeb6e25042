// The worker's side: it does the jobs in order, and loads the endgame tables once they are near.

import { type Flag, isRaised, newFlag, raise } from "./flag.js";
import { begin } from "./host.js";
import load, { Dialogue, Service } from "./wasm/chuhe.js";

/** The first message. Without settings, the worker speaks UCI. */
export interface Start {
  module: WebAssembly.Module;
  tables: string;
  settings?: string;
}
export interface Job {
  request: string;
  /** For a stop, and perhaps for a ponder hit. */
  flags: Flag[];
  /** Whether the answer would be wrong without the tables. A search can do without. */
  needsTables?: boolean;
}
export type Reply = { progress: string } | { answer: string } | { error: string };

export function serve(
  read: (url: URL) => Promise<Uint8Array>,
  post: (reply: Reply) => void,
): (message: Start | Job) => void {
  let engine: Service | Dialogue;
  let unloadedTables: URL | undefined;
  let queue = Promise.resolve();

  async function start({ module, tables, settings }: Start): Promise<string> {
    const flag = newFlag();
    if (isRaised(flag)) throw new Error("the Content-Security-Policy must have connect-src blob:");
    raise(flag);
    await load({ module_or_path: module });
    engine = settings ? new Service(settings) : new Dialogue();
    unloadedTables = new URL(tables);
    return "null";
  }

  async function run({ request, flags, needsTables }: Job): Promise<string> {
    if (unloadedTables && engine.isNearTables(request)) {
      try {
        engine.setTables(await read(unloadedTables));
        unloadedTables = undefined;
      } catch (error) {
        if (needsTables) throw error;
      }
    }
    begin(flags, (progress) => post({ progress }));
    return engine.run(request);
  }

  return (message) => {
    queue = queue
      .then(() => ("module" in message ? start(message) : run(message)))
      .then(
        (answer) => post({ answer }),
        (error: Error) => post({ error: error.message }),
      );
  };
}
