//! The facts behind a theme's score, as sentences. Each is true of the board whatever the weights are; the
//! weights only decide which are mentioned.

mod drawish;
mod phrase;
mod phrases;

use std::borrow::Cow;

use lucena::measures::lead;
use lucena::support::one_line;
use lucena::{BitBoard, Board, Color, Piece, color_name};

use super::board;
use super::breakdown::{Breakdown, Subject, sign};
use super::words::{MaterialDiff, capitalized, describe_pieces, listed, square_names};
use crate::weights::{Definition, Role, Theme};
pub use drawish::cause;
use phrase::{Phrase, Sense, Worth};

/// A fact that scores less, in centipawns, is not told.
const MIN_FACT_SCORE: f64 = 5.0;
/// Nor is one that accounts for less than this share of its theme, or of the fact before it.
const MIN_SHARE: f64 = 0.2;
/// More squares than this are counted, not listed.
const MAX_LISTED: u32 = 6;

#[derive(Clone, Debug)]
pub struct Fact {
    pub theme: Theme,
    /// The side whose counts it sums up.
    pub side: Color,
    /// The sentence, with placeholders in braces; see [`Fact::render`].
    template: Cow<'static, str>,
    sense: Sense,
    worth: Worth,
    /// The squares that it names.
    pub squares: BitBoard,
    /// Those, and the others that it is true of.
    all_squares: BitBoard,
    /// The user's term that it tells of.
    definition: Option<&'static Definition>,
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
            "squares" if self.squares.len() > MAX_LISTED => format!("{} squares", self.squares.len()),
            "holes" => if self.squares.len() > 1 { "holes" } else { "a hole" }.to_owned(),
            "name" => self.definition.map_or_else(String::new, |it| it.key.replace('_', " ")),
            "about" => self
                .definition
                .map_or_else(String::new, |it| one_line(it.about.trim().trim_end_matches('.')).to_string()),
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
        if self.is_drawish() {
            return None;
        }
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
        Some(self.render(&subject, Some("no longer")).replace("no longer undeveloped", "now developed"))
    }

    /// The words before the verb.
    fn subject(&self, board: &Board) -> String {
        let verb = self.template.find(" {").unwrap_or(0);
        Self { template: self.template[..verb].to_owned().into(), ..*self }.text(board)
    }

    fn is_comparative(&self) -> bool {
        matches!(self.sense, Sense::More(_))
    }

    fn is_about_pieces(&self) -> bool {
        self.template.starts_with("{pieces}")
    }

    /// A threat or a passed pawn is news even if both sides have one; a doubled pawn or an open file is not.
    fn is_urgent(&self) -> bool {
        self.definition.is_none() && matches!(self.theme, Theme::Threats | Theme::PassedPawns)
    }

    /// Whether the two name some of the same pieces, but cannot share a subject.
    fn overlaps(&self, other: &Self) -> bool {
        let are_about_pieces = self.is_about_pieces() && other.is_about_pieces();
        are_about_pieces && self.squares != other.squares && !self.squares.is_disjoint(other.squares)
    }

    fn is_like(&self, other: &Self) -> bool {
        let key = |fact: &Self| fact.definition.map(|definition| &definition.key);
        self.theme == other.theme && self.template == other.template && key(self) == key(other)
    }

    /// Whether it is good for its side by chess principles or, where those are silent, by its weights.
    fn is_good(&self) -> bool {
        match self.sense {
            Sense::Good | Sense::More(_) => true,
            Sense::Bad | Sense::Drawish => false,
            Sense::Either => self.value > 0.0,
        }
    }

    /// Whether it only makes the enemy's lead worth less.
    pub fn is_drawish(&self) -> bool {
        self.sense == Sense::Drawish
    }

    /// The side that it helps.
    pub fn favours(&self) -> Color {
        if self.is_good() { self.side } else { !self.side }
    }
}

impl NewFact {
    fn text(&self, board: &Board) -> String {
        self.fact.text(board) + if self.fact.is_comparative() { " than before" } else { "" }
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
            for phrase in phrases::of(entry, position) {
                facts.add(term.theme(), count.side, phrase, entry.product());
            }
        }
        for side in Color::ALL {
            let attack = breakdown.row(Subject::KingDanger).counts[side as usize];
            // A weak king is scored mostly by anonymous tables and by the enemy's attack. So a central king
            // answers for all that its side trails by in the theme, and any weakness for a share of it.
            let deficit = (sign(side) * breakdown.theme_score(Theme::KingSafety)).max(0.0);
            if let Some(phrase) = phrases::of_central_king(position.board(), !side) {
                facts.add(Theme::KingSafety, !side, phrase, -deficit);
            }
            let is_weakness = |fact: &&mut Fact| {
                (fact.theme, fact.side, fact.sense) == (Theme::KingSafety, !side, Sense::Bad)
            };
            facts
                .facts
                .iter_mut()
                .filter(is_weakness)
                .for_each(|fact| fact.value -= (deficit + attack) / 3.0);
            for phrase in phrases::of_attack(breakdown, side) {
                facts.add(Theme::KingSafety, side, phrase, attack);
            }
        }
        facts.add_material(breakdown);
        if let Some(phrase) = drawish::phrase(breakdown) {
            let (side, score) = (breakdown.leader, breakdown.row(Subject::Scaling).score);
            facts.add(Theme::Endgame, side, phrase, sign(side) * score);
        }
        facts
    }

    fn add(&mut self, theme: Theme, side: Color, phrase: Phrase, value: f64) {
        let Phrase { sense, template, worth, squares: all_squares, named: squares, definition } = phrase;
        let fact = Fact { theme, side, template, sense, worth, squares, all_squares, definition, value };
        match self.facts.iter_mut().find(|known| known.side == side && known.is_like(&fact)) {
            Some(known) => {
                known.worth = known.worth.max(worth);
                known.squares |= squares;
                known.all_squares |= all_squares;
                known.value += value;
            }
            None => self.facts.push(fact),
        }
    }

    /// The difference in material, as one fact with the score of the material terms that have none of their own.
    fn add_material(&mut self, breakdown: &Breakdown) {
        let told = self.facts.iter().filter(|fact| fact.theme == Theme::Material);
        let score = breakdown.unclamped_score(Theme::Material)
            - told.map(|fact| sign(fact.side) * fact.value).sum::<f64>();
        let difference = |side| {
            let exact = MaterialDiff::of(&self.board, side);
            Some(exact.with_minors_equal()).filter(|rough| !rough.is_even()).unwrap_or(exact)
        };
        // Where each side has something for what it lacks, the weights say who has the better of it.
        let favoured = if score >= 0.0 { Color::White } else { Color::Black };
        let side = if difference(!favoured).has_no_deficit() { !favoured } else { favoured };
        let surplus = difference(side);
        if surplus.is_even() {
            return;
        }
        let template = match surplus.words() {
            words if words.contains(" for ") => format!("{{side}} {{has}} {words}"),
            words => format!("{{side}} {{is}} {words} up"),
        };
        let extra = |piece| {
            let [own, enemy] = [side, !side].map(|side| self.board.colored_pieces(side, piece));
            if own.len() > enemy.len() && piece != Piece::Pawn { own } else { BitBoard::EMPTY }
        };
        let squares = Piece::ALL.into_iter().map(extra).fold(BitBoard::EMPTY, |all, extra| all | extra);
        // A bishop for a knight is no news beside the bishop pair.
        let has_pair = |side| board::has_bishop_pair(&self.board, side);
        let is_news = !surplus.with_minors_equal().is_even() || has_pair(side) == has_pair(!side);
        let phrase = Phrase::new(Sense::Good, template, squares).told_if(is_news);
        self.add(Theme::Material, side, phrase, sign(side) * score);
    }

    fn matching(&self, fact: &Fact, side: Color) -> Option<&Fact> {
        self.facts.iter().find(|other| other.side == side && other.is_like(fact))
    }

    /// What the fact scores for its side beyond the same fact of the enemy's, if the two cancel out.
    fn net_value(&self, fact: &Fact) -> f64 {
        let matching = self.matching(fact, !fact.side).filter(|_| !fact.is_urgent());
        fact.value - matching.map_or(0.0, |matching| matching.value)
    }

    /// Whether the fact tells the two sides apart. If both kings are weak, one may still be the weaker.
    fn stands_out(&self, fact: &Fact) -> bool {
        let is_matched = self
            .matching(fact, !fact.side)
            .is_some_and(|other| other.worth == Worth::Always && other.squares.len() >= fact.squares.len());
        let is_about_king = fact.theme == Theme::KingSafety && fact.definition.is_none();
        fact.worth == Worth::Always && (fact.is_urgent() || is_about_king || !is_matched)
    }

    /// The theme's facts that help `side` both in principle and in score, the most instructive first.
    fn in_favour(&self, theme: Theme, side: Color) -> Vec<(&Fact, f64)> {
        let relevant = self.facts.iter().filter(|fact| fact.theme == theme && fact.favours() == side);
        let mut facts: Vec<(&Fact, f64)> = relevant
            .filter(|fact| self.stands_out(fact))
            .map(|fact| (fact, if fact.is_good() { 1.0 } else { -1.0 } * self.net_value(fact)))
            .filter(|&(_, size)| size >= MIN_FACT_SCORE)
            .collect();
        // Prefer a concrete fact to a comparison, unless it scores far less.
        let rank = |&(fact, size): &(&Fact, f64)| if fact.is_comparative() { size / 2.0 } else { size };
        facts.sort_by(|a, b| rank(b).total_cmp(&rank(a)));
        facts
    }

    /// The one or two facts behind a theme's score, if any accounts for a fair part of it.
    pub fn behind(&self, theme: Theme, score: f64) -> Vec<&Fact> {
        let side = if score >= 0.0 { Color::White } else { Color::Black };
        let (mut pros, cons) = (self.in_favour(theme, side), self.in_favour(theme, !side));
        let Some(index) = pros.iter().position(|&(_, size)| size >= MIN_SHARE * score.abs()) else {
            return Vec::new();
        };
        let (first, size) = pros.remove(index);
        let is_worth_adding =
            |&&(fact, other): &&(&Fact, f64)| other >= MIN_SHARE * size && !fact.overlaps(first);
        let others = [&pros, &cons].into_iter().filter_map(|facts| facts.iter().find(is_worth_adding));
        let second = others.max_by(|a, b| a.1.total_cmp(&b.1));
        [first].into_iter().chain(second.map(|&(fact, _)| fact)).collect()
    }

    /// One or two facts as a sentence, without its full stop.
    pub fn sentence(&self, facts: &[&Fact]) -> String {
        let &[first, second] = facts else {
            return facts.first().map_or_else(String::new, |fact| fact.text(&self.board));
        };
        let (start, rest) = (first.text(&self.board), second.text(&self.board));
        // A user's words are a sentence of their own.
        if facts.iter().any(|fact| fact.template.starts_with("{about}")) {
            return format!("{start}. {}", capitalized(&rest));
        }
        let link = if second.favours() == first.favours() { "and" } else { "but" };
        let subject = first.subject(&self.board);
        let is_shared = subject == second.subject(&self.board)
            && (!first.is_about_pieces() || first.squares == second.squares);
        let rest = if is_shared { &rest[subject.len() + 1..] } else { &rest };
        format!("{start}, {link} {rest}")
    }

    /// The fact, gained or lost since `then`, that accounts for a change in the theme's score.
    pub fn change_since(&self, then: &Self, theme: Theme, score: f64) -> Option<(Vec<Fact>, String)> {
        let side = if score >= 0.0 { Color::White } else { Color::Black };
        if theme == Theme::Material
            && let Some(taken) = self.material_since(then)
        {
            return Some((Vec::new(), taken));
        }
        let gained = self.new_fact(then, theme, side).map(|it| (it.text(&self.board), it));
        let lost = then.new_fact(self, theme, !side);
        let lost = lost.and_then(|it| Some((it.fact.negation(&then.board, &self.board)?, it)));
        let (text, new_fact) =
            gained.into_iter().chain(lost).max_by(|a, b| a.1.rank().total_cmp(&b.1.rank()))?;
        let is_fair_part = new_fact.score.abs() >= MIN_FACT_SCORE.max(MIN_SHARE * score.abs());
        if is_fair_part { Some((vec![new_fact.fact], text)) } else { None }
    }

    fn material_since(&self, then: &Self) -> Option<String> {
        let gain = lead(&self.board, Color::White) - lead(&then.board, Color::White);
        let side = if gain >= 0 { Color::White } else { Color::Black };
        let surplus = MaterialDiff::of(&self.board, side).since(MaterialDiff::of(&then.board, side));
        if surplus.is_even() { None } else { Some(format!("{} gets {}", color_name(side), surplus.words())) }
    }

    /// Of the theme's facts that help `side` here and are missing from `other`, the one that scores most.
    fn new_fact(&self, other: &Self, theme: Theme, side: Color) -> Option<NewFact> {
        let as_new = |fact: &Fact| {
            let (squares, value) = match other.matching(fact, fact.side) {
                None => (fact.squares, fact.value),
                Some(old) => {
                    let squares = fact.squares - old.all_squares;
                    let has_grown = match (fact.sense, old.sense) {
                        (Sense::More(now), Sense::More(then)) => now > then,
                        _ => fact.all_squares.len() > old.all_squares.len() && !squares.is_empty(),
                    };
                    if !has_grown {
                        return None;
                    }
                    (squares, fact.value - old.value)
                }
            };
            Some(NewFact { fact: Fact { squares, ..fact.clone() }, score: sign(fact.side) * value })
        };
        let relevant = self.facts.iter().filter(|fact| fact.theme == theme && fact.favours() == side);
        relevant
            .filter(|fact| fact.worth >= Worth::AsChange)
            .filter_map(as_new)
            .filter(|new_fact| sign(side) * new_fact.score > 0.0)
            .max_by(|a, b| a.rank().total_cmp(&b.rank()))
    }
}
