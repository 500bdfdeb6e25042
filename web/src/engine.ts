import { Engine } from "chuhe";

let started: Promise<Engine> | undefined;

/** The one worker, which all screens share. */
export function engine(): Promise<Engine> {
  started ??= Engine.create({ hash: 32 }).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}
