//! Making a book from games.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::successors;
use std::num::NonZeroU32;

use lucena::book::{BUILT_TITLE, BookLine, LineMove, MAX_WEIGHT, OpeningNames, for_each_line};
use lucena::pgn::PgnGame;
use lucena::support::Result;
use lucena::{Color, Game, Move, Position};

/// How many moves an [`OpeningTree`] holds at most, which bounds its memory.
pub const MAX_TREE_MOVES: usize = 25_000_000;
/// One mark of a bad move outweighs the silence of other games, since most have no notes. But only up to this many:
/// one annotator's `1. e4?!` must not take 1. e4 out of a database's book.
pub const GAMES_PER_MARK: u32 = 20;

/// Whose moves count in a game: both sides', or only one's.
const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

/// A start position, or a series of moves from one. Links are indices into [`OpeningTree::nodes`].
#[derive(Default)]
struct TreeNode {
    /// The last move, and its index in [`OpeningTree::stats`].
    last: Option<(Move, u32)>,
    first_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
    /// How many lines pass through here, for each of [`SIDES`]. A game is one line, and each variation another.
    lines: [u32; 3],
}

/// The counts of a move in a position, transpositions included.
#[derive(Default)]
struct MoveStats {
    games: u32,
    /// The number, from 1, of the last game that had the move, so that no game counts twice.
    last_game: u32,
    /// How many of the games mark it bad, and whether the last one does.
    marks: u32,
    last_game_marks: bool,
}

impl MoveStats {
    fn count(&mut self, game: u32, marked_bad: bool) {
        if self.last_game != game {
            (self.games, self.last_game, self.last_game_marks) = (self.games + 1, game, false);
        }
        if marked_bad && !self.last_game_marks {
            (self.marks, self.last_game_marks) = (self.marks + 1, true);
        }
    }

    fn is_bad(&self) -> bool {
        self.marks.saturating_mul(GAMES_PER_MARK) >= self.games
    }
}

/// The openings of many games, as a tree for each start position.
#[derive(Default)]
pub struct OpeningTree {
    nodes: Vec<TreeNode>,
    roots: Vec<(Position, usize)>,
    root_by_key: HashMap<u64, usize>,
    stats: Vec<MoveStats>,
    index_by_move: HashMap<(u64, Move), u32>,
    pub games: usize,
}

impl OpeningTree {
    pub fn is_full(&self) -> bool {
        self.nodes.len() > MAX_TREE_MOVES
    }

    /// Counts a game's lines for one side, or with `None` for both.
    pub fn add(&mut self, pgn: &PgnGame, side: Option<Color>, main_line_only: bool) -> Result<()> {
        let (start, side) = (pgn.game.start(), side.map_or(0, |side| 1 + side as usize));
        let root = *self.root_by_key.entry(start.key()).or_insert_with(|| {
            self.roots.push((start.clone(), self.nodes.len()));
            self.nodes.push(TreeNode::default());
            self.nodes.len() - 1
        });
        self.games += 1;
        let mut tree = pgn.tree();
        if main_line_only {
            tree.moves.iter_mut().for_each(|played| played.variations.clear());
        }
        for_each_line(&tree, |line| {
            self.add_line(root, start.clone(), line, side);
            Ok(())
        })
    }

    fn add_line(&mut self, mut node: usize, mut position: Position, line: &[LineMove], side: usize) {
        for &LineMove { mv, marked_bad } in line {
            let existing = self.branches(node).find(|branch| branch.mv == mv);
            let branch = existing.unwrap_or_else(|| self.add_branch(node, &position, mv));
            self.stats[branch.stats].count(self.games as u32, marked_bad);
            node = branch.node;
            self.nodes[node].lines[side] += 1;
            position.play(mv);
        }
    }

    fn branches(&self, parent: usize) -> impl Iterator<Item = Branch> {
        let index = |link: Option<NonZeroU32>| link.map(|index| index.get() as usize);
        let children = successors(index(self.nodes[parent].first_child), move |&node| {
            index(self.nodes[node].next_sibling)
        });
        children.filter_map(|node| {
            self.nodes[node].last.map(|(mv, stats)| Branch { node, mv, stats: stats as usize })
        })
    }

    fn add_branch(&mut self, parent: usize, position: &Position, mv: Move) -> Branch {
        let stats = *self.index_by_move.entry((position.key(), mv)).or_insert_with(|| {
            self.stats.push(MoveStats::default());
            self.stats.len() as u32 - 1
        });
        let node = self.nodes.len();
        let next_sibling =
            std::mem::replace(&mut self.nodes[parent].first_child, NonZeroU32::new(node as u32));
        self.nodes.push(TreeNode { last: Some((mv, stats)), next_sibling, ..TreeNode::default() });
        Branch { node, mv, stats: stats as usize }
    }

    /// Of the moves that some game marks bad: how many are never played, and how many are played all the same.
    pub fn marked_moves(&self, min_games: u32) -> (usize, usize) {
        let marked = || self.stats.iter().filter(|stats| stats.marks > 0 && stats.games >= min_games);
        let bad = marked().filter(|stats| stats.is_bad()).count();
        (bad, marked().count() - bad)
    }

    /// Each game up to its first move that fewer than `min_games` have, weighted by how many are alike.
    /// The most played branch comes first.
    pub fn lines(&self, min_games: u32) -> Vec<BookLine> {
        let mut lines = Vec::new();
        for (start, root) in &self.roots {
            self.collect_lines(*root, &mut Game::new(start.clone()), &mut Vec::new(), min_games, &mut lines);
        }
        lines
    }

    /// `game` has reached `node` by `moves`.
    fn collect_lines(
        &self,
        node: usize,
        game: &mut Game,
        moves: &mut Vec<LineMove>,
        min_games: u32,
        lines: &mut Vec<BookLine>,
    ) {
        let played = |branch: &Branch| self.stats[branch.stats].games;
        let mut kept: Vec<Branch> =
            self.branches(node).filter(|branch| played(branch) >= min_games).collect();
        kept.sort_by_key(|branch| {
            (Reverse(played(branch)), branch.mv.from, branch.mv.to, branch.mv.promotion)
        });
        for (index, side) in SIDES.into_iter().enumerate() {
            let continuing: u32 = kept.iter().map(|branch| self.nodes[branch.node].lines[index]).sum();
            // A root counts no lines, so none ends there.
            let weight = self.nodes[node].lines[index].saturating_sub(continuing).min(MAX_WEIGHT);
            if weight > 0 {
                let name = OpeningNames::shipped().last_completed(game.positions());
                let line = BookLine::new(name.unwrap_or_default(), game.start().clone(), moves.clone());
                lines.push(BookLine { weight, side, ..line });
            }
        }
        for branch in kept {
            game.play(branch.mv);
            moves.push(LineMove { mv: branch.mv, marked_bad: self.stats[branch.stats].is_bad() });
            self.collect_lines(branch.node, game, moves, min_games, lines);
            moves.pop();
            game.undo();
        }
    }
}

/// A move from one node to the next.
struct Branch {
    node: usize,
    mv: Move,
    /// An index into [`OpeningTree::stats`].
    stats: usize,
}

/// The lines as a text book, with a heading over each pair of first moves.
pub fn to_text(lines: &[BookLine], games: usize) -> String {
    let mut text = format!("{BUILT_TITLE} {games} games. A line's weight is its number of games.\n");
    for group in lines.chunk_by(|a, b| a.section() == b.section()) {
        text += &format!("\n{}\n", group[0].heading());
        text.extend(group.iter().map(|line| format!("{line}\n")));
    }
    text
}
