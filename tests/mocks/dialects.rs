//! Six programs for people, each with a dialogue of its own, chosen by the first argument. They know no chess: each
//! plays its side of one game, and refuses any move but that game's, in exactly its own spelling.

use std::io::{self, Write};
use std::{env, process};

/// Each side castles, takes en passant, makes a queen and makes a lesser piece.
const GAME: &str = "e2e4:e4 d7d5:d5 e4e5:e5 f7f5:f5 e5f6:exf6 d5d4:d4 c2c4:c4 d4c3:dxc3 f6g7:fxg7 c3b2:cxb2 \
    g7h8n:gxh8=S b2a1b:bxa1=L g1f3:Sf3 b8c6:Sc6 f1e2:Le2 c8e6:Le6 e1g1:0-0 d8d6:Dd6 a2a4:a4 e8c8:0-0-0 a4a5:a5 \
    h7h5:h5 a5a6:a6 h5h4:h4 a6b7:axb7+ c8d7:Kd7 b7b8q:b8=D h4h3:h3 f3g5:Sg5 h3g2:hxg2 e2d3:Ld3 g2f1q:gxf1=D+ \
    d1f1:Dxf1 d6d3:Dxd3 g1h1:Kh1 d3f1:Dxf1#";

struct Move {
    from: &'static str,
    to: &'static str,
    /// Empty, or the promoted piece's letter.
    piece: &'static str,
    german: &'static str,
}

impl Move {
    /// The first word if it castles short, and the second if long.
    fn castling(&self, short: &'static str, long: &'static str) -> Option<&'static str> {
        [("0-0", short), ("0-0-0", long)].into_iter().find(|it| it.0 == self.german).map(|it| it.1)
    }

    fn promotion(&self, words: [&'static str; 4]) -> Option<&'static str> {
        ["q", "r", "b", "n"].iter().position(|&letter| letter == self.piece).map(|index| words[index])
    }
}

fn game() -> impl Iterator<Item = Move> {
    let moves = GAME.split(' ').filter_map(|word| word.split_once(':'));
    moves.map(|(mv, german)| Move { from: &mv[..2], to: &mv[2..4], piece: &mv[4..], german })
}

/// From 0, at a1.
fn file_and_rank(square: &str) -> (u8, u8) {
    (square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1')
}

fn ask(prompt: &str) -> String {
    print!("{prompt}");
    io::stdout().flush().unwrap();
    io::stdin().lines().next().and_then(Result::ok).unwrap_or_else(|| process::exit(0))
}

fn demand(prompt: &str, wanted: &str) {
    while ask(prompt) != wanted {
        println!("That is no move.");
    }
}

fn play(is_white: bool, mut turn: impl FnMut(&Move, bool)) {
    game().zip([is_white, !is_white].into_iter().cycle()).for_each(|(mv, is_own)| turn(&mv, is_own));
    ask("The game is over.\n");
}

/// `E7-E8=Q`
fn capitals() {
    play(ask("DO YOU WANT WHITE? ") == "NO", |mv, is_own| {
        let piece = mv.promotion(["=Q", "=R", "=B", "=N"]).unwrap_or("");
        let text = format!("{}-{}{piece}", mv.from, mv.to).to_uppercase();
        if is_own { println!("MY MOVE {text}") } else { demand("YOUR MOVE? ", &text) }
    });
}

/// `e7 e8`, and then a question. It names its own piece unless that is a queen.
fn spaces() {
    play(ask("Computer plays (white/black): ") == "white", |mv, is_own| {
        let text = mv.castling("O-O", "O-O-O").map_or(format!("{} {}", mv.from, mv.to), String::from);
        if is_own {
            return println!("Computer: {text}{}", mv.promotion(["", " (R)", " (B)", " (N)"]).unwrap_or(""));
        }
        demand("> ", &text);
        if let Some(piece) = mv.promotion(["Q", "R", "B", "N"]) {
            demand("Promote to (Q/R/B/N)? ", piece);
        }
    });
}

/// `e7 to e8 as a queen`, with no prompt.
fn words() {
    play(env::args().nth(2).unwrap() == "white", |mv, is_own| {
        let piece = mv.promotion([" as a queen", " as a rook", " as a bishop", " as a knight"]).unwrap_or("");
        let castling = mv.castling("castle right", "castle left");
        let text = castling.map_or(format!("{} to {}{piece}", mv.from, mv.to), String::from);
        if is_own { println!("I will play {text}.") } else { demand("", &format!("play {text}")) }
    });
}

/// `1 4 0 4 5`: rows from the top, columns, and a piece or 0. The king castles onto its rook.
fn numbers() {
    play(ask("1 = I start, 2 = you start: ") == "1", |mv, is_own| {
        let [from, to] = [mv.from, mv.castling("h1", "a8").unwrap_or(mv.to)].map(file_and_rank);
        let piece = mv.promotion(["5", "4", "3", "2"]).unwrap_or("0");
        let text = format!("{} {} {} {} {piece}", 7 - from.1, from.0, 7 - to.1, to.0);
        if is_own { println!("AI {text}") } else { demand("row col row col piece: ", &text) }
    });
}

/// `5,7`, `5,8` and `queen`, each at a prompt of its own. It moves only after `auto`, and `manual` stops that.
fn prompts() {
    let (mut ply, mut is_auto) = (0, false);
    let numbers = |square| format!("{},{}", file_and_rank(square).0 + 1, file_and_rank(square).1 + 1);
    let piece = |mv: &Move| mv.promotion(["queen", "rook", "bishop", "knight"]);
    loop {
        match ask("From: ").as_str() {
            "restart" => (ply, is_auto) = (0, false),
            "manual" => is_auto = false,
            "auto" => is_auto = true,
            from => {
                let Some(mv) = game().nth(ply).filter(|mv| from == numbers(mv.from)) else {
                    println!("That is no move.");
                    continue;
                };
                demand("To: ", &numbers(mv.to));
                piece(&mv).inspect(|piece| demand("Piece: ", piece));
                ply += 1;
            }
        }
        if let Some(mv) = game().nth(ply).filter(|_| is_auto) {
            println!(
                "I lift {}\nand put {} on {}",
                numbers(mv.from),
                piece(&mv).unwrap_or("it"),
                numbers(mv.to)
            );
            ply += 1;
        }
    }
}

/// `Sf3`, `e8=D`, `0-0`. Its move and its prompt share a line.
fn german() {
    play(ask("Spiele ich Weiß? ") == "ja", |mv, is_own| {
        if is_own { print!("Ich ziehe {} - ", mv.german) } else { demand("Ihr Zug: ", mv.german) }
    });
}

fn main() {
    match env::args().nth(1).unwrap().as_str() {
        "capitals" => capitals(),
        "spaces" => spaces(),
        "words" => words(),
        "numbers" => numbers(),
        "prompts" => prompts(),
        _ => german(),
    }
}
