//! Whom the server answers, how much it reads, and what a request cannot make it do.

use std::fs;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::path::Path;

use serde_json::json;

use crate::common::{driver, project_path, stderr_of};
use crate::server::{Server, line, move_request, weights};

#[test]
fn only_a_loopback_host_is_answered() {
    let server = Server::start();
    let status = |host: &str| server.exchange(&format!("GET / HTTP/1.1\r\nHost: {host}"), b"").0;
    for own in [&server.address, "localhost:9000", "LOCALHOST"] {
        assert_eq!(status(own), 200, "{own}");
    }
    for foreign in
        ["chess.example", "localhost.example:80", "127.0.0.1.example", "localhost:80@chess.example"]
    {
        assert_eq!(status(foreign), 403, "{foreign}");
    }
    assert_ne!(server.exchange("GET / HTTP/1.0", b"").0, 200);
}

#[test]
fn only_the_servers_own_page_may_call_it() {
    let server = Server::start();
    let host = &server.address;
    let status = |origin: &str| {
        let head =
            format!("POST /api/offer HTTP/1.1\r\nHost: {host}\r\nOrigin: {origin}\r\nContent-Length: 0");
        server.exchange(&head, b"").0
    };
    assert_eq!(status(&format!("http://{host}")), 200);
    for foreign in ["http://chess.example", "null", "http://127.0.0.1:1", &format!("http://{host}.example")] {
        assert_eq!(status(foreign), 403, "{foreign}");
    }
    // A foreign page can send a GET with no Origin, so a GET does nothing.
    assert_eq!(server.get("/api/offer").0, 405);
}

#[test]
fn an_oversized_request_is_rejected_before_it_is_read() {
    let server = Server::start();
    let head = format!("POST /api/read-games HTTP/1.1\r\nHost: {}", server.address);
    let (status, message) = server.exchange(&format!("{head}\r\nContent-Length: 1000000000000"), b"");
    assert_eq!((status, message.as_str()), (413, "A request may hold 8 MB at most."));
    let endless = format!("{:x}\r\n{}", 1 << 30, " ".repeat((8 << 20) + 1));
    assert_eq!(server.exchange(&format!("{head}\r\nTransfer-Encoding: chunked"), endless.as_bytes()).0, 413);
    assert_eq!(server.post("read-book", "# filler\n".repeat(200_000)).0, 413);
    assert_eq!(server.get("/").0, 200);
}

#[test]
fn head_gets_no_body() {
    let server = Server::start();
    for (path, status) in [("/", 200), ("/nothing", 404)] {
        let response = server.exchange(&format!("HEAD {path} HTTP/1.1\r\nHost: {}", server.address), b"");
        assert_eq!(response, (status, String::new()));
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "a process may open only 256 files there")]
fn connections_that_stall_do_not_keep_others_out() {
    let server = Server::start();
    let stall = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
        stream.set_nonblocking(true).unwrap();
        stream
    };
    let stalled: Vec<_> = (0..300).map(stall).collect();
    assert_eq!(server.get("/").0, 200);
    // The response did not have to wait until one of them timed out.
    assert!(stalled.iter().all(|stream| stream.peek(&mut [0]).is_err()));
}

#[test]
fn no_request_names_a_program_or_a_file() {
    let server = Server::start();
    fs::write(server.folder.path().join("mine.toml"), "[end]\nfork = 77\n").unwrap();
    for player in ["cmd=touch arg=made", "lucena weights=mine.toml", "human"] {
        let (status, message) = server.post("move", move_request(player, "").to_string());
        assert!(status == 400 && message.starts_with("The server offers no player"), "{message}");
    }
    for text in ["mine.toml", "base = \"mine.toml\"", "\nsetoption name WeightsFile value mine.toml"] {
        assert_eq!(server.post("dials", json!({ "weights": weights(text) }).to_string()).0, 400, "{text}");
    }
    let flag = json!({ "weights": { "text": "", "dials": { "--out": "made" } } });
    assert_eq!(server.post("weights", flag.to_string()).0, 400);
    assert_eq!(
        server.post("squares", json!({ "line": line(""), "expression": "--help" }).to_string()).0,
        400
    );
    for path in ["/mine.toml", "/./mine.toml", "/style/../mine.toml", "/%6dine.toml"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    assert!(!server.folder.path().join("made").exists());
}

#[test]
fn every_file_of_the_page_is_compiled_in() {
    fn check(server: &Server, folder: &Path, prefix: &str) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let path = format!("{prefix}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                check(server, &entry.path(), &path);
            } else {
                assert!(server.get(&path) == (200, fs::read_to_string(entry.path()).unwrap()), "{path}");
            }
        }
    }
    check(&Server::start(), &project_path("driver/web/page"), "");
}

#[test]
fn a_taken_port_and_a_missing_player_are_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let message = stderr_of(driver().args(["serve", "--port", &port]), 1);
    assert!(message.contains(&port) && message.contains("--port 0"), "{message}");
    let message = stderr_of(driver().args(["serve", "--port", "0", "--player", "cmd=no-such-engine"]), 1);
    assert!(message.contains("no-such-engine"), "{message}");
}
