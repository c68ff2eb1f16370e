//! A link within the project names a file that exists and, after `#`, one of its headings.

use std::fs;
use std::path::Path;

use regex::Regex;

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
    heading
        .trim_start_matches('#')
        .trim()
        .to_lowercase()
        .chars()
        .filter(kept)
        .collect::<String>()
        .replace(' ', "-")
}

fn leads_somewhere(page: &Path, target: &str) -> bool {
    let (file, heading) = target.split_once('#').unwrap_or((target, ""));
    let file = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_heading =
        |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
    file.exists() && (heading.is_empty() || fs::read_to_string(file).is_ok_and(has_heading))
}

#[test]
fn links_lead_to_files_and_headings_that_exist() {
    let link = Regex::new(r"\]\(([^():\s]+)\)").unwrap();
    crate::check_pages(|page, text| {
        let targets = link.captures_iter(text).map(|found| found.extract::<1>().1[0]);
        let broken: Vec<&str> = targets.filter(|target| !leads_somewhere(page, target)).collect();
        if broken.is_empty() { Ok(()) } else { Err(format!("broken links: {}", broken.join(", "))) }
    });
}
