//! Reasons of position: the themes in which the better line leads right after the move, or across the lines.

use lucena::measures::lead;
use lucena::motifs::Ply;
use lucena::{BitBoard, Color, Game, Move, Position, color_name};

use super::prize::is_settled;
use super::{Grounds, MOST_PLIES_TOLD, Reason, Rivals};
use crate::explain::breakdown::{Breakdown, TermEvaluator, sign};
use crate::explain::facts::{Facts, NewFact};
use crate::explain::words::capitalized;
use crate::search::PvLine;
use crate::weights::Theme;

/// How many plies of each line are compared, and how many of them are near the move.
const PLIES_COMPARED: usize = 10;
const NEAR: usize = 4;
/// A theme holds if it leads after this many of them, and on average is not behind by more centipawns than this.
const LEAST_PLIES_AHEAD: usize = 3;
const MOST_GIVEN_BACK: f64 = 20.0;
/// The least lead, in centipawns, that is given as the main reason, as a further one, and beside a tactic.
const LEAST_LEAD: [f64; 3] = [2.0, 15.0, 40.0];

/// A position of a line in which no exchange is under way, or that a quiet first move has made.
struct Sample<'a> {
    moves: &'a [Move],
    breakdown: Breakdown,
}

/// The better line's sample and the worse one's, for each number of plies.
struct Pairs<'a> {
    rivals: &'a Rivals<'a>,
    start: Facts,
    pairs: Vec<[Sample<'a>; 2]>,
}

pub fn grounds(rivals: &Rivals, evaluator: &TermEvaluator, has_tactic: bool) -> Grounds {
    let [better, worse] = [&rivals.better, &rivals.worse].map(|line| samples(rivals, line, evaluator));
    let pairs = Pairs {
        rivals,
        start: Facts::of(&evaluator.evaluate(rivals.position())),
        pairs: better.into_iter().zip(worse).map(Into::into).collect(),
    };
    let mut grounds = Grounds::default();
    if has_tactic {
        // Beside won material, only an attack is news: the rest follows from the men that are gone.
        let lead = pairs.mean_lead(Theme::KingSafety, NEAR);
        return if lead >= LEAST_LEAD[2] { pairs.grounds(Theme::KingSafety, lead) } else { grounds };
    }
    // What the move does at once goes first. The play after it varies from one search to the next.
    let mut themes: Vec<(Theme, f64)> = pairs.leading(1).into_iter().collect();
    let least = LEAST_LEAD[themes.len()];
    let later = pairs.leading(PLIES_COMPARED).filter(|&(_, lead)| lead >= least);
    themes.extend(later.filter(|later| themes.iter().all(|first| first.0 != later.0)));
    if let [(_, at_once), (_, later)] = themes[..]
        && later >= LEAST_LEAD[2] + 6.0 * at_once
    {
        themes.reverse();
    }
    themes.into_iter().for_each(|(theme, lead)| grounds.extend(pairs.grounds(theme, lead)));
    grounds
}

fn samples<'a>(rivals: &Rivals, line: &'a PvLine, evaluator: &TermEvaluator) -> Vec<Sample<'a>> {
    let game = Game::of(rivals.position(), &line.pv);
    let first = Ply::of(&game, 0);
    let is_quiet = first.captured().is_none() && !first.gives_check();
    let sample = |least: usize| {
        let plies = (least..line.pv.len())
            .find(|&plies| (plies == 1 && is_quiet) || is_settled(&game, plies))
            .unwrap_or(line.pv.len());
        Sample { moves: &line.pv[..plies], breakdown: evaluator.evaluate(&game.positions()[plies]) }
    };
    (1..=PLIES_COMPARED).map(sample).collect()
}

impl Pairs<'_> {
    /// The better line's lead in a theme, in one pair.
    fn lead(&self, theme: Theme, [better, worse]: &[Sample; 2]) -> f64 {
        let mover = self.rivals.mover();
        let men = |sample: &Sample| lead(sample.breakdown.position.board(), mover);
        let lead = sign(mover) * (better.breakdown.theme_score(theme) - worse.breakdown.theme_score(theme));
        match theme {
            // Whose move it is is no reason, and men that stay won are a tactic.
            Theme::Tempo => 0.0,
            Theme::Material if men(better) != men(worse) => 0.0,
            // Most threats are parried at once.
            Theme::Threats => lead / 3.0,
            _ => lead,
        }
    }

    fn mean_lead(&self, theme: Theme, plies: usize) -> f64 {
        self.pairs[..plies].iter().map(|pair| self.lead(theme, pair)).sum::<f64>() / plies as f64
    }

    /// Of the themes that hold, the one that leads most over the first plies.
    fn leading(&self, plies: usize) -> Option<(Theme, f64)> {
        let holds = |&theme: &Theme| {
            self.pairs.iter().filter(|pair| self.lead(theme, pair) > 0.0).count() >= LEAST_PLIES_AHEAD
                && self.mean_lead(theme, PLIES_COMPARED) > -MOST_GIVEN_BACK
        };
        let leads = Theme::ALL.into_iter().filter(holds).map(|theme| (theme, self.mean_lead(theme, plies)));
        leads.filter(|&(_, lead)| lead >= LEAST_LEAD[0]).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The earliest fact of one line that the other lacks and that accounts for some of the theme's lead. It
    /// must last, as a doubled pawn that is about to be taken does not.
    fn novelty(&self, theme: Theme, lead: f64, line: usize) -> Option<(NewFact, &Sample<'_>)> {
        let helped = if line == 0 { self.rivals.mover() } else { !self.rivals.mover() };
        let facts = |ply: usize, line: usize| Facts::of(&self.pairs[ply][line].breakdown);
        (0..PLIES_COMPARED - 4)
            .take_while(|&ply| self.pairs[ply][line].moves.len() <= MOST_PLIES_TOLD)
            .find_map(|ply| {
                let novelty = facts(ply, line).new_fact(&facts(ply, 1 - line), theme, helped)?;
                let lasts =
                    self.lead(theme, &self.pairs[ply + 2]) > 0.0 && facts(ply + 4, line).has(&novelty.fact);
                // A move that guards its own king must not be told as an attack, nor the other way round.
                let fits = theme != Theme::KingSafety || novelty.fact.owner() == self.side_changed(theme);
                (lasts && fits && novelty.score.abs() >= lead / 4.0)
                    .then_some((novelty, &self.pairs[ply][line]))
            })
    }

    /// Whether the better move leaves its side behind in men for a while, as the worse does not.
    fn is_sacrifice(&self) -> bool {
        let men = |position: &Position| lead(position.board(), self.rivals.mover());
        let is_behind = |[better, worse]: &[Sample; 2]| {
            men(&better.breakdown.position) < men(&worse.breakdown.position).min(men(self.rivals.position()))
        };
        self.pairs[1..=NEAR].iter().all(is_behind)
    }

    /// The side whose own men make most of the difference in a theme.
    fn side_changed(&self, theme: Theme) -> Color {
        let plies = if self.mean_lead(theme, 1) >= LEAST_LEAD[0] { 1 } else { NEAR };
        let change = |side: Color| -> f64 {
            let score = |sample: &Sample| sample.breakdown.side_score(theme, side);
            self.pairs.iter().take(plies).map(|[better, worse]| score(better) - score(worse)).sum()
        };
        let mover = self.rivals.mover();
        if sign(mover) * (change(mover) - change(!mover)) >= 0.0 { mover } else { !mover }
    }

    fn grounds(&self, theme: Theme, lead: f64) -> Grounds {
        let (mover, [name, other]) = (self.rivals.mover(), self.rivals.names());
        let tell = |line: usize| {
            let (novelty, sample) = self.novelty(theme, lead, line)?;
            let after = match sample.moves {
                [_] => String::new(),
                moves => format!("after {}, ", self.rivals.position().san_line(moves)),
            };
            let (fact, rival) = (&novelty.fact, if line == 0 { &other } else { &name });
            let text =
                novelty.text(sample.breakdown.position.board(), &format!("after {rival}"), &self.start);
            let deed = format!("{}: {after}{text}", deed(theme, fact.owner(), fact.favours(), mover));
            Some(Told { deed, squares: fact.squares, line: sample.moves.to_vec(), missed: line == 0 })
        };
        let (merit, flaw) = (tell(0), tell(1));
        let plain = || Told {
            deed: deed(theme, self.side_changed(theme), mover, mover),
            squares: BitBoard::EMPTY,
            line: self.pairs[0][0].moves.to_vec(),
            missed: true,
        };
        let praised = merit.clone().or(flaw.clone()).unwrap_or_else(plain);
        let blamed = flaw.or(merit).unwrap_or_else(plain);
        let praise = if praised.missed {
            format!(
                "{name} {}{}.",
                if self.is_sacrifice() { "offers material, and " } else { "" },
                praised.deed
            )
        } else {
            format!("{name} is better, as {other} {}.", praised.deed)
        };
        let blame = if blamed.missed {
            format!("Misses {name}, which {}.", blamed.deed)
        } else {
            format!("{}.", capitalized(&blamed.deed))
        };
        Grounds { reasons: vec![praised.reason(theme, praise)], faults: vec![blamed.reason(theme, blame)] }
    }
}

/// What one of the two moves does for a theme, and the line that shows it.
#[derive(Clone)]
struct Told {
    deed: String,
    squares: BitBoard,
    line: Vec<Move>,
    missed: bool,
}

impl Told {
    fn reason(self, theme: Theme, text: String) -> Reason {
        let Self { squares, line, missed, .. } = self;
        Reason { kind: "theme", name: theme.key(), text, squares, line, missed, claim: None }
    }
}

/// What a move of the mover's does to `owner`'s share of a theme, where that helps `helped`.
fn deed(theme: Theme, owner: Color, helped: Color, mover: Color) -> String {
    let [gain, harm, concession] = match theme {
        Theme::Material => [
            "gets _ the better mix of pieces",
            "leaves _ the worse mix of pieces",
            "gives _ the better mix of pieces",
        ],
        Theme::Mobility => {
            ["makes _'s pieces more active", "leaves _'s pieces less active", "lets _'s pieces become active"]
        }
        Theme::PawnStructure => {
            ["is better for _'s pawn structure", "leaves _'s pawns weaker", "helps _'s pawn structure"]
        }
        Theme::CenterControl => {
            ["gives _ more of the centre", "leaves _ less of the centre", "concedes more of the centre to _"]
        }
        Theme::KingSafety => {
            ["keeps _'s king safer", "strengthens the attack on _'s king", "lets _'s king become safer"]
        }
        Theme::PassedPawns => [
            "does more for _'s chances of queening",
            "holds back _'s chances of queening",
            "helps _'s chances of queening",
        ],
        Theme::Threats | Theme::Tempo => {
            ["gives _ more threats", "leaves _'s men more exposed", "allows _ more threats"]
        }
        Theme::Endgame => ["improves _'s ending", "makes the ending harder for _", "improves _'s ending"],
    };
    let phrase = match (owner == helped, owner == mover) {
        (true, true) => gain,
        (true, false) => concession,
        (false, true) if theme == Theme::KingSafety => "exposes _'s king",
        (false, _) => harm,
    };
    phrase.replace('_', color_name(owner))
}
