//! What can be said of a puzzle as a whole.

use cozy_chess::get_king_moves;
use lucena::{BitBoard, Board, Color, Piece};

use super::{FEW, Feature, GAINS, SEVERAL, WORTHS, YES_OR_NO, features};
use crate::tactics::Puzzle;
use crate::tactics::material;
use crate::tactics::rating::lookahead::{self, Sight};
use crate::tactics::rating::scene::worth;
use crate::tactics::themes::THEMES;

features! { Puzzle;
    length, &[1, 2, 3, 4, 5, 8], "moves to find", |it| it.length();
    pieces, &[0, 1, 2, 4, 6, 10, 14], "pieces on the board", |it| material::pieces(board(it)).len();
    game_age, &[0, 2, 4, 8, 12, 16, 24], "moves played in the game, in threes", |it| move_number(it) / 3;
    pawns, &[0, 4, 8, 12, 16], "pawns on the board", |it| board(it).pieces(Piece::Pawn).len();
    own_queens, YES_OR_NO, "the solver's queens", |it| board(it).colored_pieces(it.solver(), Piece::Queen).len();
    enemy_queens, YES_OR_NO, "the opponent's queens", |it| board(it).colored_pieces(!it.solver(), Piece::Queen).len();
    knights, FEW, "knights on the board", |it| board(it).pieces(Piece::Knight).len();
    rooks, &[0, 2, 4], "rooks on the board", |it| board(it).pieces(Piece::Rook).len();
    first_lead, GAINS, "the solver's lead in pawns at the start", |it| material::lead(board(it), it.solver());
    last_lead, GAINS, "the solver's lead in pawns at the end", |it| last_lead(it, Sight::GLANCE);
    last_gain, GAINS, "pawns won in all, a reply after the end",
        |it| last_lead(it, Sight::SHORT) - material::lead(board(it), it.solver());
    mistake_takes, WORTHS, "worth of what the mistake took", |it| worth(it.opponent_move(0).captured());
    mistake_exchange, &[-9, -3, -1, 0, 1, 3, 9], "pawns that the mistake seemed to win",
        |it| lookahead::exchange(it.line().start(), it.opponent_move(0).mv);
    mistake_by, &[1, 3, 5, 9, 60], "worth of the man that made the mistake", |it| worth(Some(it.opponent_move(0).piece()));
    mistake_out_of_check, YES_OR_NO, "the mistake answered a check", |it| it.line().start().in_check();
    earlier_threat, &[0, 1, 3, 5, 9, 60], "pawns that the solver threatened before the mistake",
        |it| lookahead::threat(it.line().start().board(), Sight::CHECK);
    men_used, &[1, 2, 3, 4], "different men that the solver moves", |it| men_used(it);
    spread, &[0, 2, 4, 7], "squares between the first move and the farthest", |it| spread(it);
    attack, SEVERAL, "the solver's attacks on squares by the enemy king", |it| pressure(it, it.solver());
    counterattack, SEVERAL, "the opponent's attacks on squares by the solver's king", |it| pressure(it, !it.solver());
    king_shelter, &[0, 1, 2, 3, 5], "the opponent's men by their king",
        |it| (get_king_moves(board(it).king(!it.solver())) & board(it).colors(!it.solver())).len();
    king_rank, &[1, 2, 3, 5], "rank of the enemy king, from its own side",
        |it| board(it).king(!it.solver()).rank().relative_to(!it.solver()) as i32 + 1;
    king_file, FEW, "files between the enemy king and the edge", |it| king_file(it);
    tension, &[0, 2, 4, 8, 12], "men of both sides under attack", |it| tension(it);
    mate_guards, &[0, 1, 2, 3, 5], "men that hold the mated king", |it| mating_men(it);
    mate_free_squares, &[0, 1, 2, 3, 5, 8], "empty squares by the mated king", |it| mate_free_squares(it);
}

/// Each theme is a feature too.
pub fn themes() -> impl Iterator<Item = Feature> {
    THEMES.iter().map(|&(name, _)| Feature { name, meaning: "it has this theme", knots: YES_OR_NO })
}

pub fn read_themes(puzzle: &Puzzle) -> impl Iterator<Item = i8> {
    THEMES.iter().map(|(_, holds)| holds(puzzle).into())
}

fn board(puzzle: &Puzzle) -> &Board {
    puzzle.position().board()
}

/// A FEN that was set up by hand starts at move 1, however old its game.
fn move_number(puzzle: &Puzzle) -> u32 {
    const USUAL: u32 = 26;
    if puzzle.line().start().fullmove_number() <= 1 { USUAL } else { puzzle.position().fullmove_number() }
}

fn last_lead(puzzle: &Puzzle, sight: Sight) -> i32 {
    -lookahead::outlook(puzzle.line().position().board(), sight)
}

fn men_used(puzzle: &Puzzle) -> usize {
    let mut moved = BitBoard::EMPTY;
    let fresh = puzzle.solver_moves().filter(|ply| {
        let is_fresh = !moved.has(ply.mv.from);
        moved = (moved - ply.mv.from.bitboard()) | ply.to().bitboard();
        is_fresh
    });
    fresh.count()
}

fn spread(puzzle: &Puzzle) -> i32 {
    puzzle
        .solver_moves()
        .map(|ply| material::distance(ply.to(), puzzle.solver_move(0).to()))
        .max()
        .unwrap_or(0)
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
        let men = board(puzzle).colors(color).into_iter();
        men.filter(|&man| !puzzle.position().attackers(man, !color).is_empty()).count()
    };
    attacked(Color::White) + attacked(Color::Black)
}

/// The squares by the mated king that its own men do not fill; none if there is no mate.
fn mating_net(puzzle: &Puzzle) -> BitBoard {
    let (board, loser) = (puzzle.line().position().board(), !puzzle.solver());
    if puzzle.ends_in_mate() {
        get_king_moves(board.king(loser)) - board.colors(loser)
    } else {
        BitBoard::EMPTY
    }
}

fn mating_men(puzzle: &Puzzle) -> u32 {
    let guards = |square| puzzle.line().position().attackers(square, puzzle.solver());
    mating_net(puzzle).into_iter().flat_map(guards).collect::<BitBoard>().len()
}

fn mate_free_squares(puzzle: &Puzzle) -> u32 {
    mating_net(puzzle).len()
}
