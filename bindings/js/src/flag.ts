// A flag that one thread raises, and that a worker can see in the middle of a search.
//
// Pages without special headers have no shared memory. There a flag is the URL of a blob, which is
// raised by revoking it: a worker may make a synchronous request, and that then fails.

export type Flag = Int32Array | string;

export const newFlag = (): Flag =>
  typeof SharedArrayBuffer === "function"
    ? new Int32Array(new SharedArrayBuffer(4))
    : URL.createObjectURL(new Blob());

/** Every flag must be raised in the end, which frees it. */
export function raise(flag: Flag): void {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

export function isRaised(flag: Flag): boolean {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return false;
  } catch {
    return true;
  }
}
