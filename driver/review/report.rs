//! A game with its review, and what the screen and the page both say of it.

use lucena::book::OpeningNames;
use lucena::pgn::PgnGame;
use lucena::{Color, color_name};
use serde_json::{Value, json};

use super::verdict::Moment;
use super::{Judgement, Review};
use crate::players::Score;

#[derive(Clone, Copy)]
pub struct Report<'a> {
    /// Among the games of a run, from 1.
    pub number: u64,
    pub pgn: &'a PgnGame,
    /// Whose mistakes are shown.
    pub sides: &'a [Color],
    pub review: &'a Review,
}

impl<'a> Report<'a> {
    pub fn name_of(&self, color: Color) -> &str {
        self.pgn.tags.known(color_name(color)).unwrap_or(color_name(color))
    }

    fn result(&self) -> String {
        self.pgn.result.map_or("*".into(), |result| result.to_string())
    }

    pub fn title(&self) -> String {
        let [white, black] = Color::ALL.map(|color| self.name_of(color));
        let result = self.pgn.result.map(|result| format!(", {result}")).unwrap_or_default();
        format!("Game {}: {white} against {black}{result}", self.number)
    }

    pub fn opening(&self) -> Option<&str> {
        self.pgn.tags.known("Opening").or_else(|| OpeningNames::shipped().of_game(self.pgn.game.positions()))
    }

    /// Lines to go below the title: where and when it was played, and how it began.
    pub fn details(&self) -> Vec<String> {
        let known = ["Event", "Site", "Date"].into_iter().filter_map(|tag| self.pgn.tags.known(tag));
        let occasion = known.filter(|value| !value.starts_with("??")).collect::<Vec<_>>().join(", ");
        let mut exits: Vec<_> =
            Color::ALL.into_iter().filter_map(|color| self.review.left_book[color]).collect();
        exits.sort_unstable();
        let exit = |moment: Moment| format!("{} with {}", color_name(moment.mover()), moment.name());
        let exits: Vec<_> = self.all_moves().filter(|it| exits.contains(&it.verdict.ply)).map(exit).collect();
        let lines = [
            Some(occasion).filter(|occasion| !occasion.is_empty()),
            self.opening().map(|name| format!("Opening: {name}")),
            (!exits.is_empty()).then(|| format!("Left the book: {}", exits.join(", "))),
        ];
        lines.into_iter().flatten().collect()
    }

    pub fn all_moves(&self) -> impl Iterator<Item = Moment<'a>> + use<'a> {
        self.review.moves_of(&self.pgn.game, &Color::ALL)
    }

    pub fn key_moments(&self) -> Vec<Moment<'a>> {
        self.review.key_moments(&self.pgn.game, self.sides)
    }

    /// The moves with a judgement, but for the key moments.
    pub fn other_errors(&self) -> Vec<Moment<'a>> {
        let key: Vec<_> = self.key_moments().iter().map(|moment| moment.verdict.ply).collect();
        let moves = self.review.moves_of(&self.pgn.game, self.sides);
        moves.filter(|it| it.verdict.judgement.is_some() && !key.contains(&it.verdict.ply)).collect()
    }

    /// What to say where there is no key moment.
    pub fn all_clear(&self) -> String {
        match self.sides {
            &[side] => format!("{} made no mistake or blunder.", self.name_of(side)),
            _ => "Neither side made a mistake or a blunder.".into(),
        }
    }

    /// A row of headings, and one for each side.
    pub fn counts(&self) -> Vec<Vec<String>> {
        let row = |color| {
            let own = || self.all_moves().filter(move |it| it.mover() == color).map(|moment| moment.verdict);
            let judged =
                Judgement::ALL.map(|it| own().filter(|verdict| verdict.judgement == Some(it)).count());
            let counts = judged.into_iter().chain([own().filter(|verdict| verdict.missed_win).count()]);
            let accuracy = self.review.accuracy[color].map_or("-".into(), |percent| format!("{percent:.0}%"));
            [self.name_of(color).to_owned(), accuracy]
                .into_iter()
                .chain(counts.map(|it| it.to_string()))
                .collect()
        };
        let headings = ["", "accuracy", "inaccuracies", "mistakes", "blunders", "missed wins"];
        vec![headings.map(String::from).into(), row(Color::White), row(Color::Black)]
    }

    pub fn json(&self) -> Value {
        let [white, black] = Color::ALL.map(|color| self.pgn.tags.get(color_name(color)).unwrap_or("?"));
        let Review { accuracy, left_book, moves } = self.review;
        json!({
            "white": white,
            "black": black,
            "result": self.result(),
            "fen": self.pgn.game.start().fen(),
            "opening": self.opening(),
            "accuracy": accuracy,
            "left_book": left_book,
            "moments": self.key_moments().iter().map(|moment| moment.verdict.ply).collect::<Value>(),
            "moves": moves,
        })
    }
}

impl Moment<'_> {
    /// `Blunder by White, missed win: +3.10 to -0.25`
    pub fn charge(&self) -> String {
        let verdict = self.verdict;
        let judgement = verdict.judgement.map(|judgement| judgement.to_string()).unwrap_or_default();
        let missed = if verdict.missed_win { ", and a missed win" } else { "" };
        let [before, after] = [verdict.best_score, verdict.score].map(score_text);
        format!("{judgement} by {}{missed}: {before} to {after}", color_name(self.mover()))
    }

    /// The main reason; empty if there is none.
    pub fn why(&self) -> &str {
        self.verdict.reasons.first().map_or("", |reason| &reason.text)
    }

    /// The better line and that of the move played, each after its label.
    pub fn lines(&self) -> [(&'static str, String); 2] {
        [("Better", &self.verdict.line), ("Worse", &self.verdict.refutation)]
            .map(|(label, line)| (label, self.position.san_line(&self.moves(line))))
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
