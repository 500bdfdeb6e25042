// The knock of a piece on wood, which is made here and needs no file.

import { hasSound } from "./settings";

const PITCHES = { move: [520], capture: [380, 300], check: [520, 780] };
let context: AudioContext | undefined;

export function knock(kind: keyof typeof PITCHES): void {
  // A browser allows no sound before the first touch or key.
  if (!hasSound.peek() || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  for (const [index, frequency] of PITCHES[kind].entries()) {
    const start = context.currentTime + 0.06 * index;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const volume = new GainNode(context, { gain: 0.4 });
    tone.frequency.exponentialRampToValueAtTime(frequency / 2, start + 0.08);
    volume.gain.setValueAtTime(0.4, start).exponentialRampToValueAtTime(0.001, start + 0.09);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.1);
  }
}
