//! Playing a game's words out on a board: its main line alone, or its whole tree.

use std::slice;

use super::raw::{Part, Remark};
use super::{AnnotatedMove, MAX_PLIES, PgnGame, RawGame, Variation, add_words};
use crate::support::excerpt;
use crate::{Game, Move, Position};

impl RawGame {
    pub(super) fn replay(
        self,
        most_plies: usize,
        chess960: bool,
        remarks: &mut Vec<Remark>,
    ) -> Result<PgnGame, Remark> {
        let chess960 = self.is_chess960()? || chess960;
        let mut replayed = self.replay_as(most_plies, chess960, remarks).or_else(|fault| {
            // Only a castling move may show that the rights which seemed not to fit are those of Chess960.
            let mut second_remarks = Vec::new();
            let is_worth_trying = !chess960 && !remarks.is_empty();
            let second = is_worth_trying.then(|| self.replay_as(most_plies, true, &mut second_remarks).ok());
            second.flatten().inspect(|_| *remarks = second_remarks).ok_or(fault)
        })?;
        remarks
            .extend(self.null_move_line.map(|line| (line, "a null move; the game is read up to it".into())));
        if let Some((tag, marker)) = replayed.result.zip(self.marker).filter(|(tag, marker)| tag != marker) {
            let remark = format!("the Result tag says {tag} and the moves end in {marker}; the tag counts");
            remarks.push((self.line, remark));
        }
        (replayed.tags, replayed.line) = (self.tags, self.line);
        Ok(replayed)
    }

    fn replay_as(
        &self,
        most_plies: usize,
        chess960: bool,
        remarks: &mut Vec<Remark>,
    ) -> Result<PgnGame, Remark> {
        let mut replayed = PgnGame::new(Game::new(self.start(chess960, remarks)?), self.result());
        if self.has_tree {
            let cuts_at_limit = most_plies == MAX_PLIES;
            let mut walker = Walker { game: self, parts: self.parts.iter(), remarks, cuts_at_limit };
            replayed.set_tree(walker.line(replayed.game.start().clone(), most_plies, true)?);
            return Ok(replayed);
        }
        for part in &self.parts {
            match part {
                Part::Comment(text) => replayed.add_comment(&self.text[text.clone()]),
                Part::Move { text, line } if replayed.game.moves().len() < most_plies => {
                    replayed.game.play(parse(replayed.game.position(), &self.text[text.clone()], *line)?);
                }
                _ => break,
            }
        }
        Ok(replayed)
    }

    fn start(&self, chess960: bool, remarks: &mut Vec<Remark>) -> Result<Position, Remark> {
        let Some(fen) = self.tags.known("FEN") else {
            return Ok(Position::from_board(Position::startpos().board().clone(), chess960));
        };
        let (position, warnings) = Position::parse_fen(fen, chess960)
            .map_err(|error| (self.line, format!("its FEN is bad: {error}")))?;
        remarks.extend(warnings.into_iter().map(|warning| (self.line, warning)));
        Ok(position)
    }
}

fn parse(position: &Position, word: &str, line: usize) -> Result<Move, Remark> {
    position.parse_move(word).map_err(|error| {
        (line, format!("cannot play `{}` at move {}: {error}", excerpt(word), position.fullmove_number()))
    })
}

struct Walker<'a> {
    game: &'a RawGame,
    parts: slice::Iter<'a, Part>,
    remarks: &'a mut Vec<Remark>,
    /// A line ends early only at the limit, and not because the caller wants just its start.
    cuts_at_limit: bool,
}

impl<'a> Walker<'a> {
    /// Reads a line up to its closing bracket. Only a move that `was_played` must be legal: a slip in a note
    /// should not cost the game.
    fn line(
        &mut self,
        start: Position,
        most_plies: usize,
        mut was_played: bool,
    ) -> Result<Variation, Remark> {
        let (mut before, mut position) = (start.clone(), start);
        // Until the first move, this gathers what stands before it. The marks and variations go to that move.
        let (mut lead, mut moves) = (AnnotatedMove::default(), Vec::<AnnotatedMove>::new());
        while let Some(part) = self.parts.next() {
            let plies = moves.len();
            let last = moves.last_mut().unwrap_or(&mut lead);
            let next = match part {
                Part::Close => break,
                Part::Comment(text) => {
                    add_words(&mut last.comment, &self.game.text[text.clone()]);
                    continue;
                }
                Part::Nag(nag) => {
                    last.nags.push(*nag);
                    continue;
                }
                Part::Open => {
                    let variation = self.line(before.clone(), most_plies - plies.saturating_sub(1), false)?;
                    match variation.moves[..] {
                        [] => add_words(&mut last.comment, &variation.introduction),
                        _ => last.variations.push(variation),
                    }
                    continue;
                }
                Part::Move { line, .. } | Part::NullMove { line } if plies == most_plies => {
                    if self.cuts_at_limit {
                        return Err((*line, format!("a variation takes it past {MAX_PLIES} plies")));
                    }
                    self.rest_of_line(part);
                    break;
                }
                Part::Move { text, line } => parse(&position, &self.game.text[text.clone()], *line)
                    .map(|mv| (Some(mv), position.after(mv))),
                Part::NullMove { line } => {
                    was_played = false;
                    let next = position.after_null_move().map(|next| (None, next));
                    next.ok_or_else(|| (*line, "a null move cannot answer a check".to_owned()))
                }
            };
            match next {
                Ok((mv, next)) => {
                    before = std::mem::replace(&mut position, next);
                    let (nags, variations) = (lead.nags.split_off(0), lead.variations.split_off(0));
                    moves.push(AnnotatedMove { mv, nags, variations, comment: String::new() });
                }
                Err(fault) if was_played => return Err(fault),
                Err((line, cause)) => {
                    self.remarks
                        .push((line, format!("{cause}; the rest of this variation becomes a comment")));
                    add_words(&mut last.comment, &self.rest_of_line(part));
                    break;
                }
            }
        }
        // In `((1. d4))` the inner line is all there is.
        if moves.is_empty() && !was_played && !lead.variations.is_empty() {
            let first = lead.variations.remove(0);
            add_words(&mut lead.comment, &first.introduction);
            moves = first.moves;
            moves[0].variations.append(&mut lead.variations);
        }
        Ok(Variation { introduction: lead.comment, moves })
    }

    /// Takes the parts from `first` up to the line's closing bracket, and gives them as text.
    fn rest_of_line(&mut self, first: &'a Part) -> String {
        let (mut words, mut depth) = (String::new(), 0);
        for part in std::iter::once(first).chain(&mut self.parts) {
            match part {
                Part::Close if depth == 0 => break,
                Part::Open | Part::Close => {
                    let opens = matches!(part, Part::Open);
                    depth += if opens { 1 } else { -1 };
                    add_words(&mut words, if opens { "(" } else { ")" });
                }
                Part::Move { text, .. } | Part::Comment(text) => {
                    add_words(&mut words, &self.game.text[text.clone()])
                }
                Part::NullMove { .. } => add_words(&mut words, "--"),
                Part::Nag(nag) => add_words(&mut words, &format!("${nag}")),
            }
        }
        words
    }
}
