//! Depth-first proof-number search (df-pn): it proves mates by going wherever the defender has fewest replies.
//!
//! A position's proof number estimates the work to prove that the attacker mates, and its disproof number the
//! work to prove that it cannot. No evaluation is asked, so no sacrifice is too large and no move too quiet.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use lucena::{Board, Color, Move, Piece};

use super::moves::Packed;
use super::params::proof;
use super::score::FIFTY_MOVES;
use super::worker::key_of;

/// The number of what cannot be done.
const NEVER: u32 = 1 << 30;

/// A proof number and a disproof number, or limits for them.
#[derive(Clone, Copy)]
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const MATE: Self = Self { proof: 0, disproof: NEVER };
    const NO_MATE: Self = Self { proof: NEVER, disproof: 0 };

    /// The work for the side to move to have its way, and for the other side.
    fn for_mover(self, is_attacker: bool) -> (u32, u32) {
        if is_attacker { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }

    fn of_mover(is_attacker: bool, own: u32, other: u32) -> Self {
        let (proof, disproof) = Self { proof: own, disproof: other }.for_mover(is_attacker);
        Self { proof, disproof }
    }
}

#[derive(Clone, Copy)]
struct Vertex {
    numbers: Numbers,
    /// Its moves among the edges; none until it is expanded.
    first_edge: u32,
    edges: u8,
    /// The plies to mate, once that is proven.
    plies: u8,
    is_on_path: bool,
}

/// What a position's children say of it.
struct Tally {
    numbers: Numbers,
    plies: u8,
    /// The edge to search next, if any is worth it, and the mover's work by the next best.
    best: Option<(Packed, usize)>,
    second_best: u32,
}

/// The positions met so far, each once however it was reached.
#[derive(Default)]
pub struct ProofGraph {
    attacker: Option<Color>,
    vertices: Vec<Vertex>,
    edges: Vec<(Packed, u32)>,
    by_key: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
}

impl ProofGraph {
    /// The side to move attacks. `drawn` has the keys of the positions that would be a third repetition.
    pub fn new(root: &Board, drawn: &[u64]) -> Self {
        let mut graph = Self { attacker: Some(root.side_to_move()), ..Self::default() };
        graph.vertex_of(root);
        for &key in drawn.iter().filter(|&&key| key != key_of(root)) {
            graph.add(key, Numbers::NO_MATE);
        }
        graph
    }

    pub fn positions(&self) -> usize {
        self.vertices.len()
    }

    /// The root's proof number, while the question is open.
    pub fn work_left(&self) -> Option<u32> {
        self.vertices.first().map(|root| root.numbers.proof).filter(|proof| (1..NEVER).contains(proof))
    }

    /// Works on the root until it is settled, or `may_go_on`, which is called for each move made, says no.
    pub fn search(&mut self, root: &Board, may_go_on: &mut impl FnMut() -> bool) {
        self.descend(root, 0, Numbers { proof: NEVER, disproof: NEVER }, 0, may_go_on);
    }

    /// The line of a proven mate from any position of the graph, if it is short enough for the fifty-move rule.
    pub fn mate_from(&self, board: &Board) -> Option<Vec<Move>> {
        let mut vertex = &self.vertices[*self.by_key.get(&key_of(board))? as usize];
        let in_time = usize::from(vertex.plies) + usize::from(board.halfmove_clock()) <= FIFTY_MOVES;
        if vertex.numbers.proof != 0 || self.attacker != Some(board.side_to_move()) || !in_time {
            return None;
        }
        let plies = vertex.plies;
        let step = |plies| {
            let mut children =
                self.edges_of(vertex).iter().map(|&(mv, child)| (mv, &self.vertices[child as usize]));
            let (mv, next) = children.find(|(_, child)| child.numbers.proof == 0 && child.plies == plies)?;
            vertex = next;
            Some(mv.unpack())
        };
        (0..plies).rev().map(step).collect()
    }

    /// Searches below a position until one of its numbers reaches its limit. Gives whether to go on.
    fn descend(
        &mut self,
        board: &Board,
        index: usize,
        limits: Numbers,
        ply: usize,
        may_go_on: &mut impl FnMut() -> bool,
    ) -> bool {
        if self.vertices[index].edges == 0 && !self.expand(board, index, may_go_on) {
            return false;
        }
        let is_attacker = self.attacker == Some(board.side_to_move());
        let (own_limit, other_limit) = limits.for_mover(is_attacker);
        let mut goes_on = true;
        self.vertices[index].is_on_path = true;
        loop {
            let Tally { numbers, plies, best, second_best } = self.tally(index, is_attacker, ply);
            (self.vertices[index].numbers, self.vertices[index].plies) = (numbers, plies);
            let (own, other) = numbers.for_mover(is_attacker);
            let Some((mv, child)) = best.filter(|_| goes_on && own < own_limit && other < other_limit) else {
                break;
            };
            // The best move keeps its turn a little past the next best, or the search would only go back and forth.
            let (childs_own, childs_other) = self.vertices[child].numbers.for_mover(is_attacker);
            let limits = Numbers::of_mover(
                is_attacker,
                (own_limit - own + childs_own)
                    .min(second_best + second_best / proof::patience_divisor() as u32 + 1),
                (other_limit - other + childs_other).min(NEVER),
            );
            let mut next = board.clone();
            next.play_unchecked(mv.unpack());
            goes_on = may_go_on() && self.descend(&next, child, limits, ply + 1, may_go_on);
        }
        self.vertices[index].is_on_path = false;
        goes_on
    }

    /// The side to move needs one move that works, and the other side an answer to all.
    fn tally(&self, index: usize, is_attacker: bool, ply: usize) -> Tally {
        let vertex = &self.vertices[index];
        let (mut least, mut second_best, mut best, mut repeats) = (NEVER, NEVER, None, false);
        let (mut sum, mut most, mut open) = (0_u64, 0, 0);
        let (mut shortest, mut longest) = (u8::MAX, 0);
        for &(mv, child_index) in self.edges_of(vertex) {
            let child = &self.vertices[child_index as usize];
            if child.numbers.proof == 0 {
                (shortest, longest) = (shortest.min(child.plies), longest.max(child.plies));
            } else if child.is_on_path || ply >= FIFTY_MOVES {
                repeats = true;
                if is_attacker {
                    continue;
                }
            }
            let (own, other) = child.numbers.for_mover(is_attacker);
            (sum, most, open) = (sum + u64::from(other), most.max(other), open + u32::from(other > 0));
            second_best = second_best.min(own.max(least));
            if own < least {
                (least, best) = (own, Some((mv, child_index as usize)));
            }
        }
        let plies = if is_attacker { shortest } else { longest }.saturating_add(1);
        let finite = |number: u64| number.min(u64::from(NEVER) - 1) as u32;
        let numbers = match least {
            0 => Numbers::of_mover(is_attacker, 0, NEVER),
            NEVER => Numbers::of_mover(is_attacker, NEVER, 0),
            // Each move costs a point, so the shorter mate is tried first. The attacker's moves transpose so often
            // that a sum of their disproofs would count the same work many times.
            _ if is_attacker => {
                Numbers { proof: finite(u64::from(least) + 1), disproof: finite((most + open - 1).into()) }
            }
            // The defender can repeat this line, though perhaps not another that leads here.
            _ if repeats => {
                let proof = sum.max(vertex.numbers.proof.into()) + proof::repetition() as u64;
                best = None;
                Numbers { proof: finite(proof), disproof: 1 }
            }
            _ => Numbers { proof: finite(sum), disproof: least },
        };
        Tally { numbers, plies, best, second_best }
    }

    fn expand(&mut self, board: &Board, index: usize, may_go_on: &mut impl FnMut() -> bool) -> bool {
        let first = self.edges.len();
        let is_cut_off = board.generate_moves(|moves| {
            moves.into_iter().any(|mv| {
                let mut next = board.clone();
                next.play_unchecked(mv);
                let child = self.vertex_of(&next);
                self.edges.push((mv.into(), child));
                !may_go_on()
            })
        });
        match u8::try_from(self.edges.len() - first) {
            Ok(count) if !is_cut_off => {
                (self.vertices[index].first_edge, self.vertices[index].edges) = (first as u32, count)
            }
            // No position of a game has so many moves.
            Err(_) => self.vertices[index].numbers = Numbers::NO_MATE,
            Ok(_) => {}
        }
        self.vertices[index].edges > 0
    }

    fn vertex_of(&mut self, board: &Board) -> u32 {
        let key = key_of(board);
        self.by_key.get(&key).copied().unwrap_or_else(|| self.add(key, self.first_guess(board)))
    }

    fn add(&mut self, key: u64, numbers: Numbers) -> u32 {
        let index = self.vertices.len() as u32;
        self.vertices.push(Vertex { numbers, first_edge: 0, edges: 0, plies: 0, is_on_path: false });
        self.by_key.insert(key, index);
        index
    }

    /// A mate looks the nearer, the fewer moves the defender has, above all with the king.
    fn first_guess(&self, board: &Board) -> Numbers {
        let (mut moves, mut flights) = (0, 0);
        board.generate_moves(|some| {
            moves += some.len() as i32;
            flights += if some.piece == Piece::King { some.len() as i32 } else { 0 };
            false
        });
        let (is_attacker, in_check) =
            (self.attacker == Some(board.side_to_move()), !board.checkers().is_empty());
        let (proof, disproof) = match moves {
            0 if in_check && !is_attacker => return Numbers::MATE,
            0 => return Numbers::NO_MATE,
            _ if is_attacker && board.colors(board.side_to_move()).len() == 1 => return Numbers::NO_MATE,
            _ if is_attacker => (proof::unit(), moves),
            _ if in_check => (moves * proof::per_evasion() + flights * proof::per_flight(), proof::unit()),
            _ => (proof::unit() + moves * proof::per_reply() + flights * proof::per_flight(), proof::unit()),
        };
        Numbers { proof: proof as u32, disproof: disproof as u32 }
    }

    fn edges_of(&self, vertex: &Vertex) -> &[(Packed, u32)] {
        &self.edges[vertex.first_edge as usize..][..vertex.edges.into()]
    }
}

/// A position's key is a hash already.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&key| u64::from_ne_bytes(key));
    }
}
