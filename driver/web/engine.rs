//! Lucena as the page's analysis engine, with the page's weights and book.

use super::book::PageBook;
use super::error::{ApiError, ApiResult};
use super::pool::{EngineRole, Tab};
use super::upload::{self, TempFile};
use super::weights::PageWeights;
use crate::analysis::Analyst;
use crate::players::uci::first_error;

/// An engine, and the weights and book that it has been given.
pub struct LucenaEngine {
    pub analyst: Analyst,
    weights: Option<PageWeights>,
    book: PageBook,
}

impl LucenaEngine {
    pub fn start() -> ApiResult<Self> {
        Ok(Self { analyst: Analyst::lucena()?, weights: None, book: PageBook::default() })
    }

    fn load(&mut self, option: &str, text: &str) -> ApiResult<()> {
        let file = TempFile::with_text(text)?;
        let lines = self.analyst.uci.ask(&format!("setoption name {option} value {}", file.path()))?;
        match first_error(&lines) {
            Some(cause) => Err(ApiError::bad_request(cause.replace(&file.path(), upload::FILE_NAME))),
            None => Ok(()),
        }
    }

    pub fn use_weights(&mut self, weights: &PageWeights) -> ApiResult<()> {
        if self.weights.as_ref() != Some(weights) {
            let text = weights.to_toml(Some(&mut self.analyst))?;
            self.load("WeightsFile", &text)?;
            self.weights = Some(weights.clone());
        }
        Ok(())
    }

    pub fn use_book(&mut self, book: PageBook) -> ApiResult<()> {
        if self.book != book {
            self.load("BookFile", &book.to_text())?;
            self.book = book;
        }
        Ok(())
    }
}

/// Runs a short task on the tab's engine for a role, and starts that engine if need be.
pub fn with_lucena(
    tab: Tab,
    role: EngineRole,
    weights: &PageWeights,
    work: impl FnOnce(&mut LucenaEngine) -> ApiResult,
) -> ApiResult {
    tab.with_engine(role, |cached: &mut Option<LucenaEngine>| {
        let mut lucena = cached.take().map_or_else(LucenaEngine::start, Ok)?;
        lucena.use_weights(weights)?;
        work(cached.insert(lucena))
    })
}
