//! A game with its review, and the text that the terminal and HTML outputs share.

use std::collections::HashSet;

use lucena::book::OpeningNames;
use lucena::pgn::PgnGame;
use lucena::{Color, color_name};
use serde_json::{Value, json};

use super::ideas::EnteredIdea;
use super::types::ReviewedMove;
use super::{Judgement, Review};
use crate::players::Score;

/// Not counting the move that allowed mate.
const MAX_KEY_MOMENTS: usize = 3;

pub struct GameReport<'a> {
    /// The game's number in the run, from 1.
    pub number: u64,
    pub pgn: &'a PgnGame,
    /// Whose mistakes are shown.
    pub sides: &'a [Color],
    pub review: &'a Review,
}

impl<'a> GameReport<'a> {
    pub fn name_of(&self, color: Color) -> &str {
        self.pgn.tags.known(color_name(color)).unwrap_or(color_name(color))
    }

    pub fn title(&self) -> String {
        let [white, black] = Color::ALL.map(|color| self.name_of(color));
        let result = self.pgn.result.map(|result| format!(", {result}")).unwrap_or_default();
        format!("Game {}: {white} against {black}{result}", self.number)
    }

    pub fn opening(&self) -> Option<&str> {
        self.pgn.tags.known("Opening").or_else(|| OpeningNames::shipped().of_game(self.pgn.game.positions()))
    }

    /// The lines below the title: event and date, opening, and where each side left the book.
    pub fn details(&self) -> Vec<String> {
        let known = ["Event", "Site", "Date"].into_iter().filter_map(|tag| self.pgn.tags.known(tag));
        let event = known.filter(|value| !value.starts_with("??")).collect::<Vec<_>>().join(", ");
        let is_exit = |it: &ReviewedMove| self.review.left_book[it.mover()] == Some(it.analysis.ply);
        let exit = |it: ReviewedMove| format!("{} with {}", color_name(it.mover()), it.notation());
        let exits = self.all_moves().filter(is_exit).map(exit).collect::<Vec<_>>().join(", ");
        let opening = self.opening().unwrap_or_default();
        let lines = [("", &*event), ("Opening: ", opening), ("Left the book: ", &*exits)].into_iter();
        lines.filter(|(_, text)| !text.is_empty()).map(|(label, text)| format!("{label}{text}")).collect()
    }

    pub fn all_moves(&self) -> impl Iterator<Item = ReviewedMove<'a>> + use<'a> {
        self.review.moves_of(&self.pgn.game, &Color::ALL)
    }

    /// The moves by `sides`.
    pub fn shown_moves(&self) -> impl Iterator<Item = ReviewedMove<'a>> + use<'a> {
        self.review.moves_of(&self.pgn.game, self.sides)
    }

    /// The moves that decided the game: the worst few, and the last that allowed mate. Those that people mostly avoid
    /// are chosen first and come first, since they can be learnt; otherwise they are in game order.
    pub fn key_moments(&self) -> Vec<ReviewedMove<'a>> {
        let mut worst: Vec<_> = self.shown_moves().filter(|it| it.analysis.is_serious()).collect();
        worst.sort_by(|a, b| b.analysis.loss.total_cmp(&a.analysis.loss));
        worst.sort_by_key(|reviewed| !reviewed.analysis.is_avoidable());
        // A tactic that both sides overlook recurs move after move.
        let mut better_moves = HashSet::new();
        worst.retain(|reviewed| better_moves.insert(&reviewed.analysis.best));
        worst.truncate(MAX_KEY_MOMENTS);
        worst.extend(self.shown_moves().filter(ReviewedMove::allows_mate).last());
        worst.sort_by_key(|reviewed| (!reviewed.analysis.is_avoidable(), reviewed.analysis.ply));
        worst.dedup_by_key(|reviewed| reviewed.analysis.ply);
        worst
    }

    /// The inaccuracies, mistakes and blunders that are not key moments, in the same order.
    pub fn other_errors(&self) -> Vec<ReviewedMove<'a>> {
        let key: Vec<_> = self.key_moments().iter().map(|reviewed| reviewed.analysis.ply).collect();
        let is_other = |it: &ReviewedMove| it.analysis.judgement.is_some() && !key.contains(&it.analysis.ply);
        let mut others: Vec<_> = self.shown_moves().filter(is_other).collect();
        others.sort_by_key(|reviewed| !reviewed.analysis.is_avoidable());
        others
    }

    pub fn praised_moves(&self) -> impl Iterator<Item = ReviewedMove<'a>> + use<'a> {
        self.shown_moves().filter(|reviewed| reviewed.analysis.praise.is_some())
    }

    /// A sentence for a mistake that people mostly avoid.
    pub fn avoidable_text(&self, reviewed: &ReviewedMove) -> Option<String> {
        let elo = self.review.elo.filter(|_| reviewed.analysis.is_avoidable())?[reviewed.mover()];
        Some(format!("Most players rated {elo} would probably avoid this."))
    }

    /// The structures and endings that the game enters, whoever's move it is. Each has its heading, as
    /// `After 6... exd5: Carlsbad structure`.
    pub fn ideas(&self) -> impl Iterator<Item = (String, &'a EnteredIdea)> + use<'a> {
        self.all_moves().flat_map(|reviewed| {
            reviewed.analysis.ideas.iter().map(move |entered| {
                let when = if entered.at_start { "Before" } else { "After" };
                (format!("{when} {}: {}", reviewed.notation(), entered.idea.title), entered)
            })
        })
    }

    /// Shown if there is no key moment.
    pub fn no_mistakes_text(&self) -> String {
        match self.sides {
            &[side] => format!("{} made no mistake or blunder.", self.name_of(side)),
            _ => "Neither side made a mistake or a blunder.".into(),
        }
    }

    /// A row of headings, and one for each side.
    pub fn counts(&self) -> Vec<Vec<String>> {
        let row = |color| {
            let own = || self.all_moves().filter(move |it| it.mover() == color).map(|it| it.analysis);
            let accuracy = self.review.accuracy[color].map_or("-".into(), |percent| format!("{percent:.0}%"));
            let mut row = vec![self.name_of(color).to_owned(), accuracy];
            let count = |judgement| own().filter(|it| it.judgement == Some(judgement)).count().to_string();
            row.extend(Judgement::ALL.map(count));
            row.push(own().filter(|it| it.missed_win).count().to_string());
            row
        };
        let headings = ["", "accuracy", "inaccuracies", "mistakes", "blunders", "missed wins"];
        vec![headings.map(String::from).into(), row(Color::White), row(Color::Black)]
    }

    pub fn json(&self) -> Value {
        let [white, black] = Color::ALL.map(|color| self.pgn.tags.get(color_name(color)).unwrap_or("?"));
        let Review { accuracy, left_book, elo, moves } = self.review;
        json!({
            "white": white,
            "black": black,
            "result": self.pgn.result.map_or("*".into(), |result| result.to_string()),
            "fen": self.pgn.game.start().fen(),
            "opening": self.opening(),
            "accuracy": accuracy,
            "left_book": left_book,
            "elo": elo,
            "moments": self.key_moments().iter().map(|reviewed| reviewed.analysis.ply).collect::<Value>(),
            "moves": moves,
        })
    }
}

impl ReviewedMove<'_> {
    /// `Blunder by White, and a missed win: +3.10 to -0.25`
    pub fn headline(&self) -> String {
        let analysis = self.analysis;
        let judgement = analysis.judgement.map(|judgement| judgement.to_string()).unwrap_or_default();
        let missed = if analysis.missed_win { ", and a missed win" } else { "" };
        let [before, after] = [analysis.best_score, analysis.score].map(score_text);
        format!("{judgement} by {}{missed}: {before} to {after}", color_name(self.mover()))
    }

    /// The better line and the refutation of the move played, each with its label.
    pub fn lines(&self) -> [(&'static str, String); 2] {
        [("Better", &self.analysis.line), ("Worse", &self.analysis.refutation)]
            .map(|(label, line)| (label, self.position.san_line(&self.parse_line(line))))
    }
}

/// As in a PGN's `[%eval]`: `-0.25`, or `#-3` where Black mates in three.
pub fn score_text(score: Score) -> String {
    match score {
        Score::Mate(moves) => format!("#{moves}"),
        Score::Centipawns(0) => "0.00".into(),
        pawns => pawns.to_string(),
    }
}
