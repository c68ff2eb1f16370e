// A game's moves as a tree. Nothing here changes its arguments.

/** @import { BareNode, Node, Ply } from './types.js' */

/** @type {(moves: string[]) => BareNode[]} A tree of one line. */
export const chain = (moves) => ['', ...moves].map((move, id) => (
  { parent: id - 1, children: id < moves.length ? [id + 1] : [], move }
));

/** @type {(nodes: BareNode[], id: number) => number[]} From the start to the node. */
export function pathTo(nodes, id) {
  const path = [];
  for (let at = id; at >= 0; at = nodes[at].parent) path.push(at);
  return path.reverse();
}

/** @type {(nodes: BareNode[], id: number) => number[]} From the start to the node, and on by the main moves to an end. */
export function lineThrough(nodes, id) {
  const line = pathTo(nodes, id);
  for (let [next] = nodes[id].children; next; [next] = nodes[next].children) line.push(next);
  return line;
}

/** @type {(nodes: BareNode[], id: number) => number[]} The moves that were tried in place of this one, and itself. */
export const siblingsOf = (nodes, id) => nodes[nodes[id].parent]?.children ?? [id];

/** @type {(nodes: BareNode[], id: number) => number | undefined} The first move of the variation that holds the node. */
export const branchOf = (nodes, id) => pathTo(nodes, id).findLast((each) => siblingsOf(nodes, each)[0] !== each);

/** @type {<N extends BareNode>(nodes: N[], id: number, changes: Partial<BareNode>) => N[]} */
export const edited = (nodes, id, changes) => nodes.with(id, { ...nodes[id], ...changes });

/**
 * The tree with a move after a node, and the id of that move. A move that is there already is not added again.
 * @param {Node[]} nodes
 * @param {number} parent
 * @param {Ply} ply
 */
export function grown(nodes, parent, ply) {
  const { children } = nodes[parent];
  const known = children.find((child) => nodes[child].move === ply.uci);
  if (known) return { nodes, id: known };
  const id = nodes.length;
  return { nodes: [...edited(nodes, parent, { children: [...children, id] }), { parent, children: [], move: ply.uci, ply }], id };
}

/** @type {(nodes: Node[], id: number) => Node[]} The tree with this move before its siblings. */
export function preferred(nodes, id) {
  const siblings = siblingsOf(nodes, id);
  if (siblings[0] === id) return nodes;
  return edited(nodes, nodes[id].parent, { children: [id, ...siblings.filter((each) => each !== id)] });
}

/**
 * The tree without a move and all that follows it, and the new id of each node that is left.
 * @param {Node[]} nodes
 * @param {number} cut
 */
export function pruned(nodes, cut) {
  const ids = new Map([[0, 0]]);
  nodes.forEach(({ parent }, id) => id !== cut && ids.has(parent) && ids.set(id, ids.size));
  const left = nodes.filter((_, id) => ids.has(id)).map((node) => (
    { ...node, parent: ids.get(node.parent) ?? -1, children: node.children.flatMap((child) => ids.get(child) ?? []) }
  ));
  return { nodes: left, ids };
}

/** @type {(value: unknown) => string} As JSON, without the positions, which the server can tell again. */
export const bare = (value) => JSON.stringify(value, (key, each) => (key === 'ply' && each.fen ? undefined : each));
