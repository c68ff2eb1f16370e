//! The running engines. Each belongs to a tab, and their number is limited. Any of them may be ended while it
//! is idle, since the next request can start another.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use oxhttp::model::StatusCode;

use super::answer::Refusal;

pub const MAX_ENGINES: usize = 12;
/// A tab that crashed, or lost its browser, cannot say that it has closed.
const MAX_IDLE: Duration = Duration::from_secs(60);
const CLOSED_TABS_KEPT: usize = 64;
/// How long the end of the server waits for requests to put their engines away.
const LAST_WAIT: Duration = Duration::from_millis(300);

/// What a tab uses an engine for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Analysis,
    /// Short searches and questions, which must not stop the analysis.
    Errands,
    Reasons,
    Review,
    Player(lucena::Color),
    Challenger,
    Champion,
}

#[derive(Default)]
pub struct Pool {
    places: Mutex<Places>,
    returned: Condvar,
}

#[derive(Default)]
struct Places {
    /// The least recently used first.
    idle: Vec<Idle>,
    busy: usize,
    /// The last tabs to close. A request may be under way then, or even arrive afterwards.
    closed: VecDeque<String>,
}

struct Idle {
    tab: String,
    role: Role,
    engine: Box<dyn Any + Send>,
    since: Instant,
}

// Ending an engine takes a while, so each method lets the lock go before it drops one.
impl Pool {
    fn places(&self) -> MutexGuard<'_, Places> {
        self.places.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn end(&self, is_doomed: impl Fn(&Idle) -> bool) {
        let doomed: Vec<_> = self.places().idle.extract_if(.., |idle| is_doomed(idle)).collect();
        drop(doomed);
    }

    pub fn end_idle(&self, now: Instant) {
        self.end(|idle| now.duration_since(idle.since) > MAX_IDLE);
    }

    pub fn end_all(&self) {
        drop(self.returned.wait_timeout_while(self.places(), LAST_WAIT, |places| places.busy > 0));
        self.end(|_| true);
    }
}

/// One tab's share of the pool.
#[derive(Clone, Copy)]
pub struct Tab<'a> {
    pub pool: &'a Pool,
    pub id: &'a str,
}

impl<'a> Tab<'a> {
    /// Lends `work` the tab's engine for a role, if it has one. What `work` leaves there is kept for the next
    /// request, unless it fails.
    pub fn lend<Engine: Any + Send, T>(
        self,
        role: Role,
        work: impl FnOnce(&mut Option<Engine>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let (mut loan, taken) = self.borrow(role)?;
        let own = taken.filter(|idle| idle.tab == self.id && idle.role == role);
        let mut engine = own.and_then(|idle| idle.engine.downcast().ok()).map(|engine| *engine);
        let result = work(&mut engine)?;
        loan.kept = engine.map(|engine| Box::new(engine) as Box<dyn Any + Send>);
        Ok(result)
    }

    /// Takes a place, with the engine that held it: the wanted one, or one that must make room.
    fn borrow(self, role: Role) -> Result<(Loan<'a>, Option<Idle>), Refusal> {
        let mut places = self.pool.places();
        if places.busy == MAX_ENGINES {
            let message = format!("All {MAX_ENGINES} engines are busy. Close a tab, or try again.");
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        let is_full = places.busy + places.idle.len() == MAX_ENGINES;
        let own = places.idle.iter().position(|idle| idle.tab == self.id && idle.role == role);
        let taken = own.or(is_full.then_some(0)).map(|index| places.idle.remove(index));
        places.busy += 1;
        Ok((Loan { tab: self, role, kept: None }, taken))
    }

    /// Ends the tab's engines: the idle ones now, the others when they have answered.
    pub fn close(self) {
        let mut places = self.pool.places();
        places.closed.push_front(self.id.into());
        places.closed.truncate(CLOSED_TABS_KEPT);
        drop(places);
        self.pool.end(|idle| idle.tab == self.id);
    }
}

/// A place in use. However the request ends, dropping this gives the place back.
struct Loan<'a> {
    tab: Tab<'a>,
    role: Role,
    kept: Option<Box<dyn Any + Send>>,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let Tab { pool, id } = self.tab;
        let mut places = pool.places();
        places.busy -= 1;
        if !places.closed.iter().any(|closed| closed == id)
            && let Some(engine) = self.kept.take()
        {
            places.idle.push(Idle { tab: id.into(), role: self.role, engine, since: Instant::now() });
        }
        pool.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    /// Stands for an engine: its clones count those that live.
    type Life = Arc<()>;

    fn use_engine(tab: Tab, life: &Life) -> bool {
        let work = |engine: &mut Option<Life>| Ok(engine.replace(Arc::clone(life)).is_some());
        tab.lend(Role::Analysis, work).unwrap()
    }

    #[test]
    fn an_engine_is_kept_for_a_minute() {
        let (pool, life) = (Pool::default(), Life::default());
        let tab = Tab { pool: &pool, id: "a" };
        let started = Instant::now();
        assert!(!use_engine(tab, &life));
        pool.end_idle(started + Duration::from_secs(59));
        assert!(use_engine(tab, &life));
        pool.end_idle(Instant::now() + Duration::from_secs(61));
        assert_eq!(Arc::strong_count(&life), 1);
    }

    #[test]
    fn an_engine_that_works_while_its_tab_closes_ends_afterwards() {
        let (pool, life) = (Pool::default(), Life::default());
        let tab = Tab { pool: &pool, id: "a" };
        let work = |engine: &mut Option<Life>| {
            *engine = Some(Arc::clone(&life));
            tab.close();
            Ok(())
        };
        tab.lend(Role::Analysis, work).unwrap();
        assert_eq!(Arc::strong_count(&life), 1);
    }

    #[test]
    fn a_request_is_refused_only_while_every_engine_is_busy() {
        fn nest(tab: Tab, depth: usize) -> Result<(), Refusal> {
            if depth == 0 {
                Ok(())
            } else {
                tab.lend(Role::Errands, |_: &mut Option<()>| nest(tab, depth - 1))
            }
        }
        let pool = Pool::default();
        let tab = Tab { pool: &pool, id: "a" };
        assert_eq!(nest(tab, MAX_ENGINES + 1).unwrap_err().status, StatusCode::SERVICE_UNAVAILABLE);
        assert!(nest(tab, MAX_ENGINES).is_ok());
    }
}
