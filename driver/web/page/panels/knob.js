// One number of the weights, as a slider and a field.

import { html } from '../dom.js';
import { slider } from '../slider.js';
import { state, update } from '../store.js';

/**
 * @typedef {object} Setting
 * @property {string} key As `lucena weights set` takes it.
 * @property {string} label
 * @property {number} [initial] The file's own value, which needs no change.
 */

/**
 * @param {() => Setting} setting What it stands for now.
 * @param {number[]} reach The ends of the slider.
 * @param {number[]} limits Those of the field.
 */
export function knob(setting, [low, high], [min, max]) {
  /** @param {number} wanted */
  function turn(wanted) {
    const { key, initial } = setting();
    const dials = { ...state.weights.dials, [key]: Math.max(min, Math.min(max, Math.round(wanted))) };
    if (dials[key] === initial) delete dials[key];
    update({ weights: { ...state.weights, dials } });
  }

  const track = slider({ min: low, max: high }, turn);
  const field = html('input', { type: 'number', min, max });
  const element = html('span', { class: 'knob' }, track, field);

  function draw() {
    const { key, label, initial = 0 } = setting();
    const value = Number(state.weights.dials[key] ?? initial);
    track.value = String(value);
    // The track is coloured from the value that it started at.
    const ends = [initial, track.valueAsNumber].map((end) => (100 * (end - low)) / (high - low));
    track.style.setProperty('--from', `${Math.min(...ends)}%`);
    track.style.setProperty('--to', `${Math.max(...ends)}%`);
    if (field !== document.activeElement) field.value = String(value);
    track.ariaLabel = field.ariaLabel = label;
    element.dataset.key = key;
    element.classList.toggle('turned', value !== initial);
  }

  track.ondblclick = () => turn(setting().initial ?? 0);
  field.oninput = () => Number.isFinite(field.valueAsNumber) && turn(field.valueAsNumber);
  field.onblur = draw;
  return { element, draw };
}

const MAX_WEIGHT = 10_000;
/** A weight's slider reaches three times as far as its largest value, in steps of this. */
const REACH_STEP = 50;

/** @type {(setting: () => Setting, values: number[]) => ReturnType<typeof knob>} */
export function weightKnob(setting, values) {
  const reach = Math.min(MAX_WEIGHT, REACH_STEP * Math.ceil((3 * Math.max(1, ...values.map(Math.abs))) / REACH_STEP));
  return knob(setting, [-reach, reach], [-MAX_WEIGHT, MAX_WEIGHT]);
}
