//! An xboard engine that moves its king's knight out and back. Its modes:
//!
//! ```text
//! normal    protocol 2, with `usermove` and `ping`
//! old       announces nothing, and writes its moves as `1. ... g8f6`
//! no-reuse  wants a fresh process for each game
//! no-sd     refuses `sd`
//! drowsy    announces its features only when one more line follows `protover`
//! mute      says `done=0` and no more
//! resign    resigns
//! claim     claims a win in place of a move
//! refuse    calls every move illegal
//! no-st     refuses `st`
//! grumpy    says a bare `illegal move` to `post`, and plays
//! tardy     has no `ping`, and prints the result of a game only when it is to move in the next
//! say:LINE  prints LINE in place of a move
//! ```

mod mock;

use mock::{Mock, is_coordinates, knight_move};

const FEATURES: &str = r#"feature usermove=1 ping=1 setboard=1 memory=1 option="Own Book -check 1" done=1"#;

fn main() {
    let mock = Mock::from_args();
    let mode = mock.mode.as_str();
    if mode == "drowsy" && (0..3).all(|_| mock.read_line().is_some()) {
        println!("feature usermove=1 done=1");
    }
    let (mut plies, mut forced, mut owed) = (0, false, "");
    while let Some(line) = mock.read_line() {
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match (mode, command) {
            ("old", "protover") => println!("Error (unknown command): protover"),
            ("mute", "protover") => println!("feature done=0"),
            ("no-reuse", "protover") => println!("feature reuse=0 done=1"),
            ("tardy", "protover") => println!("feature setboard=1 done=1"),
            ("tardy", "result") => owed = "1-0 {White mates}\n0-1 {Black mates}\n",
            ("grumpy", "post") => println!("illegal move"),
            (_, "protover") => println!("{FEATURES}"),
            ("no-sd", "sd") | ("no-st", "st") => println!("Illegal move: {line}"),
            ("refuse", "usermove") => println!("Illegal move: {rest}"),
            (_, "ping") => println!("pong {rest}"),
            (_, "new") => (plies, forced) = (0, false),
            (_, "force") => forced = true,
            (_, "go") => {
                forced = false;
                print!("{}", std::mem::take(&mut owed));
                play(mode, &mut plies);
            }
            (_, "quit") => return,
            _ if command == "usermove" || is_coordinates(command) => {
                plies += 1;
                if !forced {
                    play(mode, &mut plies);
                }
            }
            _ => {}
        }
    }
}

fn play(mode: &str, plies: &mut usize) {
    let mv = knight_move(*plies);
    *plies += 1;
    match mode {
        "old" => println!("1. ... {mv}"),
        "resign" => println!("resign"),
        "claim" => println!("0-1 {{Black mates}}"),
        _ if mode.starts_with("say:") => println!("{}", &mode[4..]),
        _ => println!("7 25 1 100 {mv}\nmove {mv}"),
    }
}
