//! Retrograde analysis of king and queen, rook or pawn against king. Only the build script runs it.
//!
//! It works back from the checkmates, a ply at a time. The attacker wins where some move leads to a lost
//! position; the defender has lost where every move leads to a won one. All 64 places of the defending king
//! are judged at once, as the bits of a word.

use std::iter::successors;

use crate::layout::{ENTRIES, Man, NO_MATE, Turn, index};

/// A set of squares, a bit for each.
type Squares = u64;

const MEN: [Man; 3] = [Man::Queen, Man::Rook, Man::Pawn];
const DIRECTIONS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const FILE_A: Squares = 0x0101_0101_0101_0101;
const FILE_H: Squares = FILE_A << 7;

/// Where the attacker's two men stand.
#[derive(Clone, Copy)]
struct Force {
    man: Man,
    king: usize,
    square: usize,
}

/// A move of the attacker.
struct Step {
    /// The [`Force::number`] that it leads to.
    to: usize,
    /// Where the defending king would be in its way.
    blocked_by: Squares,
}

/// What the rules say of a force, worked out once.
struct Facts {
    force: Force,
    steps: Vec<Step>,
    /// Where the defending king may stand on its own turn.
    places: Squares,
    /// Where it may go. That includes the man's square, if the man is unprotected.
    safe: Squares,
}

/// The whole table, as `layout` describes it.
pub fn solve() -> Vec<u8> {
    let forces: Vec<Facts> = Force::all().map(Facts::of).collect();
    let mut table = vec![NO_MATE; ENTRIES];
    let mut won = vec![0; Force::COUNT];
    let mut lost = vec![0; Force::COUNT];
    for plies in 0..NO_MATE {
        let (turn, known, replies) = match plies % 2 {
            0 => (Turn::Defender, &mut lost, &won),
            _ => (Turn::Attacker, &mut won, &lost),
        };
        let mut progress = false;
        for facts in &forces {
            let Force { man, king, square } = facts.force;
            let decided = if turn == Turn::Defender { facts.lost(replies) } else { facts.won(replies) };
            let known = &mut known[facts.force.number()];
            for defender in members(decided & !*known) {
                table[index(man, turn, king, square, defender)] = plies;
                progress = true;
            }
            *known = decided;
        }
        if !progress {
            break;
        }
    }
    table
}

impl Facts {
    fn of(force: Force) -> Self {
        let near_king = neighbours(1 << force.king) | 1 << force.king;
        Self {
            force,
            steps: force.steps(),
            places: !(near_king | 1 << force.square),
            safe: !(near_king | force.attacks()),
        }
    }

    /// Where the defender, to move, is mated or can only walk into a position that is `won`.
    fn lost(&self, won: &[Squares]) -> Squares {
        let stalemated = self.safe & !neighbours(self.safe);
        let escapes = self.safe & !won[self.force.number()];
        self.places & !stalemated & !neighbours(escapes)
    }

    /// Where the defender stands when the attacker has a move to a position that is `lost`.
    fn won(&self, lost: &[Squares]) -> Squares {
        let wins = self.steps.iter().fold(0, |wins, step| wins | lost[step.to] & !step.blocked_by);
        wins & self.places & self.safe
    }
}

impl Force {
    const COUNT: usize = MEN.len() * 64 * 64;

    fn all() -> impl Iterator<Item = Self> {
        let placed = |man| (0..64 * 64).map(move |both| Self { man, king: both / 64, square: both % 64 });
        let possible = |force: &Self| {
            force.king != force.square && (force.man != Man::Pawn || (8..56).contains(&force.square))
        };
        MEN.into_iter().flat_map(placed).filter(possible)
    }

    fn number(self) -> usize {
        (self.man as usize * 64 + self.king) * 64 + self.square
    }

    /// The squares that the man attacks. It sees through the defending king, which cannot hide behind itself.
    fn attacks(self) -> Squares {
        let (directions, reach) = match self.man {
            Man::Queen => (&DIRECTIONS[..], 7),
            Man::Rook => (&DIRECTIONS[..4], 7),
            Man::Pawn => (&[(-1, 1), (1, 1)][..], 1),
        };
        let ray = |&direction| ray(self.square, direction).take(reach).take_while(|&to| to != self.king);
        directions.iter().flat_map(ray).fold(0, |squares, to| squares | 1 << to)
    }

    fn steps(self) -> Vec<Step> {
        // A king in the way of a queen or rook would be in check, so only a pawn's double step is blocked.
        let step = |to: Self| Step { to: to.number(), blocked_by: 0 };
        let king_moves = members(neighbours(1 << self.king) & !(1 << self.square));
        let mut steps: Vec<Step> = king_moves.map(|king| step(Self { king, ..self })).collect();
        let (ahead, rank) = (self.square + 8, self.square / 8 + 1);
        match self.man {
            Man::Queen | Man::Rook => {
                steps.extend(members(self.attacks()).map(|square| step(Self { square, ..self })));
            }
            Man::Pawn if ahead == self.king => {}
            // A lone bishop or knight cannot mate.
            Man::Pawn if rank == 7 => {
                steps.extend([Man::Queen, Man::Rook].map(|man| step(Self { man, square: ahead, ..self })));
            }
            Man::Pawn => {
                steps.push(step(Self { square: ahead, ..self }));
                if rank == 2 && ahead + 8 != self.king {
                    steps.push(Step { blocked_by: 1 << ahead, ..step(Self { square: ahead + 8, ..self }) });
                }
            }
        }
        steps
    }
}

/// The squares from `from` to the edge, `from` left out.
fn ray(from: usize, (files, ranks): (isize, isize)) -> impl Iterator<Item = usize> {
    let next = move |&square: &usize| {
        let file = (square % 8).checked_add_signed(files).filter(|&file| file < 8)?;
        let rank = (square / 8).checked_add_signed(ranks).filter(|&rank| rank < 8)?;
        Some(rank * 8 + file)
    };
    successors(Some(from), next).skip(1)
}

/// The squares a king's step away from any of `squares`.
fn neighbours(squares: Squares) -> Squares {
    let beside = (squares & !FILE_A) >> 1 | (squares & !FILE_H) << 1;
    let row = beside | squares;
    beside | row << 8 | row >> 8
}

fn members(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = squares.trailing_zeros() as usize;
        squares &= squares.checked_sub(1)?;
        Some(first)
    })
}
