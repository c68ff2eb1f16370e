//! Polyglot books, against the format's published keys and against python-chess.

use std::fs;

use crate::common::{ENGINE, data_path, project_path};
use crate::{Workdir, assert_has};

fn exported(book: &str) -> (Workdir, Vec<u8>) {
    let dir = Workdir::new().with("b.txt", book);
    dir.run("book export b.txt --out b.bin");
    let bytes = fs::read(dir.path("b.bin")).unwrap();
    (dir, bytes)
}

#[test]
fn keys_are_the_published_ones() {
    let (_, bytes) = exported("e4 d5 e5 f5 Ke2 Kf7 a3\na4 b5 h4 b4 c4 bxc3 Ra3 a6");
    let keys: Vec<u64> =
        bytes.chunks(16).map(|entry| u64::from_be_bytes(entry[..8].try_into().unwrap())).collect();
    assert!(keys.is_sorted());
    for key in [
        0x463b96181691fc9c,
        0x823c9b50fd114196,
        0x0756b94461c50fb0,
        0x662fafb965db29d4,
        0x22a48b5a8e47ff78,
        0x652a607ca3f242c1,
        0x00fdd303c946bdd9,
        0x3c8123ea7b067637,
        0x5c3f9b829b279560,
    ] {
        assert!(keys.contains(&key), "{key:016x}");
    }
}

#[test]
fn castling_is_stored_as_king_takes_rook() {
    let (dir, bytes) = exported("e4? e5? Nf3? Nc6? Bc4? Bc5? O-O @3");
    let (e1, h1) = (4_u16, 7);
    assert_eq!(bytes[8..], [(e1 << 6 | h1).to_be_bytes(), [0, 3], [0, 0], [0, 0]].concat());
    assert_eq!(dir.probe("b.bin", "e4 e5 Nf3 Nc6 Bc4 Bc5"), "e1g1:3");
}

#[test]
fn weights_beyond_sixteen_bits_keep_their_shares() {
    assert_eq!(exported("e4 @3000000\nd4 @1000000\nc4").0.probe("b.bin", ""), "e2e4:65535 d2d4:21845 c2c4:1");
}

#[test]
fn an_export_replaces_a_file_only_with_force() {
    let (dir, bytes) = exported("e4");
    assert_has(&dir.error("book export default --out b.bin"), &["b.bin already exists", "--force"]);
    assert_eq!(fs::read(dir.path("b.bin")).unwrap(), bytes);
    dir.run("book export default --out b.bin --force");
    assert_eq!(dir.probe("b.bin", "d4").split(' ').count(), dir.probe("default", "d4").split(' ').count());
}

#[test]
fn a_file_that_is_not_a_polyglot_book_is_an_error() {
    let dir =
        Workdir::new().with("short.bin", "1. e4").with("text.bin", "1. e4 e5 2. Nf3\n1. d4 d5 2. Nf3\n");
    for name in ["short.bin", "text.bin"] {
        assert_has(&dir.error(&format!("book probe --book {name}")), &[name, "not a Polyglot book"]);
    }
}

#[test]
#[ignore = "needs python-chess, gnuchess-book and the public data"]
fn python_chess_reads_the_same_moves() {
    let dir = Workdir::new();
    dir.run("book export default --out ours.bin");
    let (ours, named) = (dir.path("ours.bin"), data_path("openings/named.bin"));
    let gnuchess = "/usr/share/games/gnuchess/book.bin".into();
    for (for_lucena, for_python) in [(&"default".into(), &ours), (&named, &named), (&gnuchess, &gnuchess)] {
        let mut python = assert_cmd::Command::new("python3");
        python.arg(project_path("tests/workbench/same_moves.py")).arg(ENGINE).args([for_lucena, for_python]);
        python.assert().success();
    }
}
