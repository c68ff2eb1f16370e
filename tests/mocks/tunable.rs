//! A UCI engine whose options say what it does. It moves its knight out and back, as the other mocks do.
//!
//! ```text
//! Nerve  is best at 70. For each point away from that, it has one more chance in a hundred of
//!        opening a game with an illegal move or, in `MATE_IN_ONE`, of missing the mate
//! Score  is what it reports
//! Reply  ends its principal variation
//! ```

mod mock;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use mock::{Mock, knight_move};

const OPTIONS: &str = "id name Tunable 1.0\nid author Nobody\noption name Nerve type spin default 70 min 0 max 100\n\
    option name Score type spin default 0 min -999 max 999\noption name Reply type string default <empty>\n\
    option name Hash type spin default 16 min 1 max 64\noption name Seed type spin default 0 min 0 max 1000000\nuciok";

const MATE_IN_ONE: &str = "7k/8/6K1/8/8/8/8/R7";

fn main() {
    let mock = Mock::from_args();
    let (mut nerve, mut score, mut reply, mut plies) = (70_u64, String::from("0"), String::new(), 0);
    let (mut seed, mut has_mate) = (String::new(), false);
    while let Some(line) = mock.read_line() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("{OPTIONS}"),
            ["isready"] => println!("readyok"),
            ["setoption", _, "Nerve", _, value] => nerve = value.parse().unwrap_or(nerve),
            ["setoption", _, "Score", _, value] => score = value.into(),
            ["setoption", _, "Reply", _, value] => reply = value.into(),
            ["setoption", _, "Seed", _, value] => seed = value.into(),
            ["position", ref rest @ ..] => {
                has_mate = rest.contains(&MATE_IN_ONE);
                plies = rest.iter().skip_while(|&&word| word != "moves").skip(1).count()
            }
            ["go", ..] => {
                let mv = match (has_mate, plies, roll(&seed) % 100 < nerve.abs_diff(70)) {
                    (true, 0, false) => "a1a8",
                    (true, 0, true) => "a1b1",
                    (true, ..) => "h8g8",
                    (false, ..2, true) => "a1a1",
                    (false, ..) => knight_move(plies),
                };
                println!("info string pgncomment ply {plies}");
                println!(
                    "info depth 7 seldepth 9 nodes 1234 score cp {score} pv {mv} {reply}\nbestmove {mv}"
                );
            }
            ["quit"] => return,
            _ => {}
        }
    }
}

fn roll(seed: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(seed)
}
