//! What other systems do, and this one cannot be made to.

use super::*;
use std::cell::RefCell;
use std::collections::BTreeMap;
use tempfile::tempdir;

/// As on Windows while Excel has `b.csv` open.
fn with_b_open(from: &Path, to: &Path) -> io::Result<()> {
    if from.ends_with("b.csv") {
        Err(io::Error::other("it is in use"))
    } else {
        fs::rename(from, to)
    }
}

fn staged<const N: usize>(root: &Path, files: [(&str, &str); N]) -> Folder {
    let mut folder = Folder::open(root).unwrap().results_of("run", &[]);
    for (name, text) in files {
        folder.write(name, text).unwrap();
    }
    folder
}

#[test]
fn a_file_that_is_open_elsewhere_matters_only_if_it_would_change_and_then_nothing_is_lost() {
    let out = tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(out.path().join(name)).unwrap();
    staged(out.path(), [("a.csv", "1"), ("b.csv", "2")])
        .commit()
        .unwrap();
    let written = staged(out.path(), [("a.csv", "3"), ("b.csv", "2")])
        .commit_by(&with_b_open)
        .unwrap();
    assert_eq!((written.files.len(), read("a.csv")), (2, "3".to_owned()));

    let told = staged(out.path(), [("a.csv", "4"), ("b.csv", "5")])
        .commit_by(&with_b_open)
        .unwrap_err()
        .0;
    assert!(
        ["b.csv: it is in use", "Excel", "new-results-1"]
            .iter()
            .all(|words| told.contains(words)),
        "{told}"
    );
    assert_eq!(
        [
            "a.csv",
            "b.csv",
            "new-results-1/a.csv",
            "new-results-1/b.csv"
        ]
        .map(read),
        ["3", "2", "4", "5"]
    );
    assert!(
        staged(out.path(), [("a.csv", "4"), ("b.csv", "5")])
            .commit()
            .unwrap()
            .notices
            .is_empty()
    );
}

#[test]
fn a_pack_may_change_the_case_of_a_name() {
    let out = tempdir().unwrap();
    let first = staged(out.path(), [("a.csv", "1"), ("b.csv", "2")]);
    let earlier = first.ledger();
    first.commit().unwrap();
    // Where case is told apart, this makes the new name find the old file as it would elsewhere.
    let _ = fs::hard_link(out.path().join("a.csv"), out.path().join("A.csv"));
    let mut second = staged(out.path(), [("A.csv", "3"), ("b.csv", "2")]);
    second.succeed(earlier).unwrap();
    second.commit().unwrap();
    assert_eq!(fs::read_to_string(out.path().join("A.csv")).unwrap(), "3");
    assert!(staging::entries(out.path()).all(|file| file.file_name() != "a.csv"));
}

#[test]
fn a_drive_that_cannot_sync_is_no_failure_unless_it_is_full() {
    assert!(unless_full(io::ErrorKind::Unsupported.into()).is_ok());
    assert!(unless_full(io::ErrorKind::StorageFull.into()).is_err());
}

/// The text of each file directly in `folder`.
fn texts(folder: &Path) -> BTreeMap<String, String> {
    let text = |file: fs::DirEntry| {
        Some((
            file.file_name().into_string().ok()?,
            fs::read_to_string(file.path()).ok()?,
        ))
    };
    staging::entries(folder).filter_map(text).collect()
}

#[test]
fn a_kill_between_any_two_renames_leaves_no_mix_and_the_next_command_mends_it() {
    let old = [
        ("a.csv", "old"),
        ("page.html", "old"),
        ("same.csv", "same"),
        ("stale.csv", "old"),
        ("z.json", "old"),
    ];
    let new = [
        ("a.csv", "new"),
        ("b.csv", "new"),
        ("page.html", "new"),
        ("same.csv", "same"),
        ("z.json", "new"),
    ];
    let next = [
        ("b.csv", "next"),
        ("page.html", "next"),
        ("same.csv", "next"),
    ];
    let out = tempdir().unwrap();
    staged(out.path(), old).commit().unwrap();
    let moments = RefCell::new(Vec::new());
    let watched = |from: &Path, to: &Path| {
        fs::rename(from, to).map(|()| moments.borrow_mut().push(texts(out.path())))
    };
    staged(out.path(), new).commit_by(&watched).unwrap();
    let mut moments = moments.into_inner();
    assert_eq!(
        moments.pop().unwrap().len(),
        new.len() + 1,
        "with the record"
    );
    assert_eq!(
        moments.len(),
        10,
        "the sign, four going, the record and four coming"
    );

    let fresh = tempdir().unwrap();
    staged(fresh.path(), next).commit().unwrap();
    for left in moments {
        let count = |age: &str| left.values().filter(|text| *text == age).count();
        assert!(left.contains_key("UNFINISHED-run.txt"), "{left:?}");
        assert!(count("old") == 0 || count("new") == 0, "{left:?}");
        assert!(
            left.get("page.html").is_none_or(|age| count(age) == 4),
            "{left:?}"
        );

        let killed = tempdir().unwrap();
        left.iter()
            .for_each(|(name, text)| fs::write(killed.path().join(name), text).unwrap());
        let mut again = staged(killed.path(), next);
        again.succeed(Ledger::new()).unwrap();
        assert_eq!(again.commit().unwrap().notices, [""; 0], "{left:?}");
        assert_eq!(texts(killed.path()), texts(fresh.path()));
    }
}

#[test]
fn a_failure_at_any_rename_puts_all_back() {
    for failing in 1..=7 {
        let out = tempdir().unwrap();
        staged(out.path(), [("a.csv", "1"), ("page.html", "2")])
            .commit()
            .unwrap();
        let before = texts(out.path());
        let count = std::cell::Cell::new(0);
        let mover = |from: &Path, to: &Path| {
            count.set(count.get() + 1);
            if count.get() == failing {
                Err(io::Error::other("no"))
            } else {
                fs::rename(from, to)
            }
        };
        staged(out.path(), [("a.csv", "3"), ("page.html", "4")])
            .commit_by(&mover)
            .unwrap_err();
        assert_eq!(texts(out.path()), before, "{failing}");
    }
}
