// A game's moves as a tree. Nothing here mutates its arguments.

/** @import { Node, Ply, StoredNode } from './types.js' */

/** A pass, by which annotators show a threat. */
export const NULL_MOVE = '--';

/** @type {(moves: string[]) => StoredNode[]} A tree of one line. */
export const treeFromMoves = (moves) => ['', ...moves].map((move, id) => (
  { parent: id - 1, children: id < moves.length ? [id + 1] : [], move }
));

/** @type {(nodes: StoredNode[], id: number) => number[]} From the start to the node. */
export function pathTo(nodes, id) {
  const path = [];
  for (let at = id; at >= 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** @type {(nodes: StoredNode[], id: number) => number[]} From the start to the node, and on along first children to a leaf. */
export function lineThrough(nodes, id) {
  const line = pathTo(nodes, id);
  for (let [next] = nodes[id].children; next; [next] = nodes[next].children) line.push(next);
  return line;
}

/** @type {(nodes: StoredNode[], id: number) => number[]} This move and its alternatives. */
export const siblingsOf = (nodes, id) => nodes[nodes[id].parent]?.children ?? [id];

/** @type {<N extends StoredNode>(nodes: N[], id: number, changes: Partial<StoredNode>) => N[]} */
export const updateNode = (nodes, id, changes) => nodes.with(id, { ...nodes[id], ...changes });

/**
 * The tree with a move after a node, and the id of that move. A move that is there already is not added again.
 * @param {Node[]} nodes
 * @param {number} parent
 * @param {Ply} ply
 */
export function addMove(nodes, parent, ply) {
  const { children } = nodes[parent];
  const existing = children.find((child) => nodes[child].move === ply.uci);
  if (existing) return { nodes, id: existing };
  const id = nodes.length;
  /** @type {Node} */
  const node = { parent, children: [], move: ply.uci, ply };
  return { nodes: [...updateNode(nodes, parent, { children: [...children, id] }), node], id };
}

/** @type {<N extends StoredNode>(nodes: N[], id: number) => N[]} The tree with each move up to this one before its siblings. */
export const promotePath = (nodes, id) => pathTo(nodes, id).reduce((tree, move) => {
  const siblings = siblingsOf(tree, move);
  if (siblings[0] === move) return tree;
  return updateNode(tree, tree[move].parent, { children: [move, ...siblings.filter((each) => each !== move)] });
}, nodes);

/**
 * The tree without a move and all that follows it, and the new id of each node that is left.
 * @param {Node[]} nodes
 * @param {number} removed
 */
export function removeSubtree(nodes, removed) {
  const ids = new Map([[0, 0]]);
  nodes.forEach(({ parent }, id) => id !== removed && ids.has(parent) && ids.set(id, ids.size));
  const remaining = nodes.filter((_, id) => ids.has(id)).map((node) => (
    { ...node, parent: ids.get(node.parent) ?? -1, children: node.children.flatMap((child) => ids.get(child) ?? []) }
  ));
  return { nodes: remaining, ids };
}

/** @type {(value: unknown) => string} JSON without the positions, which the server can recompute. */
export const serialize = (value) => JSON.stringify(value, (key, each) => (key === 'ply' && each.fen ? undefined : each));
