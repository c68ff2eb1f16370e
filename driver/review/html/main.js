// Gives each game its viewer as it comes near the screen, and sends keys and links to the right one.

import { Viewer } from './viewer.js';

/** @type {Record<string, ((viewer: Viewer) => void) | undefined>} */
const KEYS = {
  ArrowLeft: (viewer) => viewer.step(-1),
  ArrowRight: (viewer) => viewer.step(1),
  Escape: (viewer) => viewer.goTo(viewer.ply),
  f: (viewer) => viewer.flip(),
  n: (viewer) => viewer.goToNote(1),
  p: (viewer) => viewer.goToNote(-1),
  t: (viewer) => viewer.startTry(),
};

/** @type {typeof KEYS} Elsewhere on the page these keep their usual meaning. */
const KEYS_WITH_FOCUS = {
  Home: (viewer) => viewer.goTo(0),
  End: (viewer) => viewer.goTo(Infinity),
};

/** @type {Map<Element, Viewer>} */
const viewers = new Map();

/** @param {Element | null} section A game with no moves has no viewer. */
function viewerOf(section) {
  if (!(section instanceof HTMLElement) || !section.querySelector('.moves [data-move]')) return undefined;
  if (!viewers.has(section)) viewers.set(section, new Viewer(section));
  return viewers.get(section);
}

/** The viewer that has the focus if it is on the screen, or else the one that takes most of the screen. */
function activeViewer() {
  /** @param {Viewer} viewer */
  const visibleHeight = ({ element }) => {
    const { top, bottom } = element.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const visible = [...viewers.values()].filter((viewer) => visibleHeight(viewer) > 0);
  const focused = visible.find(({ element }) => element.contains(document.activeElement));
  return focused ?? visible.sort((a, b) => visibleHeight(b) - visibleHeight(a)).at(0);
}

/** @param {string} hash Returns whether it names a move of a game. */
function followLink(hash, isFromAfar = true) {
  const [, game, ply] = hash.match(/^#(game\d+)-ply(\d+)$/) ?? [];
  const viewer = game && viewerOf(document.getElementById(game));
  if (!viewer) return false;
  viewer.goTo(Number(ply));
  viewer.element.focus({ preventScroll: true });
  // A game far away goes to the top, where the browser holds it in place while those before it are laid out.
  if (isFromAfar) viewer.element.previousElementSibling?.scrollIntoView();
  viewer.board.element.scrollIntoView({ block: 'nearest' });
  return true;
}

addEventListener('keydown', (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof HTMLElement)) return;
  if (target instanceof HTMLInputElement && key !== 'Escape') return;
  const viewer = activeViewer();
  if (!viewer) return;
  const isOnMove = target.matches('.steps [data-move]') && (key === 'Enter' || key === ' ');
  const action = KEYS[key.length === 1 ? key.toLowerCase() : key] ?? (viewer.element.contains(target) && KEYS_WITH_FOCUS[key]);
  if (isOnMove) target.click();
  else if (action) action(viewer);
  else return;
  event.preventDefault();
});

addEventListener('click', (event) => {
  const link = event.target instanceof Element && event.target.closest('a');
  // A link from the summary goes through the history, so that Back returns to it.
  if (link && !link.closest('.summary') && followLink(link.getAttribute('href') ?? '', false)) event.preventDefault();
  else if (link && link.hash === location.hash) followLink(link.hash);
});
addEventListener('hashchange', () => followLink(location.hash));

const nearScreen = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting) viewerOf(target);
}, { rootMargin: '100% 0px' });
for (const section of document.querySelectorAll('[data-fen]')) nearScreen.observe(section);
followLink(location.hash);
