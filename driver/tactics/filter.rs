//! Choosing puzzles by theme and rating.

use super::puzzle_file::Row;
use super::themes_of;

/// The default lets everything through.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// A puzzle must have them all. Letter case does not count.
    pub themes: Vec<String>,
    pub min_rating: Option<u32>,
    pub max_rating: Option<u32>,
}

impl Filter {
    /// A row without a rating fails any bound on it. One without themes is judged by its moves.
    pub fn accepts(&self, row: &Row) -> bool {
        self.accepts_rating(row) && self.accepts_themes(row)
    }

    fn accepts_rating(&self, row: &Row) -> bool {
        self.min_rating.is_none_or(|min| row.rating().is_some_and(|rating| rating >= min))
            && self.max_rating.is_none_or(|max| row.rating().is_some_and(|rating| rating <= max))
    }

    fn accepts_themes(&self, row: &Row) -> bool {
        if self.themes.is_empty() {
            return true;
        }
        let mut themes: Vec<&str> = row.themes().collect();
        if themes.is_empty() {
            themes = row.puzzle().map(|puzzle| themes_of(&puzzle)).unwrap_or_default();
        }
        self.themes.iter().all(|wanted| themes.iter().any(|theme| theme.eq_ignore_ascii_case(wanted)))
    }
}
