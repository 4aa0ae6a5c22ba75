//! What other systems do, and this one cannot be made to.

use super::*;
use tempfile::tempdir;

/// As on Windows while Excel has `b.csv` open.
fn with_b_open(from: &Path, to: &Path) -> io::Result<()> {
    if from.ends_with("b.csv") { Err(io::Error::other("it is in use")) } else { fs::rename(from, to) }
}

fn staged(root: &Path, files: [(&str, &str); 2]) -> Folder {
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
    staged(out.path(), [("a.csv", "1"), ("b.csv", "2")]).commit().unwrap();
    let written = staged(out.path(), [("a.csv", "3"), ("b.csv", "2")]).commit_by(with_b_open).unwrap();
    assert_eq!((written.files.len(), read("a.csv")), (2, "3".to_owned()));

    let told = staged(out.path(), [("a.csv", "4"), ("b.csv", "5")]).commit_by(with_b_open).unwrap_err().0;
    assert!(
        ["b.csv: it is in use", "Excel", "new-results-1"].iter().all(|words| told.contains(words)),
        "{told}"
    );
    assert_eq!(
        ["a.csv", "b.csv", "new-results-1/a.csv", "new-results-1/b.csv"].map(read),
        ["3", "2", "4", "5"]
    );
    assert!(staged(out.path(), [("a.csv", "4"), ("b.csv", "5")]).commit().unwrap().notices.is_empty());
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
    assert!(stage::entries(out.path()).all(|file| file.file_name() != "a.csv"));
}

#[test]
fn a_drive_that_cannot_sync_is_no_failure_unless_it_is_full() {
    assert!(unless_full(io::ErrorKind::Unsupported.into()).is_ok());
    assert!(unless_full(io::ErrorKind::StorageFull.into()).is_err());
}
