// Keyboard shortcuts: each presses one of the page's controls.

import { byId } from './dom.js';

/** @type {Record<string, string>} */
const CONTROLS = {
  arrowleft: 'back', arrowright: 'forward', home: 'first', end: 'last',
  f: 'flip', u: 'undo', h: 'hint', a: 'analysing', n: 'new-game', l: 'load',
};

export function listenForKeys() {
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest('input:not(.switch), select, dialog');
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === 'm') byId('typed').focus();
    else if (Object.hasOwn(CONTROLS, key)) byId(CONTROLS[key]).click();
    else return;
    event.preventDefault();
  });
}
