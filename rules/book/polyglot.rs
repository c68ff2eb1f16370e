//! The Polyglot format: sixteen bytes for each move (key, move, weight, learning data), sorted by key.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::Read;
use std::path::Path;

use cozy_chess::get_pawn_attacks;

use super::polyglot_keys::{CASTLING, EN_PASSANT, KEYS, WHITE_TO_MOVE};
use super::{BookLine, BookMove, TextBook, default_lines, merge};
use crate::support::text::read_error;
use crate::support::{Error, Result};
use crate::{Color, Game, Move, Piece, Position, Rank, Square};

const ENTRY_BYTES: usize = 16;
const MAX_BYTES: u64 = 1 << 30;

type RawEntry = [u8; ENTRY_BYTES];

pub struct Polyglot {
    bytes: Vec<u8>,
}

impl Polyglot {
    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = |error| read_error(path.display(), error);
        let invalid = |cause: &str| Error::input(format!("{}: {cause}", path.display()));
        let file = fs::File::open(path).map_err(unreadable)?;
        let length = file.metadata().map_err(unreadable)?.len();
        if length > MAX_BYTES {
            return Err(invalid("a Polyglot book may be 1 GB at most"));
        }
        let mut bytes = Vec::new();
        file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(unreadable)?;
        Self::from_bytes(bytes).map_err(|cause| {
            invalid(&format!("not a Polyglot book: {cause} (the name of a text book must not end in .bin)"))
        })
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, &'static str> {
        let book = Self { bytes };
        if !book.bytes.len().is_multiple_of(ENTRY_BYTES) {
            Err("its size is not a multiple of 16 bytes")
        } else if !book.entries().is_sorted_by_key(key_of) {
            Err("its entries are not in order")
        } else {
            Ok(book)
        }
    }

    pub fn entries(&self) -> &[RawEntry] {
        self.bytes.as_chunks().0
    }

    /// The legal moves that are stored for a position, heaviest first.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let key = key(position);
        let first = self.entries().partition_point(|entry| key_of(entry) < key);
        let mut moves = Vec::new();
        for entry in self.entries()[first..].iter().take_while(|entry| key_of(entry) == key) {
            let field = |at: usize| u16::from_be_bytes([entry[at], entry[at + 1]]);
            let mv = decode_move(position, field(8));
            merge(&mut moves, BookMove { mv, weight: field(10).into(), marked_bad: false });
        }
        moves.retain(|entry| position.is_legal(entry.mv));
        moves.sort_by_key(|entry| Reverse(entry.weight));
        moves
    }

    /// The lines that its playable moves make from the usual start, up to so many plies. No two end in the same
    /// position.
    pub fn openings(&self, plies: usize) -> impl Iterator<Item = Game> {
        let (mut pending, mut seen) = (vec![Game::default()], HashSet::new());
        std::iter::from_fn(move || {
            while let Some(game) = pending.pop() {
                if !seen.insert(game.position().key()) || game.outcome().is_some() {
                    continue;
                }
                let moves =
                    if game.moves().len() < plies { self.continuations(game.position()) } else { Vec::new() };
                if moves.is_empty() && (plies == 0 || !game.moves().is_empty()) {
                    return Some(game);
                }
                pending.extend(moves.into_iter().rev().map(|mv| game.clone().followed_by(&[mv])));
            }
            None
        })
    }

    /// A book for one side has no moves for the other. Its lines go on with the moves that it has an answer to.
    fn continuations(&self, position: &Position) -> Vec<Move> {
        let playable = |position: &Position| -> Vec<Move> {
            self.moves(position).into_iter().filter(|entry| entry.weight > 0).map(|entry| entry.mv).collect()
        };
        let mut moves = playable(position);
        if moves.is_empty() {
            moves.extend(
                position.legal_moves().into_iter().filter(|&mv| !playable(&position.after(mv)).is_empty()),
            );
            moves.sort_by_key(|&mv| encode_move(mv));
        }
        moves
    }
}

/// The lines of a text book as a Polyglot file. Moves that are never played are left out.
pub fn export(lines: &[BookLine], has_base: bool) -> Vec<u8> {
    let (mut book, mut base_lines) = (lines.iter().cloned().collect::<TextBook>(), Vec::new());
    if has_base {
        book.use_default_base();
        base_lines.extend(default_lines());
    }
    let mut by_key = BTreeMap::new();
    for (position, _) in lines.iter().chain(&base_lines).flat_map(BookLine::walk) {
        by_key.entry(key(&position)).or_insert_with(|| book.playable(&position));
    }
    let mut bytes = Vec::new();
    for (key, moves) in by_key {
        // A weight has sixteen bits, so larger ones are scaled down together and keep their shares.
        let heaviest = moves.first().map_or(0, |entry| entry.weight);
        let scale = (f64::from(u16::MAX) / heaviest as f64).min(1.0);
        for entry in moves {
            let weight = ((entry.weight as f64 * scale).round() as u16).max(1);
            bytes.extend(key.to_be_bytes());
            bytes.extend([encode_move(entry.mv), weight, 0, 0].into_iter().flat_map(u16::to_be_bytes));
        }
    }
    bytes
}

fn key_of(entry: &RawEntry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

pub fn key(position: &Position) -> u64 {
    let board = position.board();
    let us = position.side_to_move();
    let mut key = if us == Color::White { KEYS[WHITE_TO_MOVE] } else { 0 };
    for color in Color::ALL {
        for piece in Piece::ALL {
            let kind = 2 * piece as usize + usize::from(color == Color::White);
            for square in board.colored_pieces(color, piece) {
                key ^= KEYS[64 * kind + square as usize];
            }
        }
        let rights = board.castle_rights(color);
        for (wing, right) in [rights.short, rights.long].into_iter().enumerate() {
            key ^= right.map_or(0, |_| KEYS[CASTLING + 2 * color as usize + wing]);
        }
    }
    // The square counts whenever a pawn stands alongside, even a pinned one.
    if let Some(file) = board.en_passant() {
        let alongside = get_pawn_attacks(Square::new(file, Rank::Sixth.relative_to(us)), !us);
        if !(alongside & board.colored_pieces(us, Piece::Pawn)).is_empty() {
            key ^= KEYS[EN_PASSANT + file as usize];
        }
    }
    key
}

/// Castling is king takes rook in the format, as it is in a [`Move`].
fn encode_move(mv: Move) -> u16 {
    mv.to as u16 | (mv.from as u16) << 6 | mv.promotion.map_or(0, |piece| piece as u16) << 12
}

fn decode_move(position: &Position, bits: u16) -> Move {
    let bits = usize::from(bits);
    let promotion = Piece::try_index(bits >> 12 & 7).filter(|&piece| piece != Piece::Pawn);
    let mv = Move { from: Square::index(bits >> 6 & 63), to: Square::index(bits & 63), promotion };
    // Some programs write castling as the king's two steps instead.
    if position.is_legal(mv) { mv } else { position.parse_move(&mv.to_string()).unwrap_or(mv) }
}
