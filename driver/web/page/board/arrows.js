// Arrows and circles over the board.

import { byId } from '../dom.js';
import { arrowShapes } from './arrow-shapes.js';
import { PIECE_NAMES } from './geometry.js';

/** @import { Arrow, Color } from '../types.js' */

const layer = byId('arrows', SVGSVGElement);
let drawn = '';

/** @type {(uci: string, kind: string) => Arrow} */
export const arrowOf = (uci, kind) => ({ from: uci.slice(0, 2), to: uci.slice(2, 4), kind, promotion: PIECE_NAMES[uci[4]] });

/** @type {(arrows: Arrow[], bottom: Color) => void} */
export function drawArrows(arrows, bottom) {
  const wanted = JSON.stringify([arrows, bottom]);
  if (wanted === drawn) return;
  drawn = wanted;
  layer.replaceChildren(...arrows.flatMap((arrow) => arrowShapes(arrow, bottom)));
}
