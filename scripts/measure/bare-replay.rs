//! Sends recorded commands to two UCI engines over pipes, and does nothing else: no referee can be faster.
//!
//! Usage: bare-replay ENGINE RECORDING, where each line of the recording is `0 COMMAND` or `1 COMMAND`.

use std::io::{BufRead, BufReader, Result, Write};
use std::process::{Command, Stdio};

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let start = || Command::new(&arguments[1]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut engines = [start()?, start()?];
    let mut outputs = engines.each_mut().map(|engine| BufReader::new(engine.stdout.take().unwrap()));
    let (mut unsent, mut line) = ([String::new(), String::new()], Vec::new());
    for entry in std::fs::read_to_string(&arguments[2])?.lines() {
        let (side, command) = (usize::from(entry.starts_with('1')), &entry[2..]);
        unsent[side].extend([command, "\n"]);
        let awaited: &[u8] = match command {
            "uci" => b"uciok",
            "isready" => b"readyok",
            _ if command.starts_with("go") => b"bestmove",
            _ => continue,
        };
        engines[side].stdin.as_ref().unwrap().write_all(unsent[side].as_bytes())?;
        unsent[side].clear();
        line.clear();
        while !line.starts_with(awaited) {
            line.clear();
            assert!(outputs[side].read_until(b'\n', &mut line)? > 0, "the engine ended");
        }
    }
    // `wait` closes an engine's input, which ends it.
    engines.iter_mut().try_for_each(|engine| engine.wait().map(drop))
}
