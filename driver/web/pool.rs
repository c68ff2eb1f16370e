//! The running engines. Each belongs to a tab, and their number is limited. Any of them may be ended while it
//! is idle, since the next request can start another.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use oxhttp::model::StatusCode;

use super::error::{ApiError, ApiResult};
use crate::expect::cancellable;

pub const MAX_ENGINES: usize = 12;
/// A tab that crashed, or lost its browser, cannot say that it has closed.
const MAX_IDLE: Duration = Duration::from_secs(60);
const MAX_CLOSED_TABS: usize = 64;
/// How long shutdown waits for requests to return their engines.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(300);

/// What a tab uses an engine for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineRole {
    Analysis,
    /// Short searches and queries, which must not stop the analysis.
    Queries,
    Reasons,
    Review,
    Player(lucena::Color),
    MatchCandidate,
    MatchBaseline,
}

#[derive(Default)]
pub struct EnginePool {
    slots: Mutex<Slots>,
    returned: Condvar,
}

#[derive(Default)]
struct Slots {
    /// The least recently used first.
    idle: Vec<IdleEngine>,
    busy: usize,
    /// The last tabs to close. A request may be under way then, or even arrive afterwards.
    closed: VecDeque<String>,
    /// The tabs whose opponents are thinking, each with the flag that stops it.
    thinking: Vec<(String, Arc<AtomicBool>)>,
}

struct IdleEngine {
    tab: String,
    role: EngineRole,
    engine: Box<dyn Any + Send>,
    since: Instant,
}

// Ending an engine takes a while, so each method releases the lock before it drops one.
impl EnginePool {
    fn slots(&self) -> MutexGuard<'_, Slots> {
        self.slots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn end(&self, should_end: impl Fn(&IdleEngine) -> bool) {
        let ended: Vec<_> = self.slots().idle.extract_if(.., |idle| should_end(idle)).collect();
        drop(ended);
    }

    pub fn end_idle(&self, now: Instant) {
        self.end(|idle| now.duration_since(idle.since) > MAX_IDLE);
    }

    pub fn end_all(&self) {
        drop(self.returned.wait_timeout_while(self.slots(), SHUTDOWN_WAIT, |slots| slots.busy > 0));
        self.end(|_| true);
    }
}

/// One tab's share of the pool.
#[derive(Clone, Copy)]
pub struct Tab<'a> {
    pub pool: &'a EnginePool,
    pub id: &'a str,
    /// The file of `--ideas`, for the engines that explain.
    pub ideas: Option<&'a str>,
}

impl<'a> Tab<'a> {
    /// Calls `work` with the tab's engine for a role, if it has one. Unless `work` fails, the engine that it leaves
    /// there is kept for the next request.
    pub fn with_engine<Engine: Any + Send, T>(
        self,
        role: EngineRole,
        work: impl FnOnce(&mut Option<Engine>) -> ApiResult<T>,
    ) -> ApiResult<T> {
        let (mut slot, taken) = self.take_slot(role)?;
        let own = taken.filter(|idle| idle.tab == self.id && idle.role == role);
        let mut engine = own.and_then(|idle| idle.engine.downcast().ok()).map(|engine| *engine);
        let result = work(&mut engine)?;
        slot.engine = engine.map(|engine| Box::new(engine) as Box<dyn Any + Send>);
        Ok(result)
    }

    /// Takes a slot, with the engine that was in it: the tab's own, or one that is evicted.
    fn take_slot(self, role: EngineRole) -> ApiResult<(SlotGuard<'a>, Option<IdleEngine>)> {
        let mut slots = self.pool.slots();
        if slots.busy == MAX_ENGINES {
            let message = format!("All {MAX_ENGINES} engines are busy. Close a tab, or try again.");
            return Err(ApiError::new(StatusCode::SERVICE_UNAVAILABLE, message));
        }
        let is_full = slots.busy + slots.idle.len() == MAX_ENGINES;
        let own = slots.idle.iter().position(|idle| idle.tab == self.id && idle.role == role);
        let evicted = if is_full { Some(0) } else { None };
        let taken = own.or(evicted).map(|index| slots.idle.remove(index));
        slots.busy += 1;
        Ok((SlotGuard { tab: self, role, engine: None }, taken))
    }

    /// Runs an opponent's search, which [`Tab::stop_thinking`] makes fail.
    pub fn think<T>(self, search: impl FnOnce() -> T) -> T {
        let stop = Arc::default();
        self.pool.slots().thinking.push((self.id.into(), Arc::clone(&stop)));
        let result = cancellable(Arc::clone(&stop), search);
        self.pool.slots().thinking.retain(|(_, flag)| !Arc::ptr_eq(flag, &stop));
        result
    }

    pub fn stop_thinking(self) {
        for (_, stop) in self.pool.slots().thinking.iter().filter(|(tab, _)| tab == self.id) {
            stop.store(true, Ordering::Relaxed);
        }
    }

    /// Ends the tab's engines: its opponent and the idle ones now, the others when they have answered.
    pub fn close(self) {
        self.stop_thinking();
        let mut slots = self.pool.slots();
        slots.closed.push_front(self.id.into());
        slots.closed.truncate(MAX_CLOSED_TABS);
        drop(slots);
        self.pool.end(|idle| idle.tab == self.id);
    }
}

/// A slot in use. Dropping this frees it, however the request ends.
struct SlotGuard<'a> {
    tab: Tab<'a>,
    role: EngineRole,
    engine: Option<Box<dyn Any + Send>>,
}

impl Drop for SlotGuard<'_> {
    fn drop(&mut self) {
        let Tab { pool, id, .. } = self.tab;
        let mut slots = pool.slots();
        slots.busy -= 1;
        if !slots.closed.iter().any(|closed| closed == id)
            && let Some(engine) = self.engine.take()
        {
            slots.idle.push(IdleEngine { tab: id.into(), role: self.role, engine, since: Instant::now() });
        }
        pool.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The reference count tells how many are alive.
    type FakeEngine = Arc<()>;

    fn use_engine(tab: Tab, fake: &FakeEngine) -> bool {
        let work = |engine: &mut Option<FakeEngine>| Ok(engine.replace(Arc::clone(fake)).is_some());
        tab.with_engine(EngineRole::Analysis, work).unwrap()
    }

    #[test]
    fn an_engine_is_kept_for_a_minute() {
        let (pool, fake) = (EnginePool::default(), FakeEngine::default());
        let tab = Tab { pool: &pool, id: "a", ideas: None };
        let started = Instant::now();
        assert!(!use_engine(tab, &fake));
        pool.end_idle(started + Duration::from_secs(59));
        assert!(use_engine(tab, &fake));
        pool.end_idle(Instant::now() + Duration::from_secs(61));
        assert_eq!(Arc::strong_count(&fake), 1);
    }

    #[test]
    fn an_engine_that_works_while_its_tab_closes_ends_afterwards() {
        let (pool, fake) = (EnginePool::default(), FakeEngine::default());
        let tab = Tab { pool: &pool, id: "a", ideas: None };
        let work = |engine: &mut Option<FakeEngine>| {
            *engine = Some(Arc::clone(&fake));
            tab.close();
            Ok(())
        };
        tab.with_engine(EngineRole::Analysis, work).unwrap();
        assert_eq!(Arc::strong_count(&fake), 1);
    }

    #[test]
    fn a_request_fails_only_while_every_engine_is_busy() {
        fn nest(tab: Tab, depth: usize) -> ApiResult<()> {
            if depth == 0 {
                Ok(())
            } else {
                tab.with_engine(EngineRole::Queries, |_: &mut Option<()>| nest(tab, depth - 1))
            }
        }
        let pool = EnginePool::default();
        let tab = Tab { pool: &pool, id: "a", ideas: None };
        assert_eq!(nest(tab, MAX_ENGINES + 1).unwrap_err().status, StatusCode::SERVICE_UNAVAILABLE);
        assert!(nest(tab, MAX_ENGINES).is_ok());
    }
}
