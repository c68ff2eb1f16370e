// The user's terms as changes to the weights file, alike for a term of the file and for one added on the page.

import { api } from '../api.js';
import { state } from '../store.js';
import { withoutDials } from './weight-slider.js';
import { STAGES, stageSetting } from './weights.js';

/** @import { OwnTerm, Weights } from '../types.js' */

const DEFINITION = /** @type {const} */ (['count', 'theme', 'when', 'direction', 'about']);

/** @param {string} name The keys of the term's weights and of its definition. */
const keysOf = (name) => [
  ...['all', ...STAGES].map((section) => `${section}.${name}`), ...DEFINITION.map((part) => `terms.${name}.${part}`),
];

/** @type {(weights: Weights) => Weights} Without the changes of weights, which a slider makes all the time. */
export const definitionsOf = (weights) => (
  { ...weights, dials: Object.fromEntries(Object.entries(weights.dials).filter(([key]) => key.startsWith('terms.'))) }
);

/** @param {OwnTerm} term Its weight in each stage. */
export function weightsOf(term) {
  const { dials } = state.weights;
  return STAGES.map((stage) => Number(dials[`${stage}.${term.name}`] ?? dials[`all.${term.name}`] ?? term[stage]));
}

/** @param {OwnTerm} term Unless its stages are set apart, one slider sets them all. */
export function settingOf(term) {
  const [{ dials }, key] = [state.weights, `all.${term.name}`];
  const isAlike = new Set(STAGES.map((stage) => term[stage])).size === 1;
  const initial = isAlike ? term.middle : undefined;
  if (STAGES.some((stage) => `${stage}.${term.name}` in dials) || !(isAlike || key in dials)) return stageSetting(term);
  return { key, label: term.title, initial };
}

/** @type {(weights: Weights, name: string) => Promise<boolean>} The engine also checks every name and limit. */
async function defines(weights, name) {
  /** @type {OwnTerm[]} */
  const terms = await api('terms', { weights });
  return terms.some((term) => term.name === name);
}

/** @type {(name: string) => Promise<Weights>} */
export async function withoutTerm(name) {
  const weights = withoutDials(keysOf(name));
  if (!await defines(weights, name)) return weights;
  const removed = { ...weights, dials: { ...weights.dials, [`terms.${name}`]: '' } };
  if (!await defines(removed, name)) return removed;
  throw new Error(`${name} comes from the file's base, so it cannot be removed or renamed. Set its weight to 0.`);
}

/**
 * @param {Partial<OwnTerm> & {name: string}} term
 * @param {number[]} values One weight, or one for each stage.
 * @param {OwnTerm | null} old The term that it replaces.
 * @returns {Promise<Weights>}
 */
export async function withTerm(term, values, old) {
  const { name } = term;
  if (name !== old?.name && await defines(state.weights, name)) {
    throw new Error(`There is a term ${name} already. Click its name to change it.`);
  }
  const base = !old ? state.weights : name === old.name ? withoutDials(keysOf(name)) : await withoutTerm(old.name);
  const sections = values.length === 1 ? ['all'] : STAGES;
  const changes = [
    ...DEFINITION.flatMap((part) => (term[part] ? [[`terms.${name}.${part}`, term[part]]] : [])),
    ...sections.map((section, index) => [`${section}.${name}`, values[index]]),
  ];
  const weights = { ...base, dials: { ...base.dials, ...Object.fromEntries(changes) } };
  await defines(weights, name);
  return weights;
}
