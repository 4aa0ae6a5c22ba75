use crate::{names, text};
use report::{Error, Folder, Written};
use std::fs;
use std::path::Path;
use tempfile::tempdir;

#[test]
fn nothing_shows_before_commit_or_stays_without_it() {
    let home = tempdir().unwrap();
    let path = home.path().join("mes résultats/juillet");
    let mut folder = Folder::open(&path).unwrap();
    assert!(names(home.path()).is_empty());
    assert!(!folder.write("a.txt", "a").unwrap().exists());
    drop(folder);
    Folder::open(&path).unwrap().commit().unwrap();
    assert!(names(home.path()).is_empty());
}

/// Commits `files` as the results of a run.
fn run(out: &Path, files: &[(&str, &str)]) -> Result<Written, Error> {
    let mut folder = Folder::open(out)?.results_of("run", &[]);
    for (name, contents) in files {
        match name.split_once('/') {
            Some((part, name)) => folder.within(part, |folder| folder.write(name, contents)),
            None => folder.write(name, contents),
        }?;
    }
    folder.commit()
}

#[test]
fn commit_replaces_its_own_files_and_no_others() {
    let out = tempdir().unwrap();
    run(out.path(), &[("a.txt", "ours"), ("Part/b.txt", "ours")]).unwrap();
    for name in ["b.txt", "mine.txt"] {
        fs::write(out.path().join(name), "theirs").unwrap();
    }
    let new = ["a.txt", "b.txt", "part/b.txt"];
    let written = run(out.path(), &new.map(|name| (name, "new"))).unwrap();
    assert_eq!(written.files, new.map(|name| out.path().join(name)));
    assert_eq!(new.map(|name| text(&out, name)), ["new"; 3]);
    assert_eq!(
        ["mine.txt", "set-aside-1/b.txt"].map(|name| text(&out, name)),
        ["theirs"; 2]
    );
    assert_eq!(names(&out.path().join("set-aside-1")), ["b.txt"]);
    assert_eq!(
        names(out.path()).len(),
        6,
        "with the record, and one folder for the part"
    );
    let permissions = |name| fs::metadata(out.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("a.txt"), permissions("mine.txt"));
}

#[test]
fn a_failed_commit_leaves_the_old_files_whole() {
    let out = tempdir().unwrap();
    run(out.path(), &[("stale.txt", "ours")]).unwrap();
    fs::write(out.path().join("a.txt"), "old").unwrap();
    fs::create_dir(out.path().join("c.txt")).unwrap();
    let new = ["part/d.txt", "a.txt", "b.txt", "c.txt"].map(|name| (name, "new"));
    let error = run(out.path(), &new).unwrap_err().to_string();
    assert!(
        error.ends_with("c.txt: a folder of that name is in the way"),
        "{error}"
    );
    assert_eq!(
        names(out.path()),
        [".playtest.json", "a.txt", "c.txt", "stale.txt"]
    );
    assert_eq!(text(&out, "a.txt"), "old");
}

#[test]
fn commands_at_once_take_turns() {
    let home = tempdir().unwrap();
    let out = &home.path().join("new/out");
    std::thread::scope(|scope| {
        for writer in ["1", "2", "3", "4"] {
            scope.spawn(move || {
                for _ in 0..10 {
                    let files = [("a", writer), ("b", writer), (writer, writer)];
                    assert_eq!(run(out, &files).unwrap().notices, [""; 0]);
                }
            });
        }
    });
    let last = fs::read_to_string(out.join("a")).unwrap();
    assert_eq!(names(out), [".playtest.json", &last, "a", "b"]);
    assert_eq!(fs::read_to_string(out.join("b")).unwrap(), last);
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_at_once() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("file"), "").unwrap();
    for path in ["file", "file/inside"].map(|name| home.path().join(name)) {
        let error = Folder::open(&path).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("cannot write {}: ", path.display())),
            "{error}"
        );
    }
}

#[test]
fn every_name_stays_inside_and_keeps_its_own_file() {
    let home = tempdir().unwrap();
    let out = home.path().join("out");
    let long = "é".repeat(400);
    let outside = home.path().join("outside.txt");
    let given = [
        "../up.txt",
        "..\\up.txt",
        "UP.txt",
        "..",
        "",
        "con.txt",
        "a\0b",
        ".hidden",
        &long,
        outside.to_str().unwrap(),
    ];
    let mut folder = Folder::open(&out).unwrap();
    let paths = given.map(|name| folder.write(name, name).unwrap());
    let nested = folder
        .within("../..", |folder| folder.write("x.txt", ""))
        .unwrap();
    folder.commit().unwrap();
    assert_eq!(names(home.path()), ["out"]);
    assert_eq!(
        paths[..3],
        ["up.txt", "up-2.txt", "UP-3.txt"].map(|name| out.join(name))
    );
    assert_eq!(nested.parent().unwrap().parent().unwrap(), out);
    for (name, path) in given.into_iter().zip(paths) {
        assert_eq!(
            (
                path.parent().unwrap(),
                fs::read_to_string(&path).unwrap().as_str()
            ),
            (&*out, name)
        );
    }
}

#[cfg(unix)]
#[test]
fn links_do_not_lead_outside() {
    let out = tempdir().unwrap();
    let elsewhere = tempdir().unwrap();
    std::os::unix::fs::symlink(elsewhere.path(), out.path().join("part")).unwrap();
    let mut folder = Folder::open(out.path()).unwrap();
    folder
        .within("part", |folder| folder.write("a.txt", "a"))
        .unwrap();
    assert!(folder.commit().unwrap_err().to_string().contains("link"));
    assert!(names(elsewhere.path()).is_empty());
}
