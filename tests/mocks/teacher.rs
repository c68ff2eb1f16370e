//! An old teaching program that plays one game, moving its king's knight out and back. It insists on a terminal.
//! In the mode `nonsense` it prompts again with no move, and in `early` before its move.

mod mock;

use std::io::{self, IsTerminal, Write};

use mock::{Mock, is_coordinates};

fn main() {
    let mock = Mock::from_args();
    assert!(io::stdin().is_terminal());
    let ask = |question: &str| {
        print!("{question}");
        io::stdout().flush().unwrap();
        mock.read_line()
    };
    let is_white = ask("Shall I be White? ").is_some_and(|answer| answer == "yes");
    let mut moves = if is_white { ["Nf3", "Ng1"] } else { ["Nf6", "Ng8"] }.into_iter().cycle();
    let mut play = || match mock.mode.as_str() {
        "nonsense" => println!("Let me think about that."),
        _ => println!("I play {} (0.25 at depth 3)", moves.next().unwrap()),
    };
    if mock.mode == "early" {
        // Like a program whose prompts come from another thread.
        let mut is_to_move = is_white;
        loop {
            print!("Your move: ");
            if is_to_move {
                play();
            }
            io::stdout().flush().unwrap();
            let Some(_) = mock.read_line() else { return };
            is_to_move = true;
        }
    }
    if is_white {
        play();
    }
    while let Some(line) = ask("Your move: ") {
        if is_coordinates(&line) { println!("Write moves as in a book.") } else { play() }
    }
}
