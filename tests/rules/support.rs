//! The mechanisms that every command shares: the pool, the appender, the TOML reader and the table.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;

use lucena::support::files::{Existing, Files};
use lucena::support::pool::{Dispatcher, Pool};
use lucena::support::{Error, Result, excerpt, table, toml};

#[test]
fn results_keep_their_order_up_to_the_first_error() {
    for bad in [[300, 400, 400], [400, 300, 400], [400, 400, 300]] {
        let fail_at = |bad, n| if n == bad { Err(Error::run(n)) } else { Ok(n) };
        let (mut delivered, drawn) = (Vec::new(), Cell::new(0));
        let items = (0..).inspect(|&n| drawn.set(n)).map(|n| fail_at(bad[0], n));
        let result = Pool::new([|n| fail_at(bad[1], n); 5]).in_order(items, |n| {
            assert!(drawn.get() < n + 100, "memory stays flat");
            fail_at(bad[2], n).map(|n| delivered.push(n))
        });
        assert_eq!((result, delivered), (Err(Error::run(300)), (0..300).collect()));
    }
}

#[test]
fn a_result_may_bring_more_jobs() {
    struct Halving(Vec<u32>, u32);
    impl Dispatcher for Halving {
        type Job = u32;
        type Done = u32;

        fn next_job(&mut self) -> Option<u32> {
            self.0.pop()
        }

        fn take(&mut self, half: u32) -> Result<()> {
            self.1 += 1;
            self.0.extend([half; 2].into_iter().filter(|&half| half > 0));
            Ok(())
        }
    }
    let mut halving = Halving(vec![8], 0);
    Pool::new([|n, _: &AtomicBool| Ok(n / 2); 3]).run(&mut halving).unwrap();
    assert_eq!(halving.1, 1 + 2 + 4 + 8);
}

#[test]
fn an_appended_file_has_one_writer_and_can_be_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let open = || Files::default().writes("--out", &path, Existing::Continue)?.into_appender();
    let mut first = open().unwrap();
    first.append("whole\nto").unwrap();
    assert!(matches!(open(), Err(Error::Input { cause, .. }) if cause.contains("another run")));
    drop(first);
    let mut second = open().unwrap();
    assert_eq!((second.length(), second.bytes(2, 3).unwrap()), (8, b"ole".to_vec()));
    second.truncate(6).and_then(|()| second.append("next\n")).unwrap();
    drop(second);
    assert_eq!(std::fs::read_to_string(path).unwrap(), "whole\nnext\n");
}

#[test]
fn a_fault_in_toml_is_named_with_its_line() {
    let size = |text| {
        let size = toml::read("f", text, "mend it", |top| top.fields(["size"])?[0].unwrap().integer(0..=9));
        size.map_err(|error| error.to_string())
    };
    assert_eq!(size("SIZE\u{a0}= 3"), Ok(3));
    for (text, wanted) in [
        ("\nsize = 10", "f: line 2: `size` must be a whole number from 0 to 9, not 10"),
        ("size = 1\nSize = 2", "f: line 2: `Size` is given twice"),
        ("\n\nsise = 1", "f: line 3: unknown key `sise`; did you mean `size`?"),
        ("\nsize: 1", " in `size: 1`; mend it"),
    ] {
        assert!(size(text).unwrap_err().contains(wanted), "{:?}", size(text));
    }
}

#[test]
fn outside_text_stays_in_its_place() {
    let rows = [["name", "n", "note"], ["a\nb", "100", ""]].map(|row| row.map(String::from));
    assert_eq!(table(&rows, &[0, 2]), "name    n  note\na b   100\n");
    assert_eq!(excerpt(&"é\x1b".repeat(101)), "é ".repeat(100) + "...");
}
