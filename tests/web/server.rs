//! A server of the test's own, on a free port of loopback, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::DRIVER;

pub const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    /// `127.0.0.1:PORT`
    pub address: String,
    /// Its working folder, which takes its temporary files too.
    pub folder: TempDir,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(arguments: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = Command::new(DRIVER);
        command
            .args(["serve", "--port", "0"])
            .args(arguments)
            .current_dir(&folder)
            .env("TMPDIR", folder.path());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let port = line.trim_end().strip_prefix("http://127.0.0.1:").expect("the first line is the address");
        Self { process, address: format!("127.0.0.1:{port}"), folder }
    }

    /// Sends a request line with its headers, and a body. Returns the status and the body of the response.
    pub fn exchange(&self, head: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        // A server that rejects a request may close the connection before it has read all of it.
        let _ = stream.write_all(&[format!("{head}\r\nConnection: close\r\n\r\n").as_bytes(), body].concat());
        let mut response = Vec::new();
        let _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").expect("a response");
        (head[9..12].parse().unwrap(), body.into())
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.exchange(&format!("GET {path} HTTP/1.1\r\nHost: {}", self.address), b"")
    }

    pub fn post(&self, route: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let (host, body) = (&self.address, body.as_ref());
        let length = body.len();
        let head = format!(
            "POST /api/{route} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}"
        );
        self.exchange(&head, body)
    }

    /// Sends a file that must be accepted.
    pub fn upload(&self, route: &str, body: impl AsRef<[u8]>) -> Value {
        let (status, text) = self.post(route, body);
        assert_eq!(status, 200, "{route}: {text}");
        serde_json::from_str(&text).unwrap()
    }

    pub fn ask(&self, route: &str, request: Value) -> Value {
        self.upload(route, request.to_string())
    }

    pub fn interrupt(&mut self) -> Option<i32> {
        if self.process.try_wait().unwrap().is_none() {
            #[cfg(unix)]
            crate::mocks::signal(self.process.id(), nix::sys::signal::SIGINT);
            #[cfg(windows)]
            self.process.kill().unwrap();
        }
        self.process.wait().unwrap().code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.interrupt();
    }
}

pub fn line(moves: &str) -> Value {
    json!({ "moves": moves.split_whitespace().collect::<Vec<_>>() })
}

pub fn weights(text: &str) -> Value {
    json!({ "text": text, "dials": {} })
}

pub fn move_request(player: &str, moves: &str) -> Value {
    json!({ "line": line(moves), "seat": { "player": player, "level": 1, "weights": weights("") } })
}

pub fn study_request(moves: &str, search: bool) -> Value {
    json!({ "line": line(moves), "weights": weights(""), "search": search })
}
