//! A game with its variations, as the page keeps it: a list of nodes that name their children.

use std::iter::successors;
use std::time::Duration;

use lucena::book::Step;
use lucena::pgn::{AnnotatedMove, MAX_NESTING, Variation};
use lucena::{Game, Move, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answer::{Answer, Refusal};
use super::line::{Start, last_ply, read_move};
use crate::game::clock_text;

/// By this an annotator shows a threat: the side to move passes.
const NULL_MOVE: &str = "--";
/// `?`, `??` and `?!`.
const BAD_MOVE_MARKS: [u8; 3] = [2, 4, 6];

/// A move. Node 0 is the start, and every other stands after its parent.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Node {
    parent: isize,
    /// The main line first.
    children: Vec<usize>,
    #[serde(rename = "move")]
    text: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    intro: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<u8>,
    /// The mover's milliseconds after the move.
    #[serde(skip_serializing)]
    left: Option<u64>,
    #[serde(skip_serializing)]
    fault: Option<Fault>,
    #[serde(skip_serializing_if = "Value::is_null")]
    ending: Value,
}

/// What a review holds against a move.
#[derive(Deserialize)]
struct Fault {
    mark: u8,
    text: String,
}

/// The nodes of a main line and all that hangs from it. Its last node gets the ending.
pub fn nodes_of(start: &Position, line: &Variation, ending: Value) -> Vec<Node> {
    let mut nodes = vec![Node { parent: -1, comment: line.introduction.clone(), ..Node::default() }];
    let last = add_line(&mut nodes, 0, start, line, "");
    nodes[last].ending = ending;
    nodes
}

/// Gives the id of the line's last node.
fn add_line(
    nodes: &mut Vec<Node>,
    mut parent: usize,
    start: &Position,
    line: &Variation,
    mut intro: &str,
) -> usize {
    for (position, annotated) in line.walk(start) {
        let id = nodes.len();
        nodes[parent].children.push(id);
        nodes.push(Node {
            parent: parent as isize,
            text: annotated.mv.map_or(NULL_MOVE.into(), |mv| position.uci(mv)),
            intro: std::mem::take(&mut intro).into(),
            comment: annotated.comment.clone(),
            marks: annotated.nags.clone(),
            ..Node::default()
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
    start: Start,
    nodes: Vec<Node>,
}

impl Tree {
    pub fn start(&self) -> Result<Position, Refusal> {
        self.start.position().map_err(Refusal::input)
    }

    /// Hands `visit` each node's id, its move, and the game up to it. A null move has none, and starts the game anew.
    fn replay(&self, mut visit: impl FnMut(usize, Option<Move>, &Game)) -> Result<(), Refusal> {
        self.check_links()?;
        let mut game = Game::new(self.start()?);
        visit(0, None, &game);
        // For each node on the way: its children that are still to come, and the game that its null move put aside.
        let mut way = vec![(self.nodes[0].children.iter(), None)];
        while let Some((children, _)) = way.last_mut() {
            let Some(&id) = children.next() else {
                match way.pop().and_then(|(_, aside)| aside) {
                    Some(earlier) => game = earlier,
                    None => drop(game.undo()),
                }
                continue;
            };
            let node = &self.nodes[id];
            let aside = match game.position().after_null_move().filter(|_| node.text == NULL_MOVE) {
                Some(passed) => Some(std::mem::replace(&mut game, Game::new(passed))),
                None => {
                    game.play(read_move(game.position(), &node.text).map_err(Refusal::input)?);
                    None
                }
            };
            visit(id, game.moves().last().copied(), &game);
            way.push((node.children.iter(), aside));
        }
        Ok(())
    }

    /// Every node but the first must be the child of just one before it.
    fn check_links(&self) -> Result<(), Refusal> {
        let links = self
            .nodes
            .iter()
            .enumerate()
            .flat_map(|(id, node)| node.children.iter().map(move |&it| (it, id)));
        let mut links: Vec<_> = links.collect();
        links.sort_unstable();
        let is_sound = links.len() + 1 == self.nodes.len()
            && links.iter().zip(1..).all(|(&(child, parent), id)| child == id && parent < child);
        is_sound.then_some(()).ok_or_else(|| Refusal::input("the moves are no tree"))
    }

    /// Hands `visit` each line from the start to an end. A null move ends a line.
    pub fn for_each_line(
        &self,
        mut visit: impl FnMut(&[Step]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let moves = self.moves()?;
        let (mut steps, mut waiting) = (Vec::new(), vec![(0, 0)]);
        while let Some((id, depth)) = waiting.pop() {
            let node = &self.nodes[id];
            steps.truncate(depth);
            let shunned = node.marks.iter().any(|mark| BAD_MOVE_MARKS.contains(mark));
            steps.extend(moves[id].map(|mv| Step { mv, shunned }));
            let before = waiting.len();
            let children = node.children.iter().rev().filter(|&&child| moves[child].is_some());
            waiting.extend(children.map(|&child| (child, steps.len())));
            if waiting.len() == before && !steps.is_empty() {
                visit(&steps)?;
            }
        }
        Ok(())
    }

    /// By id.
    fn moves(&self) -> Result<Vec<Option<Move>>, Refusal> {
        let mut moves = vec![None; self.nodes.len()];
        self.replay(|id, mv, _| moves[id] = mv)?;
        Ok(moves)
    }

    /// The tree as PGN has it.
    pub fn main_line(&self) -> Result<Variation, Refusal> {
        let moves = self.moves()?;
        let root = &self.nodes[0];
        let mut line = match root.children.split_first() {
            Some((&first, others)) => self.line(first, others, &moves, 0)?,
            None => Variation::default(),
        };
        line.introduction = words([&root.comment, &line.introduction]);
        Ok(line)
    }

    /// `others` were tried in place of its first move.
    fn line(
        &self,
        first: usize,
        others: &[usize],
        moves: &[Option<Move>],
        depth: usize,
    ) -> Result<Variation, Refusal> {
        if depth > MAX_NESTING {
            return Err(Refusal::input(format!("variations may be nested {MAX_NESTING} deep at most")));
        }
        let mut line = Variation { introduction: self.nodes[first].intro.clone(), moves: Vec::new() };
        for (&id, others) in
            successors(Some((&first, others)), |(id, _)| self.nodes[**id].children.split_first())
        {
            let node = &self.nodes[id];
            // Within a line, what stands before a move stands after the last.
            if let Some(last) = line.moves.last_mut() {
                last.comment = words([&last.comment, &node.intro]);
            }
            let variations = others.iter().map(|&other| self.line(other, &[], moves, depth + 1));
            let variations = variations.collect::<Result<_, _>>()?;
            line.moves.push(AnnotatedMove {
                mv: moves[id],
                nags: node.nags(),
                comment: node.remarks(),
                variations,
            });
        }
        Ok(line)
    }
}

impl Node {
    /// The annotator's own verdict on a move goes before a review's.
    fn nags(&self) -> Vec<u8> {
        let is_judged = self.marks.iter().any(|mark| (1..=6).contains(mark));
        let reviewed = self.fault.as_ref().filter(|_| !is_judged).map(|fault| fault.mark);
        reviewed.into_iter().chain(self.marks.iter().copied()).collect()
    }

    fn remarks(&self) -> String {
        let clock = |left| format!("[%clk {}]", clock_text::write(Duration::from_millis(left)));
        let clock = self.left.map(clock).unwrap_or_default();
        // A game that was downloaded after a review has the text in its comment.
        let fault =
            self.fault.as_ref().map(|fault| fault.text.as_str()).filter(|text| !self.comment.contains(text));
        words([self.comment.as_str(), fault.unwrap_or_default(), &clock])
    }
}

fn words<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The position at each node.
pub fn plies(tree: Tree) -> Answer {
    let mut plies = vec![Value::Null; tree.nodes.len()];
    tree.replay(|id, mv, game| {
        plies[id] = last_ply(game);
        if id > 0 && mv.is_none() {
            (plies[id]["uci"], plies[id]["san"]) = (NULL_MOVE.into(), NULL_MOVE.into());
        }
    })?;
    Ok(plies.into())
}
