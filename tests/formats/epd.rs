//! EPD and its dialects.

use std::sync::mpsc::channel;

use lucena::epd::{Epd, EpdReader};
use lucena::support::text::TextReader;

const BOARD: &str = "7k/8/6K1/8/8/8/8/R7 w - -";

fn epd(rest: &str) -> Epd {
    Epd::parse(&format!("{BOARD}{rest}"), false).unwrap()
}

#[test]
fn the_fen_ends_where_the_labels_begin() {
    for (rest, counters, label) in [
        ("", "0 1", ""),
        (" 3 9 [0.5]", "3 9", "[0.5]"),
        (" 3 9 | 31 | 1.0", "3 9", "| 31 | 1.0"),
        (" ;D1 20", "0 1", ";D1 20"),
        (" hmvc 3; fmvn 9;", "3 9", "hmvc 3; fmvn 9;"),
        ("\tc9 “1-0”;", "0 1", "c9 \"1-0\";"),
    ] {
        let epd = epd(rest);
        assert_eq!((epd.position.fen(), epd.rest.as_str()), (format!("{BOARD} {counters}"), label));
    }
}

#[test]
fn operations_keep_quoted_semicolons_and_list_moves_in_any_notation() {
    let epd = epd(" BM bm Ra8#, Ra1-a7 a1a2; am Rh8; id \"a; b\"");
    assert_eq!(epd.operation("id"), Some("a; b"));
    let moves: Vec<_> = epd.moves("bm").unwrap().iter().map(ToString::to_string).collect();
    assert_eq!(moves, ["a1a8", "a1a7", "a1a2"]);
    assert!(epd.moves("am").unwrap_err().starts_with("cannot play `am Rh8`"));
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_read() {
    let text = format!("# title\n\n{BOARD}\n8/8 w - -\n{BOARD}");
    let open = || EpdReader::new(TextReader::from_bytes("f.epd", text.as_str()).unwrap());
    let (sender, warnings) = channel();
    let reader = open().on_warning(move |warning| sender.send(warning).unwrap());
    assert_eq!(reader.map(|epd| epd.unwrap().line).collect::<Vec<_>>(), [3, 5]);
    assert!(warnings.recv().unwrap().starts_with("f.epd: line 4: position skipped"));
    assert!(open().strict().last().unwrap().unwrap_err().to_string().starts_with("f.epd: line 4"));
}

#[test]
fn a_quote_inside_an_operand_costs_no_later_operation() {
    for (written, meant) in [
        (r#""a \" b""#, r#"a " b"#),
        (r#""a \"b\"; c\\""#, r#"a "b"; c\"#),
        (r#""C:\games\""#, r"C:\games\"),
        (r#""5" wide""#, r#"5" wide"#),
    ] {
        let epd = epd(&format!(" c0 {written}; bm Ra8; id \"x; y\";"));
        assert_eq!(["c0", "bm", "id"].map(|opcode| epd.operation(opcode).unwrap()), [meant, "Ra8", "x; y"]);
    }
}

#[test]
fn a_mate_is_announced_in_many_ways() {
    for (rest, length) in [
        ("bm #2;", 2),
        ("bm #-3;", -3),
        ("bm Ra8 M1", 1),
        ("dm 4", 4),
        ("ce +M3", 3),
        ("ce 32764", 2),
        ("ce -32765", -1),
    ] {
        let epd = epd(&format!(" {rest}"));
        assert_eq!((epd.mate_in(), epd.moves("bm").is_ok()), (Ok(Some(length)), true), "{rest}");
    }
    assert_eq!(epd(" bm Ra8#; ce 120").mate_in(), Ok(None));
}
