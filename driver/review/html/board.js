// A game's board: it draws a position, and lets the reader click or drag one of the moves that it is given.

import { arrowShapes } from '../../web/page/board/arrow-shapes.js';
import { coordsOf, squareAt } from '../../web/page/board/geometry.js';
import { html, svg } from '../../web/page/dom.js';

/** @import { Arrow, Color } from '../../web/page/types.js' */
/** @import { Position, Try } from './moves.js' */

/** @typedef {{position: Position, bottom: Color, arrows: Arrow[], tries: Try[]}} Scene */

/** The side of a square, as the pieces are drawn. */
const SIDE = 100;

export class Board {
  picture = svg('svg', { viewBox: `0 0 ${8 * SIDE} ${8 * SIDE}`, role: 'img', 'aria-label': 'The board' });
  /** For moves between the same two squares: promotions, and in Chess960 castling or a step of the king. */
  choices = html('div', { class: 'choices' });
  element = html('div', { class: 'board' }, this.picture, this.choices);
  /** @type {Scene} */
  scene = { position: { pieces: new Map(), lastMove: [], check: '' }, bottom: 'white', arrows: [], tries: [] };
  selected = '';
  /** @type {Element | null} */
  dragged = null;

  /** @param {(move: Try) => void} play */
  constructor(play) {
    this.play = play;
    this.element.onpointerdown = (event) => this.press(event);
    this.element.onpointermove = (event) => this.drag(event);
    this.element.onpointerup = (event) => this.dragged && this.release(event);
    this.element.onpointercancel = () => this.select('');
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.element.classList.toggle('trying', scene.tries.length > 0);
    this.select('');
  }

  /** @param {string} selected */
  select(selected) {
    Object.assign(this, { selected, dragged: null });
    this.choices.replaceChildren();
    const { position: { pieces, lastMove, check }, bottom, arrows, tries } = this.scene;
    /** @type {(square: string) => {x: number, y: number}} */
    const corner = (square) => ({ x: SIDE * coordsOf(square, bottom).x, y: SIDE * coordsOf(square, bottom).y });
    /** @type {(name: string, squares: string[], radius?: number) => Element[]} */
    const mark = (name, squares, radius = 0) => [...new Set(squares)].filter(Boolean).map((square) => (
      svg('rect', { class: name, ...corner(square), width: SIDE, height: SIDE, rx: radius })
    ));
    const targets = tries.filter(({ from }) => from === selected).flatMap(({ to, rook }) => [to, rook]);
    this.picture.replaceChildren(
      svg('use', { href: `#board-${bottom}` }),
      ...mark('last-move', lastMove),
      ...mark('check', [check], SIDE / 2),
      ...mark('selected', [selected]),
      ...[...pieces].map(([square, piece]) => svg('use', { href: `#${piece}`, ...corner(square), 'data-square': square })),
      ...mark('target', targets, SIDE / 2),
      svg('g', { class: 'arrows', transform: `scale(${SIDE})` }, ...arrows.flatMap((arrow) => arrowShapes(arrow, bottom))),
    );
  }

  /** @param {PointerEvent} event Measured in squares from the top left. */
  pointOf(event) {
    const { left, top, width } = this.picture.getBoundingClientRect();
    return { x: ((event.clientX - left) / width) * 8, y: ((event.clientY - top) / width) * 8 };
  }

  /** @param {PointerEvent} event */
  press(event) {
    const { tries, bottom } = this.scene;
    if (tries.length === 0 || event.button !== 0 || !event.isPrimary) return;
    if (event.target instanceof Element && event.target.closest('button')) return;
    const square = squareAt(this.pointOf(event), bottom);
    if (this.moveTo(square)) return;
    this.select(tries.some(({ from }) => from === square) ? square : '');
    this.dragged = this.picture.querySelector(`[data-square="${this.selected}"]`);
    if (!this.dragged) return;
    this.picture.append(this.dragged);
    this.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const { x, y } = this.pointOf(event);
    this.dragged?.setAttribute('x', String(SIDE * (x - 0.5)));
    this.dragged?.setAttribute('y', String(SIDE * (y - 0.5)));
  }

  /** @param {PointerEvent} event */
  release(event) {
    const square = squareAt(this.pointOf(event), this.scene.bottom);
    if (!this.moveTo(square)) this.select(square === this.selected ? square : '');
  }

  /** @param {string} square Returns whether the selected piece can go there. */
  moveTo(square) {
    const moves = this.scene.tries.filter(({ from, to, rook }) => from === this.selected && (to === square || rook === square));
    if (!square || moves.length === 0) return false;
    if (moves.length === 1) this.play(moves[0]);
    else this.offer(moves);
    return true;
  }

  /** @param {Try[]} moves */
  offer(moves) {
    this.select(this.selected);
    const color = this.scene.position.pieces.get(this.selected)?.split('-')[0];
    this.choices.replaceChildren(...[...moves].reverse().map((move) => {
      // A check sign would be a hint.
      const name = move.name.replace(/[+#]$/, '');
      const piece = svg('svg', { viewBox: `0 0 ${SIDE} ${SIDE}` }, svg('use', { href: `#${color}-${move.promotion}` }));
      const button = html('button', { 'aria-label': name }, move.promotion ? piece : name);
      // The touch that opened the choices ends in a click on whatever has appeared under it, so that one must not count.
      button.onpointerdown = () => this.play(move);
      button.onclick = (event) => event.detail === 0 && this.play(move);
      return button;
    }));
  }
}
