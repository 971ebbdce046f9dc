// What is heard and felt. Every sound is made here, from tones and noise.

import { preferences } from "./preferences.js";

/**
 * @typedef {object} Cue
 * @property {number[]} [tones] hertz, one after another
 * @property {number[]} [rustles] hertz around which a burst of noise lies
 * @property {number} step seconds from each to the next
 * @property {number} rings seconds that each lasts
 * @property {number} level
 * @property {number[]} [buzz] milliseconds on and off
 */

/** @satisfies {Record<string, Cue>} */
const CUES = {
  card: { rustles: [1500], step: 0, rings: 0.07, level: 0.5 },
  draw: { rustles: [3400, 2200], step: 0.04, rings: 0.05, level: 0.3 },
  deal: { rustles: Array(14).fill(2600), step: 0.06, rings: 0.05, level: 0.25 },
  home: { rustles: [1500], tones: [1047], step: 0, rings: 0.14, level: 0.16 },
  wrong: { tones: [220, 185], step: 0.09, rings: 0.14, level: 0.25, buzz: [30] },
  turn: { tones: [659, 880], step: 0.12, rings: 0.45, level: 0.22, buzz: [70] },
  challenge: {
    tones: [523, 784, 523, 784],
    step: 0.11,
    rings: 0.3,
    level: 0.22,
    buzz: [70, 70, 70],
  },
  count: { tones: [587], step: 0, rings: 0.16, level: 0.2 },
  start: { tones: [1175], step: 0, rings: 0.7, level: 0.24, buzz: [180] },
  hurry: { tones: [988, 988, 988], step: 0.16, rings: 0.1, level: 0.2, buzz: [40, 120, 40] },
  win: {
    tones: [523, 659, 784, 1047, 1319],
    step: 0.11,
    rings: 0.8,
    level: 0.18,
    buzz: [50, 60, 160],
  },
};
const APART = 35; // milliseconds, or cards that land together would add up to a bang
const WAKING = 500; // from a tap until sound is possible

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;
let touchedAt = 0;
let last = { name: "", time: -Infinity };

// A browser lets sound begin only in a tap or a key. iOS wants one again after each interruption.
for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, touched, true);
}

/** @param {Event} event */
function touched({ isTrusted }) {
  if (!isTrusted) return;
  touchedAt = performance.now();
  wake();
}

function wake() {
  if (preferences.sound === false || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

/** @param {keyof typeof CUES} name */
export function play(name) {
  const time = performance.now();
  if (!touchedAt || (name === last.name && time - last.time < APART)) return;
  last = { name, time };
  /** @type {Cue} */
  const { tones = [], rustles = [], step, rings, level, buzz } = CUES[name];
  if (buzz && preferences.vibration) navigator.vibrate?.(buzz);
  if (!preferences.sound) return;
  wake();
  // One that is kept waiting would be heard at the next tap, out of its time.
  if (!audio || (audio.state !== "running" && time - touchedAt > WAKING)) return;
  for (const [i, hertz] of tones.entries()) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
    strike(tone, tone, i * step, rings, level);
  }
  for (const [i, hertz] of rustles.entries()) {
    noise ??= makeNoise(audio);
    // No two cards sound quite alike.
    const frequency = hertz * (0.85 + 0.3 * Math.random());
    const source = new AudioBufferSourceNode(audio, { buffer: noise });
    const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
    strike(source, source.connect(filter), i * step, rings, level);
  }
}

/**
 * Loud at once, and dying away.
 * @param {AudioScheduledSourceNode} source @param {AudioNode} output
 * @param {number} delay @param {number} rings @param {number} level
 */
function strike(source, output, delay, rings, level) {
  const { context } = source;
  const at = context.currentTime + delay;
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(level, at + 0.005);
  volume.gain.exponentialRampToValueAtTime(0.001, at + rings);
  output.connect(volume).connect(context.destination);
  source.start(at);
  source.stop(at + rings);
}

/** @param {AudioContext} context */
function makeNoise(context) {
  const buffer = context.createBuffer(1, context.sampleRate / 4, context.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  return buffer;
}
