//! Making a book from games.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::num::NonZeroU32;

use lucena::book::{BookLine, MAX_WEIGHT, OpeningNames, Step};
use lucena::pgn::{PgnGame, Variation};
use lucena::{Color, Game, Move, Position};

/// How many moves the tree of a [`Collection`] holds at most, which bounds its memory.
pub const MAX_COLLECTED_MOVES: usize = 25_000_000;

/// Whose moves count in a game: both sides', or only one's.
const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// A start position, or a series of moves from one. Links are indices into [`Collection::nodes`].
#[derive(Default)]
struct Node {
    /// The last move, and its index in [`Collection::tallies`].
    last: Option<(Move, u32)>,
    first_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
    /// The lines that came this way, for each of [`SIDES`]: one for each game, and for each variation.
    lines: [u32; 3],
}

/// How a move fared in its position, by whatever way that was reached.
#[derive(Default)]
struct Tally {
    games: u32,
    /// The number of the last of them, from 1.
    last_game: u32,
    /// It was played, or stands in a variation without a `?`.
    is_approved: bool,
}

/// The marks `?`, `??` and `?!`.
const BAD_MOVE_NAGS: [u8; 3] = [2, 4, 6];

/// The openings of many games, as a tree for each start position.
#[derive(Default)]
pub struct Collection {
    nodes: Vec<Node>,
    roots: Vec<(Position, usize)>,
    root_by_key: HashMap<u64, usize>,
    tallies: Vec<Tally>,
    index_by_move: HashMap<(u64, Move), u32>,
    pub games: usize,
}

impl Collection {
    pub fn is_full(&self) -> bool {
        self.nodes.len() > MAX_COLLECTED_MOVES
    }

    pub fn add(&mut self, pgn: &PgnGame, side: Option<Color>) {
        let (game, side) = (&pgn.game, side.map_or(0, |side| 1 + side as usize));
        let root = *self.root_by_key.entry(game.start().key()).or_insert_with(|| {
            self.roots.push((game.start().clone(), self.nodes.len()));
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        });
        self.games += 1;
        let mut path = vec![root];
        for (ply, (position, &mv)) in game.positions().iter().zip(game.moves()).enumerate() {
            pgn.variations(ply).iter().for_each(|other| self.add_variation(&mut path, position, other, side));
            self.step(&mut path, position, mv, true);
        }
        path.iter().for_each(|&node| self.nodes[node].lines[side] += 1);
    }

    /// `path` has the nodes that lead to the variation, and is left as it was.
    fn add_variation(&mut self, path: &mut Vec<usize>, start: &Position, variation: &Variation, side: usize) {
        let fork = path.len();
        for (position, annotated) in variation.walk(start) {
            annotated.variations.iter().for_each(|other| self.add_variation(path, &position, other, side));
            let Some(mv) = annotated.mv else { break };
            self.step(path, &position, mv, !annotated.nags.iter().any(|nag| BAD_MOVE_NAGS.contains(nag)));
        }
        if path.len() > fork {
            path.iter().for_each(|&node| self.nodes[node].lines[side] += 1);
        }
        path.truncate(fork);
    }

    fn step(&mut self, path: &mut Vec<usize>, position: &Position, mv: Move, is_approved: bool) {
        let at = path[path.len() - 1];
        let known = self.branches(at).find(|branch| branch.mv == mv);
        let branch = known.unwrap_or_else(|| self.grow(at, position, mv));
        let (tally, game) = (&mut self.tallies[branch.tally], self.games as u32);
        tally.games += u32::from(std::mem::replace(&mut tally.last_game, game) != game);
        tally.is_approved |= is_approved;
        path.push(branch.node);
    }

    fn branches(&self, parent: usize) -> impl Iterator<Item = Branch> {
        let index = |link: Option<NonZeroU32>| link.map(|index| index.get() as usize);
        let children = successors(index(self.nodes[parent].first_child), move |&node| {
            index(self.nodes[node].next_sibling)
        });
        children.filter_map(|node| {
            self.nodes[node].last.map(|(mv, tally)| Branch { node, mv, tally: tally as usize })
        })
    }

    fn grow(&mut self, parent: usize, position: &Position, mv: Move) -> Branch {
        let tally = *self.index_by_move.entry((position.key(), mv)).or_insert_with(|| {
            self.tallies.push(Tally::default());
            self.tallies.len() as u32 - 1
        });
        let node = self.nodes.len();
        let next_sibling =
            std::mem::replace(&mut self.nodes[parent].first_child, NonZeroU32::new(node as u32));
        self.nodes.push(Node { last: Some((mv, tally)), next_sibling, ..Node::default() });
        Branch { node, mv, tally: tally as usize }
    }

    /// Each game up to its first move that fewer than `least_games` have, weighted by how many are alike.
    /// The most played branch comes first.
    pub fn lines(&self, least_games: u32) -> Vec<BookLine> {
        let mut lines = Vec::new();
        for (start, root) in &self.roots {
            self.gather(*root, &mut Game::new(start.clone()), &mut Vec::new(), None, least_games, &mut lines);
        }
        lines
    }

    /// `game` has reached `node` by `steps`, and `name` is the last that it met on the way.
    fn gather(
        &self,
        node: usize,
        game: &mut Game,
        steps: &mut Vec<Step>,
        name: Option<&str>,
        least: u32,
        lines: &mut Vec<BookLine>,
    ) {
        let name = OpeningNames::shipped().reached(&game.positions()[game.moves().len()..]).or(name);
        let played = |branch: &Branch| self.tallies[branch.tally].games;
        let mut kept: Vec<Branch> = self.branches(node).filter(|branch| played(branch) >= least).collect();
        kept.sort_by_key(|branch| {
            (Reverse(played(branch)), branch.mv.from, branch.mv.to, branch.mv.promotion)
        });
        for (index, side) in SIDES.into_iter().enumerate().filter(|_| !game.moves().is_empty()) {
            let going_on: u32 = kept.iter().map(|branch| self.nodes[branch.node].lines[index]).sum();
            let ending_here = self.nodes[node].lines[index] - going_on;
            lines.extend((ending_here > 0).then(|| BookLine {
                name: name.map(str::to_owned),
                start: game.start().clone(),
                steps: steps.clone(),
                weight: ending_here.min(MAX_WEIGHT),
                side,
            }));
        }
        for branch in kept {
            game.play(branch.mv);
            steps.push(Step { mv: branch.mv, shunned: !self.tallies[branch.tally].is_approved });
            self.gather(branch.node, game, steps, name, least, lines);
            steps.pop();
            game.undo();
        }
    }
}

/// A move from one node to the next.
struct Branch {
    node: usize,
    mv: Move,
    /// An index into [`Collection::tallies`].
    tally: usize,
}

/// The lines as a text book, with a heading over each pair of first moves.
pub fn to_text(lines: &[BookLine], games: usize) -> String {
    fn head(line: &BookLine) -> (&Position, &[Step]) {
        (&line.start, &line.steps[..line.steps.len().min(2)])
    }
    let mut text = format!("# A book made from {games} games. A line's weight is its number of games.\n");
    for group in lines.chunk_by(|a, b| head(a) == head(b)) {
        let (start, steps) = head(&group[0]);
        text += &format!("\n# {}\n", start.san_line(&steps.iter().map(|step| step.mv).collect::<Vec<_>>()));
        text.extend(group.iter().map(|line| format!("{line}\n")));
    }
    text
}
