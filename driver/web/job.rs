//! A background job that runs between requests. Dropping it stops it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::error::{ApiError, ApiResult};

/// Shared by the job's thread and the requests that poll it.
#[derive(Default)]
pub struct JobState<Progress> {
    pub stop: AtomicBool,
    progress: Mutex<Progress>,
}

impl<Progress> JobState<Progress> {
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Job<Progress, Output> {
    pub state: Arc<JobState<Progress>>,
    thread: Option<JoinHandle<ApiResult<Output>>>,
    output: Option<Output>,
}

impl<Progress: Default + Send + 'static, Output: Send + 'static> Job<Progress, Output> {
    pub fn start(work: impl FnOnce(&JobState<Progress>) -> ApiResult<Output> + Send + 'static) -> Self {
        let state = Arc::new(JobState::default());
        let own_state = Arc::clone(&state);
        Self { state, thread: Some(thread::spawn(move || work(&own_state))), output: None }
    }
}

impl<Progress, Output> Job<Progress, Output> {
    /// Its output, once it is done.
    pub fn poll(&mut self) -> ApiResult<Option<&Output>> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.join()?;
        }
        Ok(self.output.as_ref())
    }

    pub fn stop(&mut self) -> ApiResult<Output> {
        self.state.stop.store(true, Ordering::Relaxed);
        self.join()?;
        self.output.take().ok_or_else(no_output)
    }

    fn join(&mut self) -> ApiResult<()> {
        if let Some(thread) = self.thread.take() {
            self.output = Some(thread.join().map_err(|_| no_output())??);
        }
        Ok(())
    }
}

fn no_output() -> ApiError {
    ApiError::engine_failed("the search ended unexpectedly")
}

impl<Progress, Output> Drop for Job<Progress, Output> {
    fn drop(&mut self) {
        // There is no request left to report a failure to.
        let _ = self.stop();
    }
}
