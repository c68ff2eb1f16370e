//! Validates what an engine says of one search: its principal variations, its scores and its moves.

use cozy_chess::util::parse_uci_move;
use lucena::support::excerpt;
use lucena::{Board, Game, Move, Position};

use super::info::Info;
use crate::players::score::Score;
use crate::players::spec::PlayerSpec;
use crate::players::warning::{Warning, WarningKind};

/// The fifty-move rule, in plies.
const FIFTY_MOVES: u32 = 100;
/// A position cannot stand for the third time sooner after a capture or a pawn move.
const PLIES_TO_THREEFOLD: u32 = 8;

/// Each kind of warning is given once.
pub struct InfoValidator<'a> {
    name: &'a str,
    game: &'a Game,
    checks_every_mate: bool,
    /// An engine that is weakened chooses other moves than its best on purpose.
    is_weakened: bool,
    /// The keys of the positions that may still recur, and then those of the PV that is being read.
    keys: Vec<u64>,
    /// What is wrong with the mate score of the latest exact line. Earlier lines are not held to theirs.
    mate_warning: Option<(WarningKind, String)>,
    /// The first move of the latest best line, unless its score is a bound.
    promised: Option<Move>,
    /// `None` until it has printed an `info` line.
    has_score: Option<bool>,
    warnings: Vec<Warning>,
}

impl<'a> InfoValidator<'a> {
    pub fn new(name: &'a str, game: &'a Game, spec: &PlayerSpec) -> Self {
        let earlier = game.positions().iter().rev().take(game.position().halfmove_clock() as usize + 1).rev();
        Self {
            name,
            game,
            checks_every_mate: spec.conduct.checks_every_mate,
            is_weakened: spec.elo.is_some() || spec.level.is_some(),
            keys: earlier.map(Position::key).collect(),
            mate_warning: None,
            promised: None,
            has_score: None,
            warnings: Vec::new(),
        }
    }

    pub fn line(&mut self, info: &Info) {
        self.has_score = Some(info.score.is_some() || self.has_score == Some(true));
        if info.rank == 1 && (info.score.is_some() || info.pv().next().is_some()) {
            let first = info.pv().next().filter(|_| !info.is_bound());
            self.promised = first.and_then(|text| legal_move(self.game.position().board(), text));
        }
        let end = self.follow(info);
        let Some(score) = info.exact_score() else { return };
        let fault = match (score, end) {
            (Score::Mate(moves), Some((position, plies))) => mate_fault(moves, &position, plies, info),
            _ => None,
        };
        match fault {
            Some((kind, what)) if self.checks_every_mate && info.pv().next().is_some() => {
                self.warn(kind, &what)
            }
            _ if info.rank == 1 && !self.checks_every_mate => self.mate_warning = fault,
            _ => {}
        }
    }

    /// Plays a PV, and gives its last position and its length if it is legal.
    fn follow(&mut self, info: &Info) -> Option<(Position, u64)> {
        let (mut position, mut plies, known) = (self.game.position().clone(), 0, self.keys.len());
        let (mut illegal, mut draw) = (None, None);
        for text in info.pv() {
            if plies > 0 && draw.is_none() {
                draw = self.draw_in(&position).map(|rule| (rule, plies));
            }
            plies += 1;
            let Some(mv) = legal_move(position.board(), text) else {
                illegal = Some(excerpt(text));
                break;
            };
            position.play(mv);
        }
        self.keys.truncate(known);
        if let Some(text) = illegal {
            let what = format!("gave a PV with the illegal move {text} at ply {plies}: `{}`", pv_text(info));
            self.warn(WarningKind::IllegalPv, &what);
            return None;
        }
        // Who asks for a move in a game that is drawn already has chosen to play on.
        if let Some((rule, ply)) = draw
            && self.game.outcome().is_none()
        {
            let what =
                format!("gave a PV that goes on after a draw by {rule} at ply {ply}: `{}`", pv_text(info));
            self.warn(WarningKind::PvPastDraw, &what);
        }
        Some((position, plies))
    }

    /// The rule by which the next position of a PV is a draw.
    fn draw_in(&mut self, position: &Position) -> Option<&'static str> {
        let (clock, key) = (position.halfmove_clock(), position.key());
        self.keys.push(key);
        let recent = self.keys.iter().rev().take(clock as usize + 1);
        if clock >= FIFTY_MOVES {
            Some("the fifty-move rule")
        } else if clock >= PLIES_TO_THREEFOLD && recent.filter(|&&earlier| earlier == key).count() >= 3 {
            Some("threefold repetition")
        } else {
            None
        }
    }

    /// `text` is the legal move `best`, as the engine wrote it.
    pub fn best_move(&mut self, best: Move, text: &str) {
        let position = self.game.position();
        if legal_move(position.board(), text) != Some(best) {
            let what = format!("wrote its move {}, where UCI has {}", excerpt(text), position.uci(best));
            self.warn(WarningKind::BadNotation, &what);
        }
        if let Some(promised) = self.promised.filter(|&promised| promised != best && !self.is_weakened) {
            let [best, promised] = [best, promised].map(|mv| position.uci(mv));
            let what = format!("gave `bestmove {best}`, though its last PV begins with {promised}");
            self.warn(WarningKind::MoveNotInPv, &what);
        }
        if self.has_score == Some(false) {
            self.warn(WarningKind::NoScore, "gave no `score cp N` or `score mate N` in its `info` lines");
        }
    }

    /// The reply to ponder on, if the engine names a legal one.
    pub fn ponder_move(&mut self, best: Move, text: &str) -> Option<Move> {
        if ["", "0000", "(none)"].contains(&text) {
            return None;
        }
        let reply = legal_move(self.game.position().after(best).board(), text);
        if reply.is_none() {
            let (reply, best) = (excerpt(text), self.game.position().uci(best));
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
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            let text = format!("{} {what}, in {}", self.name, self.game.position().fen());
            self.warnings.push(Warning { kind, text });
        }
    }
}

/// What is wrong with a mate score, whose PV of so many plies ends in this position.
fn mate_fault(moves: i32, end: &Position, plies: u64, info: &Info) -> Option<(WarningKind, String)> {
    let mate_plies = 2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0);
    let mates = end.is_checkmate() && plies % 2 == mate_plies % 2;
    if mates && plies == mate_plies {
        None
    } else if plies < mate_plies && (mates || end.has_legal_move()) {
        let what =
            format!("gave a short PV for `mate {moves}`, {plies} of {mate_plies} plies: `{}`", pv_text(info));
        Some((WarningKind::ShortPv, what))
    } else {
        let what = format!("announced a false mate: `mate {moves}` is not what `{}` gives", pv_text(info));
        Some((WarningKind::FalseMate, what))
    }
}

fn pv_text(info: &Info) -> String {
    excerpt(&info.pv().collect::<Vec<_>>().join(" "))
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
        let (fen, moves) = fen.split_once(" moves ").unwrap_or((fen, ""));
        let mut game = Game::new(Position::from_fen(fen).unwrap());
        moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()));
        let mut validator = InfoValidator::new("it", &game, &PlayerSpec::default());
        for line in lines {
            if let Some(text) = line.strip_prefix("bestmove ") {
                validator.best_move(game.position().parse_move(text).unwrap(), text);
                continue;
            }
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
    fn a_pv_may_end_in_a_draw_but_not_go_on() {
        let (shuffled, late) =
            ("7k/8/5K2/8/8/8/8/R7 w - - moves a1a2 h8g8 a2a1 g8h8", "7k/8/5K2/8/8/8/8/R7 w - - 98 80");
        for (fen, pv, expected) in [
            (shuffled, "a1a2 h8g8 a2a1 g8h8", &[][..]),
            (shuffled, "a1a2 h8g8 a2a1 g8h8 a1a2", &[PvPastDraw]),
            (shuffled, "a1a2 h8g8 a2a3 g8h8 a3a2", &[]),
            (late, "a1a2 h8g8", &[]),
            (late, "a1a2 h8g8 a2a3", &[PvPastDraw]),
            (late, "a1g1 h8h7 g1g7", &[PvPastDraw]),
            (&late.replace("98", "100"), "a1a2 h8g8 a2a3", &[]),
        ] {
            assert_eq!(warnings(fen, &[&format!("score cp 0 pv {pv}")]), expected, "{fen} {pv}");
        }
    }

    #[test]
    fn the_move_is_the_first_of_the_last_exact_best_line_and_has_a_score() {
        for (lines, expected) in [
            (&["score cp 1 pv d2d4", "score cp 2 pv e2e4", "currmove a2a3", "bestmove e2e4"][..], &[][..]),
            (&["score cp 1 pv e2e4", "score cp 2 pv d2d4", "bestmove e2e4"], &[MoveNotInPv]),
            (&["score cp 1 pv d2d4", "score cp 2 upperbound pv d2d4", "bestmove e2e4"], &[]),
            (&["multipv 1 score cp 2 pv e2e4", "multipv 2 score cp 1 pv d2d4", "bestmove e2e4"], &[]),
            (&["bestmove e2e4"], &[]),
            (&["pv e2e4", "bestmove e2e4"], &[NoScore]),
            (&["score cp 0.25 pv e2e4", "bestmove e2e4"], &[NoScore]),
            (&["score cp 2 pv e2e4", "bestmove e4"], &[BadNotation]),
        ] {
            assert_eq!(warnings(lucena::STARTPOS_FEN, lines), expected, "{lines:?}");
        }
    }

    #[test]
    fn castling_and_promotion_are_legal_in_a_line() {
        assert_eq!(warnings("r3k3/7P/8/8/8/8/8/4K2R w Kq -", &["score cp 0 pv e1g1 e8c8 h7h8n"]), []);
        assert_eq!(warnings("4k3/7P/8/8/8/8/8/4K2R w - -", &["score cp 0 pv e1g1"]), [IllegalPv]);
    }
}
