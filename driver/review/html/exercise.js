// What is said of a reader's try at the better move. Nothing is called bad unless the driver knew it to be.

/** @import { Try } from './moves.js' */

/** @type {(move: Try) => boolean} */
export const isSolution = ({ known }) => known === 'best' || known === 'mate';

/** @type {(move: Try) => string} */
export function verdictOn({ name, known, mate }) {
  switch (known) {
    case 'best': return `Yes, ${name} is the engine's choice.`;
    case 'mate': return `Yes, ${name} is checkmate.`;
    case 'played': return `${name} is the move of the game.`;
    case 'stalemate': return `${name} is stalemate. The engine chose another move.`;
    case 'mated': return `${name} allows mate by ${mate.replace('#', '')}.`;
    default: return `The engine chose another move. The review has not judged ${name}, so it may be good too.`;
  }
}

/**
 * The moves that a typed text may mean, in SAN or in coordinates. Capitals count only where they tell `Bc4` from `bc4`.
 * @type {(text: string, tries: Try[]) => Try[]}
 */
export function typedMoves(text, tries) {
  /** @type {(word: string) => string} */
  const bare = (word) => word.replaceAll('0', 'O').replace(/[\sx=+#!?-]/g, '');
  /** @type {(move: Try) => string[]} */
  const spellings = ({ name, from, to, promotion }) => [bare(name), from + to + (promotion ? bare(name).slice(-1) : '')];
  const exact = tries.filter((move) => spellings(move).includes(bare(text)));
  if (exact.length > 0) return exact;
  return tries.filter((move) => spellings(move).some((spelling) => spelling.toLowerCase() === bare(text).toLowerCase()));
}
