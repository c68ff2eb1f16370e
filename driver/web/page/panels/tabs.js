// The tabs that choose a panel, and the switch between light and dark.

import { byId } from '../dom.js';
import { state, update, watch } from '../store.js';

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const NO_MARKS = { hoveredTheme: '', hoveredTerm: '', hoveredMove: '', hoveredIdea: null, highlights: null };

export function initTabs() {
  const tabs = [...byId('tabs').querySelectorAll('button')];
  tabs.forEach((tab, index) => {
    const { panel } = tab.dataset;
    tab.onclick = () => update({ panel, ...NO_MARKS });
    tab.onkeydown = (event) => {
      const step = STEPS[event.key];
      // After a click on a tab, the arrow keys still belong to the game.
      if (!step || !byKeyboard) return;
      event.preventDefault();
      const next = tabs[(index + step + tabs.length) % tabs.length];
      next.focus();
      next.click();
    };
    watch(['panel'], () => {
      tab.ariaSelected = String(state.panel === panel);
      tab.tabIndex = state.panel === panel ? 0 : -1;
      byId(tab.getAttribute('aria-controls') ?? '').hidden = state.panel !== panel;
    });
  });
  let byKeyboard = false;
  byId('tabs').addEventListener('focusin', () => (byKeyboard = byId('tabs').querySelector(':focus-visible') !== null));

  byId('theme').onclick = () => {
    const dark = state.theme ? state.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
    update({ theme: dark ? 'light' : 'dark' });
  };
  watch(['theme'], () => (document.documentElement.dataset.theme = state.theme));
}
