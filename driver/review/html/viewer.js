// One game to step through: its board, the note on the current move, that note's lines, and the try at a better move.

import { piecesOf } from '../../web/page/board/geometry.js';
import { html, setText, svg } from '../../web/page/dom.js';
import { Board } from './board.js';
import { isSolution, typedMoves, verdictOn } from './exercise.js';
import { afterStep, arrowFor, movesIn, stepAt, stepOf, triesOf } from './moves.js';

/** @import { Arrow, Color } from '../../web/page/types.js' */
/** @import { Position, Step, Try } from './moves.js' */

/**
 * What is on the board in place of the game's move at `ply`. A line has `played` of its moves made.
 * @typedef {{kind: 'game'} | {kind: 'line', moves: HTMLElement[], played: number} | {kind: 'try', move?: Try}} Mode
 */

/** @type {(parent: Element, selector: string) => HTMLElement[]} */
const allIn = (parent, selector) => [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(selector))];

/** @type {(text: string, label: string, onclick: () => void) => HTMLButtonElement} */
const button = (text, label, onclick) => Object.assign(html('button', {}, text), { onclick, title: label, ariaLabel: label });

/** @type {(note: HTMLElement) => number} */
const plyOf = (note) => Number(note.id.split('-ply')[1]);

export class Viewer {
  ply = 0;
  /** @type {Mode} */
  mode = { kind: 'game' };
  board = new Board((move) => this.attempt(move));
  status = html('p', { class: 'status', role: 'status' });
  cursor = svg('line', { class: 'cursor', y2: '100%' });
  buttons = {
    start: button('«', 'To the start (Home)', () => this.goTo(0)),
    back: button('‹', 'Back (←)', () => this.step(-1)),
    forward: button('›', 'Forward (→)', () => this.step(1)),
    end: button('»', 'To the end (End)', () => this.goTo(this.game.length)),
    flip: button('Flip', 'Flip the board (F)', () => this.flip()),
    next: button('Next note', 'Next note (N)', () => this.goToNote(1)),
  };
  tryButton = Object.assign(html('button', { title: 'Key: T' }), { onclick: () => this.startTry() });
  leaveButton = button('Back to the game', 'Back to the game (Escape)', () => this.goTo(this.ply));
  input = html('input', { placeholder: 'Or type it', 'aria-label': 'Your move', size: 9, autocapitalize: 'off' });

  /** @param {HTMLElement} section */
  constructor(section) {
    this.element = allIn(section, '.viewer')[0];
    this.list = allIn(section, '.moves')[0];
    this.game = movesIn(this.list);
    this.notes = new Map(allIn(section, '.notes article').map((note) => [plyOf(note), note]));
    /** @type {Position} */
    this.start = { pieces: piecesOf(section.dataset.fen ?? ''), lastMove: [], check: '' };
    this.bottom = /** @type {Color} */ (section.dataset.bottom);

    const keyNotes = allIn(section, '.key');
    const links = keyNotes.map((note) => html('a', { href: `#${note.id}` }, allIn(note, 'h3 span')[0].cloneNode(true)));
    const controls = html('div', { class: 'controls' }, ...Object.values(this.buttons));
    const actions = html('div', { class: 'actions' }, this.tryButton, this.input, this.leaveButton);
    this.element.prepend(
      html('nav', {}, ...(links.length > 0 ? ['Key moments:', ...links] : [])),
      html('div', { class: 'stage' }, this.board.element, controls, this.status, actions),
    );
    this.element.classList.add('live');
    this.element.tabIndex = -1;
    for (const fold of allIn(this.element, ':scope > details, .notes > details')) fold.setAttribute('open', '');
    for (const move of allIn(section, '.steps [data-move]')) Object.assign(move, { tabIndex: 0, role: 'button' });
    section.querySelector('header')?.after(this.element);
    this.listen(section);
    this.goTo(keyNotes.length > 0 ? plyOf(keyNotes[0]) : 0);
  }

  /** @param {HTMLElement} section */
  listen(section) {
    this.element.onclick = ({ target }) => {
      if (!(target instanceof HTMLElement)) return;
      if (target.dataset.move) this.goToMove(target);
      // The fold opens only after this click.
      else if (target.matches('.answer:not([open]) > summary')) this.showBetterLine(0);
    };
    this.input.onkeydown = ({ key }) => {
      if (key !== 'Enter' || !this.input.value.trim()) return;
      const moves = typedMoves(this.input.value, this.tries());
      if (moves.length === 1) this.attempt(moves[0]);
      else setText(this.status, `${this.input.value} is not one legal move here. Write it like Nf3, Rad1, e8=Q or g1f3.`);
    };
    const [plot] = allIn(section, '.plot');
    if (!plot) return;
    plot.querySelector('path')?.after(this.cursor);
    plot.onclick = ({ clientX, target }) => {
      if (target instanceof Element && target.closest('a')) return;
      const { left, width } = plot.getBoundingClientRect();
      this.goTo(1 + Math.round(((clientX - left) / width) * (this.game.length - 1)));
    };
  }

  get note() {
    return this.notes.get(this.ply);
  }

  tries() {
    const text = this.note?.dataset.tries;
    return text ? triesOf(text) : [];
  }

  /** @param {number} ply */
  goTo(ply) {
    this.note?.classList.remove('current');
    this.ply = Math.max(0, Math.min(ply, this.game.length));
    this.note?.classList.add('current');
    this.enter({ kind: 'game' });
  }

  /** @param {HTMLElement} move Of the game, or of a line in the current note. */
  goToMove(move) {
    const line = move.closest('.steps');
    if (line) this.enter({ kind: 'line', moves: movesIn(line), played: movesIn(line).indexOf(move) + 1 });
    else this.goTo(this.game.indexOf(move) + 1);
    this.board.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {1 | -1} direction */
  nearestNote(direction) {
    const plies = [...this.notes.keys()].filter((ply) => (ply - this.ply) * direction > 0);
    return plies.sort((a, b) => (a - b) * direction).at(0);
  }

  /** @param {1 | -1} direction */
  goToNote(direction) {
    const ply = this.nearestNote(direction);
    if (ply) this.goTo(ply);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const { mode } = this;
    if (mode.kind === 'game') this.goTo(this.ply + direction);
    else if (mode.kind === 'line' && mode.played + direction >= 0) {
      this.enter({ ...mode, played: Math.min(mode.played + direction, mode.moves.length) });
    } else if (mode.kind === 'try' && mode.move && direction < 0) this.startTry();
    else this.goTo(direction < 0 ? this.ply - 1 : this.ply);
  }

  flip() {
    this.bottom = this.bottom === 'white' ? 'black' : 'white';
    this.enter(this.mode);
  }

  startTry() {
    if (this.tries().length === 0) return;
    this.enter({ kind: 'try' });
    this.board.element.scrollIntoView({ block: 'nearest' });
  }

  /** @param {Try} move */
  attempt(move) {
    this.input.value = '';
    if (isSolution(move)) this.note?.querySelector('.answer')?.setAttribute('open', '');
    if (move.known === 'best') this.showBetterLine(1);
    else this.enter({ kind: 'try', move });
    setText(this.status, verdictOn(move));
  }

  /** @param {number} played */
  showBetterLine(played) {
    const line = this.note?.querySelector('[data-kind=better]');
    if (line) this.enter({ kind: 'line', moves: movesIn(line), played });
  }

  /** @param {Mode} mode */
  enter(mode) {
    this.mode = mode;
    const focused = document.activeElement;
    const { steps, arrows, status } = this.view();
    const earlier = this.game.slice(0, mode.kind === 'game' ? this.ply : this.ply - 1).map(stepAt);
    const position = [...earlier, ...steps].reduce(afterStep, this.start);
    this.board.show({ position, bottom: this.bottom, arrows, tries: mode.kind === 'try' && !mode.move ? this.tries() : [] });
    setText(this.status, status);
    this.drawControls();
    this.markMoves();
    // The keys must go on working when the control that had the focus is gone.
    if (focused && this.element.contains(focused) && focused.matches(':disabled, [hidden], article:not(.current) *')) {
      this.element.focus({ preventScroll: true });
    }
  }

  /** @returns {{steps: Step[], arrows: Arrow[], status: string}} */
  view() {
    const { mode, note } = this;
    if (this.ply === 0) return { steps: [], arrows: [], status: 'The start of the game.' };
    const played = stepAt(this.game[this.ply - 1]);
    if (mode.kind === 'game') {
      const reply = note?.dataset.reply;
      const arrows = reply ? [arrowFor(stepOf('', reply), 'reply')] : [];
      return { steps: [], arrows, status: `${reply ? "The red arrow is the engine's reply to" : 'After'} ${played.name}` };
    }
    if (mode.kind === 'try') {
      if (mode.move) return { steps: [mode.move], arrows: [], status: verdictOn(mode.move) };
      return { steps: [], arrows: [arrowFor(played, 'played')], status: `Play a better move than ${played.name}` };
    }
    const steps = mode.moves.map(stepAt);
    const kind = mode.moves[0]?.parentElement?.dataset.kind;
    const kinds = kind === 'worse' ? ['played', 'reply'] : ['better', 'played'];
    const arrows = steps.slice(mode.played, mode.played + 1).map((next) => arrowFor(next, kinds[mode.played % 2]));
    const where = mode.played === 0 ? `before ${steps[0]?.name}` : `after ${steps[mode.played - 1].name}`;
    return { steps: steps.slice(0, mode.played), arrows, status: `The ${kind === 'line' ? "engine's" : kind} line, ${where}.` };
  }

  drawControls() {
    const { mode, buttons, ply } = this;
    const isAtEnd = mode.kind === 'game' && ply === this.game.length;
    buttons.start.disabled = buttons.back.disabled = ply === 0;
    buttons.end.disabled = isAtEnd;
    buttons.forward.disabled = isAtEnd || (mode.kind === 'line' && mode.played === mode.moves.length);
    buttons.next.disabled = !this.nearestNote(1);
    this.tryButton.hidden = !this.note?.dataset.tries || (mode.kind === 'try' && !mode.move);
    setText(this.tryButton, mode.kind === 'try' ? 'Try again' : 'Try a better move');
    this.input.hidden = mode.kind !== 'try';
    this.leaveButton.hidden = mode.kind === 'game';
  }

  markMoves() {
    const { mode, ply, game } = this;
    for (const move of allIn(this.element, '[aria-current]')) move.ariaCurrent = null;
    for (const move of [game[ply - 1], mode.kind === 'line' && mode.moves[mode.played - 1]]) {
      if (move) move.ariaCurrent = 'step';
    }
    const x = `${(100 * Math.max(ply - 1, 0)) / Math.max(game.length - 1, 1)}%`;
    for (const name of ['x1', 'x2']) this.cursor.setAttribute(name, x);
    // Only the list scrolls, and not the page.
    const current = game[ply - 1];
    this.list.scrollTop = current ? current.offsetTop - this.list.clientHeight / 2 : 0;
  }
}
