//! Validates an engine's principal variations, mate scores and ponder move.

use cozy_chess::util::parse_uci_move;
use lucena::support::excerpt;
use lucena::{Board, Move, Position};

use super::info::Info;
use crate::players::score::Score;
use crate::players::warning::{Warning, WarningKind};

/// The checks of one search. Each kind of warning is given once.
pub struct InfoValidator<'a> {
    name: &'a str,
    position: &'a Position,
    /// What is wrong with the mate score of the latest exact line. Earlier lines are not held to theirs.
    mate_warning: Option<(WarningKind, String)>,
    warnings: Vec<Warning>,
}

impl<'a> InfoValidator<'a> {
    pub fn new(name: &'a str, position: &'a Position) -> Self {
        Self { name, position, mate_warning: None, warnings: Vec::new() }
    }

    pub fn line(&mut self, info: &Info) {
        let (mut board, mut plies) = (self.position.board().clone(), 0);
        let illegal = info.pv().find(|text| {
            plies += 1;
            legal_move(&board, text).map(|mv| board.play_unchecked(mv)).is_none()
        });
        let pv = || excerpt(&info.pv().collect::<Vec<_>>().join(" "));
        if let Some(text) = illegal
            && self.warnings.is_empty()
        {
            let what =
                format!("gave a PV with the illegal move {} at ply {plies}: `{}`", excerpt(text), pv());
            self.warn(WarningKind::IllegalPv, &what);
        }
        match info.exact_score() {
            _ if info.rank != 1 => {}
            Some(Score::Mate(moves)) if illegal.is_none() => {
                let mate_plies = 2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0);
                let is_over = !board.generate_moves(|_| true);
                let mates = is_over && !board.checkers().is_empty() && plies % 2 == mate_plies % 2;
                self.mate_warning = if mates && plies == mate_plies {
                    None
                } else if plies < mate_plies && (mates || !is_over) {
                    let what = format!(
                        "gave a short PV for `mate {moves}`, {plies} of {mate_plies} plies: `{}`",
                        pv()
                    );
                    Some((WarningKind::ShortPv, what))
                } else {
                    let what = format!("announced a false mate: `mate {moves}` is not what `{}` gives", pv());
                    Some((WarningKind::FalseMate, what))
                };
            }
            Some(_) => self.mate_warning = None,
            None => {}
        }
    }

    /// The reply to ponder on, if the engine names a legal one.
    pub fn ponder_move(&mut self, best: Move, text: &str) -> Option<Move> {
        if ["", "0000", "(none)"].contains(&text) {
            return None;
        }
        let reply = legal_move(self.position.after(best).board(), text);
        if reply.is_none() {
            let (reply, best) = (excerpt(text), self.position.uci(best));
            self.warn(
                WarningKind::BadPonder,
                &format!("gave the ponder move {reply}, which is illegal after {best}"),
            );
        }
        reply
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if let Some((kind, what)) = self.mate_warning.take() {
            self.warn(kind, &what);
        }
        self.warnings
    }

    fn warn(&mut self, kind: WarningKind, what: &str) {
        self.warnings
            .push(Warning { kind, text: format!("{} {what}, in {}", self.name, self.position.fen()) });
    }
}

/// Coordinate notation only, as UCI requires. It parses far faster than the general move parser.
fn legal_move(board: &Board, text: &str) -> Option<Move> {
    parse_uci_move(board, text).ok().filter(|&mv| board.is_legal(mv))
}

#[cfg(test)]
mod tests {
    use super::WarningKind::*;
    use super::*;
    use crate::players::uci::info::Reply;

    fn warnings(fen: &str, lines: &[&str]) -> Vec<WarningKind> {
        let position = Position::from_fen(fen).unwrap();
        let mut validator = InfoValidator::new("it", &position);
        for line in lines {
            let line = format!("info depth 5 {line}");
            let Reply::Info(info) = Reply::parse(&line) else { panic!() };
            validator.line(&info);
        }
        validator.finish().iter().map(|warning| warning.kind).collect()
    }

    #[test]
    fn a_mate_score_must_agree_with_its_pv() {
        let (attacker, defender) = ("7k/8/5K2/8/8/8/8/R7 w - -", "7k/8/6K1/8/8/8/8/R7 b - -");
        for (fen, lines, expected) in [
            (attacker, &["score mate 2 pv f6g6 h8g8 a1a8"][..], &[][..]),
            (defender, &["score mate -1 pv h8g8 a1a8"], &[]),
            (attacker, &["score mate 2 pv f6g6"], &[ShortPv]),
            (attacker, &["score mate 2"], &[ShortPv]),
            (attacker, &["score mate 2 pv f6g6 h8g8 a1a7"], &[FalseMate]),
            (attacker, &["score mate 1 pv f6g6 h8g8 a1a8"], &[FalseMate]),
            (defender, &["score mate 2 pv h8g8 a1a8"], &[FalseMate]),
            ("7k/8/5K2/8/8/8/8/6Q1 w - -", &["score mate 3 pv g1g6"], &[FalseMate]),
            (attacker, &["score mate 2 lowerbound pv f6g6"], &[]),
            (attacker, &["score mate 3 pv f6g6", "score mate 2 pv f6g6 h8g8 a1a8"], &[]),
            (attacker, &["score cp 9 pv f6g7", "pv f6g6 h8h7", "score cp 9 pv f6g6"], &[IllegalPv]),
        ] {
            assert_eq!(warnings(fen, lines), expected, "{lines:?}");
        }
    }

    #[test]
    fn castling_and_promotion_are_legal_in_a_line() {
        assert_eq!(warnings("r3k3/7P/8/8/8/8/8/4K2R w Kq -", &["score cp 0 pv e1g1 e8c8 h7h8n"]), []);
        assert_eq!(warnings("4k3/7P/8/8/8/8/8/4K2R w - -", &["score cp 0 pv e1g1"]), [IllegalPv]);
    }
}
