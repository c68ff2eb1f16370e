//! Working on a stream with several threads, in flat memory, with the results in the stream's order.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use lucena::support::{Error, Result};

use crate::expect::signals;

/// How far each worker may run ahead of an item that takes long.
const ITEMS_PER_WORKER: usize = 16;

/// Gives each item to one of the workers, and each result to `deliver`. It ends at the first error, once
/// everything before that has been delivered.
pub fn in_order<Item: Send, Done: Send>(
    items: impl Iterator<Item = Result<Item>>,
    workers: Vec<impl FnMut(Item) -> Result<Done> + Send>,
    deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let window = ITEMS_PER_WORKER * workers.len();
    let (jobs, queue) = mpsc::channel::<(Item, Sender<Result<Done>>)>();
    let (queue, ended) = (&Mutex::new(queue), &AtomicBool::new(false));
    let next_job = || queue.lock().ok()?.recv().ok().filter(|_| !ended.load(Ordering::Relaxed));
    thread::scope(move |scope| {
        for mut work in workers {
            let serve = move || {
                while let Some((item, answer)) = next_job() {
                    // Nobody listens once an earlier item has failed.
                    let _ = answer.send(work(item));
                }
            };
            let started = thread::Builder::new().spawn_scoped(scope, serve);
            started.map_err(|error| Error::run(format!("cannot start a thread: {error}; lower --jobs")))?;
        }
        let answers = items.map(|item| {
            let (answer, awaited) = mpsc::channel();
            jobs.send((item?, answer)).map_err(Error::run)?;
            Ok(awaited)
        });
        let result = collect(answers, window, deliver);
        ended.store(true, Ordering::Relaxed);
        drop(jobs);
        result
    })
}

fn collect<Done>(
    answers: impl Iterator<Item = Result<Receiver<Result<Done>>>>,
    window: usize,
    mut deliver: impl FnMut(Done) -> Result<()>,
) -> Result<()> {
    let mut await_answer = |answer: Receiver<Result<Done>>| {
        deliver(answer.recv().map_err(Error::run)??)?;
        signals::check()
    };
    let mut pending = VecDeque::new();
    let mut end = Ok(());
    for answer in answers {
        match answer {
            Ok(answer) => pending.push_back(answer),
            Err(error) => {
                end = Err(error);
                break;
            }
        }
        if pending.len() >= window {
            pending.pop_front().map_or(Ok(()), &mut await_answer)?;
        }
    }
    pending.into_iter().try_for_each(await_answer).and(end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_up_to_the_first_error() {
        for (bad_item, bad_work) in [(300, 400), (400, 300)] {
            let fail_at = |bad, n| if n == bad { Err(Error::run(n)) } else { Ok(n) };
            let mut delivered = Vec::new();
            let items = (0..).map(|n| fail_at(bad_item, n));
            let result = in_order(items, vec![|n| fail_at(bad_work, n); 5], |n| {
                delivered.push(n);
                Ok(())
            });
            assert_eq!((result, delivered), (Err(Error::run(300)), (0..300).collect()));
        }
    }
}
