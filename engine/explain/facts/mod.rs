//! The facts behind a theme's score, as sentences. Each is true of the board whatever the weights are; the
//! weights only decide which are mentioned.

mod drawish;
mod phrases;

use std::borrow::Cow;

use lucena::measures::lead;
use lucena::{BitBoard, Board, Color, Piece, color_name};

use super::breakdown::{Breakdown, Subject, sign};
use super::words::{MaterialDiff, describe_pieces, listed, square_names};
use crate::weights::{Role, Term, Theme};
pub use drawish::cause;
use phrases::{Phrase, Sense};

/// A theme that scores less is called about even, unless a specific fact stands out.
const EVEN_MARGIN: f64 = 5.0;
/// A fact that scores less is not added as a second one.
const MIN_SECOND_FACT_SCORE: f64 = 6.0;

#[derive(Clone, Debug)]
pub struct Fact {
    pub theme: Theme,
    /// The side whose counts it sums up.
    pub side: Color,
    /// The sentence, with placeholders in braces; see [`Fact::render`].
    template: Cow<'static, str>,
    sense: Sense,
    pub squares: BitBoard,
    count: i32,
    /// What it scores for its side.
    value: f64,
}

/// All that can be said of one position.
pub struct Facts {
    board: Board,
    facts: Vec<Fact>,
}

/// A fact of one position that another lacks, or has less of.
pub struct NewFact {
    pub fact: Fact,
    /// What it adds, from White's side.
    pub score: f64,
}

impl Fact {
    /// `{pieces}` are those on the fact's squares. A word in braces that is not a placeholder is the verb,
    /// which is made to agree with them and takes the adverb.
    fn render(&self, subject: &str, adverb: Option<&str>) -> String {
        let plural = self.is_about_pieces() && self.squares.len() > 1;
        let fill = |word: &str| match word {
            "pieces" => subject.to_owned(),
            "side" => color_name(self.side).to_owned(),
            "enemy" => color_name(!self.side).to_owned(),
            "squares" => listed(square_names(self.squares)),
            "files" => phrases::file_names(self.squares),
            _ => {
                let verb = match word {
                    "is" if plural => "are",
                    "has" if plural => "have",
                    _ if plural => word.strip_suffix('s').unwrap_or(word),
                    _ => word,
                };
                match (verb, adverb) {
                    (_, None) => verb.to_owned(),
                    ("is" | "are" | "can", Some(adverb)) => format!("{verb} {adverb}"),
                    (_, Some(adverb)) => format!("{adverb} {verb}"),
                }
            }
        };
        let parts = self.template.split(['{', '}']).enumerate();
        parts.map(|(index, part)| if index % 2 == 1 { fill(part) } else { part.to_owned() }).collect()
    }

    fn text(&self, board: &Board) -> String {
        self.render(&describe_pieces(board, self.squares), None)
    }

    /// Says that it held on `then` and does not on `now`. `None` if that is only because its pieces were
    /// captured.
    fn negation(&self, then: &Board, now: &Board) -> Option<String> {
        if self.is_comparative() {
            let (more, less) = (self.text(then), [("more space", "less space"), ("more", "fewer")]);
            let (from, to) = less.into_iter().find(|(from, _)| more.contains(from))?;
            return Some(more.replace(from, to) + " than before");
        }
        let subject = match self.squares.next_square().and_then(|square| then.color_on(square)) {
            Some(owner) if self.is_about_pieces() && !self.squares.is_subset(now.colors(owner)) => {
                let piece = then.piece_on(self.squares.next_square()?)?;
                let left = |board: &Board| board.colored_pieces(owner, piece).len();
                if self.squares.len() > 1 || left(then) != left(now) {
                    return None;
                }
                format!("{}'s {}", color_name(owner), lucena::piece_name(piece))
            }
            _ => describe_pieces(then, self.squares),
        };
        Some(self.render(&subject, Some("no longer")))
    }

    /// The words before the verb.
    fn subject(&self, board: &Board) -> String {
        let verb = self.template.find(" {").unwrap_or(0);
        Self { template: self.template[..verb].to_owned().into(), ..*self }.text(board)
    }

    fn is_comparative(&self) -> bool {
        self.sense == Sense::More
    }

    fn is_about_pieces(&self) -> bool {
        self.template.starts_with("{pieces}")
    }

    fn is_like(&self, other: &Self) -> bool {
        self.theme == other.theme && self.template == other.template
    }

    /// Whether it is good for its side by chess principles or, where those are silent, by its weights.
    fn is_good(&self) -> bool {
        match self.sense {
            Sense::Good | Sense::More | Sense::Vague => true,
            Sense::Bad => false,
            Sense::Either => self.value > 0.0,
        }
    }

    /// The side whose pieces it is about.
    pub fn owner(&self) -> Color {
        let is_about_enemy = self.theme == Theme::KingSafety && self.template.contains("{enemy}'s king");
        if is_about_enemy { !self.side } else { self.side }
    }

    /// The side that it helps.
    pub fn favours(&self) -> Color {
        if self.is_good() { self.side } else { !self.side }
    }
}

impl NewFact {
    /// `other` names the position that lacks the fact, as in `before`. Both come from `start`.
    pub fn text(&self, board: &Board, other: &str, start: &Facts) -> String {
        let fact = &self.fact;
        if fact.is_comparative() {
            return format!("{} than {other}", fact.text(board));
        }
        let is_old = start.matching(fact, fact.side).is_some_and(|old| fact.squares.is_subset(old.squares));
        fact.render(&describe_pieces(board, fact.squares), is_old.then_some("still"))
    }

    /// A concrete piece and square are more instructive than a count.
    fn rank(&self) -> f64 {
        self.score.abs() / if self.fact.is_comparative() { 3.0 } else { 1.0 }
    }
}

impl Facts {
    pub fn of(breakdown: &Breakdown) -> Self {
        let position = &breakdown.position;
        let mut facts = Self { board: position.board().clone(), facts: Vec::new() };
        for entry in &breakdown.entries {
            let (count, term) = (&entry.count, entry.count.slot.term);
            if matches!(term.role(), Role::Danger | Role::Drawish) {
                continue;
            }
            for phrase in phrases::of(count, position) {
                facts.add(term.theme(), count.side, phrase, count.count, entry.product());
            }
        }
        for side in Color::ALL {
            let attack = breakdown.row(Subject::KingDanger).counts[side as usize];
            // A weak king shelter is scored mostly through the enemy's king danger, so give it a share of that.
            let is_weakness = |fact: &&mut Fact| {
                (fact.theme, fact.side, fact.sense) == (Theme::KingSafety, !side, Sense::Bad)
            };
            facts.facts.iter_mut().filter(is_weakness).for_each(|fact| fact.value -= attack / 3.0);
            facts.add(Theme::KingSafety, side, phrases::of_attack(breakdown, side), 1, attack);
        }
        facts.add_material(breakdown);
        if let Some(phrase) = drawish::phrase(breakdown) {
            let (side, score) = (breakdown.leader, breakdown.row(Subject::Scaling).score);
            facts.add(Theme::Endgame, side, phrase, 1, sign(side) * score);
        }
        facts
    }

    fn add(&mut self, theme: Theme, side: Color, phrase: Phrase, count: i32, value: f64) {
        let Phrase { sense, template, squares } = phrase;
        let fact = Fact { theme, side, template, sense, squares, count, value };
        match self.facts.iter_mut().find(|known| known.side == side && known.is_like(&fact)) {
            Some(known) => {
                known.squares |= squares;
                known.count += count;
                known.value += value;
            }
            None => self.facts.push(fact),
        }
    }

    /// The difference in material, as one fact with the score of all material terms but the bishop pair.
    fn add_material(&mut self, breakdown: &Breakdown) {
        let pair = breakdown.row(Subject::Term(Term::BishopPair)).score;
        let score = breakdown.theme_score(Theme::Material) - pair;
        let side = match lead(&self.board, Color::White) {
            0 if score >= 0.0 => Color::White,
            1.. => Color::White,
            _ => Color::Black,
        };
        let exact = MaterialDiff::of(&self.board, side);
        let surplus = Some(exact.with_minors_equal()).filter(|rough| !rough.is_even()).unwrap_or(exact);
        if surplus.is_even() {
            return;
        }
        let template = match surplus.words() {
            words if surplus.has_no_deficit() || words == "the exchange" => {
                format!("{{side}} {{is}} {words} up")
            }
            words => format!("{{side}} {{has}} {words}"),
        };
        let extra = |piece| {
            let [own, enemy] = [side, !side].map(|side| self.board.colored_pieces(side, piece));
            if own.len() > enemy.len() && piece != Piece::Pawn { own } else { BitBoard::EMPTY }
        };
        let squares = Piece::ALL.into_iter().map(extra).fold(BitBoard::EMPTY, |all, extra| all | extra);
        let phrase = Phrase { sense: Sense::Either, template: template.into(), squares };
        self.add(Theme::Material, side, phrase, 1, sign(side) * score);
    }

    fn matching(&self, fact: &Fact, side: Color) -> Option<&Fact> {
        self.facts.iter().find(|other| other.side == side && other.is_like(fact))
    }

    /// Whether something like the fact is true here too.
    pub fn has(&self, fact: &Fact) -> bool {
        self.matching(fact, fact.side).is_some()
    }

    /// What the fact scores for its side beyond the same fact of the enemy's.
    fn net_value(&self, fact: &Fact) -> f64 {
        fact.value - self.matching(fact, !fact.side).map_or(0.0, |matching| matching.value)
    }

    /// A comparison is true only for the side that has more.
    fn holds(&self, fact: &Fact) -> bool {
        !fact.is_comparative()
            || fact.count > self.matching(fact, !fact.side).map_or(0, |matching| matching.count)
    }

    /// The theme's facts that help `side` both in principle and in score, the most instructive first.
    fn in_favour(&self, theme: Theme, side: Color) -> Vec<(&Fact, f64)> {
        let relevant = self.facts.iter().filter(|fact| fact.theme == theme && fact.favours() == side);
        let mut facts: Vec<(&Fact, f64)> = relevant
            .filter(|fact| self.holds(fact))
            .map(|fact| (fact, if fact.is_good() { 1.0 } else { -1.0 } * self.net_value(fact)))
            .filter(|&(_, size)| size > 0.0)
            .collect();
        // Prefer a concrete fact to a comparison, and that to a generic table, unless it scores far less.
        let rank = |&(fact, size): &(&Fact, f64)| match fact.sense {
            Sense::Vague => size / 8.0,
            Sense::More => size / 2.0,
            _ => size,
        };
        facts.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        facts
    }

    /// The one or two facts behind a theme's score, and their sentence.
    pub fn behind(&self, theme: Theme, score: f64) -> (Vec<Fact>, String) {
        let side = if score >= 0.0 { Color::White } else { Color::Black };
        let (pros, cons) = (self.in_favour(theme, side), self.in_favour(theme, !side));
        let is_significant = |&&(fact, size): &&(&Fact, f64)| {
            score.abs() >= EVEN_MARGIN || (fact.sense != Sense::Vague && size >= MIN_SECOND_FACT_SCORE)
        };
        let Some(&(first, size)) = pros.first().filter(is_significant) else {
            let verdict = if score.abs() < EVEN_MARGIN {
                "about even, with a slight edge for"
            } else {
                "several small factors favour"
            };
            return (Vec::new(), format!("{verdict} {}", color_name(side)));
        };
        let is_worth_adding = |&&(fact, other): &&(&Fact, f64)| {
            fact.sense != Sense::Vague && other >= MIN_SECOND_FACT_SCORE.max(size / 5.0)
        };
        let others = [&pros[1..], &cons].into_iter().filter_map(|facts| facts.iter().find(is_worth_adding));
        let Some(&(second, _)) = others.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return (vec![first.clone()], first.text(&self.board));
        };
        let link = if second.favours() == side { "and" } else { "but" };
        let (start, rest) = (first.text(&self.board), second.text(&self.board));
        let subject = first.subject(&self.board);
        let is_shared = subject == second.subject(&self.board)
            && (!first.is_about_pieces() || first.squares == second.squares);
        let rest = if is_shared { &rest[subject.len() + 1..] } else { &rest };
        (vec![first.clone(), second.clone()], format!("{start}, {link} {rest}"))
    }

    /// The fact, gained or lost since `then`, that accounts for a change in the theme's score.
    pub fn change_since(&self, then: &Self, theme: Theme, score: f64) -> Option<(Vec<Fact>, String)> {
        let side = if score >= 0.0 { Color::White } else { Color::Black };
        if theme == Theme::Material
            && let Some(taken) = self.material_since(then)
        {
            return Some((Vec::new(), taken));
        }
        let gained = self.new_fact(then, theme, side).map(|it| (it.text(&self.board, "before", then), it));
        let lost = then.new_fact(self, theme, !side);
        let lost = lost.and_then(|it| Some((it.fact.negation(&then.board, &self.board)?, it)));
        let (text, new_fact) =
            gained.into_iter().chain(lost).max_by(|a, b| a.1.rank().total_cmp(&b.1.rank()))?;
        if new_fact.score.abs() >= score.abs() / 5.0 { Some((vec![new_fact.fact], text)) } else { None }
    }

    fn material_since(&self, then: &Self) -> Option<String> {
        let gain = lead(&self.board, Color::White) - lead(&then.board, Color::White);
        let side = if gain >= 0 { Color::White } else { Color::Black };
        let surplus = MaterialDiff::of(&self.board, side).since(MaterialDiff::of(&then.board, side));
        if surplus.is_even() { None } else { Some(format!("{} gets {}", color_name(side), surplus.words())) }
    }

    /// Of the theme's facts that help `side` here and are missing from `other`, the one that scores most.
    pub fn new_fact(&self, other: &Self, theme: Theme, side: Color) -> Option<NewFact> {
        let as_new = |fact: &Fact| {
            let (squares, value) = match other.matching(fact, fact.side) {
                None => (fact.squares, fact.value),
                Some(old) if fact.is_comparative() && fact.count > old.count => {
                    (fact.squares - old.squares, fact.value - old.value)
                }
                Some(old) if fact.is_about_pieces() && fact.squares.len() > old.squares.len() => {
                    (fact.squares - old.squares, fact.value - old.value)
                }
                Some(_) => return None,
            };
            Some(NewFact { fact: Fact { squares, ..fact.clone() }, score: sign(fact.side) * value })
        };
        let relevant = self.facts.iter().filter(|fact| fact.theme == theme && fact.favours() == side);
        relevant
            .filter(|fact| fact.sense != Sense::Vague)
            .filter_map(as_new)
            .filter(|new_fact| sign(side) * new_fact.score > 0.0)
            .max_by(|a, b| a.rank().total_cmp(&b.rank()))
    }
}
