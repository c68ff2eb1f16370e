// A theme's percentage: one slider for both sides, and behind it one for each.

import { html, onHover } from '../dom.js';
import { capitalize } from '../format.js';
import { state, update } from '../store.js';
import { numberSlider } from './weight-slider.js';

const RANGE = [0, 300];
const LIMITS = [0, 1000];
const SIDES = /** @type {const} */ (['own', 'enemy']);

/** @type {(theme: import('../types.js').ThemeScale) => import('./weights.js').Row} */
export function themeRow(theme) {
  const key = `themes.${theme.name}`;
  /** @param {typeof SIDES[number]} side */
  const sideSetting = (side) => ({
    key: `${key}.${side}`,
    label: `${theme.title}, ${side}, in percent`,
    initial: Number(state.weights.dials[key] ?? theme[side]),
  });
  const percents = () => SIDES.map(sideSetting).map((side) => Number(state.weights.dials[side.key] ?? side.initial));
  const both = numberSlider(() => ({
    key,
    label: `${theme.title}, in percent`,
    initial: theme.own === theme.enemy ? theme.own : undefined,
    parts: SIDES.map((side) => sideSetting(side).key),
    mean: Math.floor((percents()[0] + percents()[1]) / 2),
  }), RANGE, LIMITS);
  const sliders = SIDES.map((side) => numberSlider(() => sideSetting(side), RANGE, LIMITS));
  const sides = sliders.map(({ element }, index) => (
    html('div', { class: 'side' }, html('span', {}, capitalize(SIDES[index])), element)
  ));

  const about = `${theme.description} Click to set the engine's own side and the enemy apart.`;
  const title = html('button', { class: 'title', title: about }, capitalize(theme.title));
  const element = html('div', { class: 'theme-scale', 'data-theme': theme.name }, title, both.element, ...sides);
  /** @type {boolean | null} Until the user chooses, the sides show if they differ. */
  let isOpen = null;
  function draw() {
    if (percents()[0] !== percents()[1]) isOpen ??= true;
    title.ariaExpanded = String(isOpen === true);
    for (const side of sides) side.hidden = !isOpen;
    for (const slider of [both, ...sliders]) slider.draw();
  }
  title.onclick = () => {
    isOpen = !isOpen;
    draw();
  };
  onHover(element, (hovered) => update({ hoveredTheme: hovered ? theme.name : '' }));
  return { element, draw };
}
