// Keyboard shortcuts. Most click one of the page's controls.

import { goToSibling } from './actions.js';
import { byId } from './dom.js';
import { state } from './store.js';
import { siblingsOf } from './tree.js';

const CONTROLS = new Map(Object.entries({
  arrowleft: 'back', arrowright: 'forward', home: 'first', end: 'last', p: 'promote', delete: 'delete-moves',
  f: 'flip', u: 'undo', h: 'hint', a: 'analysing', n: 'new-game', l: 'load', z: 'toast-undo',
}));
const SIBLINGS = new Map([['arrowup', -1], ['arrowdown', 1]]);

export function initShortcuts() {
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest('input:not(.switch), select, dialog');
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [control, step] = [CONTROLS.get(key), SIBLINGS.get(key)];
    if (key === 'm') byId('move-input').focus();
    else if (control) document.getElementById(control)?.click();
    else if (step && siblingsOf(state.game.nodes, state.node).length > 1) goToSibling(step);
    else return;
    event.preventDefault();
  });
}
