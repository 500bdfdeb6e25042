// What differs between browsers and Node.js. Each entry point fills it in.

export interface Port {
  post(message: unknown): void;
  close(): void;
  /** Whether the worker keeps a Node.js process alive. */
  keepAlive?(isWanted: boolean): void;
}

export interface Platform {
  read(url: URL): Promise<Uint8Array<ArrayBuffer>>;
  startWorker(onMessage: (message: never) => void, onError: (error: Error) => void): Port;
}

export const platform = {} as Platform;

export async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
