//! What a search makes of a position: the threats of both sides, and who stands better.

use lucena::endgame::{Verdict, probe};
use lucena::{Color, Game, GameResult, Position, color_name, measures};
use serde_json::{Value, json};

use super::checks::forced;
use super::checks::{Prover, Study, endings, material, threats};
use super::claims::{Draw, Forced};
use super::layout::wrapped;
use super::overview::Overview;
use super::reasons::add_gain;
use super::sentences::{draw_words, is_recapture, spelt, threat_sentence, win_predicate};
use super::standing::Standing;

use crate::search::{PvLine, Score};
use crate::weights::Theme;

/// The static rows get a warning if they are this many centipawns from the search, and tell another story.
const MISLEADING_GAP: i32 = 60;

pub struct Assessment {
    mover: Color,
    /// From White's side.
    score: Score,
    result: Option<GameResult>,
    pub headline: String,
    /// The waiting side's, and then what the mover can do now.
    threats: Vec<Forced>,
    /// Whether the headline already tells the mover's.
    tells_chance: bool,
    /// Whether the static evaluation says otherwise.
    pub contradicts_rows: bool,
}

impl Assessment {
    /// `best` is the line of a search with both sides weighed alike, and `None` if no move is legal.
    pub fn of(game: &Game, best: Option<PvLine>, overview: &Overview, prover: &mut Prover) -> Self {
        let (position, mover) = (game.position(), game.position().side_to_move());
        let mut assessment = Self {
            mover,
            score: Score(0),
            result: None,
            headline: String::new(),
            threats: Vec::new(),
            tells_chance: false,
            contradicts_rows: false,
        };
        let (Some(line), None) = (best, game.outcome()) else {
            if let Some(outcome) = game.outcome() {
                assessment.headline = format!("The game is over: {outcome}.");
                assessment.result = Some(outcome.result);
            }
            return assessment;
        };
        let study = Study { game: game.clone(), line };
        if let Some(first) = threats::main_threat(prover, game, study.score()) {
            let second = threats::second_threat(prover, game, study.score(), &first);
            assessment.threats.extend([Some(first), second].into_iter().flatten().map(|it| it.forced));
        }
        let chance = forced::check(prover, &study, mover);
        assessment.score = if mover == Color::White { study.line.score } else { -study.line.score };
        assessment.judge(&study, chance.as_ref(), overview, prover);
        assessment.threats.extend(chance);
        let total = overview.total();
        let is_far = (assessment.score.0 - total).abs() >= MISLEADING_GAP;
        let [rows, search] = [total, assessment.score.0].map(|score| Standing::of(position, score));
        assessment.contradicts_rows = is_far && rows.differs_from(search);
        assessment
    }

    fn judge(&mut self, study: &Study, chance: Option<&Forced>, overview: &Overview, prover: &mut Prover) {
        let position = study.position();
        let leader = if self.score.0 >= 0 { Color::White } else { Color::Black };
        let (name, wins) = (color_name(leader), GameResult::win_for(leader));
        if let Some(verdict) = probe(position.board()) {
            self.result = Some(if verdict == Verdict::Draw { GameResult::Draw } else { wins });
            self.headline =
                format!("This ending is solved: with best play {}.", solved_words(position, verdict));
            return;
        }
        if self.score.mate_in().is_some() {
            let mate = chance.cloned().or_else(|| forced::check(prover, study, leader));
            (self.result, self.tells_chance) = (Some(wins), leader == self.mover);
            self.headline = match mate.filter(|mate| mate.is_short()) {
                Some(mate) => format!("{name} mates in {}: {}.", mate.mate().unwrap_or(1), spelt(&mate.line)),
                None if leader == self.mover => {
                    format!("{name} wins: {} leads to a forced mate.", position.san_line(&[study.mv()]))
                }
                None => format!("{name} wins: mate cannot be stopped."),
            };
            return;
        }
        let behind = if overview.total() < 0 { Color::White } else { Color::Black };
        let draw = if overview.total().abs() >= 100 { endings::draw(prover, study, behind) } else { None };
        if let Some((draw, line)) = draw {
            let by = if draw == Draw::DeadEnding { ", in" } else { " by" };
            self.headline = format!("It is a draw{by} {}: {}.", draw_words(draw), spelt(&line));
            return;
        }
        let standing = Standing::of(position, self.score.0);
        if standing.leader().is_none() {
            self.headline = standing.words() + ".";
            return;
        }
        let cause = match chance.filter(|it| leader == self.mover && self.is_cause(it)) {
            Some(chance) => {
                self.tells_chance = true;
                format!("{} {}", position.san(study.mv()), win_predicate(chance))
            }
            None => lasting_advantages(study, leader, self.score.0.abs(), overview),
        };
        let cause = if cause.is_empty() { cause } else { format!(": {cause}") };
        self.headline = format!("{}{cause}.", standing.words());
    }

    /// Whether what the mover wins is much of its advantage.
    fn is_cause(&self, chance: &Forced) -> bool {
        !is_recapture(chance) && 2 * chance.worth() >= self.score.0.abs()
    }

    /// The sentences on threats that the headline does not make needless.
    pub fn threat_sentences(&self) -> Vec<String> {
        let is_told = |threat: &&Forced| !(self.tells_chance && threat.winner == self.mover);
        self.threats.iter().filter(is_told).map(|threat| threat_sentence(threat, self.mover)).collect()
    }

    /// The answer to `threat`.
    pub fn threats_text(&self) -> String {
        if self.threats.is_empty() {
            return "No threat to mate or to win material by force was found.\n".to_owned();
        }
        self.threats.iter().map(|threat| wrapped(&threat_sentence(threat, self.mover))).collect()
    }

    /// Adds `assessment` and `threats`.
    pub fn add_to(&self, json: &mut Value) {
        let score = match (self.score.mate_in(), self.result) {
            (Some(moves), _) => json!({ "mate": moves }),
            (None, Some(result)) if result != GameResult::Draw && self.score.0 == 0 => json!({ "mate": 0 }),
            _ => json!({ "cp": self.score.0 }),
        };
        let result = self.result.map(|result| match result {
            GameResult::WhiteWins => "win",
            GameResult::BlackWins => "loss",
            _ => "draw",
        });
        json["assessment"] = json!({ "score": score, "result": result, "text": self.headline });
        let threat_json = |threat: &Forced| {
            let line = threat.line.start().uci_line(threat.line.moves());
            let side = color_name(threat.winner).to_lowercase();
            let mut json = json!({ "side": side, "move": line[0], "line": line });
            add_gain(&mut json, threat, if threat.winner == Color::White { 1 } else { -1 });
            json["text"] = threat_sentence(threat, self.mover).into();
            json
        };
        json["threats"] = self.threats.iter().map(threat_json).collect();
    }
}

/// The one or two static facts that account for a fair part of a side's lead.
fn lasting_advantages(study: &Study, leader: Color, lead: i32, overview: &Overview) -> String {
    /// A lead this far beyond the static one comes from the initiative.
    const INITIATIVE: i32 = 100;
    let mut advantages = overview.advantages(leader);
    let on_board = measures::lead(study.position().board(), leader);
    let keeps_material =
        on_board >= 0 && (on_board + material::gain_after(study, leader, 4) > 0 || lead < INITIATIVE);
    let static_lead = if leader == Color::White { overview.total() } else { -overview.total() };
    let has_target = advantages.iter().any(|&(theme, ..)| theme == Theme::KingSafety);
    if lead - static_lead >= INITIATIVE && has_target && on_board <= 0 {
        advantages.retain(|&(theme, ..)| matches!(theme, Theme::KingSafety | Theme::Mobility));
    } else {
        advantages.retain(|&(theme, score, _)| {
            let lasts = theme != Theme::Threats && (theme != Theme::Material || keeps_material);
            lasts && 5.0 * score >= f64::from(lead.min(600))
        });
    }
    let facts: Vec<String> = advantages.into_iter().take(2).map(|(.., fact)| fact).collect();
    facts.join(", and ")
}

fn solved_words(position: &Position, verdict: Verdict) -> String {
    let mates = |side, plies: u8| format!("{} mates in {}", color_name(side), plies.div_ceil(2));
    match verdict {
        Verdict::Draw => "it is a draw".to_owned(),
        Verdict::Win(plies) => mates(position.side_to_move(), plies),
        Verdict::Loss(plies) => mates(!position.side_to_move(), plies),
    }
}

/// What the rules, a solved ending or a mate in one say without a search, where they overrule the terms.
pub fn known_result(position: &Position) -> Option<String> {
    if let Some(end) = Game::new(position.clone()).outcome() {
        return Some(format!("The rules end the game here, whatever the terms say: {end}."));
    }
    if let Some(verdict) = probe(position.board()) {
        let result = solved_words(position, verdict);
        return Some(format!("This ending is solved, whatever the terms say: with best play {result}."));
    }
    let (mover, mate) = (color_name(position.side_to_move()), position.san(position.mate_in_one()?));
    Some(format!("{mover} mates at once with {mate}, whatever the terms say."))
}
