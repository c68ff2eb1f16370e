//! Playing a game's tokens out on a board: its main line alone, or its whole tree.

use std::slice;

use super::raw::{Diagnostic, Token};
use super::{AnnotatedMove, MAX_PLIES, PgnGame, RawGame, Variation, add_words};
use crate::support::excerpt;
use crate::{Color, Game, Move, Position};

impl RawGame {
    pub(super) fn replay(
        mut self,
        max_plies: usize,
        chess960: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PgnGame, Diagnostic> {
        let chess960 = self.is_chess960()? || chess960;
        self.error.take().map_or(Ok(()), Err)?;
        let mut replayed = self.replay_either_way(max_plies, chess960, warnings).or_else(|error| {
            for _king in 0..2 {
                let Some(line) = self.drop_result_signal() else { break };
                let warning = "the kings go to the centre, as an electronic board signals the result; the game is read up to there";
                let mut later_warnings = vec![(line, warning.into())];
                if let Ok(replayed) = self.replay_as(max_plies, chess960, &mut later_warnings) {
                    *warnings = later_warnings;
                    return Ok(replayed);
                }
            }
            Err(error)
        })?;
        warnings
            .extend(self.null_move_line.map(|line| (line, "a null move; the game is read up to it".into())));
        if let Some((tag, marker)) = replayed.result.zip(self.marker).filter(|(tag, marker)| tag != marker) {
            let warning = format!("the Result tag says {tag} and the moves end in {marker}; the tag counts");
            warnings.push((self.line, warning));
        }
        (replayed.tags, replayed.line) = (self.tags, self.line);
        Ok(replayed)
    }

    fn replay_either_way(
        &self,
        max_plies: usize,
        chess960: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PgnGame, Diagnostic> {
        self.replay_as(max_plies, chess960, warnings).or_else(|error| {
            // If castling rights were dropped as impossible, the game may be Chess960 with no `Variant` tag.
            let mut second_warnings = Vec::new();
            let is_worth_trying = !chess960 && !warnings.is_empty();
            let second = is_worth_trying.then(|| self.replay_as(max_plies, true, &mut second_warnings).ok());
            second.flatten().inspect(|_| *warnings = second_warnings).ok_or(error)
        })
    }

    fn replay_as(
        &self,
        max_plies: usize,
        chess960: bool,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<PgnGame, Diagnostic> {
        let mut replayed = PgnGame::new(Game::new(self.start(chess960, warnings)?), self.result());
        if self.has_tree {
            let fails_at_limit = max_plies == MAX_PLIES;
            let mut walker = Walker { game: self, tokens: self.tokens.iter(), warnings, fails_at_limit };
            replayed.set_tree(walker.line(replayed.game.start().clone(), max_plies, true, None)?);
            return Ok(replayed);
        }
        for token in &self.tokens {
            match token {
                Token::Comment(text) => replayed.add_comment(&self.text[text.clone()]),
                Token::Move { text, line } if replayed.game.moves().len() < max_plies => {
                    replayed.game.play(parse(replayed.game.position(), &self.text[text.clone()], *line)?);
                }
                _ => break,
            }
        }
        Ok(replayed)
    }

    fn start(&self, chess960: bool, warnings: &mut Vec<Diagnostic>) -> Result<Position, Diagnostic> {
        let Some(fen) = self.tags.known("FEN") else {
            return Ok(Position::from_board(Position::startpos().board().clone(), chess960));
        };
        let (position, dropped) = Position::parse_fen(fen, chess960)
            .map_err(|error| (self.line, format!("its FEN is bad: {error}")))?;
        warnings.extend(dropped.into_iter().map(|warning| (self.line, warning)));
        Ok(position)
    }
}

fn parse(position: &Position, word: &str, line: usize) -> Result<Move, Diagnostic> {
    position.parse_move(word).map_err(|error| {
        (line, format!("cannot play `{}` at move {}: {error}", excerpt(word), position.fullmove_number()))
    })
}

struct Walker<'a> {
    game: &'a RawGame,
    tokens: slice::Iter<'a, Token>,
    warnings: &'a mut Vec<Diagnostic>,
    /// The caller wants whole lines, so one that exceeds the limit is an error.
    fails_at_limit: bool,
}

impl<'a> Walker<'a> {
    /// Reads a line up to its closing bracket. Only a move that `was_played` must be legal: a typo in a variation
    /// should not lose the whole game. `replaced` is the move that a variation follows.
    fn line(
        &mut self,
        start: Position,
        max_plies: usize,
        mut was_played: bool,
        replaced: Option<Move>,
    ) -> Result<Variation, Diagnostic> {
        let (mut before, mut position) = (start.clone(), start);
        // Until the first move, this gathers what comes before it. The NAGs and variations go to that move.
        let (mut lead, mut moves) = (AnnotatedMove::default(), Vec::<AnnotatedMove>::new());
        while let Some(token) = self.tokens.next() {
            let plies = moves.len();
            let last = moves.last_mut().unwrap_or(&mut lead);
            let next = match token {
                Token::Close => break,
                Token::Comment(text) => {
                    add_words(&mut last.comment, &self.game.text[text.clone()]);
                    continue;
                }
                Token::Nag(nag) => {
                    last.nags.push(*nag);
                    continue;
                }
                // A number that is a ply ahead decides whose move follows. At the start, the bracket continues the
                // move before it; later, one side has passed.
                &Token::Number { number, is_blacks } => {
                    let is_ahead = match position.side_to_move() {
                        Color::White => is_blacks && (plies == 0 || number == position.fullmove_number()),
                        Color::Black => !is_blacks && number == position.fullmove_number() + 1,
                    };
                    let skipped = match replaced {
                        _ if !is_ahead || plies == max_plies => continue,
                        Some(mv) if plies == 0 => Some((Some(mv), position.after(mv))),
                        _ => position.after_null_move().map(|next| (None, next)),
                    };
                    let Some(skipped) = skipped else { continue };
                    Ok(skipped)
                }
                Token::Open => {
                    let variation =
                        self.line(before.clone(), max_plies - plies.saturating_sub(1), false, last.mv)?;
                    match variation.moves[..] {
                        [] => add_words(&mut last.comment, &variation.introduction),
                        _ => last.variations.push(variation),
                    }
                    continue;
                }
                Token::Move { line, .. } | Token::NullMove { line } if plies == max_plies => {
                    if self.fails_at_limit {
                        return Err((*line, format!("a variation takes it past {MAX_PLIES} plies")));
                    }
                    self.rest_of_line(token);
                    break;
                }
                Token::Move { text, line } => parse(&position, &self.game.text[text.clone()], *line)
                    .map(|mv| (Some(mv), position.after(mv))),
                // A main line ends at a null move, and one with no move cannot hold the rest as a variation.
                Token::NullMove { .. } if was_played && plies == 0 => {
                    add_words(&mut last.comment, &self.rest_of_line(token));
                    break;
                }
                Token::NullMove { line } => {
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
                Err(error) if was_played => return Err(error),
                Err((line, cause)) => {
                    self.warnings
                        .push((line, format!("{cause}; the rest of this variation becomes a comment")));
                    add_words(&mut last.comment, &self.rest_of_line(token));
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

    /// Takes the tokens from `first` up to the line's closing bracket, and gives them as text.
    fn rest_of_line(&mut self, first: &'a Token) -> String {
        let (mut words, mut depth) = (String::new(), 0);
        for token in std::iter::once(first).chain(&mut self.tokens) {
            match token {
                Token::Close if depth == 0 => break,
                Token::Open | Token::Close => {
                    let opens = matches!(token, Token::Open);
                    depth += if opens { 1 } else { -1 };
                    add_words(&mut words, if opens { "(" } else { ")" });
                }
                Token::Move { text, .. } | Token::Comment(text) => {
                    add_words(&mut words, &self.game.text[text.clone()])
                }
                Token::NullMove { .. } => add_words(&mut words, "--"),
                Token::Number { .. } => {}
                Token::Nag(nag) => add_words(&mut words, &format!("${nag}")),
            }
        }
        words
    }
}
