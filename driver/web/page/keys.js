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

const FIELDS = 'input:not(.switch), select, textarea';

/** @type {(target: EventTarget | null, selector: string) => boolean} */
const isWithin = (target, selector) => target instanceof Element && target.closest(selector) !== null;

export function initShortcuts() {
  // A field may vanish under the user's fingers. They are typing until they leave it by a click, Tab or Esc.
  let isTyping = false;
  const notice = (/** @type {Event} */ { target }) => (isTyping = isWithin(target, FIELDS) && !isWithin(target, 'dialog'));
  for (const type of ['focusin', 'pointerdown']) addEventListener(type, notice, { capture: true });
  addEventListener('keydown', (event) => {
    if (event.key === 'Escape') isTyping = false;
    if (isTyping || isWithin(event.target, `${FIELDS}, dialog`) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const [control, step] = [CONTROLS.get(key), SIBLINGS.get(key)];
    if (key === 'm') byId('move-input').focus();
    else if (control) document.getElementById(control)?.click();
    else if (step && siblingsOf(state.game.nodes, state.node).length > 1) goToSibling(step);
    else return;
    event.preventDefault();
  });
}
