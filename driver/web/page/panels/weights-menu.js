// A menu of weights: the shipped presets, and a file of the user's.

import { html } from '../dom.js';
import { chooseFile, upload } from '../files.js';
import { state } from '../store.js';

/** @import { Weights } from '../types.js' */

/**
 * @param {File} file
 * @returns {Promise<Weights>}
 */
export async function readWeights(file) {
  const { text } = await upload('read-weights', file);
  if (!text.trim()) throw new Error(`${file.name}: the file is empty`);
  return { name: file.name, text, dials: {} };
}

/**
 * Fills the menu. Returns a function that sets which weights it shows as selected.
 * @param {HTMLSelectElement} menu
 * @param {string | null} noneLabel The label of the option for no weights, if there is one.
 * @param {(weights: Weights | null) => void} choose
 */
export function weightsMenu(menu, noneLabel, choose) {
  /** @param {Weights | null} chosen */
  function show(chosen) {
    const choices = [...(noneLabel ? [null] : []), ...state.config.presets.map((preset) => ({ ...preset, dials: {} }))];
    if (!choices.some((weights) => weights?.text === chosen?.text)) choices.push(chosen);
    const labels = [...choices.map((weights) => weights?.name ?? noneLabel ?? ''), 'Open a file…'];
    const selected = choices.findIndex((weights) => weights?.text === chosen?.text);
    menu.replaceChildren(...labels.map((label) => html('option', {}, label)));
    menu.selectedIndex = selected;
    menu.onchange = () => {
      if (menu.selectedIndex < choices.length) return select(choices[menu.selectedIndex]);
      menu.selectedIndex = selected;
      chooseFile(async (file) => select(await readWeights(file)));
    };
  }
  /** @param {Weights | null} weights */
  function select(weights) {
    show(weights);
    choose(weights);
  }
  return show;
}
