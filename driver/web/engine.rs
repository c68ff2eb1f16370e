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
    /// What the engine said when it loaded them.
    pub weights_warnings: Vec<String>,
    /// Whether options now override their percentages.
    is_bias_removed: bool,
    book: PageBook,
}

impl LucenaEngine {
    pub fn start(ideas: Option<&str>) -> ApiResult<Self> {
        Ok(Self {
            analyst: Analyst::lucena_with_ideas(ideas)?,
            weights: None,
            weights_warnings: Vec::new(),
            is_bias_removed: false,
            book: PageBook::default(),
        })
    }

    /// Returns the engine's warnings about the text.
    fn load(&mut self, option: &str, text: &str) -> ApiResult<Vec<String>> {
        let file = TempFile::with_text(text)?;
        let lines = self.analyst.uci.ask(&format!("setoption name {option} value {}", file.path()))?;
        let renamed = |message: &str| message.replace(&file.path(), upload::FILE_NAME);
        if let Some(cause) = first_error(&lines) {
            return Err(ApiError::bad_request(renamed(cause)));
        }
        let warnings = lines.iter().filter_map(|line| line.strip_prefix("info string warning: "));
        Ok(warnings.map(|warning| upload::without_file_name(&renamed(warning)).into()).collect())
    }

    pub fn use_weights(&mut self, weights: &PageWeights) -> ApiResult<()> {
        if std::mem::take(&mut self.is_bias_removed) {
            self.analyst.uci.ask("setoption name Reset Dials")?;
        }
        if self.weights.as_ref() != Some(weights) {
            let text = weights.to_toml(Some(&mut self.analyst))?;
            self.weights_warnings = self.load("WeightsFile", &text)?;
            self.weights = Some(weights.clone());
        }
        Ok(())
    }

    /// Weighs both sides alike, as `explain` does, until the next [`Self::use_weights`]. With a bias for the side to
    /// move, scores would swing from ply to ply.
    pub fn remove_bias(&mut self) -> ApiResult<()> {
        for theme in self.analyst.theme_percents()?.iter().filter(|theme| theme.own != theme.enemy) {
            let mean = (theme.own + theme.enemy) / 2;
            self.is_bias_removed = true;
            self.analyst.uci.ask(&format!("setoption name theme.{} value {mean}", theme.name))?;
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
        let mut lucena = cached.take().map_or_else(|| LucenaEngine::start(tab.ideas), Ok)?;
        lucena.use_weights(weights)?;
        work(cached.insert(lucena))
    })
}
