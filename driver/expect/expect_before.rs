//! A script's `reject`, `answer` and `plain`: rules that apply during every wait, like `expect_before` in Tcl's Expect.
//!
//! They are thread-local, not part of a session, because a player starts and restarts its program internally.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use anstream::adapter::StripBytes;
use lucena::support::excerpt;

use super::buffer::{Buffer, Match, Pattern};
use super::system::Stream;

/// A prompt, and what to send when it comes.
pub(super) type AnswerRule = (Pattern, Rc<dyn Fn(&Match) -> String>);

#[derive(Default)]
struct Rules {
    plain: bool,
    rejected: Vec<Pattern>,
    answers: Vec<AnswerRule>,
    /// The error message for the first output that matched a `reject` pattern.
    violation: Option<String>,
}

thread_local! {
    static RULES: RefCell<Rules> = RefCell::default();
}

/// Sets this thread's rules. Dropping it clears them.
#[derive(Default)]
pub struct ExpectBefore(PhantomData<Rc<()>>);

impl ExpectBefore {
    /// Strips ANSI colour and cursor codes from the output.
    pub fn strip_escapes(&self) {
        RULES.with_borrow_mut(|rules| rules.plain = true);
    }

    pub fn reject(&self, pattern: Pattern) {
        RULES.with_borrow_mut(|rules| rules.rejected.push(pattern));
    }

    /// It takes precedence over earlier answers.
    pub fn answer(&self, prompt: Pattern, text: impl Fn(&Match) -> String + 'static) {
        RULES.with_borrow_mut(|rules| rules.answers.insert(0, (prompt, Rc::new(text))));
    }

    pub fn take_violation(&self) -> Option<String> {
        RULES.with_borrow_mut(|rules| rules.violation.take())
    }
}

impl Drop for ExpectBefore {
    fn drop(&mut self) {
        RULES.take();
    }
}

pub(super) fn answers() -> Vec<AnswerRule> {
    RULES.with_borrow(|rules| rules.answers.clone())
}

pub(super) fn is_violated() -> bool {
    RULES.with_borrow(|rules| rules.violation.is_some())
}

/// What a program has printed, with the rules applied to it.
#[derive(Default)]
pub(super) struct Received {
    pub output: Buffer,
    pub errors: Buffer,
    stripper: Option<StripBytes>,
    /// For each `reject` pattern, the output that it may still match in.
    unchecked: Vec<Buffer>,
}

impl Received {
    pub fn push(&mut self, name: &str, stream: Stream, bytes: &[u8]) {
        self.apply_rules(name);
        let stripped = match (&mut self.stripper, stream) {
            (Some(stripper), Stream::Stdout) => Some(strip(stripper, bytes)),
            _ => None,
        };
        let bytes = stripped.as_deref().unwrap_or(bytes);
        if stream == Stream::Stdout {
            self.output.push(bytes);
        } else {
            self.errors.push(bytes);
            self.errors.take_all();
        }
        if !self.unchecked.is_empty() {
            self.unchecked.iter_mut().for_each(|buffer| buffer.push(bytes));
            RULES.with_borrow_mut(|rules| self.check_rejected(name, rules));
        }
    }

    /// A new rule also applies to unread output, so that the result does not depend on timing.
    pub fn apply_rules(&mut self, name: &str) {
        RULES.with_borrow_mut(|rules| {
            if rules.plain && self.stripper.is_none() {
                self.unchecked
                    .iter_mut()
                    .for_each(|it| it.rewrite(|bytes| strip(&mut StripBytes::new(), bytes)));
                let stripper = self.stripper.insert(StripBytes::new());
                self.output.rewrite(|bytes| strip(stripper, bytes));
            }
            if self.unchecked.len() < rules.rejected.len() {
                self.unchecked.resize_with(rules.rejected.len(), || self.output.copy_of_unread());
                self.check_rejected(name, rules);
            }
        });
    }

    fn check_rejected(&mut self, name: &str, rules: &mut Rules) {
        for (pattern, buffer) in rules.rejected.iter().zip(&mut self.unchecked) {
            if let Some(found) = buffer.take_match(&[pattern])
                && rules.violation.is_none()
            {
                let (text, pattern) = (excerpt(found.text()), excerpt(pattern.text()));
                let quote = buffer.quote();
                let message =
                    format!("{name} printed `{text}`, against `reject {pattern}`\nIt last printed:{quote}");
                rules.violation = Some(message);
            }
        }
    }
}

fn strip(stripper: &mut StripBytes, bytes: &[u8]) -> Vec<u8> {
    stripper.strip_next(bytes).flatten().copied().collect()
}
