// The shape of an arrow or a circle, measured in squares. The HTML of `review` has this file too.

import { svg } from '../dom.js';
import { coordsOf } from './geometry.js';

/** @import { Arrow, Color } from '../types.js' */

const HALF_SHAFT = 0.08;
const HALF_HEAD = 0.24;
const HEAD_LENGTH = 0.38;
/** An arrow starts this far from the middle of its square, to leave the piece in view. */
const START = 0.25;

/** @type {(arrow: Arrow, bottom: Color) => SVGElement} */
function shapeOf({ from, to, kind }, bottom) {
  const [a, b] = [coordsOf(from, bottom), coordsOf(to, bottom)];
  const common = { class: kind, 'data-move': from + to };
  if (from === to) return svg('circle', { ...common, cx: a.x + 0.5, cy: a.y + 0.5, r: 0.46 });
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const neck = length - HEAD_LENGTH;
  const side = [[START, HALF_SHAFT], [neck, HALF_SHAFT], [neck, HALF_HEAD]];
  const points = [...side, [length, 0], ...side.map(([x, y]) => [x, -y]).reverse()].join(' ');
  const degrees = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return svg('polygon', { ...common, points, transform: `translate(${a.x + 0.5} ${a.y + 0.5}) rotate(${degrees})` });
}

/** @type {(arrow: Arrow, bottom: Color) => SVGElement[]} The piece that a pawn becomes, on a disc at the arrow's tip. */
function badgeOf({ to, promotion }, bottom) {
  if (!promotion) return [];
  const { x, y } = coordsOf(to, bottom);
  const attributes = { class: 'badge', 'data-piece': promotion, x: x + 0.4, y, width: 0.6, height: 0.6, viewBox: '0 0 100 100' };
  const piece = svg('use', { href: `#${to[1] === '8' ? 'white' : 'black'}-${promotion}` });
  return [svg('svg', attributes, svg('circle', { cx: 50, cy: 50, r: 50 }), piece)];
}

/** @type {(arrow: Arrow, bottom: Color) => SVGElement[]} */
export const arrowShapes = (arrow, bottom) => [shapeOf(arrow, bottom), ...badgeOf(arrow, bottom)];
