//! "Did you mean": the key for a mistyped word, or for what a chess player calls the thing.

use lucena::support::nearest;

use super::{Term, Theme, normalize_key};

/// Players' words for a weight, where they are not its key or its title.
const WEIGHT_NAMES: &[(&str, &[&str])] = &[
    ("piece_value", &["pieces"]),
    ("piece_value.pawn", &["pawn"]),
    ("piece_value.knight", &["knight"]),
    ("piece_value.bishop", &["bishop"]),
    ("piece_value.rook", &["rook"]),
    ("piece_value.queen", &["queen"]),
    ("bishop_pair", &["two bishops", "both bishops"]),
    ("imbalance", &["exchange", "exchange sacrifice"]),
    ("mobility", &["activity", "piece activity", "active pieces", "piece mobility", "moves"]),
    ("rook_doubled", &["connected rooks", "double rooks"]),
    ("bishop_doubled", &["battery"]),
    ("undeveloped", &["development", "develop", "piece development", "developed pieces"]),
    ("knight_edge", &["rim"]),
    ("outpost", &["knight outpost", "bishop outpost"]),
    ("bishop_pawns", &["bad bishop", "good bishop"]),
    ("bishop_long_diagonal", &["fianchetto", "long diagonal"]),
    (
        "rook_file",
        &["open file", "rook open file", "half open file", "semi open file", "rook semi open file"],
    ),
    ("rook_seventh", &["seventh rank", "7th rank", "rook 7th", "rook seventh rank"]),
    ("rook_shut_in", &["trapped rook"]),
    ("bishop_trapped", &["trapped bishop"]),
    ("safe_moves", &["trapped piece", "trapped knight"]),
    ("knight_square", &["knight pst", "knight psqt", "knight table"]),
    ("pawn_doubled", &["doubled", "double pawns", "tripled pawns"]),
    ("pawn_isolated", &["isolated", "isolani", "iqp", "isolated queen pawn", "pawn islands", "weak pawns"]),
    ("pawn_backward", &["backward"]),
    ("pawn_supported", &["pawn chain", "connected pawns", "defended pawns"]),
    ("pawn_phalanx", &["phalanx", "pawn duo"]),
    ("pawn_lever", &["tension", "pawn tension"]),
    ("center_control", &["center", "central", "central control", "centralization", "centralisation"]),
    ("center_pawn", &["central pawns"]),
    ("advance_pawn", &["pawn push", "pawn advancement"]),
    (
        "has_castled",
        &["castling", "castle", "castled", "king castled", "o o", "short castling", "long castling"],
    ),
    ("can_castle", &["castling rights", "castle rights"]),
    ("king_safety", &["king", "safety", "tropism", "king tropism", "king distance"]),
    ("shelter", &["pawn shield", "shield", "king shield", "king shelter", "pawn shelter"]),
    ("storm", &["pawn storm"]),
    ("king_flight", &["luft", "escape squares"]),
    ("danger_attacker", &["attack", "king attack", "attack king", "king danger"]),
    ("passed", &["passer", "free pawn", "promotion"]),
    ("passed_connected", &["protected passed pawn", "protected passer", "connected passers"]),
    ("passed_path", &["blockade"]),
    ("passed_runaway", &["unstoppable pawn", "rule square"]),
    ("pinned", &["pin"]),
    ("discovery", &["discovered check", "discovered attack"]),
    ("fork", &["double attack", "knight fork"]),
    ("safe_check", &["check"]),
    ("back_rank", &["back rank mate"]),
    ("hanging", &["en prise", "undefended pieces", "loose pieces"]),
    ("king_activity", &["king centralization", "king centralisation"]),
    ("draw_opposite_bishops", &["opposite colored bishops", "opposite coloured bishops"]),
    ("tempo", &["initiative", "side move", "turn"]),
];

/// Players' words for a whole theme.
const THEME_NAMES: &[(&str, &[&str])] = &[
    ("material", &["pieces", "greed", "materialism"]),
    ("mobility", &["activity", "piece activity", "piece play", "positional"]),
    ("pawn_structure", &["pawns", "structure", "pawn weaknesses"]),
    ("center_control", &["center"]),
    ("king_safety", &["king", "safety", "attack", "king attack", "aggression", "defence", "defense"]),
    ("passed_pawns", &["passed", "passers"]),
    ("threats", &["tactics", "tactical"]),
    ("endgame", &["ending", "end game", "draw", "drawishness"]),
    ("tempo", &["initiative"]),
];

/// The rest of a longer word is ignored, so that comparing it stays quick.
const MAX_LETTERS: usize = 80;

/// A name, and the key that it stands for.
type Name = (&'static str, &'static str);

/// The key of one of these terms, which may go on to name an entry, as `piece_value.rook` does.
pub fn weight(terms: &[Term], word: &str) -> &'static str {
    best(word, &weight_names(terms))
}

/// The same, or a theme's key. A word for both means the weight.
pub fn weight_or_theme(terms: &[Term], word: &str) -> &'static str {
    best(word, &[weight_names(terms), theme_names()].concat())
}

/// A theme's key, or that of a weight if the word names no whole theme.
pub fn theme_or_weight(word: &str) -> &'static str {
    best(word, &[theme_names(), weight_names(Term::ALL)].concat())
}

/// The theme that a word names, or that holds the weight that it names.
pub fn theme(word: &str) -> &'static str {
    let key = theme_or_weight(word);
    let term = Term::ALL.iter().find(|term| term.key() == term_key(key));
    term.filter(|_| !is_theme(key)).map_or(key, |term| term.theme().key())
}

/// The whole key, as in `all.has_castled`, for a word that stands in no section.
pub fn top_level(word: &str) -> String {
    match best(word, &[vec![("base", "base")], theme_names(), weight_names(Term::ALL)].concat()) {
        "base" => "base".into(),
        key => format!("{}.{key}", if is_theme(key) { "themes" } else { "all" }),
    }
}

/// A weight's key without its entry.
pub fn term_key(key: &str) -> &str {
    key.split_once('.').map_or(key, |(term, _)| term)
}

pub fn is_theme(key: &str) -> bool {
    Theme::ALL.iter().any(|theme| theme.key() == key)
}

/// A file's own terms come first. Users also type the titles that `explain` shows.
fn weight_names(terms: &[Term]) -> Vec<Name> {
    let names = |term: &Term| [(term.key(), term.key()), (term.title(), term.key())];
    let is_known = |(_, key): &Name| terms.iter().any(|term| term.key() == term_key(key));
    let custom = terms.iter().filter(|term| term.is_custom()).flat_map(names);
    let built_in = terms.iter().filter(|term| !term.is_custom()).flat_map(names);
    custom.chain(flatten(WEIGHT_NAMES).filter(is_known)).chain(built_in).collect()
}

fn theme_names() -> Vec<Name> {
    Theme::ALL.into_iter().map(|theme| (theme.key(), theme.key())).chain(flatten(THEME_NAMES)).collect()
}

fn flatten(table: &'static [(&str, &[&str])]) -> impl Iterator<Item = Name> {
    table.iter().flat_map(|&(key, names)| names.iter().map(move |&name| (name, key)))
}

/// The first name with the same words, or with one letter wrong, or else the nearest in spelling.
fn best(word: &str, names: &[Name]) -> &'static str {
    let word: String = normalize_key(word).chars().take(MAX_LETTERS).collect();
    let key_where =
        |fits: &dyn Fn(&str) -> bool| names.iter().find(|(name, _)| fits(name)).map(|&(_, key)| key);
    let (wanted, nearest) = (stems(&word), nearest(&word, names.iter().map(|&(name, _)| name)));
    key_where(&|name| stems(name) == wanted)
        .or_else(|| key_where(&|name| strsim::osa_distance(name, &word) == 1))
        .or_else(|| key_where(&|name| Some(name) == nearest))
        .unwrap_or_default()
}

/// The words that matter, in the singular and sorted, so that `doubled_pawns_penalty` is `pawn_doubled`.
fn stems(name: &str) -> Vec<String> {
    const FILLERS: &str = " a an the of on in to bonus penalty value weight score ";
    let name = normalize_key(name);
    let words = name.split(|c: char| !c.is_alphanumeric()).map(|word| word.trim_end_matches('s'));
    let is_filler = |word: &str| FILLERS.split(' ').any(|filler| filler.trim_end_matches('s') == word);
    let mut stems: Vec<String> = words.filter(|word| !is_filler(word)).map(str::to_owned).collect();
    stems.sort();
    stems
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::weights::Weights;

    #[test]
    fn every_name_leads_to_its_key_and_that_key_is_valid() {
        for (name, key) in flatten(WEIGHT_NAMES) {
            assert_eq!(weight(Term::ALL, name), key);
            let term = Term::named(term_key(key)).unwrap();
            assert!(term.key() == key || Weights::parse("w", &format!("all.{key} = 1")).is_ok(), "{key}");
        }
        for (name, key) in flatten(THEME_NAMES) {
            assert!(theme(name) == key && is_theme(key), "{name}");
        }
    }
}
