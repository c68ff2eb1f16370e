//! Checking what an engine says beside its move: its principal variations, mate scores and ponder move.

use cozy_chess::util::parse_uci_move;
use lucena::support::excerpt;
use lucena::{Board, Move, Position};

use super::info::Info;
use crate::players::score::Score;
use crate::players::warning::{Warning, WarningKind};

/// The checks of one search. Each kind of warning is given once.
pub struct Audit<'a> {
    name: &'a str,
    position: &'a Position,
    /// What is wrong with the mate of the latest exact line. Lines that were superseded promise nothing.
    doubt: Option<(WarningKind, String)>,
    warnings: Vec<Warning>,
}

impl<'a> Audit<'a> {
    pub fn new(name: &'a str, position: &'a Position) -> Self {
        Self { name, position, doubt: None, warnings: Vec::new() }
    }

    pub fn line(&mut self, info: &Info) {
        let (mut board, mut plies) = (self.position.board().clone(), 0);
        let illegal = info.pv().find(|text| {
            plies += 1;
            legal_move(&board, text).map(|mv| board.play_unchecked(mv)).is_none()
        });
        let pv = || excerpt(&info.pv().collect::<Vec<_>>().join(" "));
        if let Some(text) = illegal.filter(|_| self.warnings.is_empty()) {
            let what =
                format!("gave a PV with the illegal move {} at ply {plies}: `{}`", excerpt(text), pv());
            self.warn(WarningKind::IllegalPv, &what);
        }
        match info.exact_score().filter(|_| info.rank == 1) {
            Some(Score::Mate(moves)) if illegal.is_none() => {
                let due = 2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0);
                let is_over = !board.generate_moves(|_| true);
                let mates = is_over && !board.checkers().is_empty() && plies % 2 == due % 2;
                self.doubt = if mates && plies == due {
                    None
                } else if plies < due && (mates || !is_over) {
                    let what =
                        format!("gave a short PV for `mate {moves}`, {plies} of {due} plies: `{}`", pv());
                    Some((WarningKind::ShortPv, what))
                } else {
                    let what = format!("announced a false mate: `mate {moves}` is not what `{}` gives", pv());
                    Some((WarningKind::FalseMate, what))
                };
            }
            Some(_) => self.doubt = None,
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
        if let Some((kind, what)) = self.doubt.take() {
            self.warn(kind, &what);
        }
        self.warnings
    }

    fn warn(&mut self, kind: WarningKind, what: &str) {
        self.warnings
            .push(Warning { kind, text: format!("{} {what}, in {}", self.name, self.position.fen()) });
    }
}

/// Coordinates alone, as the protocol asks. They are read far faster than any notation would be.
fn legal_move(board: &Board, text: &str) -> Option<Move> {
    parse_uci_move(board, text).ok().filter(|&mv| board.is_legal(mv))
}

#[cfg(test)]
mod tests {
    use super::WarningKind::*;
    use super::*;
    use crate::players::uci::info::Reply;

    fn audit(fen: &str, lines: &[&str]) -> Vec<WarningKind> {
        let position = Position::from_fen(fen).unwrap();
        let mut audit = Audit::new("it", &position);
        for line in lines {
            let line = format!("info depth 5 {line}");
            let Reply::Info(info) = Reply::parse(&line) else { panic!() };
            audit.line(&info);
        }
        audit.finish().iter().map(|warning| warning.kind).collect()
    }

    #[test]
    fn a_mate_score_is_held_to_its_line() {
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
            assert_eq!(audit(fen, lines), expected, "{lines:?}");
        }
    }

    #[test]
    fn castling_and_promotion_are_legal_in_a_line() {
        assert_eq!(audit("r3k3/7P/8/8/8/8/8/4K2R w Kq -", &["score cp 0 pv e1g1 e8c8 h7h8n"]), []);
        assert_eq!(audit("4k3/7P/8/8/8/8/8/4K2R w - -", &["score cp 0 pv e1g1"]), [IllegalPv]);
    }
}
