// One weight, as a slider and a number field.

import { html } from '../dom.js';
import { slider } from '../slider.js';
import { state, update } from '../store.js';

/**
 * @typedef {object} Setting
 * @property {string} key As `lucena weights set` takes it.
 * @property {string} label
 * @property {number} [initial] The value in the weights file.
 * @property {string[]} [parts] Keys for its parts, which a new value replaces.
 * @property {number} [mean] If its parts differ, their mean, which is shown.
 */

/** @param {string[]} keys The page's weights without these changes. */
export const withoutDials = (keys) => (
  { ...state.weights, dials: Object.fromEntries(Object.entries(state.weights.dials).filter(([key]) => !keys.includes(key))) }
);

/**
 * @param {() => Setting} setting Which weight it edits now.
 * @param {number[]} range The ends of the slider.
 * @param {number[]} limits Those of the number field.
 */
export function numberSlider(setting, [low, high], [min, max]) {
  /** @param {number} value */
  function setValue(value) {
    const { key, initial, parts = [] } = setting();
    const dials = { ...state.weights.dials, [key]: Math.max(min, Math.min(max, Math.round(value))) };
    if (dials[key] === initial) delete dials[key];
    for (const part of parts) delete dials[part];
    update({ weights: { ...state.weights, dials } });
  }

  function reset() {
    const { key, parts = [] } = setting();
    update({ weights: withoutDials([key, ...parts]) });
  }

  const track = slider({ min: low, max: high }, setValue);
  const field = html('input', { type: 'number', min, max });
  const element = html('span', { class: 'weight-slider' }, track, field);

  function draw() {
    const { key, label, parts = [], mean, initial = mean ?? 0 } = setting();
    const value = mean ?? Number(state.weights.dials[key] ?? initial);
    track.value = String(value);
    // The track is coloured from the value that it started at.
    const ends = [initial, track.valueAsNumber].map((end) => (100 * (end - low)) / (high - low));
    track.style.setProperty('--from', `${Math.min(...ends)}%`);
    track.style.setProperty('--to', `${Math.max(...ends)}%`);
    if (field !== document.activeElement) field.value = String(value);
    track.ariaLabel = field.ariaLabel = label;
    element.dataset.key = key;
    element.classList.toggle('changed', [key, ...parts].some((each) => each in state.weights.dials));
  }

  track.ondblclick = reset;
  field.oninput = () => Number.isFinite(field.valueAsNumber) && setValue(field.valueAsNumber);
  field.onblur = draw;
  return { element, draw };
}

const MAX_WEIGHT = 10_000;
/** A slider's range is three times the weight's largest value, rounded up to a multiple of this. */
const RANGE_STEP = 50;

/** @type {(setting: () => Setting, values: number[]) => ReturnType<typeof numberSlider>} */
export function weightSlider(setting, values) {
  const range = Math.min(MAX_WEIGHT, RANGE_STEP * Math.ceil((3 * Math.max(1, ...values.map(Math.abs))) / RANGE_STEP));
  return numberSlider(setting, [-range, range], [-MAX_WEIGHT, MAX_WEIGHT]);
}
