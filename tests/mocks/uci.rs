//! A UCI engine that knows no chess, and misbehaves on request. Its modes:
//!
//! ```text
//! normal       plays properly
//! die          crashes on `go`
//! orphan       crashes on `go`, and a child of its own keeps its output open
//! close-input  closes its input before `go` and lives on
//! mute         never finishes the handshake
//! silent       never answers `go`
//! illegal      answers `bestmove a1a1`
//! nonsense     answers `bestmove banana`
//! stubborn     ignores `quit` and SIGTERM, and has children; LOG gains `child PID` for each
//! stuck        stubborn, and silent too
//! decoy        prints `bestmove a1a1` in an info string and on stderr before its move
//! flood        prints megabytes on both streams, some of them not UTF-8, before its first move
//! babble       prints without end, and never moves
//! chatty       takes two seconds over its first move, but is never silent
//! late         moves after two seconds
//! slow-ready   takes two seconds to answer `isready` after `ucinewgame`
//! one-game     exits when a second game begins
//! ponder       ponders on the reply that another mock will make
//! ponder-miss  ponders on a reply that never comes
//! tabs         has options of each type, and writes with tabs and after unknown words
//! slow         takes a third of a second over its first move
//! say:LINE     prints LINE after its own `info` line; `{}` in it is its move
//! only:LINE    the same, with no `info` line of its own
//! noisy        prints `step N` on stderr at each move
//! asleep       reads and prints nothing
//! ```

mod mock;

use std::io::{self, Write};
use std::process::{self, Command};

use mock::{Mock, hang, knight_move, sleep};

const TYPED_OPTIONS: &str = "option\tname\tSkill Level\ttype\tspin\tdefault 20 min 0 max 20
joho option name Use NNUE type check default true
option name Style type combo default Solid var Solid var Very Risky
option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1350 min 1350 max 2850
option name Clear Hash type button
option name SyzygyPath type string default <empty>";

fn main() {
    let mock = Mock::from_args();
    let mode = mock.mode.as_str();
    match mode {
        "asleep" => return hang(),
        "stubborn" | "stuck" => resist_signals(&mock),
        _ => {}
    }
    let mut pondering = false;
    let (mut plies, mut games, mut searches) = (0, 0, 0);
    while let Some(line) = mock.read_line() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match (mode, words.first().copied().unwrap_or_default()) {
            ("mute", "uci") | ("stubborn", "quit") => {}
            ("ponder" | "ponder-miss", "uci") => {
                println!("option name Ponder type check default false\nuciok")
            }
            ("ponder" | "ponder-miss", "go") if words.contains(&"ponder") => pondering = true,
            (_, "ponderhit" | "stop") if std::mem::take(&mut pondering) => search(mode, plies, false),
            ("tabs", "uci") => println!("{TYPED_OPTIONS}\njoho uciok"),
            ("tabs", "isready") => println!("\tjoho\treadyok"),
            (_, "uci") => println!("id name Mock\noption name Use NNUE type check default true\nuciok"),
            ("one-game", "ucinewgame") if games == 1 => return,
            (_, "ucinewgame") => games += 1,
            ("slow-ready", "isready") if games > 0 => {
                sleep(2.0);
                println!("readyok");
            }
            ("close-input", "isready") if games > 0 => {
                close_input();
                println!("readyok");
                return hang();
            }
            (_, "isready") => println!("readyok"),
            (_, "position") => plies = words.iter().skip_while(|&&word| word != "moves").skip(1).count(),
            (_, "go") => {
                search(mode, plies, searches == 0);
                searches += 1;
            }
            (_, "quit") => return,
            _ => {}
        }
    }
    if mode == "stubborn" {
        hang();
    }
}

fn search(mode: &str, plies: usize, is_first: bool) {
    let mut mv = knight_move(plies);
    match mode {
        "die" => {
            eprintln!("out of cheese");
            process::exit(3);
        }
        "orphan" => {
            start(&mut sleeper());
            process::exit(3);
        }
        "silent" | "stuck" => hang(),
        "illegal" => mv = "a1a1",
        "nonsense" => mv = "banana",
        "decoy" => {
            println!("info string bestmove a1a1");
            eprintln!("bestmove a1a1");
        }
        "flood" if is_first => {
            repeat(io::stderr(), b"bestmove a1a1\n", 2_000_000);
            repeat(io::stdout(), &[0; 100], 1_000_000);
            io::stdout().write_all(b"\n\xff\xfe caf\xe9\n").unwrap();
            repeat(io::stdout(), b"info string noise\n", 100_000);
        }
        "babble" => repeat(io::stdout(), b"info string noise\n", usize::MAX),
        "chatty" if is_first => {
            for _ in 0..10 {
                println!("info nodes 1");
                sleep(0.2);
            }
        }
        "noisy" => eprintln!("step {plies}"),
        "late" => sleep(2.0),
        "slow" if is_first => sleep(0.33),
        "ponder" => return println!("bestmove {mv} ponder {}", knight_move(plies + 1)),
        "ponder-miss" => return println!("bestmove {mv} ponder {}", ["a7a6", "a2a3"][plies % 2]),
        "tabs" => return println!("joho\tinfo\tdepth\t7\tscore\tcp\t25\tpv\t{mv}\njoho\tbestmove\t{mv}"),
        _ => {}
    }
    if let Some(line) = mode.strip_prefix("only:") {
        return println!("{}\nbestmove {mv}", line.replace("{}", mv));
    }
    let line = mode.strip_prefix("say:").map(|line| line.replace("{}", mv) + "\n").unwrap_or_default();
    let best = if line.starts_with("bestmove") { String::new() } else { format!("bestmove {mv}\n") };
    print!("info depth 7 score cp 25 pv {mv}\n{line}{best}");
}

fn repeat(mut stream: impl Write, bytes: &[u8], times: usize) {
    let thousand = bytes.repeat(1000);
    (0..times / 1000).for_each(|_| stream.write_all(&thousand).unwrap());
}

fn sleeper() -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("asleep").args(std::env::args().skip(2));
    command
}

fn start(command: &mut Command) -> u32 {
    command.spawn().unwrap().id()
}

/// Ignores SIGHUP, SIGINT and SIGTERM, and starts children. On Unix one of them leaves its session.
fn resist_signals(mock: &Mock) {
    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        // Declared here, since `rustc` alone must be able to build a mock.
        unsafe extern "C" {
            safe fn setsid() -> i32;
            fn signal(number: i32, handler: usize) -> usize;
        }
        let (hangup_interrupt_terminate, ignore) = ([1, 2, 15], 1);
        let mut detached = sleeper();
        // SAFETY: an ignored signal runs no handler, and `setsid` is safe between fork and exec.
        unsafe {
            for number in hangup_interrupt_terminate {
                signal(number, ignore);
            }
            detached.pre_exec(|| if setsid() < 0 { Err(io::Error::last_os_error()) } else { Ok(()) });
        }
        mock.log(&format!("child {}", start(&mut detached)));
    }
    mock.log(&format!("child {}", start(&mut sleeper())));
}

fn close_input() {
    // SAFETY: nothing reads standard input afterwards.
    #[cfg(unix)]
    drop(unsafe { <std::fs::File as std::os::fd::FromRawFd>::from_raw_fd(0) });
    #[cfg(windows)]
    {
        use std::os::windows::io::{AsRawHandle, FromRawHandle};
        // SAFETY: as above.
        drop(unsafe { std::fs::File::from_raw_handle(io::stdin().as_raw_handle()) });
    }
}
