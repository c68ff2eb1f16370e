//! A running prompt program: sending it lines at its prompt, answering its questions, reading its move.

use std::sync::Arc;
use std::time::Duration;

use lucena::support::excerpt;
use lucena::{Color, Move, Position, Termination};

use super::lines::PlaceholderValues;
use super::profile::{Expected, Profile};
use super::template::Template;
use crate::expect::{Failure, IoMode, Match, Pattern, Session, Wait, nearest_pattern};
use crate::players::adapter::is_startpos;
use crate::players::player::{Action, Fault};
use crate::players::spec::PlayerSpec;

enum Event {
    Prompt,
    Move,
    Refusal,
    Resignation,
}

pub struct PromptProcess {
    pub session: Session,
    profile: Arc<Profile>,
    /// The answer to each of the profile's questions, filled in but for the parts of a move.
    answers: Vec<Template>,
    /// Whether its prompt has been read since the last line was sent.
    at_prompt: bool,
    last_sent: String,
    /// The last move that it was sent, which its questions may ask about.
    last_move: Option<(Position, Move)>,
    timeout: Duration,
}

impl PromptProcess {
    pub fn launch(
        spec: &PlayerSpec,
        profile: &Arc<Profile>,
        values: &PlaceholderValues,
    ) -> Result<Self, Fault> {
        let mut command = spec.command()?;
        command.args(values.lines(&profile.notation, &profile.arguments).into_iter().map(|line| line.text));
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
            values.fill(&profile.notation, answer).unwrap_or_default()
        });
        let (profile, answers, timeout) = (profile.clone(), answers.collect(), spec.timeout);
        Ok(Self {
            session,
            profile,
            answers,
            at_prompt: false,
            last_sent: String::new(),
            last_move: None,
            timeout,
        })
    }

    pub fn send_all(&mut self, templates: &[Template], values: &PlaceholderValues) -> Result<(), Fault> {
        for line in values.lines(&self.profile.notation, templates) {
            self.send(line.text)?;
            self.last_move = line.mv.map(|(position, mv)| (position.clone(), mv));
        }
        Ok(())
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
        let (name, Profile { move_groups, notation, .. }) = (self.session.name(), &*self.profile);
        match event {
            Event::Move => match move_groups.read(notation, position, &found) {
                Ok(mv) => Ok(Action::Move(mv, Some(move_groups.search_info(&found)))),
                Err(cause) => {
                    let message =
                        format!("{name} answered `{}`, an illegal move: {cause}", excerpt(found.text()));
                    Err(Fault::Forfeit(Termination::IllegalMove, message))
                }
            },
            Event::Resignation => Ok(Action::Resign),
            Event::Refusal => Err(self.refused(&found)),
            Event::Prompt => Err(self.prompted_without_moving(&found)),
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
    fn answer_until(&mut self, awaited: &[&Expected], wait: &mut Wait) -> Result<(usize, Match), Failure> {
        let all = || self.profile.questions.iter().map(|it| &it.expected).chain(awaited.iter().copied());
        let patterns: Vec<&Pattern> = all().map(|it| &it.pattern).collect();
        loop {
            let found = self.session.expect(&patterns, wait).map_err(|mut failure| {
                if let Failure::Timeout(message) | Failure::Ended(message, _) = &mut failure {
                    *message += &near_miss(all(), &self.session.unread_output()).unwrap_or_default();
                }
                failure
            })?;
            let Some(answer) = self.answers.get(found.index) else {
                return Ok((found.index - self.answers.len(), found));
            };
            let spelled =
                self.last_move.as_ref().map(|(position, mv)| self.profile.notation.spell(position, *mv));
            self.session
                .send(&spelled.map_or_else(|| answer.text(), |mv| answer.with_parts(|part| mv.part(part))))?;
        }
    }

    fn refused(&self, found: &Match) -> Fault {
        let (name, sent, answer) = (self.session.name(), excerpt(&self.last_sent), excerpt(found.text()));
        Fault::Forfeit(Termination::IllegalMove, format!("{name} refused `{sent}` with `{answer}`"))
    }

    fn prompted_without_moving(&self, prompt: &Match) -> Fault {
        let (name, answer, own_move) =
            (self.session.name(), excerpt(prompt.before.trim()), &self.profile.own_move);
        let sent = match &*self.last_sent {
            "" => String::new(),
            line => format!("\nIt had been sent `{}`.", excerpt(line)),
        };
        let miss = near_miss([own_move].into_iter(), &prompt.before)
            .unwrap_or_else(|| format!("\nNothing there is like the pattern at {}", own_move.place));
        let printed = self.session.last_output();
        let message = format!("{name} answered `{answer}`, which contains no move{sent}{printed}{miss}");
        Fault::Forfeit(Termination::IllegalMove, message)
    }
}

/// The lines of an error message that show the pattern which came nearest to this output, if any came near.
fn near_miss<'a>(candidates: impl Iterator<Item = &'a Expected>, output: &str) -> Option<String> {
    let (patterns, places): (Vec<_>, Vec<_>) = candidates.map(|it| (&it.pattern, &it.place)).unzip();
    let (index, miss) = nearest_pattern(&patterns, output)?;
    Some(format!("\nThe nearest pattern is at {}\n{miss}", places[index]))
}
