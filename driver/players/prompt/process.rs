//! A running prompt program: sending it lines at its prompt, answering its questions, reading its move.

use std::sync::Arc;
use std::time::Duration;

use lucena::support::excerpt;
use lucena::{Color, Game, Move, Position, Termination, color_name};

use super::profile::Profile;
use super::template::{Placeholder, Template};
use crate::expect::{Failure, IoMode, Match, Pattern, Session, Wait};
use crate::players::adapter::{is_startpos, moves_from, read_move};
use crate::players::limits::{Clock, Limits};
use crate::players::player::{Action, Fault, SearchInfo};
use crate::players::score::Score;
use crate::players::spec::PlayerSpec;

/// What placeholders stand for at one moment.
#[derive(Clone, Copy)]
pub struct PlaceholderValues<'a> {
    pub game: &'a Game,
    /// The position of `{fen}` and `{legal}`.
    pub position: &'a Position,
    /// The ply at which `{moves}` starts.
    pub first: usize,
    pub color: Color,
    pub seed: u64,
    pub limits: Limits,
    pub clock: Option<Clock>,
}

enum Event {
    Prompt,
    Move,
    Refusal,
    Resignation,
}

pub struct PromptProcess {
    pub session: Session,
    profile: Arc<Profile>,
    /// The answer to each of the profile's questions.
    answers: Vec<String>,
    /// Whether its prompt has been read since the last line was sent.
    at_prompt: bool,
    last_sent: String,
    timeout: Duration,
}

impl PromptProcess {
    pub fn launch(
        spec: &PlayerSpec,
        profile: &Arc<Profile>,
        values: &PlaceholderValues,
    ) -> Result<Self, Fault> {
        let mut command = spec.command()?;
        command.args(fill(profile, &profile.arguments, values));
        let io_mode = if profile.needs_terminal { IoMode::Pty } else { IoMode::PtyOnUnix };
        let mut session = Session::spawn(&spec.name, command, io_mode, spec.timeout)?;
        session.relay_warnings("");
        if let Some(quit) = &profile.quit {
            session.set_quit_command(quit);
        }
        let answers = profile.questions.iter().map(|question| {
            let answer = match (&question.from_position, &question.as_black) {
                (Some(answer), _) if !is_startpos(values.position) => answer,
                (_, Some(answer)) if values.color == Color::Black => answer,
                _ => &question.answer,
            };
            fill(profile, std::slice::from_ref(answer), values).concat()
        });
        let (profile, answers, timeout) = (profile.clone(), answers.collect(), spec.timeout);
        Ok(Self { session, profile, answers, at_prompt: false, last_sent: String::new(), timeout })
    }

    pub fn send_all(&mut self, templates: &[Template], values: &PlaceholderValues) -> Result<(), Fault> {
        fill(&self.profile, templates, values).into_iter().try_for_each(|line| self.send(line))
    }

    pub fn send(&mut self, line: String) -> Result<(), Fault> {
        self.await_prompt()?;
        self.session.send(&line)?;
        (self.at_prompt, self.last_sent) = (false, line);
        Ok(())
    }

    pub fn await_prompt(&mut self) -> Result<(), Fault> {
        let mut wait = Wait::at_most(self.timeout, "its prompt");
        while !self.at_prompt && self.profile.prompt.is_some() {
            if let (Event::Refusal, found) = self.next_event(&mut wait)? {
                return Err(self.refused(&found));
            }
        }
        Ok(())
    }

    /// What it prints before its next prompt, whatever that is.
    pub fn text_before_prompt(&mut self, mut wait: Wait) -> Result<String, Failure> {
        let profile = self.profile.clone();
        let Some(prompt) = &profile.prompt else { return Ok(String::new()) };
        let (_, found) = self.answer_until(&[prompt], &mut wait)?;
        self.at_prompt = true;
        Ok(found.before.trim_matches(['\r', '\n']).into())
    }

    pub fn await_move(&mut self, position: &Position, mut wait: Wait) -> Result<Action, Fault> {
        let (mut event, mut found) = self.next_event(&mut wait)?;
        while self.profile.prompts_early && matches!(event, Event::Prompt) {
            (event, found) = self.next_event(&mut wait)?;
            // That prompt asked for the next line, and will not come again.
            self.at_prompt = true;
        }
        let name = self.session.name();
        match event {
            Event::Move => {
                let group = |index: Option<usize>| found.groups[index?].as_deref().map(str::trim);
                let mv = read_move(
                    name,
                    position,
                    group(self.profile.move_group()).unwrap_or_default(),
                    found.text(),
                )?;
                let score = group(self.profile.own_move.group("score")).and_then(read_score);
                let depth = group(self.profile.own_move.group("depth")).and_then(|text| text.parse().ok());
                Ok(Action::Move(mv, Some(SearchInfo { score, depth, ..SearchInfo::default() })))
            }
            Event::Resignation => Ok(Action::Resign),
            Event::Refusal => Err(self.refused(&found)),
            Event::Prompt => {
                let message =
                    format!("{name} answered `{}`, which contains no move", excerpt(found.before.trim()));
                Err(Fault::Forfeit(Termination::IllegalMove, message))
            }
        }
    }

    fn next_event(&mut self, wait: &mut Wait) -> Result<(Event, Match), Failure> {
        let profile = self.profile.clone();
        let events = [
            (Event::Refusal, profile.refusal.as_ref()),
            (Event::Resignation, profile.resignation.as_ref()),
            (Event::Move, Some(&profile.own_move)),
            (Event::Prompt, profile.prompt.as_ref()),
        ];
        let (mut events, patterns): (Vec<_>, Vec<_>) =
            events.into_iter().filter_map(|(event, it)| Some((event, it?))).unzip();
        let (index, found) = self.answer_until(&patterns, wait)?;
        let event = events.swap_remove(index);
        self.at_prompt = matches!(event, Event::Prompt);
        Ok((event, found))
    }

    /// Answers questions until one of the `awaited` patterns matches, and returns which.
    fn answer_until(&mut self, awaited: &[&Pattern], wait: &mut Wait) -> Result<(usize, Match), Failure> {
        let mut patterns: Vec<&Pattern> = self.profile.questions.iter().map(|it| &it.pattern).collect();
        patterns.extend(awaited);
        loop {
            let found = self.session.expect(&patterns, wait)?;
            match self.answers.get(found.index) {
                Some(answer) => self.session.send(answer)?,
                None => return Ok((found.index - self.answers.len(), found)),
            }
        }
    }

    fn refused(&self, found: &Match) -> Fault {
        let (name, sent, answer) = (self.session.name(), excerpt(&self.last_sent), excerpt(found.text()));
        Fault::Forfeit(Termination::IllegalMove, format!("{name} refused `{sent}` with `{answer}`"))
    }
}

/// Whole centipawns, or pawns with a decimal point.
fn read_score(text: &str) -> Option<Score> {
    let pawns = || text.parse::<f64>().ok().map(|pawns| Score::Centipawns((pawns * 100.0).round() as i32));
    text.parse().ok().map(Score::from_centipawns).or_else(pawns)
}

/// A line with `{move}` is repeated for each move. A line whose placeholder has no value is left out.
fn fill(profile: &Profile, templates: &[Template], values: &PlaceholderValues) -> Vec<String> {
    let PlaceholderValues { game, position, first, color, seed, limits, clock } = *values;
    let write =
        |(position, mv): (&Position, Move)| if profile.san { position.san(mv) } else { position.uci(mv) };
    let moves = || moves_from(game, first).map(write);
    let value = |placeholder| match placeholder {
        Placeholder::Move => None,
        Placeholder::Moves => Some(moves().collect::<Vec<_>>().join(" ")),
        Placeholder::Legal => Some(
            position.legal_moves().into_iter().map(|mv| write((position, mv))).collect::<Vec<_>>().join(" "),
        ),
        Placeholder::Fen => Some(position.fen()),
        Placeholder::Color => Some(color_name(color).to_lowercase()),
        Placeholder::Seed => Some(seed.to_string()),
        Placeholder::Depth => limits.depth.map(|depth| depth.to_string()),
        Placeholder::Nodes => limits.nodes.map(|nodes| nodes.to_string()),
        Placeholder::Seconds => limits.movetime.map(|time| time.as_secs().max(1).to_string()),
        Placeholder::Ms => limits.movetime.map(|time| time.as_millis().to_string()),
        Placeholder::ClockMs => clock.map(|clock| clock.left.as_millis().to_string()),
        Placeholder::IncrementMs => clock.map(|clock| clock.increment.as_millis().to_string()),
    };
    let mut lines = Vec::new();
    for template in templates {
        if template.uses(Placeholder::Move) {
            lines.extend(moves().filter_map(|mv| {
                template.fill(|placeholder| {
                    if placeholder == Placeholder::Move { Some(mv.clone()) } else { value(placeholder) }
                })
            }));
        } else {
            lines.extend(template.fill(value));
        }
    }
    lines
}
