import { sound } from "./preferences.js";

// Semitones above the C of 523 Hz. A chain climbs the pentatonic scale, so any length is a tune.
const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24];
const TUNES = {
  turn: [7, 12],
  call: [12, 7, 12],
  chat: [16],
  hurry: [19, 19, 19],
  refused: [-8, -10],
  finish: [0, 4, 7, 12, 7, 12, 16],
};
const BEAT_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} count The landing's place in its move, from 0. */
export function playHop(count) {
  playNote(SCALE[Math.min(count, SCALE.length - 1)], 0);
}

/** @param {keyof typeof TUNES} name */
export function playTune(name) {
  for (const [beat, note] of TUNES[name].entries()) playNote(note, (beat + 1) * BEAT_SECONDS);
}

/** A note like a marimba's. @param {number} semitones @param {number} delay In seconds. */
function playNote(semitones, delay) {
  if (!sound.get() || !audio) return;
  const start = audio.currentTime + delay;
  for (const [partial, level, seconds] of [
    [1, 0.22, 0.3],
    [4, 0.05, 0.06],
  ]) {
    const tone = new OscillatorNode(audio, { frequency: partial * 523.25 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(level, start + 0.004);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

// Browsers let sound start only from a tap or a key.
function unlock() {
  if (!sound.get() || !globalThis.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

sound.changed.on(() => document.hasFocus() && unlock());
// A drag, or a tap on a piece, makes no click.
for (const type of ["click", "keydown", "pointerup", "touchend"]) addEventListener(type, unlock);
