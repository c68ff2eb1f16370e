//! Depth-first proof-number search (df-pn): it proves mates by going wherever the defender has fewest replies.
//!
//! A position's proof number estimates the work to prove that the attacker mates, and its disproof number the work
//! to prove that it cannot. It uses no evaluation, so it finds sacrifices and quiet moves as easily as any other.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use lucena::{Board, Color, Move, Piece};

use super::moves::{PackedMove, after};
use super::params::proof;
use super::score::FIFTY_MOVES;
use super::worker::repetition_key;

/// The proof number of a disproven position, and vice versa.
const INFINITY: u32 = 1 << 30;

/// A proof number and a disproof number, or thresholds for them.
#[derive(Clone, Copy)]
struct ProofNumbers {
    proof: u32,
    disproof: u32,
}

impl ProofNumbers {
    const MATE: Self = Self { proof: 0, disproof: INFINITY };
    const NO_MATE: Self = Self { proof: INFINITY, disproof: 0 };

    /// The number that the side to move minimises, then the other: φ and δ in the literature.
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
    numbers: ProofNumbers,
    /// Its range in `edges`; empty until it is expanded.
    first_edge: u32,
    edges: u8,
    /// The plies to mate, once that is proven.
    plies: u8,
    is_on_path: bool,
}

/// The values backed up from a position's children.
struct BackedUp {
    numbers: ProofNumbers,
    plies: u8,
    /// The most-proving child, if any, and the second best child's number.
    best: Option<(PackedMove, usize)>,
    second_best: u32,
}

/// The positions visited so far, with transpositions merged.
#[derive(Default)]
pub struct ProofGraph {
    attacker: Option<Color>,
    vertices: Vec<Vertex>,
    edges: Vec<(PackedMove, u32)>,
    by_key: HashMap<u64, u32, BuildHasherDefault<KeyHasher>>,
}

impl ProofGraph {
    /// The side to move attacks. `drawn` has the keys of the positions that would be a third repetition.
    pub fn new(root: &Board, drawn: &[u64]) -> Self {
        let mut graph = Self { attacker: Some(root.side_to_move()), ..Self::default() };
        graph.vertex_of(root);
        for &key in drawn.iter().filter(|&&key| key != repetition_key(root)) {
            graph.add(key, ProofNumbers::NO_MATE);
        }
        graph
    }

    pub fn positions(&self) -> usize {
        self.vertices.len()
    }

    /// The root's proof number, unless it is proven or disproven.
    pub fn root_proof_number(&self) -> Option<u32> {
        self.vertices.first().map(|root| root.numbers.proof).filter(|proof| (1..INFINITY).contains(proof))
    }

    /// Searches until the root is solved, or until `keep_going`, called for each move made, returns false.
    pub fn search(&mut self, root: &Board, keep_going: &mut impl FnMut() -> bool) {
        self.descend(root, 0, ProofNumbers { proof: INFINITY, disproof: INFINITY }, 0, keep_going);
    }

    /// The line of a proven mate from any position of the graph, if it is short enough for the fifty-move rule.
    pub fn mate_from(&self, board: &Board) -> Option<Vec<Move>> {
        let mut vertex = &self.vertices[*self.by_key.get(&repetition_key(board))? as usize];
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

    /// Searches below a position until one of its numbers reaches its threshold. Returns whether to continue.
    fn descend(
        &mut self,
        board: &Board,
        index: usize,
        limits: ProofNumbers,
        ply: usize,
        keep_going: &mut impl FnMut() -> bool,
    ) -> bool {
        if self.vertices[index].edges == 0 && !self.expand(board, index, keep_going) {
            return false;
        }
        let is_attacker = self.attacker == Some(board.side_to_move());
        let (own_limit, other_limit) = limits.for_mover(is_attacker);
        let mut running = true;
        self.vertices[index].is_on_path = true;
        loop {
            let BackedUp { numbers, plies, best, second_best } = self.back_up(index, is_attacker, ply);
            (self.vertices[index].numbers, self.vertices[index].plies) = (numbers, plies);
            let (own, other) = numbers.for_mover(is_attacker);
            let Some((mv, child)) = best else { break };
            if !running || own >= own_limit || other >= other_limit {
                break;
            }
            // The 1 + ε trick: stay with the best child a little past the second best, to avoid thrashing.
            let (child_own, child_other) = self.vertices[child].numbers.for_mover(is_attacker);
            let limits = ProofNumbers::of_mover(
                is_attacker,
                (own_limit - own + child_own)
                    .min(second_best + second_best / proof::patience_divisor() as u32 + 1),
                (other_limit - other + child_other).min(INFINITY),
            );
            running =
                keep_going() && self.descend(&after(board, mv.unpack()), child, limits, ply + 1, keep_going);
        }
        self.vertices[index].is_on_path = false;
        running
    }

    /// The side to move needs one move that works; the other side must refute them all.
    fn back_up(&self, index: usize, is_attacker: bool, ply: usize) -> BackedUp {
        let vertex = &self.vertices[index];
        let (mut min, mut second_best, mut best, mut repeats) = (INFINITY, INFINITY, None, false);
        let (mut sum, mut max, mut open) = (0_u64, 0, 0);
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
            (sum, max, open) = (sum + u64::from(other), max.max(other), open + u32::from(other > 0));
            second_best = second_best.min(own.max(min));
            if own < min {
                (min, best) = (own, Some((mv, child_index as usize)));
            }
        }
        let plies = if is_attacker { shortest } else { longest }.saturating_add(1);
        let finite = |number: u64| number.min(u64::from(INFINITY) - 1) as u32;
        let numbers = match min {
            0 => ProofNumbers::of_mover(is_attacker, 0, INFINITY),
            INFINITY => ProofNumbers::of_mover(is_attacker, INFINITY, 0),
            // Each move costs a point, so the shorter mate is tried first. The attacker's moves transpose so often
            // that a sum of their disproofs would count the same work many times.
            _ if is_attacker => {
                ProofNumbers { proof: finite(u64::from(min) + 1), disproof: finite((max + open - 1).into()) }
            }
            // The defender can repeat this line, though perhaps not another that leads here.
            _ if repeats => {
                let proof = sum.max(vertex.numbers.proof.into()) + proof::repetition() as u64;
                best = None;
                ProofNumbers { proof: finite(proof), disproof: 1 }
            }
            _ => ProofNumbers { proof: finite(sum), disproof: min },
        };
        BackedUp { numbers, plies, best, second_best }
    }

    fn expand(&mut self, board: &Board, index: usize, keep_going: &mut impl FnMut() -> bool) -> bool {
        let first = self.edges.len();
        let is_cut_off = board.generate_moves(|moves| {
            moves.into_iter().any(|mv| {
                let child = self.vertex_of(&after(board, mv));
                self.edges.push((mv.into(), child));
                !keep_going()
            })
        });
        match u8::try_from(self.edges.len() - first) {
            Ok(count) if !is_cut_off => {
                (self.vertices[index].first_edge, self.vertices[index].edges) = (first as u32, count)
            }
            // No position of a game has so many moves.
            Err(_) => self.vertices[index].numbers = ProofNumbers::NO_MATE,
            Ok(_) => {}
        }
        self.vertices[index].edges > 0
    }

    fn vertex_of(&mut self, board: &Board) -> u32 {
        let key = repetition_key(board);
        self.by_key.get(&key).copied().unwrap_or_else(|| self.add(key, self.initial_numbers(board)))
    }

    fn add(&mut self, key: u64, numbers: ProofNumbers) -> u32 {
        let index = self.vertices.len() as u32;
        self.vertices.push(Vertex { numbers, first_edge: 0, edges: 0, plies: 0, is_on_path: false });
        self.by_key.insert(key, index);
        index
    }

    /// The fewer moves the defender has, especially king moves, the lower the initial proof number.
    fn initial_numbers(&self, board: &Board) -> ProofNumbers {
        let (mut moves, mut flights) = (0, 0);
        board.generate_moves(|some| {
            moves += some.len() as i32;
            flights += if some.piece == Piece::King { some.len() as i32 } else { 0 };
            false
        });
        let (is_attacker, in_check) =
            (self.attacker == Some(board.side_to_move()), !board.checkers().is_empty());
        let (proof, disproof) = match moves {
            0 if in_check && !is_attacker => return ProofNumbers::MATE,
            0 => return ProofNumbers::NO_MATE,
            _ if is_attacker && board.colors(board.side_to_move()).len() == 1 => {
                return ProofNumbers::NO_MATE;
            }
            _ if is_attacker => (proof::unit(), moves),
            _ if in_check => (moves * proof::per_evasion() + flights * proof::per_flight(), proof::unit()),
            _ => (proof::unit() + moves * proof::per_reply() + flights * proof::per_flight(), proof::unit()),
        };
        ProofNumbers { proof: proof as u32, disproof: disproof as u32 }
    }

    fn edges_of(&self, vertex: &Vertex) -> &[(PackedMove, u32)] {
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
