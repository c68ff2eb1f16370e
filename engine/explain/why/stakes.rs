//! Which mates and gains of material in the two lines account for the choice between them.

use lucena::BitBoard;

use super::prize::{Prize, Tally};
use super::tactic::Tactic;
use super::{Claim, Grounds, MOST_PLIES_TOLD, Reason, Rivals, WIDE_MARGIN};
use crate::analysis::Analyst;

/// Material that is no accident shows in the scores, by at least this for each pawn's worth.
const LEAST_MARGIN_A_PAWN: i32 = 30;

/// Within how many plies material must change hands: at any margin, from the next margin on, and from a wide one.
const HORIZONS: [usize; 3] = [4, 10, 24];
const MIDDLING_MARGIN: i32 = 70;

/// The main grounds, and those that come only after the themes: a pawn that falls after some quiet moves.
pub fn grounds(rivals: &Rivals, analyst: &mut Analyst) -> (Grounds, Grounds) {
    let [near, middling, far] = HORIZONS;
    let soon = Stakes::within(rivals, if rivals.margin() >= WIDE_MARGIN { far } else { near });
    if soon.prizes().next().is_some() || !(MIDDLING_MARGIN..WIDE_MARGIN).contains(&rivals.margin()) {
        return (told(rivals, &soon, analyst), Grounds::default());
    }
    let (start, later) = (rivals.position(), Stakes::within(rivals, middling));
    let is_combination = |prize: &Prize| {
        let (first, is_late) = (prize.moves[0], prize.moves.len() > MOST_PLIES_TOLD);
        let starts_loudly = start.captured_by(first).is_some() || start.after(first).in_check();
        prize.size().abs() > 1 || starts_loudly || (prize.is_forced(start) && !is_late)
    };
    let grounds = told(rivals, &later, analyst);
    if later.prizes().any(is_combination) {
        (grounds, Grounds::default())
    } else {
        (Grounds::default(), grounds)
    }
}

/// What the two lines come to.
struct Stakes {
    better: Option<Prize>,
    worse: Option<Prize>,
    /// Whether the material in them accounts for the choice.
    is_material: bool,
    margin: i32,
}

impl Stakes {
    fn within(rivals: &Rivals, horizon: usize) -> Self {
        let (lines, margin) = ([&rivals.better, &rivals.worse], rivals.margin());
        let tallies = lines.map(|line| Tally::of(rivals.position(), &line.pv));
        // A margin that comes of being mated does not bear out what the other line wins late.
        let is_mated = rivals.worse.score.mate_in().is_some_and(i32::is_negative);
        let horizons = [if is_mated { HORIZONS[0] } else { horizon }, horizon];
        let [better, worse] = [0, 1].map(|index| tallies[index].prize(lines[index], horizons[index]));
        let [size, other_size] = [&better, &worse].map(|prize| prize.as_ref().map_or(0, Prize::size));
        let [plies, other_plies] =
            [&better, &worse].map(|prize| prize.as_ref().map(|prize| prize.moves.len()));
        let gap = tallies[0].final_gain(horizon) - tallies[1].final_gain(horizon);
        let is_more = gap > 0 && margin >= LEAST_MARGIN_A_PAWN * gap.min(3);
        let is_sooner = other_plies.is_none_or(|late| Some(late) > plies.map(|soon| soon + 1));
        let takes_outright = plies == Some(1) && size > 0 && other_size <= 0;
        let is_material = (is_more && size > other_size)
            || (margin >= WIDE_MARGIN && size > 0 && (is_more || is_sooner))
            || takes_outright;
        Self { better, worse, is_material, margin }
    }

    fn counts(&self, prize: &Prize) -> bool {
        self.is_material || matches!(prize.claim, Claim::Mate(_))
    }

    fn won(&self) -> Option<&Prize> {
        self.better.as_ref().filter(|prize| prize.is_won() && self.counts(prize))
    }

    fn suffered(&self) -> Option<&Prize> {
        self.worse.as_ref().filter(|prize| !prize.is_won() && self.counts(prize) && self.margin > 0)
    }

    fn prizes(&self) -> impl Iterator<Item = &Prize> {
        self.won().into_iter().chain(self.suffered())
    }
}

fn told(rivals: &Rivals, stakes @ Stakes { better, worse, .. }: &Stakes, analyst: &mut Analyst) -> Grounds {
    let won = stakes.won().map(|prize| Tactic::new(rivals, &rivals.better, prize));
    // Where the win has been let go, a line may give men away late and by choice, for a draw.
    let is_sure = |prize: &&Prize| {
        let is_mate = matches!(prize.claim, Claim::Mate(_));
        won.is_none() || is_mate || prize.moves.len() <= MOST_PLIES_TOLD || prize.is_forced(rivals.position())
    };
    let suffered = stakes.suffered().filter(is_sure).map(|prize| Tactic::new(rivals, &rivals.worse, prize));
    let threat = suffered.as_ref().and_then(|tactic| tactic.was_threatened(analyst));

    let mut grounds = Grounds::default();
    if let Some(won) = &won {
        grounds.reasons = won.reasons(won.praise(worse.as_ref()));
    }
    if let Some(suffered) = &suffered {
        let mut avoided = suffered.reasons(suffered.avoidance(better.as_ref(), threat.as_deref()));
        avoided.truncate(if won.is_some() { 1 } else { usize::MAX });
        // A pawn that is won is small news beside a piece that is saved.
        let is_main = won.as_ref().is_some_and(|won| won.prize.size() == 1) && suffered.prize.size() <= -3;
        let place = if is_main { 0 } else { grounds.reasons.len() };
        grounds.reasons.splice(place..place, avoided);
    }
    let missed = won.iter().filter(|_| rivals.margin() > 0).map(|won| (won, won.missed(worse.as_ref())));
    let mut faults: Vec<_> =
        suffered.iter().map(|it| (it, it.blame(better.as_ref()))).chain(missed).collect();
    faults.sort_by_key(|(tactic, _)| -tactic.prize.size().abs());
    for (index, (tactic, text)) in faults.into_iter().enumerate() {
        grounds.faults.extend(tactic.reasons(text).into_iter().take(if index == 0 { usize::MAX } else { 1 }));
    }
    if let Some((threat, suffered)) = threat.zip(suffered) {
        let text = format!("It does not stop the threat of {threat}.");
        grounds.faults.push(Reason { kind: "threat", ..suffered.reason("threat", text, BitBoard::EMPTY) });
    }
    grounds
}
