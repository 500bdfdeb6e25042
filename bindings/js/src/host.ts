// The functions that the WebAssembly module calls during a job.

import { type Flag, isRaised } from "./flag.js";

/** The milliseconds between two looks at the flags, each of which may take one. */
const INTERVAL = 25;

let job = { flags: [] as Flag[], raised: 0, nextLook: 0, report: (_: string): void => {} };

export function begin(flags: Flag[], report: (text: string) => void): void {
  job = { flags, raised: 0, nextLook: performance.now() + INTERVAL, report };
}

/** A bit for each flag that is raised. */
export function signals(): number {
  if (performance.now() >= job.nextLook) {
    for (const [index, flag] of job.flags.entries()) {
      const bit = 1 << index;
      if (!(job.raised & bit) && isRaised(flag)) job.raised |= bit;
    }
    job.nextLook = performance.now() + INTERVAL;
  }
  return job.raised;
}

export const report = (text: string): void => job.report(text);
