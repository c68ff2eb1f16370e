//! A position: the board, the move counters and the variant.

use std::sync::LazyLock;

use cozy_chess::{
    BitBoard, Board, Color, File, Move, Piece, Rank, Square, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_rook_moves,
};

/// A legal chess or Chess960 position.
///
/// ```
/// use lucena::{Color, Piece, Position, Square};
///
/// let mut position = Position::startpos();
/// for text in ["e4", "a6", "e5", "d5"] {
///     position.play(position.parse_move(text)?);
/// }
/// assert_eq!((position.side_to_move(), position.fullmove_number(), position.halfmove_clock()), (Color::White, 3, 0));
/// assert_eq!(position.piece_on(Square::E5), Some((Color::White, Piece::Pawn)));
/// assert!(position.has_legal_move() && !position.in_check() && !position.is_checkmate());
/// assert!(position.has_mating_material(Color::Black));
///
/// assert_eq!(position.en_passant_square(), Some(Square::D6));
/// assert!(position.attacks_from(Square::E5).has(Square::D6));
/// assert_eq!(position.attackers(Square::D6, Color::Black).len(), 3);
/// let capture = position.parse_move("exd6")?;
/// assert!(position.legal_moves().contains(&capture) && !position.is_castling(capture));
/// assert_eq!((position.captured_by(capture), position.landing_square(capture)), (Some(Piece::Pawn), Square::D6));
/// assert!(!position.after(capture).is_legal(capture));
/// assert_ne!(position.after_null_move().unwrap().key(), position.key());
///
/// let shuffled = Position::chess960_startpos(0);
/// assert!(Position::from_board(shuffled.board().clone(), true).is_chess960());
/// # Ok::<(), lucena::MoveError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Position {
    pub(crate) board: Board,
    // The board's own counters saturate at 100 and 65,535; files go beyond both.
    pub(crate) halfmove_clock: u32,
    pub(crate) fullmove_number: u32,
    pub(crate) chess960: bool,
}

/// As in a FEN, an en-passant square counts only where the capture is legal.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let identity = |position: &Self| {
            (position.key(), position.halfmove_clock, position.fullmove_number, position.chess960)
        };
        identity(self) == identity(other)
    }
}

impl Position {
    /// The start of standard chess.
    pub fn startpos() -> Self {
        // Setting up the board anew would cost as much as a dozen moves.
        static BOARD: LazyLock<Board> = LazyLock::new(Board::default);
        Self::from_board(BOARD.clone(), false)
    }

    /// The Chess960 start with this Scharnagl number, taken modulo 960.
    pub fn chess960_startpos(number: u32) -> Self {
        Self::from_board(Board::chess960_startpos(number % 960), true)
    }

    /// The position of a board, with the board's move counters.
    pub fn from_board(board: Board, chess960: bool) -> Self {
        let (halfmove_clock, fullmove_number) =
            (board.halfmove_clock().into(), board.fullmove_number().into());
        Self { board, halfmove_clock, fullmove_number, chess960 }
    }

    /// The pieces, as bitboards.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Color {
        self.board.side_to_move()
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move to be played, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether castling is written as in Chess960.
    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// The piece or pawn on a square, with its colour.
    pub fn piece_on(&self, square: Square) -> Option<(Color, Piece)> {
        self.board.color_on(square).zip(self.board.piece_on(square))
    }

    /// The moves of the side to move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(48);
        self.board.generate_moves(|batch| {
            moves.extend(batch);
            false
        });
        moves
    }

    /// False in checkmate and stalemate.
    pub fn has_legal_move(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    /// Whether the side to move may play `mv`.
    pub fn is_legal(&self, mv: Move) -> bool {
        self.board.is_legal(mv)
    }

    /// Whether the side to move is mated.
    pub fn is_checkmate(&self) -> bool {
        self.in_check() && !self.has_legal_move()
    }

    /// A move that mates at once, if there is one.
    #[doc(hidden)]
    pub fn mate_in_one(&self) -> Option<Move> {
        self.legal_moves().into_iter().find(|&mv| self.after(mv).is_checkmate())
    }

    /// Whether a legal move castles.
    pub fn is_castling(&self, mv: Move) -> bool {
        self.board.color_on(mv.from) == self.board.color_on(mv.to)
    }

    /// The piece that a legal move takes, en passant included.
    pub fn captured_by(&self, mv: Move) -> Option<Piece> {
        if self.is_castling(mv) {
            return None;
        }
        let pawn_changes_file = self.board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file();
        self.board.piece_on(mv.to).or(pawn_changes_file.then_some(Piece::Pawn))
    }

    /// Where the moving piece lands: for castling, the king's square on file c or g.
    pub fn landing_square(&self, mv: Move) -> Square {
        if !self.is_castling(mv) {
            return mv.to;
        }
        Square::new(if mv.to.file() > mv.from.file() { File::G } else { File::C }, mv.from.rank())
    }

    /// Plays a move.
    ///
    /// # Panics
    /// If it is illegal: moves from outside go through [`Position::parse_move`] first.
    pub fn play(&mut self, mv: Move) {
        self.fullmove_number =
            self.fullmove_number.saturating_add((self.side_to_move() == Color::Black).into());
        self.board.play(mv);
        let reset = self.board.halfmove_clock() == 0;
        self.halfmove_clock = if reset { 0 } else { self.halfmove_clock.saturating_add(1) };
    }

    /// The position after a legal move; see [`Position::play`].
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// The position if the side to move passed, which it cannot in check.
    pub fn after_null_move(&self) -> Option<Self> {
        Some(Self {
            board: self.board.null_move()?,
            halfmove_clock: self.halfmove_clock.saturating_add(1),
            fullmove_number: self
                .fullmove_number
                .saturating_add((self.side_to_move() == Color::Black).into()),
            chess960: self.chess960,
        })
    }

    /// The en-passant square, if a pawn can legally capture on it.
    pub fn en_passant_square(&self) -> Option<Square> {
        let us = self.side_to_move();
        let to = Square::new(self.board.en_passant()?, Rank::Sixth.relative_to(us));
        let capturers = get_pawn_attacks(to, !us) & self.board.colored_pieces(us, Piece::Pawn);
        capturers.into_iter().any(|from| self.is_legal(Move { from, to, promotion: None })).then_some(to)
    }

    /// A Zobrist key, equal for positions that count as a repetition.
    pub fn key(&self) -> u64 {
        if self.en_passant_square().is_some() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    /// The squares that the piece on `square` attacks, whoever stands on them.
    pub fn attacks_from(&self, square: Square) -> BitBoard {
        let occupied = self.board.occupied();
        match self.piece_on(square) {
            None => BitBoard::EMPTY,
            Some((color, Piece::Pawn)) => get_pawn_attacks(square, color),
            Some((_, Piece::Knight)) => get_knight_moves(square),
            Some((_, Piece::Bishop)) => get_bishop_moves(square, occupied),
            Some((_, Piece::Rook)) => get_rook_moves(square, occupied),
            Some((_, Piece::Queen)) => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
            Some((_, Piece::King)) => get_king_moves(square),
        }
    }

    /// The pieces of `color` that attack `square`.
    pub fn attackers(&self, square: Square, color: Color) -> BitBoard {
        self.attackers_through(square, color, self.board.occupied())
    }

    /// The same, on a board where only `occupied` is filled.
    pub(crate) fn attackers_through(&self, square: Square, color: Color, occupied: BitBoard) -> BitBoard {
        let pieces = |piece| self.board.pieces(piece);
        let attackers = (get_pawn_attacks(square, !color) & pieces(Piece::Pawn))
            | (get_knight_moves(square) & pieces(Piece::Knight))
            | (get_king_moves(square) & pieces(Piece::King))
            | (get_bishop_moves(square, occupied) & (pieces(Piece::Bishop) | pieces(Piece::Queen)))
            | (get_rook_moves(square, occupied) & (pieces(Piece::Rook) | pieces(Piece::Queen)));
        attackers & self.board.colors(color) & occupied
    }

    /// Whether `color` has the material to mate by some series of legal moves, however badly the other plays.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let pieces = |piece| self.board.pieces(piece);
        let ours = self.board.colors(color) - pieces(Piece::King);
        if !(ours & (pieces(Piece::Pawn) | pieces(Piece::Rook) | pieces(Piece::Queen))).is_empty() {
            return true;
        }
        if !(ours & pieces(Piece::Knight)).is_empty() {
            // A lone knight mates only a king hemmed in by its own pieces, and a queen can always take it.
            let blockers = self.board.colors(!color) - pieces(Piece::King) - pieces(Piece::Queen);
            return ours.len() > 1 || !blockers.is_empty();
        }
        let bishops = pieces(Piece::Bishop);
        let both_colors =
            !bishops.is_subset(BitBoard::DARK_SQUARES) && !bishops.is_subset(BitBoard::LIGHT_SQUARES);
        !ours.is_empty() && (both_colors || !(pieces(Piece::Pawn) | pieces(Piece::Knight)).is_empty())
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::startpos()
    }
}
