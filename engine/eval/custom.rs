//! Users' terms, compiled into one flat list of bitboard steps that runs for both sides at once.

use std::collections::HashMap;

use cozy_chess::get_king_moves;
use lucena::{BitBoard, Board, Color, Piece};

use super::Evaluator;
use super::blend::Blended;
use super::geometry::{any, only_if, pawn_attacks};
use super::survey::Survey;
use crate::weights::formula::{Formula, Men, Operation, Step};
use crate::weights::{Definition, Stage, Term, Weights};

/// A set of squares for White, and one for Black with the board turned so that Black plays up it.
type Pair = [u64; 2];

/// The men come first, then the constants and the results, as they are needed.
pub type Registers = Vec<Pair>;

const MEN: usize = 2 * Men::KINDS.len();

struct Instruction {
    operation: Operation,
    operands: [u32; 2],
    result: u32,
}

#[derive(Default)]
pub struct Program {
    /// With the constants filled in.
    registers: Registers,
    instructions: Vec<Instruction>,
    /// Each term, in the order of its number, with the register that holds its squares.
    terms: Vec<(Term, usize)>,
    has_weights: bool,
}

/// Gives each different step one register, so that what terms share is worked out once.
struct Compiler {
    program: Program,
    known: HashMap<Step, usize>,
}

impl Compiler {
    fn formula(&mut self, formula: &Formula) -> usize {
        let mut registers = Vec::new();
        for &step in formula.steps() {
            registers.push(self.step(match step {
                Step::Apply(operation, a, b) => Step::Apply(operation, registers[a], registers[b]),
                leaf => leaf,
            }));
        }
        registers.last().copied().unwrap_or_default()
    }

    fn step(&mut self, step: Step) -> usize {
        if let Some(register) = self.known.get(&step).copied().or_else(|| self.shortcut(step)) {
            return register;
        }
        let result = self.program.registers.len();
        self.program.registers.push(if let Step::Constant(value) = step { [value; 2] } else { [0; 2] });
        if let Step::Apply(operation, a, b) = step {
            self.program.instructions.push(Instruction {
                operation,
                operands: [a as u32, b as u32],
                result: result as u32,
            });
        }
        self.known.insert(step, result);
        result
    }

    /// A quicker way to a step's result, if there is one.
    fn shortcut(&mut self, step: Step) -> Option<usize> {
        match step {
            Step::Constant(_) => None,
            Step::Men(Men { is_enemy, kind }) => Some(2 * kind + usize::from(is_enemy)),
            Step::Apply(Operation::Attacks, men, _) if men / 2 == Men::PAWNS => {
                let forward = self.step(Step::Apply([Operation::Up, Operation::Down][men % 2], men, men));
                Some(self.step(Step::Apply(Operation::Beside, forward, forward)))
            }
            Step::Apply(operation, a, b) => {
                let value = operation.apply(self.constant_in(a)?, self.constant_in(b)?)?;
                Some(self.step(Step::Constant(value)))
            }
        }
    }

    fn constant_in(&self, register: usize) -> Option<u64> {
        let value = self.program.registers[register][0];
        (self.known.get(&Step::Constant(value)) == Some(&register)).then_some(value)
    }
}

impl Program {
    pub fn new(weights: &Weights) -> Self {
        let has_weights = weights.custom_terms().any(|term| !weights.is_off(term));
        let program = Self { registers: vec![[0; 2]; MEN], has_weights, ..Self::default() };
        let mut compiler = Compiler { program, known: HashMap::new() };
        for term in weights.custom_terms() {
            let Some(Definition { count, when, .. }) = weights.definition(term) else { continue };
            let mut squares = compiler.formula(count);
            if let Some(when) = when {
                let holds = compiler.formula(when);
                squares = compiler.step(Step::Apply(Operation::And, squares, holds));
            }
            compiler.program.terms.push((term, squares));
        }
        compiler.program
    }

    /// Whether it adds nothing to any score.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        !self.has_weights
    }

    /// White's weighted counts less Black's. The registers must be empty, or this program's own.
    #[inline(always)]
    pub fn lead(&self, survey: &Survey, [white, black]: [&[i32]; 2], registers: &mut Registers) -> Blended {
        if registers.is_empty() {
            registers.clone_from(&self.registers);
        }
        self.run(survey, registers);
        let mut lead = Blended::default();
        for ((&(_, register), &white), &black) in self.terms.iter().zip(white).zip(black) {
            lead += Blended::from(white) * registers[register][0].count_ones() as i32;
            lead += Blended::from(black) * -(registers[register][1].count_ones() as i32);
        }
        lead
    }

    /// Each term with White's squares and Black's, as they lie on the board.
    pub fn squares(&self, survey: &Survey) -> Vec<(Term, [BitBoard; 2])> {
        let mut registers = self.registers.clone();
        self.run(survey, &mut registers);
        self.terms.iter().map(|&(term, register)| (term, on_the_board(registers[register]))).collect()
    }

    #[inline(always)]
    fn run(&self, survey: &Survey, registers: &mut [Pair]) {
        load_men(survey.board, &mut registers[..MEN]);
        for &Instruction { operation, operands, result } in &self.instructions {
            let (a, b) = (registers[operands[0] as usize], registers[operands[1] as usize]);
            // One jump for each instruction, after which the operation is known for both sides.
            macro_rules! for_both {
                ($($plain:ident)*) => {
                    match operation {
                        $(Operation::$plain => [0, 1].map(|side| Operation::$plain.apply(a[side], b[side]).unwrap_or(0)),)*
                        Operation::Attacks => {
                            let [white, black] = on_the_board(a);
                            from_the_board(attacks(survey, white), attacks(survey, black))
                        }
                        Operation::Attackers => {
                            let [white, black] = on_the_board(a);
                            from_the_board(attackers(survey, white), attackers(survey, black))
                        }
                    }
                };
            }
            registers[result as usize] =
                for_both!(And Or Minus Not Up Down Ahead Behind Beside Around Files Count Any Less Equal);
        }
    }
}

#[inline(always)]
fn on_the_board([white, black]: Pair) -> [BitBoard; 2] {
    [BitBoard(white), BitBoard(black).flip_ranks()]
}

#[inline(always)]
fn from_the_board(white: BitBoard, black: BitBoard) -> Pair {
    [white.0, black.flip_ranks().0]
}

#[inline(always)]
fn load_men(board: &Board, registers: &mut [Pair]) {
    let (white, black) = (board.colors(Color::White), board.colors(Color::Black));
    let (own, enemy) = (from_the_board(white, black), from_the_board(black, white));
    let [pawns, knights, bishops, rooks, queens, kings] = Piece::ALL.map(|piece| board.pieces(piece));
    let kinds = [pawns, knights, bishops, rooks, queens, kings, !(pawns | kings), BitBoard::FULL];
    for (kind, men) in kinds.into_iter().enumerate() {
        let men = from_the_board(men, men);
        registers[2 * kind] = [own[0] & men[0], own[1] & men[1]];
        registers[2 * kind + 1] = [enemy[0] & men[0], enemy[1] & men[1]];
    }
}

#[inline(always)]
fn attacks(survey: &Survey, from: BitBoard) -> BitBoard {
    let mut squares = BitBoard::EMPTY;
    for (side, army) in Color::ALL.into_iter().zip(&survey.armies) {
        squares |=
            pawn_attacks(side, army.pawns & from) | only_if(from.has(army.king), get_king_moves(army.king));
    }
    for piece in (survey.armies[0].pieces | survey.armies[1].pieces) & from {
        squares |= survey.attacks_from[piece as usize];
    }
    squares
}

#[inline(always)]
fn attackers(survey: &Survey, targets: BitBoard) -> BitBoard {
    let mut men = BitBoard::EMPTY;
    for (side, army) in Color::ALL.into_iter().zip(&survey.armies) {
        men |= army.pawns & pawn_attacks(!side, targets);
        men |= only_if(any(get_king_moves(army.king) & targets), army.king.bitboard());
    }
    for piece in survey.armies[0].pieces | survey.armies[1].pieces {
        men |= only_if(any(survey.attacks_from[piece as usize] & targets), piece.bitboard());
    }
    men
}

/// The squares that a definition counts for White and for Black.
pub fn squares_of(definition: Definition, board: &Board) -> [BitBoard; 2] {
    let mut weights = Weights::none();
    let term = weights.define(definition);
    let trace = Evaluator::new(&weights, Stage::Opening).trace(board);
    Color::ALL.map(|side| {
        let count = trace.0.iter().find(|count| count.slot.term == term && count.side == side);
        count.map_or(BitBoard::EMPTY, |count| count.squares)
    })
}
