//! Standing orders: what holds for every program that a thread talks to, whatever it is waiting for.
//!
//! They belong to the thread, not to a session, since a player starts and restarts its program out of sight.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::rc::Rc;

use anstream::adapter::StripBytes;
use lucena::support::excerpt;

use super::buffer::{Buffer, Found, Pattern};
use super::system::Stream;

/// A prompt, and what to send when it comes.
pub(super) type Answer = (Pattern, Rc<dyn Fn(&Found) -> String>);

#[derive(Default)]
struct Orders {
    plain: bool,
    rejected: Vec<Pattern>,
    answers: Vec<Answer>,
    /// What a program printed though it was rejected.
    breach: Option<String>,
}

thread_local! {
    static ORDERS: RefCell<Orders> = RefCell::default();
}

/// Gives this thread's orders, which last until it is dropped.
#[derive(Default)]
pub struct StandingOrders(PhantomData<Rc<()>>);

impl StandingOrders {
    /// Colour and cursor codes are dropped.
    pub fn make_plain(&self) {
        ORDERS.with_borrow_mut(|orders| orders.plain = true);
    }

    pub fn reject(&self, pattern: Pattern) {
        ORDERS.with_borrow_mut(|orders| orders.rejected.push(pattern));
    }

    /// It goes before the earlier answers.
    pub fn answer(&self, prompt: Pattern, text: impl Fn(&Found) -> String + 'static) {
        ORDERS.with_borrow_mut(|orders| orders.answers.insert(0, (prompt, Rc::new(text))));
    }

    pub fn rejects_anything(&self) -> bool {
        ORDERS.with_borrow(|orders| !orders.rejected.is_empty())
    }

    /// The message about rejected output, if there has been any.
    pub fn take_breach(&self) -> Option<String> {
        ORDERS.with_borrow_mut(|orders| orders.breach.take())
    }
}

impl Drop for StandingOrders {
    fn drop(&mut self) {
        ORDERS.take();
    }
}

pub(super) fn answers() -> Vec<Answer> {
    ORDERS.with_borrow(|orders| orders.answers.clone())
}

pub(super) fn is_breached() -> bool {
    ORDERS.with_borrow(|orders| orders.breach.is_some())
}

/// What a program has printed, with the orders applied to it.
#[derive(Default)]
pub(super) struct Heard {
    pub output: Buffer,
    pub errors: Buffer,
    stripper: Option<StripBytes>,
    /// For each rejected pattern, the output that it may still match in.
    suspect: Vec<Buffer>,
}

impl Heard {
    pub fn push(&mut self, name: &str, stream: Stream, bytes: &[u8]) {
        self.heed_orders(name);
        let stripper = self.stripper.as_mut().filter(|_| stream == Stream::Output);
        let stripped = stripper.map(|stripper| strip(stripper, bytes));
        let bytes = stripped.as_deref().unwrap_or(bytes);
        if stream == Stream::Output {
            self.output.push(bytes);
        } else {
            self.errors.push(bytes);
            self.errors.take_all();
        }
        if !self.suspect.is_empty() {
            self.suspect.iter_mut().for_each(|buffer| buffer.push(bytes));
            ORDERS.with_borrow_mut(|orders| self.look_for_breach(name, orders));
        }
    }

    /// A new order covers the output that has come but is unread, since its coming early is chance.
    pub fn heed_orders(&mut self, name: &str) {
        ORDERS.with_borrow_mut(|orders| {
            if orders.plain && self.stripper.is_none() {
                self.suspect
                    .iter_mut()
                    .for_each(|it| it.rewrite(|bytes| strip(&mut StripBytes::new(), bytes)));
                let stripper = self.stripper.insert(StripBytes::new());
                self.output.rewrite(|bytes| strip(stripper, bytes));
            }
            if self.suspect.len() < orders.rejected.len() {
                self.suspect.resize_with(orders.rejected.len(), || self.output.copy_of_unread());
                self.look_for_breach(name, orders);
            }
        });
    }

    fn look_for_breach(&mut self, name: &str, orders: &mut Orders) {
        for (pattern, buffer) in orders.rejected.iter().zip(&mut self.suspect) {
            if let Some(found) = buffer.take_match(&[pattern]).filter(|_| orders.breach.is_none()) {
                let (text, pattern) = (excerpt(found.text()), excerpt(pattern.text()));
                let quote = buffer.quote();
                let message =
                    format!("{name} printed `{text}`, against `reject {pattern}`\nIt last printed:{quote}");
                orders.breach = Some(message);
            }
        }
    }
}

fn strip(stripper: &mut StripBytes, bytes: &[u8]) -> Vec<u8> {
    stripper.strip_next(bytes).flatten().copied().collect()
}
