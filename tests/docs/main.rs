//! The README and the manual: their commands run, and their links lead somewhere.
//!
//! `DOCS_PAGE=book` takes only the pages whose names hold `book`.
#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod links;

use std::path::Path;
use std::{env, fs};

use common::project_path;
use rayon::prelude::*;

/// Fails with the errors of all pages together.
fn check_pages(check: impl Fn(&Path, &str) -> Result<(), String> + Sync) {
    let wanted = env::var("DOCS_PAGE").unwrap_or_default();
    let is_wanted = |name: &str| name.ends_with(".md") && name.contains(&wanted);
    let manual = fs::read_dir(project_path("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages: Vec<_> = manual
        .chain(["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "CREDITS.md"].map(project_path))
        .collect();
    pages.retain(|page| is_wanted(&page.file_name().unwrap().to_string_lossy()));
    assert!(!pages.is_empty());
    let error = |page: &Path| {
        let cause = check(page, &fs::read_to_string(page).unwrap()).err()?;
        Some(format!("{}: {cause}", page.display()))
    };
    let errors: Vec<String> = pages.par_iter().with_max_len(1).filter_map(|page| error(page)).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n\n"));
}
