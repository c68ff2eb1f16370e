//! The features of a puzzle as a whole.

use cozy_chess::get_king_moves;
use lucena::exchange::exchange_value;
use lucena::measures;
use lucena::{BitBoard, Board, Color, Piece};

use super::{FEW, Feature, GAINS, PIECE_VALUES, SEVERAL, YES_OR_NO, features};
use crate::tactics::Puzzle;
use crate::tactics::rating::material_search::{self, Horizon};
use crate::tactics::rating::step::value_of;
use crate::tactics::themes::{THEMES, themes_of};

features! { Puzzle;
    length, &[1, 2, 3, 4, 5, 8], "moves to find", |it| it.length();
    pieces, &[0, 1, 2, 4, 6, 10, 14], "knights, bishops, rooks and queens on the board", |it| measures::pieces(board(it)).len();
    game_age, &[0, 2, 4, 8, 12, 16, 24], "moves played in the game, in threes", |it| move_number(it) / 3;
    pawns, &[0, 4, 8, 12, 16], "pawns on the board", |it| board(it).pieces(Piece::Pawn).len();
    own_queens, YES_OR_NO, "the solver's queens", |it| board(it).colored_pieces(it.solver(), Piece::Queen).len();
    enemy_queens, YES_OR_NO, "the opponent's queens", |it| board(it).colored_pieces(!it.solver(), Piece::Queen).len();
    knights, FEW, "knights on the board", |it| board(it).pieces(Piece::Knight).len();
    rooks, &[0, 2, 4], "rooks on the board", |it| board(it).pieces(Piece::Rook).len();
    first_lead, GAINS, "the solver's lead in pawns at the start", |it| measures::lead(board(it), it.solver());
    last_lead, GAINS, "the solver's lead in pawns at the end", |it| last_lead(it, Horizon::CAPTURES);
    last_gain, GAINS, "pawns won in total, a reply after the end",
        |it| last_lead(it, Horizon::ONE_PLY) - measures::lead(board(it), it.solver());
    mistake_takes, PIECE_VALUES, "value of what the mistake took", |it| value_of(it.opponent_move(0).captured());
    mistake_exchange, &[-9, -3, -1, 0, 1, 3, 9], "pawns that the mistake seemed to win",
        |it| exchange_value(it.line().start(), it.opponent_move(0).mv);
    mistake_by, &[1, 3, 5, 9, 60], "value of the piece that made the mistake", |it| value_of(Some(it.opponent_move(0).piece()));
    mistake_out_of_check, YES_OR_NO, "the mistake answered a check", |it| it.line().start().in_check();
    earlier_threat, &[0, 1, 3, 5, 9, 60], "pawns that the solver threatened before the mistake",
        |it| material_search::threat(it.line().start().board(), Horizon::ONE_CHECK);
    men_used, &[1, 2, 3, 4], "different pieces that the solver moves", |it| pieces_used(it);
    spread, &[0, 2, 4, 7], "squares between the first move and the farthest", |it| spread(it);
    attack, SEVERAL, "the solver's attacks on squares next to the enemy king", |it| pressure(it, it.solver());
    counterattack, SEVERAL, "the opponent's attacks on squares next to the solver's king", |it| pressure(it, !it.solver());
    king_shelter, &[0, 1, 2, 3, 5], "the opponent's pieces next to their king",
        |it| (get_king_moves(board(it).king(!it.solver())) & board(it).colors(!it.solver())).len();
    king_rank, &[1, 2, 3, 5], "rank of the enemy king, from its own side",
        |it| board(it).king(!it.solver()).rank().relative_to(!it.solver()) as i32 + 1;
    king_file, FEW, "files between the enemy king and the edge", |it| king_file(it);
    tension, &[0, 2, 4, 8, 12], "pieces of both sides under attack", |it| tension(it);
    mate_guards, &[0, 1, 2, 3, 5], "pieces that cover the mated king's squares", |it| mating_pieces(it);
    mate_free_squares, &[0, 1, 2, 3, 5, 8], "empty squares next to the mated king", |it| mating_net(it).len();
}

/// Each theme is a feature too.
pub fn themes() -> impl Iterator<Item = Feature> {
    THEMES.iter().map(|&(name, _)| Feature { name, meaning: "it has this theme", knots: YES_OR_NO })
}

pub fn theme_values(puzzle: &Puzzle) -> impl Iterator<Item = i8> {
    let found = themes_of(puzzle);
    THEMES.iter().map(move |(name, _)| found.contains(name).into())
}

fn board(puzzle: &Puzzle) -> &Board {
    puzzle.position().board()
}

/// A position that was set up by hand says move 1 whatever its phase, so it gets a typical number.
fn move_number(puzzle: &Puzzle) -> u32 {
    const TYPICAL: u32 = 26;
    if puzzle.line().start().fullmove_number() <= 1 { TYPICAL } else { puzzle.position().fullmove_number() }
}

fn last_lead(puzzle: &Puzzle, horizon: Horizon) -> i32 {
    -material_search::forced_lead(puzzle.line().position().board(), horizon)
}

fn pieces_used(puzzle: &Puzzle) -> usize {
    let mut moved = BitBoard::EMPTY;
    let first_moves = puzzle.solver_moves().filter(|ply| {
        let is_first_move = !moved.has(ply.mv.from);
        moved = (moved - ply.mv.from.bitboard()) | ply.to().bitboard();
        is_first_move
    });
    first_moves.count()
}

fn spread(puzzle: &Puzzle) -> i32 {
    let first = puzzle.solver_move(0).to();
    puzzle.solver_moves().map(|ply| measures::distance(ply.to(), first)).max().unwrap_or(0)
}

fn pressure(puzzle: &Puzzle, attacker: Color) -> u32 {
    let around = get_king_moves(board(puzzle).king(!attacker)).into_iter();
    around.map(|square| puzzle.position().attackers(square, attacker).len()).sum()
}

fn king_file(puzzle: &Puzzle) -> i32 {
    let file = board(puzzle).king(!puzzle.solver()).file() as i32;
    file.min(7 - file)
}

fn tension(puzzle: &Puzzle) -> usize {
    let attacked = |color: Color| {
        let squares = board(puzzle).colors(color).into_iter();
        squares.filter(|&square| !puzzle.position().attackers(square, !color).is_empty()).count()
    };
    attacked(Color::White) + attacked(Color::Black)
}

/// The squares by the mated king that its own pieces do not fill; none if there is no mate.
fn mating_net(puzzle: &Puzzle) -> BitBoard {
    let (board, loser) = (puzzle.line().position().board(), !puzzle.solver());
    if puzzle.ends_in_mate() {
        get_king_moves(board.king(loser)) - board.colors(loser)
    } else {
        BitBoard::EMPTY
    }
}

fn mating_pieces(puzzle: &Puzzle) -> u32 {
    let guards = |square| puzzle.line().position().attackers(square, puzzle.solver());
    mating_net(puzzle).into_iter().flat_map(guards).collect::<BitBoard>().len()
}
