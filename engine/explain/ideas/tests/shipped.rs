//! The shipped file, on textbook positions. In their EPD, `c0` is an idea that holds, `c1` its side and `c9` its
//! result; `c2` is an idea that must not hold.

use lucena::Color;
use lucena::book::default_lines;
use lucena::epd::{Epd, EpdReader};

use super::*;
use crate::eval::tests::with_colors_swapped;

const STRUCTURES: &str = include_str!("structures.epd");
const ENDINGS: &str = include_str!("endings.epd");

fn mirrored(position: &Position) -> Position {
    let fen = position.fen();
    let fields: Vec<&str> = fen.split(' ').collect();
    let ranks: Vec<String> = fields[0].split('/').map(|rank| rank.chars().rev().collect()).collect();
    super::position(&format!("{} {}", ranks.join("/"), fields[1]))
}

fn cases(text: &str) -> impl Iterator<Item = Epd> {
    EpdReader::from_text("cases", text).unwrap().strict().map(Result::unwrap)
}

#[track_caller]
fn check(epd: &Epd, position: &Position, is_swapped: bool) {
    let (found, fen) = (Ideas::shipped().in_position(position), position.fen());
    let names: Vec<&str> = found.iter().map(|it| it.idea.name.as_str()).collect();
    let Some(name) = epd.operation("c0") else {
        return assert!(!names.contains(&epd.operation("c2").unwrap()), "{fen}: {names:?}");
    };
    let side = if (epd.operation("c1") == Some("white")) != is_swapped { Color::White } else { Color::Black };
    let Some(idea) = found.iter().find(|it| it.idea.name == name && it.side() == side) else {
        panic!("{fen}: no {name} for {side:?} among {names:?}");
    };
    let is_rival = |it: &&Instance| it.idea.kind == Kind::Structure && it.idea.name != name;
    assert!(idea.idea.kind != Kind::Structure || !found.iter().any(|it| is_rival(&it)), "{fen}: {names:?}");
    if let Some(result) = epd.operation("c9") {
        let swapped = match result {
            "1-0" if is_swapped => "0-1",
            "0-1" if is_swapped => "1-0",
            same => same,
        };
        assert_eq!(idea.result().map(|it| it.to_string()).as_deref(), Some(swapped), "{fen}");
    }
    let texts = idea.advice().into_iter().map(|(_, text)| text).chain([idea.text()]);
    texts.for_each(|text| assert!(text.chars().count() <= 160 && !text.contains("  "), "{fen}: {text}"));
}

#[test]
fn each_textbook_position_is_named_for_both_colours_and_no_rival_structure_is() {
    for epd in cases(STRUCTURES).chain(cases(ENDINGS)) {
        check(&epd, &epd.position, false);
        check(&epd, &with_colors_swapped(&epd.position), true);
    }
}

#[test]
fn each_ending_is_named_on_the_other_wing_too() {
    for epd in cases(ENDINGS) {
        check(&epd, &mirrored(&epd.position), false);
    }
}

#[test]
fn every_idea_has_a_textbook_position() {
    let ideas = Ideas::default().with_file("book/ideas.toml", SHIPPED[0].1, false).unwrap();
    let cases: Vec<Epd> = cases(STRUCTURES).chain(cases(ENDINGS)).collect();
    for Idea { name, .. } in &ideas.ideas {
        assert!(cases.iter().any(|epd| epd.operation("c0") == Some(name)), "{name}");
    }
}

#[test]
fn every_opening_that_the_book_names_has_an_idea_and_every_key_is_used() {
    let (ideas, mut used) = (Ideas::shipped(), Vec::new());
    for line in default_lines() {
        let opening = ideas.opening(OpeningNames::shipped(), &line.game()).unwrap();
        used.push(opening.text.unwrap_or_else(|| panic!("{}", opening.name)));
    }
    for (key, text) in &ideas.openings {
        assert!(used.contains(text), "{key}");
    }
}
