//! Pieces, moves and material in a player's words.

use lucena::{BitBoard, Board, Color, GameResult, Move, Piece, Position, Square, color_name, piece_name};

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The squares in the order a1, a2 … h8.
pub fn square_names(squares: BitBoard) -> Vec<String> {
    let mut names: Vec<String> = squares.into_iter().map(|square| square.to_string()).collect();
    names.sort();
    names
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A side in JSON.
pub fn side_key(side: Color) -> String {
    color_name(side).to_lowercase()
}

/// A result in JSON, from White's side.
pub fn result_key(result: GameResult) -> &'static str {
    match result {
        GameResult::WhiteWins => "win",
        GameResult::BlackWins => "loss",
        _ => "draw",
    }
}

/// `draw`, or `win for White`.
pub fn known_result_words(result: GameResult) -> &'static str {
    match result {
        GameResult::WhiteWins => "win for White",
        GameResult::BlackWins => "win for Black",
        _ => "draw",
    }
}

/// A move as prose gives it: `Nf3`, and `...Nf6` for Black.
pub fn move_in_prose(position: &Position, mv: Move) -> String {
    let dots = if position.side_to_move() == Color::Black { "..." } else { "" };
    format!("{dots}{}", position.san(mv))
}

/// `the king`, `the rook on a8`, or the bare name of an empty square.
pub fn describe_piece(board: &Board, square: Square) -> String {
    match board.piece_on(square) {
        Some(Piece::King) => "the king".to_owned(),
        Some(piece) => format!("the {} on {square}", piece_name(piece)),
        None => square.to_string(),
    }
}

/// Some pieces of one side: `White's queen on h5 and knight on g5`, `Black's c6 and c7 pawns`, `four of White's
/// pieces`.
pub fn describe_pieces(board: &Board, squares: BitBoard) -> String {
    let owner = squares.next_square().and_then(|square| board.color_on(square)).map_or("", color_name);
    if squares.len() > 3 {
        let kind = match squares & board.pieces(Piece::Pawn) {
            BitBoard::EMPTY => "pieces",
            pawns if pawns == squares => "pawns",
            _ => "pieces and pawns",
        };
        return format!("{} of {owner}'s {kind}", number(squares.len() as i32));
    }
    let of_kind = |piece: Piece| {
        let squares = squares & board.pieces(piece);
        let (name, places) = (piece_name(piece), listed(square_names(squares)));
        let plural = if squares.len() > 1 { "s" } else { "" };
        match piece {
            _ if squares.is_empty() => None,
            Piece::Pawn => Some(format!("{places} pawn{plural}")),
            _ => Some(format!("{name}{plural} on {places}")),
        }
    };
    format!("{owner}'s {}", listed(Piece::ALL.into_iter().rev().filter_map(of_kind)))
}

/// How many more pawns, knights, bishops, rooks and queens one side has than the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaterialDiff([i32; 5]);

impl MaterialDiff {
    pub fn of(board: &Board, side: Color) -> Self {
        let count = |side, kind| board.colored_pieces(side, Piece::ALL[kind]).len() as i32;
        Self(std::array::from_fn(|kind| count(side, kind) - count(!side, kind)))
    }

    pub fn since(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|kind| self.0[kind] - earlier.0[kind]))
    }

    /// The same, with a knight for a bishop taken as an even trade.
    pub fn with_minors_equal(self) -> Self {
        let [pawns, knights, bishops, rooks, queens] = self.0;
        let traded =
            if knights * bishops < 0 { knights.signum() * knights.abs().min(bishops.abs()) } else { 0 };
        Self([pawns, knights - traded, bishops + traded, rooks, queens])
    }

    /// In pawns.
    pub fn value(self) -> i32 {
        self.0.into_iter().zip(Piece::ALL).map(|(count, piece)| count * lucena::measures::value(piece)).sum()
    }

    /// The most valuable kind that the side has more of.
    pub fn best_piece(self) -> Option<Piece> {
        self.0.iter().rposition(|&count| count > 0).map(Piece::index)
    }

    pub fn is_even(self) -> bool {
        self.0 == [0; 5]
    }

    /// Whether the side has at least as many of every piece type.
    pub fn has_no_deficit(self) -> bool {
        self.0.iter().all(|&count| count >= 0)
    }

    /// `two pawns`, `the exchange`, `a queen for a rook and a knight`.
    pub fn words(self) -> String {
        let [pawns, knights, bishops, rooks, queens] = self.0;
        let is_exchange = (rooks, queens) == (1, 0) && [(-1, 0), (0, -1)].contains(&(knights, bishops));
        let rest = if is_exchange { [pawns, 0, 0, 0, 0] } else { self.0 };
        let some = |sign: i32| {
            let kinds = (0..5).rev().filter(move |&kind| sign * rest[kind] > 0);
            kinds.map(move |kind| counted(rest[kind].abs(), piece_name(Piece::ALL[kind])))
        };
        let more = listed(is_exchange.then(|| "the exchange".to_owned()).into_iter().chain(some(1)));
        let fewer = listed(some(-1));
        if fewer.is_empty() { more } else { format!("{more} for {fewer}") }
    }
}

/// `a pawn`, `two pawns`.
fn counted(count: i32, noun: &str) -> String {
    if count == 1 { format!("a {noun}") } else { format!("{} {noun}s", number(count)) }
}

fn number(count: i32) -> String {
    const NAMES: [&str; 9] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];
    NAMES.get(count as usize).map_or_else(|| count.to_string(), |&name| name.to_owned())
}
