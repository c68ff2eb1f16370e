//! When the server starts and ends its engines, as /proc shows it.

use std::fs;

use serde_json::json;

use crate::mocks::signal;
use crate::server::{Server, move_request, study_request, weights};

/// The ids of the server's children that are running engines.
fn engines(server: &Server) -> Vec<u32> {
    let parent = server.process.id().to_string();
    let engine = |status: String| {
        let (id, rest) = status.split_once(" (lucena) ")?;
        let fields: Vec<_> = rest.split(' ').collect();
        (fields[0] != "Z" && fields[1] == parent).then(|| id.parse().unwrap())
    };
    let statuses =
        fs::read_dir("/proc").unwrap().flatten().map(|entry| fs::read_to_string(entry.path().join("stat")));
    statuses.flatten().filter_map(engine).collect()
}

#[test]
fn many_tabs_share_twelve_engines() {
    let server = Server::start();
    for tab in 0..14 {
        server.ask(&format!("study?{tab}"), study_request("e2e4", false));
    }
    assert_eq!(engines(&server).len(), 12);
    // The first tab's engine was evicted, and the tab gets another.
    assert!(server.ask("study?0", study_request("", false))["study"]["book"][0]["move"].is_string());
    assert_eq!(engines(&server).len(), 12);
}

#[test]
fn engines_run_at_a_lower_priority() {
    let niceness = |process: &str| -> i32 {
        let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
        status.rsplit_once(") ").unwrap().1.split(' ').nth(16).unwrap().parse().unwrap()
    };
    let server = Server::start();
    server.ask("study?tab", study_request("e2e4", false));
    assert_eq!(niceness(&engines(&server)[0].to_string()), (niceness("self") + 10).min(19));
}

#[test]
fn a_closed_tab_loses_its_engines_even_in_a_search_and_no_other_does() {
    let server = Server::start();
    server.ask("move?open", move_request("lucena", "e2e4"));
    let others = engines(&server);
    server.ask("move?closed", move_request("lucena", "e2e4"));
    server.ask("study?closed", study_request("e2e4", true));
    assert_eq!(engines(&server).len(), 3);
    server.ask("close?closed", json!({}));
    assert_eq!(engines(&server), others);
    // A browser may deliver a tab's last request after its `close`.
    server.ask("study?closed", study_request("e2e4", true));
    assert_eq!(engines(&server), others);
}

#[test]
fn a_dead_engine_is_reported_once_and_replaced() {
    let server = Server::start();
    for (route, request) in
        [("move?a", move_request("lucena", "e2e4")), ("study?b", study_request("e2e4", false))]
    {
        server.ask(route, request.clone());
        let [engine] = engines(&server)[..] else { panic!("not one engine") };
        signal(engine, nix::sys::signal::SIGKILL);
        let (status, message) = server.post(route, request.to_string());
        assert!(status == 502 && message.contains("lucena"), "{status} {message}");
        server.ask(route, request);
        server.ask("close?a", json!({}));
    }
}

#[test]
fn a_dead_engine_forfeits_no_game_of_the_quick_match() {
    let server = Server::start();
    let request = json!({ "weights": weights(""), "seed": 1, "pairs": [] });
    let undisturbed = server.ask("pair", request.clone());
    signal(engines(&server)[0], nix::sys::signal::SIGKILL);
    assert_eq!(server.ask("pair", request), undisturbed);
}

#[test]
fn a_temporary_folder_that_cannot_be_written_is_an_error_until_it_can() {
    let server = Server::start();
    fs::remove_dir(&server.folder).unwrap();
    let (status, message) = server.post("study", study_request("", false).to_string());
    assert!(status == 500 && message.starts_with("cannot write a temporary file"), "{status} {message}");
    fs::create_dir(&server.folder).unwrap();
    server.ask("study", study_request("", false));
}

#[test]
fn ctrl_c_leaves_no_engine_and_no_file() {
    let mut server = Server::start();
    server.ask("move", move_request("lucena", "e2e4"));
    server.ask("study", study_request("e2e4", true));
    let started = engines(&server);
    assert_eq!((started.len(), server.interrupt()), (2, Some(130)));
    assert!(started.iter().all(|id| fs::metadata(format!("/proc/{id}")).is_err()));
    assert_eq!(fs::read_dir(&server.folder).unwrap().count(), 0);
}

#[test]
fn an_opponent_that_is_no_longer_wanted_is_ended_in_its_search() {
    let server = Server::with(&["--player", "lucena name=slow book=none st=3600"]);
    for route in ["stop-move?tab", "close?tab"] {
        std::thread::scope(|scope| {
            let asking = scope.spawn(|| server.post("move?tab", move_request("slow", "e4").to_string()).0);
            while !asking.is_finished() {
                server.ask(route, json!({}));
                std::thread::sleep(std::time::Duration::from_millis(300));
            }
            assert_ne!(asking.join().unwrap(), 200);
        });
        assert_eq!(engines(&server), [0; 0]);
    }
}
