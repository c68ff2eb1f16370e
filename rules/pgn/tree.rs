//! The move tree: lines of moves, each move with its NAGs, its comment and the lines that could replace it.

use std::mem::take;

use super::{Annotations, PgnGame, add_words};
use crate::{Game, Move, Position};

/// A line of play: a game's main line, or one in brackets.
///
/// ```
/// use lucena::{Position, pgn::Variation};
///
/// let start = Position::startpos();
/// let mut line = Variation::from_iter([start.parse_move("e4")?]);
/// line.follow(&[start.parse_move("d4")?]);
/// let (position, first) = line.walk(&start).next().unwrap();
/// assert_eq!((position.san(first.mv.unwrap()), first.variations.len()), ("d4".into(), 1));
/// # Ok::<(), lucena::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variation {
    /// The comment before the first move.
    pub introduction: String,
    /// The moves, in order.
    pub moves: Vec<AnnotatedMove>,
}

/// A move of a [`Variation`], with all that is written after it.
///
/// ```
/// use lucena::{Position, pgn::AnnotatedMove};
///
/// let dubious = AnnotatedMove { nags: vec![6], ..Position::startpos().parse_move("g4")?.into() };
/// assert!(dubious.comment.is_empty());
/// # Ok::<(), lucena::MoveError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AnnotatedMove {
    /// `None` is a null move, `--`, by which annotators show a threat.
    pub mv: Option<Move>,
    /// Its numeric annotation glyphs: 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub nags: Vec<u8>,
    /// The comment after it.
    pub comment: String,
    /// What could be played instead of this move.
    pub variations: Vec<Variation>,
}

impl From<Move> for AnnotatedMove {
    fn from(mv: Move) -> Self {
        Self { mv: Some(mv), ..Self::default() }
    }
}

impl FromIterator<Move> for Variation {
    fn from_iter<Moves: IntoIterator<Item = Move>>(moves: Moves) -> Self {
        Self { introduction: String::new(), moves: moves.into_iter().map(AnnotatedMove::from).collect() }
    }
}

impl Variation {
    /// Each move with the position in which it is played, for as long as the moves are legal. A move's own
    /// variations start from that position too.
    pub fn walk(&self, start: &Position) -> impl Iterator<Item = (Position, &AnnotatedMove)> {
        self.moves.iter().scan(start.clone(), |position, annotated| {
            let next = match annotated.mv {
                Some(mv) => position.is_legal(mv).then(|| position.after(mv)),
                None => position.after_null_move(),
            };
            Some((std::mem::replace(position, next?), annotated))
        })
    }

    /// Makes these moves the line. The moves that they replace become a variation, and a variation that they
    /// follow is promoted with its annotations. Following no moves at all discards the old line.
    pub fn follow(&mut self, moves: &[Move]) {
        for (ply, &mv) in moves.iter().enumerate() {
            if self.moves.get(ply).is_some_and(|known| known.mv == Some(mv)) {
                continue;
            }
            let mut old = self.moves.split_off(ply);
            let mut others = old.first_mut().map(|first| take(&mut first.variations)).unwrap_or_default();
            let known =
                others.iter().position(|other| other.moves.first().is_some_and(|it| it.mv == Some(mv)));
            let Self { mut introduction, moves: mut new } =
                known.map_or_else(|| Self::from_iter([mv]), |index| others.remove(index));
            add_words(&mut introduction, &new[0].comment);
            new[0].comment = introduction;
            new[0].variations.extend((!old.is_empty()).then(|| Self { moves: old, ..Self::default() }));
            new[0].variations.extend(others);
            self.moves.extend(new);
        }
        self.end_after(moves.len());
    }

    /// PGN has no way to go on past a line's end, but by a variation that repeats its last move.
    fn end_after(&mut self, plies: usize) {
        let mut rest = self.moves.split_off(plies);
        if let Some(last) = self.moves.last_mut().filter(|_| !rest.is_empty()) {
            rest.insert(0, AnnotatedMove { mv: last.mv, ..AnnotatedMove::default() });
            last.variations.push(Self { moves: rest, ..Self::default() });
        }
    }
}

impl PgnGame {
    /// The NAGs of move `ply` of the main line, counted from 0.
    pub fn nags(&self, ply: usize) -> &[u8] {
        self.annotations.get(ply).map_or(&[], |annotations| &annotations.nags)
    }

    /// What could be played instead of move `ply` of the main line.
    pub fn variations(&self, ply: usize) -> &[Variation] {
        self.annotations.get(ply).map_or(&[], |annotations| &annotations.variations)
    }

    /// A copy of the main line with its comments, NAGs and variations, to walk or to edit.
    pub fn tree(&self) -> Variation {
        let annotated = |(ply, &mv)| AnnotatedMove {
            mv: Some(mv),
            nags: self.nags(ply).to_vec(),
            comment: self.comment(ply).to_owned(),
            variations: self.variations(ply).to_vec(),
        };
        let moves = self.game.moves().iter().enumerate().map(annotated).collect();
        Variation { introduction: self.introduction.clone(), moves }
    }

    /// Replaces the moves and all their annotations; the start position stays. The main line ends before a
    /// move that is null or illegal. A variation is written up to its first illegal move.
    pub fn set_tree(&mut self, mut tree: Variation) {
        self.game = Game::new(self.game.start().clone());
        for annotated in &tree.moves {
            let Some(mv) = annotated.mv.filter(|&mv| self.game.position().is_legal(mv)) else { break };
            self.game.play(mv);
        }
        tree.end_after(self.game.moves().len());
        self.introduction = tree.introduction;
        let annotations =
            |AnnotatedMove { nags, comment, variations, .. }| Annotations { nags, comment, variations };
        self.annotations = tree.moves.into_iter().map(annotations).collect();
        self.trim_annotations();
    }
}

/// The signs that stand for NAGs. The first of each number is the usual one.
#[rustfmt::skip]
const NAG_SIGNS: &[(&str, u8)] = &[
    ("!", 1), ("?", 2), ("!!", 3), ("‼", 3), ("??", 4), ("⁇", 4), ("!?", 5), ("⁉", 5), ("?!", 6), ("⁈", 6),
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13), ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15),
    ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17), ("-/+", 17), ("+-", 18), ("+−", 18), ("+–", 18), ("-+", 19),
    ("−+", 19), ("–+", 19), ("⨀", 22), ("⟳", 32), ("↑", 36), ("→", 40), ("=∞", 44), ("=/∞", 44), ("⇆", 132),
    ("∆", 140), ("⌓", 142), ("N", 146), ("TN", 146),
];

/// How a numeric annotation glyph is printed, if it has a sign.
///
/// ```
/// assert_eq!(lucena::pgn::nag_sign(6), Some("?!"));
/// ```
pub fn nag_sign(nag: u8) -> Option<&'static str> {
    NAG_SIGNS.iter().find(|&&(_, known)| known == nag).map(|&(sign, _)| sign)
}

/// Reads `$6` or `?!`.
pub(super) fn parse_nag(text: &str) -> Option<u8> {
    let by_sign = || NAG_SIGNS.iter().find(|&&(sign, _)| sign == text).map(|&(_, nag)| nag);
    text.strip_prefix('$').map_or_else(by_sign, |number| number.parse().ok())
}
