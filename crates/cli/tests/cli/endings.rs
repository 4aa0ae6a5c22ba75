//! Ctrl-C, a closed terminal, a closed pipe and a full disk.
#![cfg(unix)]

use crate::support::Desk;

#[test]
fn ctrl_c_reports_the_finished_games_and_spares_earlier_results() {
    let desk = Desk::new();
    desk.ok("run sittang --games 100 --rows csv --width 60 --out o");
    let before = desk.files("o");
    let printed = desk.interrupt("run sittang --games 1e10 --rows csv --out o --json");
    let partial: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let games = partial["games"].as_u64().unwrap();
    assert_eq!(partial["partial"], true);
    assert_eq!(
        partial["metrics"],
        desk.json(&format!("run sittang --games {games}"))["metrics"]
    );
    assert_eq!(
        desk.read("o/partial/games.csv").lines().count() as u64,
        games + 1
    );

    let mut after = desk.files("o");
    after.retain(|name, _| !name.starts_with("partial/"));
    assert!(after == before);
}

#[test]
fn a_closed_terminal_and_kill_act_as_ctrl_c_does() {
    // A terminal that closes may hang up twice.
    for kill in ["kill -HUP $0; kill -HUP $0", "kill -TERM $0"] {
        let desk = Desk::new();
        let printed = desk.signal("run sittang --games 1e10 --rows csv --out o --json", kill);
        assert!(printed.contains("\"partial\": true"), "{kill}");
        assert!(desk.path("o/partial/games.csv").exists(), "{kill}");
        assert!(
            desk.files("o")
                .keys()
                .all(|name| name.starts_with("partial/")),
            "{kill}"
        );
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let desk = Desk::new();
    for line in [
        "run sittang --games 10 --width 60 --out o",
        "replay sittang",
        "params sittang",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let status = desk
            .command(line)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert!(status.success(), "{line}");
    }
    assert!(desk.path("o/summary.csv").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure_with_its_cause() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = Desk::new()
        .command("params sittang")
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("No space left")
    );
}
