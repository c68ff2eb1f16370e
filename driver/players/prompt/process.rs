//! A running prompt program: sending it lines at its prompt, answering its questions, reading its move.

use std::sync::Arc;
use std::time::Duration;

use lucena::support::excerpt;
use lucena::{Color, Move, Position, Termination};

use super::lines::{Line, PlaceholderValues};
use super::mismatch::{no_move, with_near_miss};
use super::profile::{Expected, Profile};
use super::template::Template;
use crate::expect::{Failure, IoMode, Match, Pattern, Session, Wait};
use crate::players::adapter::is_startpos;
use crate::players::player::{Action, Fault};
use crate::players::spec::{Kind, PlayerSpec};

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
    /// The lines last sent together, as far as they have gone.
    last_sent: Vec<String>,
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
        let io_mode = match spec.kind {
            _ if profile.needs_terminal => IoMode::Pty,
            Kind::Lucena => IoMode::MergedPipes,
            // A terminal forgives a program that forgets to flush.
            _ => IoMode::PtyOnUnix,
        };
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
            last_sent: Vec::new(),
            last_move: None,
            timeout,
        })
    }

    pub fn send_all(&mut self, templates: &[Template], values: &PlaceholderValues) -> Result<(), Fault> {
        self.send_lines(values.lines(&self.profile.notation, templates))
    }

    pub fn send(&mut self, text: String) -> Result<(), Fault> {
        self.send_lines(vec![Line { text, mv: None }])
    }

    fn send_lines(&mut self, lines: Vec<Line>) -> Result<(), Fault> {
        for (index, Line { text, mv }) in lines.into_iter().enumerate() {
            self.await_prompt()?;
            self.session.send(&text)?;
            self.last_sent.truncate(index);
            self.last_sent.push(text);
            (self.at_prompt, self.last_move) = (false, mv.map(|(position, mv)| (position.clone(), mv)));
        }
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
        // Its move and its prompt may share a line.
        if matches!(event, Event::Prompt)
            && let Some(mv) = self.profile.own_move.pattern.match_in(&found.before)
        {
            (event, found) = (Event::Move, mv);
        }
        while self.profile.prompts_early && matches!(event, Event::Prompt) {
            (event, found) = self.next_event(&mut wait)?;
            // That prompt asked for the next line, and will not come again.
            self.at_prompt = true;
        }
        let (name, Profile { own_move, move_groups, notation, .. }) = (self.session.name(), &*self.profile);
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
            Event::Prompt => {
                let message = no_move(&self.session, &self.last_sent, &found.before, own_move);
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
    fn answer_until(&mut self, awaited: &[&Expected], wait: &mut Wait) -> Result<(usize, Match), Failure> {
        let all = || self.profile.questions.iter().map(|it| &it.expected).chain(awaited.iter().copied());
        let patterns: Vec<&Pattern> = all().map(|it| &it.pattern).collect();
        loop {
            let found = self.session.expect(&patterns, wait);
            let found =
                found.map_err(|failure| with_near_miss(failure, all(), &self.session.unread_output()))?;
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
        let sent = excerpt(self.last_sent.last().map_or("", String::as_str));
        let (name, answer) = (self.session.name(), excerpt(found.text()));
        Fault::Forfeit(Termination::IllegalMove, format!("{name} refused `{sent}` with `{answer}`"))
    }
}
