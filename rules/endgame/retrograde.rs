//! Retrograde analysis of king and queen, rook or pawn against king. Only the build script runs it.
//!
//! It works back from the checkmates, a ply at a time. The attacker wins where some move leads to a lost
//! position; the defender has lost where every move leads to a won one. All 64 squares of the defending king
//! are handled at once, as a bitboard.

use std::iter::successors;

use crate::layout::{ENTRIES, ExtraPiece, NO_MATE, ToMove, index};

/// A set of squares, a bit for each.
type Squares = u64;

const EXTRA_PIECES: [ExtraPiece; 3] = [ExtraPiece::Queen, ExtraPiece::Rook, ExtraPiece::Pawn];
const DIRECTIONS: [(isize, isize); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const FILE_A: Squares = 0x0101_0101_0101_0101;
const FILE_H: Squares = FILE_A << 7;

/// Where the attacker's two pieces stand.
#[derive(Clone, Copy)]
struct Placement {
    piece: ExtraPiece,
    king: usize,
    square: usize,
}

/// A move of the attacker.
struct AttackerMove {
    /// The [`Placement::id`] that it leads to.
    to: usize,
    /// Where the defending king would be in its way.
    blocked_by: Squares,
}

/// A placement's moves and the defending king's squares, computed once.
struct Node {
    placement: Placement,
    moves: Vec<AttackerMove>,
    /// Where the defending king may stand on its own turn.
    legal: Squares,
    /// Where it may go. That includes the piece's square, if the piece is unprotected.
    safe: Squares,
}

/// The whole table, as `layout` describes it.
pub fn solve() -> Vec<u8> {
    let placements: Vec<Node> = Placement::all().map(Node::of).collect();
    let mut table = vec![NO_MATE; ENTRIES];
    let mut won = vec![0; Placement::COUNT];
    let mut lost = vec![0; Placement::COUNT];
    for plies in 0..NO_MATE {
        let (turn, known, replies) = match plies % 2 {
            0 => (ToMove::Defender, &mut lost, &won),
            _ => (ToMove::Attacker, &mut won, &lost),
        };
        let mut progress = false;
        for node in &placements {
            let Placement { piece, king, square } = node.placement;
            let decided = if turn == ToMove::Defender { node.lost(replies) } else { node.won(replies) };
            let known = &mut known[node.placement.id()];
            for defender in squares_in(decided & !*known) {
                table[index(piece, turn, king, square, defender)] = plies;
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

impl Node {
    fn of(placement: Placement) -> Self {
        let near_king = neighbours(1 << placement.king) | 1 << placement.king;
        Self {
            placement,
            moves: placement.moves(),
            legal: !(near_king | 1 << placement.square),
            safe: !(near_king | placement.attacks()),
        }
    }

    /// Where the defender, to move, is mated or can only walk into a position that is `won`.
    fn lost(&self, won: &[Squares]) -> Squares {
        let stalemated = self.safe & !neighbours(self.safe);
        let escapes = self.safe & !won[self.placement.id()];
        self.legal & !stalemated & !neighbours(escapes)
    }

    /// Where the defender stands when the attacker has a move to a position that is `lost`.
    fn won(&self, lost: &[Squares]) -> Squares {
        let wins = self.moves.iter().fold(0, |wins, step| wins | lost[step.to] & !step.blocked_by);
        wins & self.legal & self.safe
    }
}

impl Placement {
    const COUNT: usize = EXTRA_PIECES.len() * 64 * 64;

    fn all() -> impl Iterator<Item = Self> {
        let placed = |piece| (0..64 * 64).map(move |both| Self { piece, king: both / 64, square: both % 64 });
        let possible = |placement: &Self| {
            placement.king != placement.square
                && (placement.piece != ExtraPiece::Pawn || (8..56).contains(&placement.square))
        };
        EXTRA_PIECES.into_iter().flat_map(placed).filter(possible)
    }

    fn id(self) -> usize {
        (self.piece as usize * 64 + self.king) * 64 + self.square
    }

    /// The squares that the piece attacks. It sees through the defending king, which cannot hide behind itself.
    fn attacks(self) -> Squares {
        let (directions, reach) = match self.piece {
            ExtraPiece::Queen => (&DIRECTIONS[..], 7),
            ExtraPiece::Rook => (&DIRECTIONS[..4], 7),
            ExtraPiece::Pawn => (&[(-1, 1), (1, 1)][..], 1),
        };
        let ray = |&direction| ray(self.square, direction).take(reach).take_while(|&to| to != self.king);
        directions.iter().flat_map(ray).fold(0, |squares, to| squares | 1 << to)
    }

    fn moves(self) -> Vec<AttackerMove> {
        // A king in the way of a queen or rook would be in check, so only a pawn's double step is blocked.
        let step = |to: Self| AttackerMove { to: to.id(), blocked_by: 0 };
        let king_moves = squares_in(neighbours(1 << self.king) & !(1 << self.square));
        let mut moves: Vec<AttackerMove> = king_moves.map(|king| step(Self { king, ..self })).collect();
        let (ahead, rank) = (self.square + 8, self.square / 8 + 1);
        match self.piece {
            ExtraPiece::Queen | ExtraPiece::Rook => {
                moves.extend(squares_in(self.attacks()).map(|square| step(Self { square, ..self })));
            }
            ExtraPiece::Pawn if ahead == self.king => {}
            // A lone bishop or knight cannot mate.
            ExtraPiece::Pawn if rank == 7 => {
                moves.extend(
                    [ExtraPiece::Queen, ExtraPiece::Rook]
                        .map(|piece| step(Self { piece, square: ahead, ..self })),
                );
            }
            ExtraPiece::Pawn => {
                moves.push(step(Self { square: ahead, ..self }));
                if rank == 2 && ahead + 8 != self.king {
                    moves.push(AttackerMove {
                        blocked_by: 1 << ahead,
                        ..step(Self { square: ahead + 8, ..self })
                    });
                }
            }
        }
        moves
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

fn squares_in(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = squares.trailing_zeros() as usize;
        squares &= squares.checked_sub(1)?;
        Some(first)
    })
}
