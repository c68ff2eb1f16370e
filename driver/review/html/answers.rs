//! The better moves, which nothing on the page may give away until the reader tries or asks.

use lucena::Move;

use crate::review::report::GameReport;
use crate::review::types::ReviewedMove;

/// A tactic that both sides overlook is named in the reasons of the moves around it.
const NEARBY_PLIES: usize = 3;

/// The ply of each error that is shown, and the better move in SAN.
pub struct Answers(Vec<(usize, String)>);

impl Answers {
    pub fn of(report: &GameReport) -> Self {
        let errors = report.shown_moves().filter(|it| it.analysis.judgement.is_some());
        Self(errors.filter_map(|it| Some((it.analysis.ply, it.position.san(it.best()?)))).collect())
    }

    pub fn is_asked_at(&self, ply: usize) -> bool {
        self.0.iter().any(|&(asked, _)| asked == ply)
    }

    /// Whether a text about the move at `ply` names its answer, or that of a move nearby.
    pub fn are_named_in(&self, text: &str, ply: usize) -> bool {
        let mut nearby = self.0.iter().filter(|(asked, _)| asked.abs_diff(ply) <= NEARBY_PLIES);
        nearby.any(|(_, san)| words(text).any(|word| words(san).next() == Some(word)))
    }

    /// Whether a reason or a line of the move at `ply` can be shown unasked. It tells the reply, which may be the
    /// answer at the next move.
    pub fn is_safe(&self, text: &str, ply: usize) -> bool {
        !self.is_asked_at(ply + 1) && !self.are_named_in(text, ply)
    }

    /// The reply that punishes an error, unless that is the answer at the next move.
    pub fn punishment(&self, reviewed: &ReviewedMove) -> Option<Move> {
        if self.is_asked_at(reviewed.analysis.ply + 1) {
            return None;
        }
        reviewed.parse_line(&reviewed.analysis.refutation).get(1).copied()
    }
}

/// A move is one word, without its number, check sign or mark.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && !"-=".contains(c))
}

#[test]
fn an_answer_is_found_as_a_whole_move_near_its_ply() {
    let answers = Answers(vec![(10, "Nxe5+".into()), (11, "O-O".into())]);
    let texts = ["Allows ...Nxe5.", "6.Nxe5!", "Then O-O+", "Then O-O-O", "Allows Bxe5+ or e5."];
    assert_eq!(texts.map(|text| answers.are_named_in(text, 9)), [true, true, true, false, false]);
    assert!(!answers.are_named_in(texts[0], 30));
}
