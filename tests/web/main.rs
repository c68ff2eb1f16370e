//! `lucena-driver serve`: its security checks and routes over plain HTTP, and its page in a browser.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/mutation.rs"]
mod mutation;

#[cfg(target_os = "linux")]
mod engines;
mod guards;
#[path = "../mocks/mod.rs"]
mod mocks;
mod repertoire;
mod routes;
mod server;
mod uploads;

#[test]
#[ignore = "needs Node.js, `npm ci` and Chromium"]
fn the_page_works_in_a_browser() {
    let mut node = std::process::Command::new("node");
    node.arg(common::project_path("tests/web/browser/all.js")).env("LUCENA_DRIVER", common::DRIVER);
    let output = node.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{stdout}{stderr}");
}
