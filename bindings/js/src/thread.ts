// The caller's side of a worker. Jobs are answered in the order in which they were given.

import { compiledModule, tablesUrl } from "./module.js";
import { type Port, platform } from "./platform.js";
import type { Job, Reply, Start } from "./serve.js";

interface Waiting {
  resolve(answer: string): void;
  reject(error: Error): void;
  onProgress?: (text: string) => void;
}

export class Thread {
  #port: Port;
  #waiting: Waiting[] = [];
  #failure?: Error;

  private constructor() {
    this.#port = platform.startWorker(
      (reply: Reply) => this.#take(reply),
      (error) => this.close(error),
    );
  }

  static async start(settings?: string): Promise<Thread> {
    const [module, thread] = [await compiledModule(), new Thread()];
    await thread.run({ module, tables: tablesUrl().href, settings }).catch((error) => {
      thread.close();
      throw error;
    });
    return thread;
  }

  run(message: Start | Job, onProgress?: (text: string) => void): Promise<string> {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      this.#port.post(message);
      this.#waiting.push({ resolve, reject, onProgress });
      this.#port.keepAlive?.(true);
    });
  }

  close(failure = new Error("the engine is closed")): void {
    this.#failure ??= failure;
    this.#port.close();
    for (const { reject } of this.#waiting.splice(0)) reject(failure);
  }

  #take(reply: Reply): void {
    if ("progress" in reply) {
      this.#waiting[0]?.onProgress?.(reply.progress);
      return;
    }
    const job = this.#waiting.shift();
    this.#port.keepAlive?.(this.#waiting.length > 0);
    if ("answer" in reply) job?.resolve(reply.answer);
    else job?.reject(new Error(reply.error));
  }
}
