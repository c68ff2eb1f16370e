// What surrounds the panels: the tabs that choose one, and the theme.

import { byId } from '../dom.js';
import { state, update, watch } from '../store.js';

const PANELS = ['why', 'dials', 'review', 'book', 'puzzles'];
/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export function showFrame() {
  PANELS.forEach((panel, index) => {
    const tab = byId(`tab-${panel}`);
    tab.onclick = () => update({ panel, pointedTheme: '', pointedTerm: '', pointedMove: '', lit: null });
    tab.onkeydown = (event) => {
      const step = STEPS[event.key];
      // After a click on a tab, the arrow keys still belong to the game.
      if (!step || !byKeyboard) return;
      event.preventDefault();
      const next = byId(`tab-${PANELS.at((index + step) % PANELS.length)}`);
      next.focus();
      next.click();
    };
    watch(['panel'], () => {
      tab.ariaSelected = String(state.panel === panel);
      tab.tabIndex = state.panel === panel ? 0 : -1;
      byId(panel).hidden = state.panel !== panel;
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
