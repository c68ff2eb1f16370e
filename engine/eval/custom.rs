//! User-defined terms, compiled into one flat list of bitboard instructions that runs for both sides at once.

use std::collections::HashMap;

use cozy_chess::get_king_moves;
use lucena::{BitBoard, Board, Color, Piece};

use super::geometry::{any, only_if, pawn_attacks};
use super::info::EvalInfo;
use super::phase::Tapered;
use crate::weights::formula::{Expr, Formula, Operation, PieceSet, truth};
use crate::weights::{Definition, Term, Weights};

/// A bitboard for White, and one for Black that is flipped so that Black plays up the board.
type BothSides = [u64; 2];

/// The piece sets come first, then the constants and the results, as they are needed.
pub type Registers = Vec<BothSides>;

const PIECE_SETS: usize = 2 * PieceSet::KINDS.len();

struct Instruction {
    operation: Operation,
    operands: [u32; 2],
    result: u32,
}

#[derive(Default)]
pub struct TermProgram {
    /// With the constants filled in.
    registers: Registers,
    instructions: Vec<Instruction>,
    /// Each term, in the order of its number, with the register that holds its squares.
    terms: Vec<(Term, usize)>,
    /// Whether it adds anything to any score.
    pub has_weights: bool,
}

/// Gives each distinct step one register, so that common subexpressions are computed once.
struct Compiler {
    program: TermProgram,
    known: HashMap<Expr, usize>,
}

impl Compiler {
    fn formula(&mut self, formula: &Formula) -> usize {
        let mut registers = Vec::new();
        for &step in formula.steps() {
            registers.push(self.step(match step {
                Expr::Apply(operation, a, b) => Expr::Apply(operation, registers[a], registers[b]),
                leaf => leaf,
            }));
        }
        registers.last().copied().unwrap_or_default()
    }

    fn step(&mut self, step: Expr) -> usize {
        if let Some(register) = self.known.get(&step).copied().or_else(|| self.simplify(step)) {
            return register;
        }
        let result = self.program.registers.len();
        self.program.registers.push(if let Expr::Constant(value) = step { [value; 2] } else { [0; 2] });
        if let Expr::Apply(operation, a, b) = step {
            self.program.instructions.push(Instruction {
                operation,
                operands: [a as u32, b as u32],
                result: result as u32,
            });
        }
        self.known.insert(step, result);
        result
    }

    /// Folds constants, and turns pawn attacks into shifts.
    fn simplify(&mut self, step: Expr) -> Option<usize> {
        match step {
            Expr::Constant(_) | Expr::It => None,
            Expr::PieceSet(PieceSet { is_enemy, kind }) => Some(2 * kind + usize::from(is_enemy)),
            Expr::Apply(Operation::Attacks, set, _) if set / 2 == PieceSet::PAWNS => {
                let forward = self.step(Expr::Apply([Operation::Up, Operation::Down][set % 2], set, set));
                Some(self.step(Expr::Apply(Operation::Beside, forward, forward)))
            }
            Expr::Apply(operation, a, b) => {
                let value = operation.apply(self.constant_in(a)?, self.constant_in(b)?)?;
                Some(self.step(Expr::Constant(value)))
            }
        }
    }

    fn constant_in(&self, register: usize) -> Option<u64> {
        let value = self.program.registers[register][0];
        (self.known.get(&Expr::Constant(value)) == Some(&register)).then_some(value)
    }
}

impl TermProgram {
    pub fn new(weights: &Weights) -> Self {
        let has_weights = weights.custom_terms().any(|term| !weights.is_off(term));
        let program = Self { registers: vec![[0; 2]; PIECE_SETS], has_weights, ..Self::default() };
        let mut compiler = Compiler { program, known: HashMap::new() };
        for term in weights.custom_terms() {
            let Some(Definition { count, when, .. }) = weights.definition(term) else { continue };
            let mut squares = compiler.formula(count);
            if let Some(when) = when {
                let holds = compiler.formula(when);
                squares = compiler.step(Expr::Apply(Operation::And, squares, holds));
            }
            compiler.program.terms.push((term, squares));
        }
        compiler.program
    }

    /// White's weighted counts less Black's. The registers must be empty, or this program's own.
    #[inline(always)]
    pub fn score(&self, info: &EvalInfo, [white, black]: [&[i32]; 2], registers: &mut Registers) -> Tapered {
        if registers.is_empty() {
            registers.clone_from(&self.registers);
        }
        self.run(info, registers);
        let mut score = Tapered::default();
        for ((&(_, register), &white), &black) in self.terms.iter().zip(white).zip(black) {
            score += Tapered::from(white) * registers[register][0].count_ones() as i32;
            score += Tapered::from(black) * -(registers[register][1].count_ones() as i32);
        }
        score
    }

    /// Each term with White's squares and Black's.
    pub fn squares(&self, info: &EvalInfo) -> Vec<(Term, [BitBoard; 2])> {
        let mut registers = self.registers.clone();
        self.run(info, &mut registers);
        self.terms.iter().map(|&(term, register)| (term, to_absolute(registers[register]))).collect()
    }

    #[inline(always)]
    fn run(&self, info: &EvalInfo, registers: &mut [BothSides]) {
        load_piece_sets(info.board, &mut registers[..PIECE_SETS]);
        for &Instruction { operation, operands, result } in &self.instructions {
            let (a, b) = (registers[operands[0] as usize], registers[operands[1] as usize]);
            // Dispatch once for each instruction, not once for each side.
            macro_rules! for_both {
                ($($plain:ident)*) => {
                    match operation {
                        $(Operation::$plain => [0, 1].map(|side| Operation::$plain.apply(a[side], b[side]).unwrap_or(0)),)*
                        Operation::OwnMove => Color::ALL.map(|side| truth(info.board.side_to_move() == side)),
                        Operation::Attacks => {
                            let [white, black] = to_absolute(a);
                            to_relative(attacks(info, white), attacks(info, black))
                        }
                        Operation::Attackers => {
                            let [white, black] = to_absolute(a);
                            to_relative(attackers(info, white), attackers(info, black))
                        }
                    }
                };
            }
            registers[result as usize] = for_both!(
                And Or Minus Not Up Down Left Right Ahead Behind Beside Around Files Ranks SameColor Between
                Within Count Distance FileDistance RankDistance Add Any Less Equal
            );
        }
    }
}

#[inline(always)]
fn to_absolute([white, black]: BothSides) -> [BitBoard; 2] {
    [BitBoard(white), BitBoard(black).flip_ranks()]
}

#[inline(always)]
fn to_relative(white: BitBoard, black: BitBoard) -> BothSides {
    [white.0, black.flip_ranks().0]
}

#[inline(always)]
fn load_piece_sets(board: &Board, registers: &mut [BothSides]) {
    let (white, black) = (board.colors(Color::White), board.colors(Color::Black));
    let (own, enemy) = (to_relative(white, black), to_relative(black, white));
    let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece));
    let kinds = [pawns, knights, bishops, rooks, queens, kings, !(pawns | kings), BitBoard::FULL];
    for (kind, set) in kinds.into_iter().enumerate() {
        let set = to_relative(set, set);
        registers[2 * kind] = [own[0] & set[0], own[1] & set[1]];
        registers[2 * kind + 1] = [enemy[0] & set[0], enemy[1] & set[1]];
    }
}

#[inline(always)]
fn attacks(info: &EvalInfo, from: BitBoard) -> BitBoard {
    let mut squares = BitBoard::EMPTY;
    for (side, us) in Color::ALL.into_iter().zip(&info.sides) {
        squares |= pawn_attacks(side, us.pawns & from) | only_if(from.has(us.king), get_king_moves(us.king));
    }
    for piece in (info.sides[0].pieces | info.sides[1].pieces) & from {
        squares |= info.attacks_from[piece as usize];
    }
    squares
}

#[inline(always)]
fn attackers(info: &EvalInfo, targets: BitBoard) -> BitBoard {
    let mut found = BitBoard::EMPTY;
    for (side, us) in Color::ALL.into_iter().zip(&info.sides) {
        found |= us.pawns & pawn_attacks(!side, targets);
        found |= only_if(any(get_king_moves(us.king) & targets), us.king.bitboard());
    }
    for piece in info.sides[0].pieces | info.sides[1].pieces {
        found |= only_if(any(info.attacks_from[piece as usize] & targets), piece.bitboard());
    }
    found
}
