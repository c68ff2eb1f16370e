//! The sentence on who stands better after a search, and what the rules or a solved ending say without one.

use lucena::endgame::{Verdict, probe};
use lucena::{Board, Color, Game, GameResult, Piece, Position, color_name, measures};

use super::board::{self, force, pawns};
use super::checks::gains::{eventual_gain, gain_after};
use super::checks::{Checker, Study, endings, forced};
use super::choice::is_defending;
use super::claims::{Checked, Claim, Draw};
use super::ideas::Ideas;
use super::overview::Overview;
use super::sentences::{draw_words, gain_words, is_recapture, predicate, spelt};
use super::standing::Standing;
use crate::weights::Theme;

/// A lead this far beyond the static one comes from play, and not from what the rows count.
const INITIATIVE: i32 = 100;

#[derive(Default)]
pub struct Headline {
    pub text: String,
    /// Where it is proved, or known.
    pub result: Option<GameResult>,
    /// Whether it tells what the mover can win.
    pub tells_chance: bool,
}

impl Headline {
    pub fn proved(text: String, result: GameResult) -> Self {
        Self { text, result: Some(result), tells_chance: false }
    }

    /// `tactics` are those of the study's move, which is the best.
    pub fn of(study: &Study, tactics: &[Checked], overview: &Overview, checker: &mut Checker) -> Self {
        let (position, mover) = (study.position(), study.position().side_to_move());
        let leader = if study.score() >= 0 { mover } else { !mover };
        if let Some((words, result)) = solved(position) {
            let text = format!("This ending is solved: with best play {words}.");
            return Self { tells_chance: true, ..Self::proved(text, result) };
        }
        if study.line.score.mate_in().is_some() {
            let text = mate(study, leader, checker);
            return Self { tells_chance: leader == mover, ..Self::proved(text, GameResult::win_for(leader)) };
        }
        if let Some(side) = side_that_cannot_mate(position.board()) {
            let text = format!("It is a draw: {} has too little to force mate.", color_name(side));
            return Self::proved(text, GameResult::Draw);
        }
        if let Some((text, result)) = known_ending(study, checker.ideas) {
            return Self::proved(text, result);
        }
        let behind = if overview.total() < 0 { Color::White } else { Color::Black };
        if overview.total().abs() >= INITIATIVE
            && let Some((draw, line)) = endings::draw(&mut checker.prover, study, behind)
        {
            let how =
                if draw == Draw::DeadEnding { String::new() } else { format!(" by {}", draw_words(draw)) };
            return Self { text: format!("It is a draw{how}: {}.", spelt(&line)), ..Self::default() };
        }
        let (lead, words) = (study.score().abs(), standing(study).words());
        let is_cause = |tactic: &&Checked| {
            leader == mover
                && 2 * tactic.worth >= lead.min(1000)
                && !matches!(&tactic.claim, Claim::Wins(it) if is_recapture(it))
        };
        let (cause, tells_chance) = match tactics.iter().find(is_cause) {
            _ if standing(study).leader().is_none() => (None, false),
            Some(tactic) => {
                let text = format!("{} {}", position.san(study.mv()), predicate(tactic));
                (Some(text), matches!(tactic.claim, Claim::Wins(_)))
            }
            None => {
                (certain_loss(study, leader, checker).or_else(|| advantages(study, leader, overview)), false)
            }
        };
        let text = cause.map_or_else(|| format!("{words}."), |cause| format!("{words}: {cause}."));
        Self { text, result: None, tells_chance }
    }
}

pub fn standing(study: &Study) -> Standing {
    let is_white = study.position().side_to_move() == Color::White;
    Standing::of(study.position(), if is_white { study.line.score.0 } else { -study.line.score.0 })
}

/// The result of a known ending: this one, or one that the best move enters and that the mover cannot better.
fn known_ending(study: &Study, ideas: &Ideas) -> Option<(String, GameResult)> {
    let (position, mover) = (study.position(), study.position().side_to_move());
    if let Some(ending) = ideas.known_ending(position) {
        return ending.verdict().zip(ending.result());
    }
    let after = position.after(study.mv());
    let ending = ideas.known_ending(&after)?;
    let outcome = match ending.result()? {
        GameResult::Draw if is_defending(study) => "holds",
        result if result == GameResult::win_for(mover) => "wins",
        _ => return None,
    };
    let (name, mv) = (color_name(mover), position.san(study.mv()));
    Some((format!("{name} {outcome}: {mv} {}.", ending.entered().predicate), ending.result()?))
}

fn mate(study: &Study, winner: Color, checker: &mut Checker) -> String {
    let (position, name) = (study.position(), color_name(winner));
    let short = forced::check(&mut checker.prover, study, winner).filter(|mate| mate.is_short());
    match short.and_then(|it| Some((it.mate()?, it.line))) {
        Some((moves, line)) => format!("{name} mates in {moves}: {}.", spelt(&line)),
        None if winner == position.side_to_move() => {
            format!("{name} wins: {} leads to a forced mate.", position.san(study.mv()))
        }
        None => format!("{name} wins: mate cannot be stopped."),
    }
}

/// What the side to move loses even with its best move, if that is much of the other's lead.
fn certain_loss(study: &Study, leader: Color, checker: &mut Checker) -> Option<String> {
    if leader == study.position().side_to_move() || eventual_gain(study, leader) < 2 {
        return None;
    }
    let loss = forced::check(&mut checker.prover, study, leader)?;
    let text = format!("{} loses {} after {}", color_name(!leader), gain_words(&loss), spelt(&loss.line));
    if 2 * loss.worth() >= study.score().abs().min(1000) { Some(text) } else { None }
}

/// The one or two facts of the board that account for a fair part of a side's lead.
fn advantages(study: &Study, leader: Color, overview: &Overview) -> Option<String> {
    let (board, lead) = (study.position().board(), study.score().abs());
    let static_lead = if leader == Color::White { overview.total() } else { -overview.total() };
    let on_board = measures::lead(board, leader);
    let mut facts = overview.advantages(leader);
    facts.retain(|&(theme, score, _)| {
        let lasts = match theme {
            Theme::Threats => false,
            Theme::Material if on_board > 0 => on_board + gain_after(study, leader, 4) > 0,
            Theme::PassedPawns => true,
            _ => lead - static_lead < INITIATIVE && gain_after(study, leader, 4) == 0,
        };
        lasts && 5.0 * score >= f64::from(lead.min(600))
    });
    let mut facts: Vec<String> = facts.into_iter().map(|(.., fact)| fact).take(2).collect();
    let enemy = color_name(!leader);
    let is_caught = board::is_king_central(board, !leader) && board::is_king_left_behind(board, !leader);
    if facts.is_empty() && is_caught && board::needs_shelter(board, !leader) && board::lags(board, !leader) {
        facts.push(format!("{enemy}'s king is in the centre, and {enemy}'s pieces are undeveloped"));
    }
    if facts.is_empty() { None } else { Some(facts.join(", and ")) }
}

/// The side with two knights against a bare king.
fn side_that_cannot_mate(board: &Board) -> Option<Color> {
    let has_two_knights =
        |side| force(board, side) == 6 && board.colored_pieces(side, Piece::Knight).len() == 2;
    let is_bare = |side| board.colors(side).len() == 1;
    Color::ALL
        .into_iter()
        .find(|&side| has_two_knights(side) && pawns(board, side).is_empty() && is_bare(!side))
}

/// The result of best play with three pieces or fewer. `None` also where the fifty-move rule may come first.
fn solved(position: &Position) -> Option<(String, GameResult)> {
    let (winner, plies) = match probe(position.board())? {
        Verdict::Draw => return Some(("it is a draw".to_owned(), GameResult::Draw)),
        Verdict::Win(plies) => (position.side_to_move(), plies),
        Verdict::Loss(plies) => (!position.side_to_move(), plies),
    };
    let words = format!("{} mates in {}", color_name(winner), plies.div_ceil(2));
    let is_in_time = position.halfmove_clock().saturating_add(plies.into()) <= 100;
    if is_in_time { Some((words, GameResult::win_for(winner))) } else { None }
}

/// What the rules, a solved ending or a mate in one say without a search, where they overrule the terms.
pub fn known_result(position: &Position) -> Option<String> {
    if let Some(end) = Game::new(position.clone()).outcome() {
        return Some(format!("The rules end the game here, whatever the terms say: {end}."));
    }
    if let Some((words, _)) = solved(position) {
        return Some(format!("This ending is solved, whatever the terms say: with best play {words}."));
    }
    let (mover, mate) = (color_name(position.side_to_move()), position.san(position.mate_in_one()?));
    Some(format!("{mover} mates at once with {mate}, whatever the terms say."))
}
