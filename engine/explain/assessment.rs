//! What a search makes of a position: the threats of both sides, and who stands better.

use lucena::{Color, Game, GameResult, Move, Position};
use serde_json::{Value, json};

use super::checks::{Checker, Study, threats};
use super::claims::{Claim, Forced};
use super::headline::{Headline, standing};
use super::ideas::{Ideas, Instance};
use super::layout::wrapped;
use super::overview::Overview;
use super::plans::Plan;
use super::reasons::add_gain;
use super::sentences::threat_sentence;
use super::standing::Standing;
use super::words::{move_in_prose, result_key, side_key};
use crate::search::{PvLine, Score};

/// The static rows get a warning if they are this many centipawns from the search, and tell another story.
const MISLEADING_GAP: i32 = 60;

pub struct Assessment {
    mover: Color,
    /// From White's side.
    score: Score,
    pub headline: Headline,
    /// `None` if the game is over.
    best: Option<Move>,
    /// The waiting side's, and then what the mover can do now.
    threats: Vec<Forced>,
    /// Whether the static evaluation says otherwise.
    pub contradicts_rows: bool,
    /// Whether the search finds a side winning.
    pub is_won: bool,
    pub plans: Vec<Plan>,
}

impl Assessment {
    /// `best` is the line of a search with both sides weighed alike, and `None` if no move is legal.
    pub fn of(game: &Game, best: Option<PvLine>, overview: &Overview, checker: &mut Checker) -> Self {
        let (position, mover) = (game.position(), game.position().side_to_move());
        let (Some(line), None) = (best, game.outcome()) else {
            let over =
                game.outcome().map(|it| Headline::proved(format!("The game is over: {it}."), it.result));
            let (headline, threats) = (over.unwrap_or_default(), Vec::new());
            return Self {
                mover,
                score: Score(0),
                headline,
                best: None,
                threats,
                contradicts_rows: false,
                is_won: false,
                plans: Vec::new(),
            };
        };
        let (study, mut threats) = (Study::new(game, line), Vec::new());
        if let Some(first) = threats::main_threat(&mut checker.prover, game, study.score()) {
            let second = threats::second_threat(&mut checker.prover, game, study.score(), &first);
            threats.extend([Some(first), second].into_iter().flatten().map(|it| it.forced));
        }
        let tactics = checker.tactics(&study);
        let headline = Headline::of(&study, &tactics, overview, checker);
        let mut wins = tactics
            .into_iter()
            .filter_map(|it| if let Claim::Wins(wins) = it.claim { Some(wins) } else { None });
        // A pawn that takes a quiet move to win is a plan more than a threat.
        let is_forcing = position.captured_by(study.mv()).is_some() || position.after(study.mv()).in_check();
        threats.extend(wins.next().filter(|it| is_forcing || it.worth() > 100));
        let score = if mover == Color::White { study.line.score } else { -study.line.score };
        let (rows, search) = (Standing::of(position, overview.total()), standing(&study));
        let is_drawn = headline.result == Some(GameResult::Draw);
        let score = if is_drawn { Score(0) } else { score };
        let is_far = (score.0 - overview.total()).abs() >= MISLEADING_GAP;
        let is_foreseen =
            headline.result.is_some() && headline.result == rows.leader().map(GameResult::win_for);
        let contradicts_rows = is_far && !is_foreseen && rows.differs_from(Standing::of(position, score.0));
        let is_won = !is_drawn && (search.is_winning() || headline.result.is_some());
        Self {
            mover,
            score,
            headline,
            best: Some(study.mv()),
            threats,
            contradicts_rows,
            is_won,
            plans: Vec::new(),
        }
    }

    pub fn is_mate(&self) -> bool {
        self.score.mate_in().is_some()
    }

    /// The ideas of the position, but for any whose result a mate or a solved ending belies. One that the best
    /// move bears out comes before its like.
    pub fn ideas<'a>(&self, ideas: &'a Ideas, position: &'a Position) -> Vec<Instance<'a>> {
        let mut found = if self.best.is_some() { ideas.in_position(position) } else { Vec::new() };
        found.retain(|it| it.result().is_none() || it.result() == self.headline.result);
        found.sort_by_key(|it| (it.result().is_none(), !it.idea.is_users, self.textbook_move(it).is_none()));
        found
    }

    /// The best move in an idea's words, if it is one of that idea's textbook moves.
    pub fn textbook_move(&self, idea: &Instance) -> Option<(Move, String)> {
        let (position, mv) = (idea.position(), self.best?);
        let predicate = idea.textbook_move(mv)?.predicate;
        Some((mv, format!("{} {predicate}.", move_in_prose(position, mv))))
    }

    /// Whether there is time for plans: nothing is threatened, and the result is open.
    pub fn is_quiet(&self) -> bool {
        self.threats.is_empty() && self.headline.result.is_none() && !self.headline.tells_chance
    }

    /// The sentences on threats that the headline does not make needless.
    pub fn threat_sentences(&self) -> Vec<String> {
        let is_told = |threat: &&Forced| !(self.headline.tells_chance && threat.winner == self.mover);
        self.threats.iter().filter(is_told).map(|threat| threat_sentence(threat, self.mover)).collect()
    }

    /// The answer to `threat`.
    pub fn threats_text(&self) -> String {
        if self.threats.is_empty() {
            return "No threat to mate or to win material by force was found.\n".to_owned();
        }
        self.threats.iter().map(|threat| wrapped(&threat_sentence(threat, self.mover))).collect()
    }

    /// Adds the keys that a search gives.
    pub fn add_to(&self, json: &mut Value, ideas: &Ideas, position: &Position) {
        let score = match (self.score.mate_in(), self.headline.result) {
            (Some(moves), _) => json!({ "mate": moves }),
            (None, Some(result)) if result != GameResult::Draw && self.best.is_none() => json!({ "mate": 0 }),
            _ => json!({ "cp": self.score.0 }),
        };
        let result = self.headline.result.map(result_key);
        json["assessment"] = json!({ "score": score, "result": result, "text": self.headline.text });
        let threat_json = |threat: &Forced| {
            let line = threat.line.start().uci_line(threat.line.moves());
            let side = side_key(threat.winner);
            let mut json = json!({ "side": side, "move": line[0], "line": line });
            add_gain(&mut json, threat, if threat.winner == Color::White { 1 } else { -1 });
            json["text"] = threat_sentence(threat, self.mover).into();
            json
        };
        json["threats"] = self.threats.iter().map(threat_json).collect();
        let idea_json = |idea: &Instance| {
            let mut json = idea.json();
            if let Some((mv, text)) = self.textbook_move(idea) {
                (json["move"], json["move_text"]) = (position.uci(mv).into(), text.into());
            }
            json
        };
        json["ideas"] = self.ideas(ideas, position).iter().map(idea_json).collect();
        json["plans"] = self.plans.iter().map(Plan::json).collect();
    }
}
