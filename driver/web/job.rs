//! Work that goes on between requests. Dropping it stops it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::answer::Refusal;

/// What the work and the requests that follow it have in common.
#[derive(Default)]
pub struct Shared<Progress> {
    pub stop: AtomicBool,
    progress: Mutex<Progress>,
}

impl<Progress> Shared<Progress> {
    pub fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Job<Progress, Product> {
    pub shared: Arc<Shared<Progress>>,
    thread: Option<JoinHandle<Result<Product, Refusal>>>,
    product: Option<Product>,
}

impl<Progress: Default + Send + 'static, Product: Send + 'static> Job<Progress, Product> {
    pub fn start(work: impl FnOnce(&Shared<Progress>) -> Result<Product, Refusal> + Send + 'static) -> Self {
        let shared = Arc::new(Shared::default());
        let told = Arc::clone(&shared);
        Self { shared, thread: Some(thread::spawn(move || work(&told))), product: None }
    }
}

impl<Progress, Product> Job<Progress, Product> {
    /// What it has made, once it is done.
    pub fn poll(&mut self) -> Result<Option<&Product>, Refusal> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.join()?;
        }
        Ok(self.product.as_ref())
    }

    pub fn stop(&mut self) -> Result<Product, Refusal> {
        self.shared.stop.store(true, Ordering::Relaxed);
        self.join()?;
        self.product.take().ok_or_else(broken)
    }

    fn join(&mut self) -> Result<(), Refusal> {
        if let Some(thread) = self.thread.take() {
            self.product = Some(thread.join().map_err(|_| broken())??);
        }
        Ok(())
    }
}

fn broken() -> Refusal {
    Refusal::engine_failed("the search broke off")
}

impl<Progress, Product> Drop for Job<Progress, Product> {
    fn drop(&mut self) {
        // Nobody is left to tell of a failure.
        let _ = self.stop();
    }
}
