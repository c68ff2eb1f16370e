//! A game with its variations, as the page keeps it: a list of nodes that name their children.

use std::collections::HashMap;
use std::iter::successors;
use std::time::Duration;

use lucena::pgn::{AnnotatedMove, MAX_NESTING, PgnGame, Variation};
use lucena::{Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::error::{ApiError, ApiResult};
use super::json::{StartPosition, last_ply, parse_move};
use crate::game::clock_text;
use crate::players::Score;
use crate::review::{with_eval, without_command};

/// A pass, by which annotators show a threat.
const NULL_MOVE: &str = "--";
/// With the variations.
pub const MAX_TREE_PLIES: usize = 100_000;

/// A move. Node 0 is the start, and every other comes after its parent.
#[derive(Default, Deserialize, Serialize)]
pub struct TreeNode {
    #[serde(skip_deserializing)]
    parent: isize,
    /// The main line first.
    children: Vec<usize>,
    #[serde(rename = "move")]
    text: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    intro: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    /// The mover's milliseconds after the move.
    #[serde(skip_serializing)]
    left: Option<u64>,
    /// These two are from a review.
    #[serde(skip_serializing)]
    score: Option<Score>,
    #[serde(skip_serializing)]
    note: Option<Box<ReviewNote>>,
}

/// A review's NAG and comment for a move.
#[derive(Deserialize)]
struct ReviewNote {
    mark: u8,
    text: String,
}

/// The moves of a game and of all its variations.
pub fn count_plies(record: &PgnGame) -> usize {
    fn count(lines: &[Variation]) -> usize {
        lines.iter().flat_map(|line| &line.moves).map(|annotated| 1 + count(&annotated.variations)).sum()
    }
    (0..record.game.moves().len()).map(|ply| 1 + count(record.variations(ply))).sum()
}

/// The nodes of a game, and the id of its last move.
pub fn nodes_of(record: &PgnGame) -> (Vec<TreeNode>, usize) {
    let mut nodes =
        vec![TreeNode { parent: -1, comment: record.introduction.clone(), ..TreeNode::default() }];
    let last = add_line(&mut nodes, 0, record.game.start(), &record.tree(), "");
    (nodes, last)
}

/// Returns the id of the line's last node.
fn add_line(
    nodes: &mut Vec<TreeNode>,
    mut parent: usize,
    start: &Position,
    line: &Variation,
    mut intro: &str,
) -> usize {
    for (position, annotated) in line.walk(start) {
        let id = nodes.len();
        nodes[parent].children.push(id);
        nodes.push(TreeNode {
            parent: parent as isize,
            text: annotated.mv.map_or(NULL_MOVE.into(), |mv| position.uci(mv)),
            intro: std::mem::take(&mut intro).into(),
            comment: annotated.comment.clone(),
            marks: annotated.nags.clone(),
            ..TreeNode::default()
        });
        for other in &annotated.variations {
            add_line(nodes, parent, &position, other, &other.introduction);
        }
        parent = id;
    }
    parent
}

#[derive(Deserialize)]
pub struct Tree {
    #[serde(flatten)]
    pub start: StartPosition,
    pub nodes: Vec<TreeNode>,
}

impl Tree {
    pub fn start(&self) -> ApiResult<Position> {
        self.start.position().map_err(ApiError::bad_request)
    }

    /// Calls `visit` with each node's id, its move, and the game up to it. A null move is `None`, and restarts the game.
    fn replay(&self, mut visit: impl FnMut(usize, Option<Move>, &Game)) -> ApiResult<()> {
        if self.nodes.len() > MAX_TREE_PLIES + 1 {
            let message = format!("a game may have {MAX_TREE_PLIES} plies at most, with its variations");
            return Err(ApiError::bad_request(message));
        }
        self.check_links()?;
        let mut game = Game::new(self.start()?);
        visit(0, None, &game);
        // For each node on the path: its unvisited children and, if it is a null move, the game before it.
        let mut stack = vec![(self.nodes[0].children.iter(), None)];
        while let Some((children, _)) = stack.last_mut() {
            let Some(&id) = children.next() else {
                match stack.pop().and_then(|(_, saved_game)| saved_game) {
                    Some(earlier) => game = earlier,
                    None => drop(game.undo()),
                }
                continue;
            };
            let node = &self.nodes[id];
            let saved_game = if node.text == NULL_MOVE
                && let Some(passed) = game.position().after_null_move()
            {
                Some(std::mem::replace(&mut game, Game::new(passed)))
            } else {
                game.play(parse_move(game.position(), &node.text).map_err(ApiError::bad_request)?);
                None
            };
            visit(id, game.moves().last().copied(), &game);
            stack.push((node.children.iter(), saved_game));
        }
        Ok(())
    }

    /// Every node but the first must be the child of just one before it.
    fn check_links(&self) -> ApiResult<()> {
        let links = self
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(id, node)| node.children.iter().map(move |&it| (it, id)));
        let mut links: Vec<_> = links.collect();
        links.sort_unstable();
        let is_tree = links.len() + 1 == self.nodes.len()
            && links.iter().zip(1..).all(|(&(child, parent), id)| child == id && parent < child);
        if is_tree { Ok(()) } else { Err(ApiError::bad_request("the moves do not form a tree")) }
    }

    /// The tree as PGN has it.
    pub fn main_line(&self) -> ApiResult<Variation> {
        let mut moves = vec![None; self.nodes.len()];
        self.replay(|id, mv, _| moves[id] = mv)?;
        let root = &self.nodes[0];
        let mut line = match root.children.split_first() {
            Some((&first, others)) => self.line(first, others, &moves, 0)?,
            None => Variation::default(),
        };
        line.introduction = join_words([&root.comment, &line.introduction]);
        Ok(line)
    }

    /// The words that come with each move, by its position's key.
    pub fn comments(&self) -> ApiResult<HashMap<(u64, Move), String>> {
        let mut comments = HashMap::new();
        self.replay(|id, mv, game| {
            let TreeNode { intro, comment, .. } = &self.nodes[id];
            let words = without_command(&join_words([intro, comment]), "[%");
            if let ([.., before, _], Some(mv), false) = (game.positions(), mv, words.is_empty()) {
                comments.entry((before.key(), mv)).or_insert(words);
            }
        })?;
        Ok(comments)
    }

    /// The line from node `first` on. `others` are the alternatives to its first move.
    fn line(
        &self,
        first: usize,
        others: &[usize],
        moves: &[Option<Move>],
        depth: usize,
    ) -> ApiResult<Variation> {
        if depth > MAX_NESTING {
            return Err(ApiError::bad_request(format!(
                "variations may be nested {MAX_NESTING} deep at most"
            )));
        }
        let mut line = Variation { introduction: self.nodes[first].intro.clone(), moves: Vec::new() };
        for (&id, others) in
            successors(Some((&first, others)), |(id, _)| self.nodes[**id].children.split_first())
        {
            let node = &self.nodes[id];
            // Within a line, a comment before a move is written after the previous move.
            if let Some(last) = line.moves.last_mut() {
                last.comment = join_words([&last.comment, &node.intro]);
            }
            let variations = others.iter().map(|&other| self.line(other, &[], moves, depth + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            line.moves.push(AnnotatedMove {
                mv: moves[id],
                nags: node.nags(),
                comment: node.pgn_comment(),
                variations,
            });
        }
        Ok(line)
    }
}

impl TreeNode {
    /// An annotator's mark on a move overrides a review's.
    fn nags(&self) -> Vec<u8> {
        let is_marked = self.marks.iter().any(|mark| (1..=6).contains(mark));
        match &self.note {
            Some(note) if !is_marked => [&[note.mark], &self.marks[..]].concat(),
            _ => self.marks.clone(),
        }
    }

    fn pgn_comment(&self) -> String {
        let clock = |left| format!("[%clk {}]", clock_text::write(Duration::from_millis(left)));
        let clock = self.left.map(clock).unwrap_or_default();
        // A game that was downloaded after a review has the text in its comment.
        let review =
            self.note.as_ref().map(|it| it.text.as_str()).filter(|text| !self.comment.contains(text));
        let own = self.score.map_or_else(|| self.comment.clone(), |score| with_eval(&self.comment, score));
        join_words([own.as_str(), review.unwrap_or_default(), &clock])
    }
}

fn join_words<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The position at each node. Each becomes text at once, which takes a tenth of the memory.
pub fn plies(tree: Tree) -> ApiResult<String> {
    let mut plies = vec![Box::<str>::default(); tree.nodes.len()];
    tree.replay(|id, mv, game| {
        let mut ply = last_ply(game);
        if id > 0 && mv.is_none() {
            (ply["uci"], ply["san"]) = (NULL_MOVE.into(), NULL_MOVE.into());
        }
        plies[id] = ply.to_string().into();
    })?;
    drop(tree);
    let mut list = plies.join(",");
    list.insert(0, '[');
    Ok(list + "]")
}
