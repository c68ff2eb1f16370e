//! How fastchess and cutechess-cli keep the clocks and adjudicate. They read the same numbers differently.

use lucena::support::{Error, Result};
use lucena::{Game, Outcome, Termination};

use super::flags::Flag;
use super::tool::Tool;
use crate::game::{Referee, Scoresheet};
use crate::players::{Score, SearchInfo, WarningKind};
use crate::tournament::runner::Tablebases;
use crate::tournament::runner::adjudication::{MatchRules, ScoreOf, ScoreRule};

#[derive(Clone, Default)]
pub struct ToolRules {
    pub tool: Tool,
    pub draw: Option<ScoreRule>,
    pub resign: Option<ScoreRule>,
    /// Whether a resignation needs both players' scores.
    pub is_two_sided: bool,
    pub max_moves: Option<usize>,
    pub checks_mate_pvs: bool,
    /// The players whose mate score wins at once.
    pub trusted: Vec<String>,
}

impl Tool {
    /// fastchess prefers an exact score to a later bound. cutechess-cli takes the last, if the engine gives a depth.
    pub fn score(self) -> ScoreOf {
        match self {
            Self::Fastchess => |search| search.score.or(search.last_score),
            Self::Cutechess => |search| Self::Cutechess.depth(search).and(search.last_score.or(search.score)),
        }
    }

    /// The depth that goes with that score. To cutechess-cli a depth of 0 is none.
    pub fn depth(self, search: &SearchInfo) -> Option<u32> {
        match self {
            Self::Fastchess => search.depth.or(search.last_depth),
            Self::Cutechess => search.last_depth.or(search.depth).filter(|&depth| depth > 0),
        }
    }
}

impl ToolRules {
    /// `-draw` or `-resign`.
    pub fn read_rule(&mut self, flag: &Flag) -> Result<(), String> {
        let (mut rule, is_draw) = (ScoreRule { move_count: 1, ..ScoreRule::default() }, flag.name == "-draw");
        self.is_two_sided &= is_draw;
        for pair in flag.pairs() {
            match pair {
                ("movenumber", number) if is_draw => rule.move_number = flag.parse(number)?,
                ("movecount", count) => rule.move_count = flag.parse(count)?,
                ("score", score) => rule.score = flag.parse(score)?,
                ("twosided", value) if !is_draw => self.is_two_sided = flag.parse(value)?,
                _ => return Err(flag.unsupported_pair(pair)),
            }
        }
        // In cutechess-cli a zero turns the rule off.
        let (slot, switch) =
            if is_draw { (&mut self.draw, rule.move_number) } else { (&mut self.resign, rule.move_count) };
        *slot = (switch > 0 || self.tool == Tool::Fastchess).then_some(rule);
        Ok(())
    }

    fn resigns(&self, sheet: &Scoresheet, last_score: Score) -> bool {
        let (Some(rule), score) = (self.resign, self.tool.score()) else { return false };
        let is_decisive = |player| rule.holds(sheet, player, score, |it| it.abs() >= rule.score.into());
        match (self.tool, self.is_two_sided) {
            (_, false) => rule.trails(sheet, 0, score),
            (Tool::Fastchess, true) => last_score.centipawns() < 0 && is_decisive(0) && is_decisive(1),
            (Tool::Cutechess, true) => rule.trails(sheet, 0, score) && rule.leads(sheet, 1, score),
        }
    }

    fn is_drawn(&self, sheet: &Scoresheet) -> bool {
        let (Some(rule), position) = (self.draw, sheet.game.position()) else { return false };
        let moves_made = match self.tool {
            Tool::Cutechess => sheet.game.moves().len() / 2,
            Tool::Fastchess => position.fullmove_number() as usize - 1,
        };
        // The count restarts at each capture or pawn move.
        let is_quiet = position.halfmove_clock() as usize + 1 >= 2 * usize::from(rule.move_count);
        moves_made >= rule.move_number.into() && is_quiet && rule.is_level(sheet, self.tool.score())
    }
}

impl MatchRules for ToolRules {
    fn referee(&self, opening: Game) -> Referee {
        let referee = Referee::new(opening, None).strict_movetime();
        if self.tool == Tool::Cutechess { referee.counting_opening() } else { referee }
    }

    fn allows_tablebases(&self, sheet: &Scoresheet) -> bool {
        match self.tool {
            Tool::Fastchess => sheet.game.position().halfmove_clock() == 0,
            Tool::Cutechess => !sheet.records.is_empty(),
        }
    }

    fn adjudicate(&self, sheet: &Scoresheet) -> Option<Outcome> {
        let mover = !sheet.game.position().side_to_move();
        let search = sheet.records.last().and_then(|record| record.search);
        let score = search.as_ref().and_then(self.tool.score());
        let plies = match self.tool {
            Tool::Fastchess => sheet.records.len(),
            // Even its limit on the moves waits for a move that has a depth.
            Tool::Cutechess => self.tool.depth(&search?).and(Some(sheet.game.moves().len()))?,
        };
        let draw = self.is_drawn(sheet).then_some(Outcome::draw(Termination::Adjudication));
        let loss = score
            .is_some_and(|score| self.resigns(sheet, score))
            .then_some(Outcome::win(!mover, Termination::Adjudication));
        let is_trusted = matches!(score, Some(Score::Mate(1..=100)))
            && self.trusted.contains(&sheet.names[mover as usize]);
        let is_too_long = self.max_moves.is_some_and(|moves| plies >= 2 * moves);
        (if self.tool == Tool::Fastchess { loss.or(draw) } else { draw.or(loss) })
            .or(is_trusted.then_some(Outcome::win(mover, Termination::Adjudication)))
            .or(is_too_long.then_some(Outcome::draw(Termination::MoveLimit)))
    }

    fn amend(&self, sheet: &mut Scoresheet) {
        sheet.warnings.retain(|(_, warning)| match warning.kind {
            WarningKind::BadPonder | WarningKind::Overrun => false,
            WarningKind::ShortPv | WarningKind::FalseMate => self.checks_mate_pvs,
            _ => true,
        });
        // A loss on time stands though no mate is possible; in cutechess-cli, unless the winner has a bare king.
        let (on_time, position) = (Termination::TimeForfeit, sheet.game.position());
        let winner = !position.side_to_move();
        let stands = self.tool == Tool::Fastchess || position.board().colors(winner).len() > 1;
        if stands && sheet.outcome == Some(Outcome::draw(on_time)) {
            sheet.outcome = Some(Outcome::win(winner, on_time));
        }
    }
}

/// Opens the tablebases, as `-tb` and the flags that go with it say.
pub fn tablebases(flags: &[Flag]) -> Result<Option<Tablebases>> {
    let Some(folders) = flags.iter().rfind(|flag| flag.name == "-tb") else { return Ok(None) };
    // cutechess-cli's manual separates folders with semicolons on every system.
    let folders = folders.value::<String>().map_err(Error::input)?;
    let mut tablebases = Tablebases::open(&if cfg!(windows) { folders } else { folders.replace(';', ":") })?;
    flags.iter().try_for_each(|flag| limit(&mut tablebases, flag)).map_err(Error::input)?;
    Ok(Some(tablebases))
}

fn limit(tablebases: &mut Tablebases, flag: &Flag) -> Result<(), String> {
    match flag.name.as_str() {
        "-tbpieces" => {
            tablebases.max_pieces = Some(flag.value()?).filter(|&pieces| pieces > 0).unwrap_or(usize::MAX)
        }
        "-tbignore50" => tablebases.fifty_move_rule = !flag.is_set()?,
        "-tbadjudicate" => {
            let kind = flag.one_of(&["BOTH", "WIN_LOSS", "DRAW"])?;
            (tablebases.ends_wins, tablebases.ends_draws) = (kind != "DRAW", kind != "WIN_LOSS");
        }
        _ => {}
    }
    Ok(())
}
