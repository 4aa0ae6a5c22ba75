//! No command loses a file that the author wrote or changed, or leaves an old result among new ones.

use crate::support::Desk;
use std::fs;

const RUN: &str = "run sittang --games 20 --width 60";
const TUNE: &str = "--target survival=70% --vary hazards.chaung.air --games 50 --effort 2k";
const OPTIMISE: &str = "--vary policy.knobs.reserve --games 50 --effort 2k";

/// What a successful command says on standard error.
fn told(desk: &Desk, line: &str) -> String {
    desk.ends(0, line).1
}

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    desk.files(folder).into_keys().collect()
}

fn append(desk: &Desk, file: &str, more: &str) -> Vec<u8> {
    let bytes = [fs::read(desk.path(file)).unwrap(), more.into()].concat();
    desk.write(file, &bytes);
    bytes
}

#[test]
fn every_command_moves_an_edited_result_aside_and_says_where() {
    for (line, file) in [
        (RUN, "scenario.toml"),
        (
            "compare sittang --policy selfless --policy ruthless --games 20 --width 60",
            "compare.csv",
        ),
        (
            "sweep sittang --vary energy.start=18,20 --metric face --games 20 --width 60",
            "sweep-face.svg",
        ),
        (
            "sensitivity sittang --vary energy.start --games 20 --width 60",
            "tornado.txt",
        ),
        (&format!("tune sittang {TUNE} --width 60"), "tuned.toml"),
        (
            &format!("optimise sittang {OPTIMISE} --width 60"),
            "policy.toml",
        ),
        ("audit sittang --games 4 --width 60", "findings.csv"),
        (
            "levels sittang --share low=50% --share high=50% --games 50 --width 60",
            "levels.csv",
        ),
        ("replay sittang", "replay.txt"),
        ("params sittang", "params.csv"),
        ("report study.toml --games 20", "play/survival.svg"),
        ("report study.toml --games 20", "manifest.json"),
    ] {
        let desk = Desk::new();
        desk.write(
            "study.toml",
            "scenarios = ['sittang']\nformats = ['svg']\nquestions.play.ask = 'run sittang'",
        );
        let line = format!("{line} --out o --quiet --json");
        desk.ok(&line);
        let mut expected = desk.files("o");
        let edited = append(&desk, &format!("o/{file}"), "\n");
        let said = told(&desk, &line);
        assert!(
            said.contains("set-aside-1") && said.contains(file),
            "{line}: {said}"
        );
        expected.insert(format!("set-aside-1/{file}"), edited);
        assert!(desk.files("o") == expected, "{line}");
    }
}

#[test]
fn a_command_run_again_leaves_the_same_bytes_and_each_edit_has_its_own_place() {
    let desk = Desk::new();
    desk.ok("params sittang --out .");
    let first = desk.files(".");
    assert_eq!(told(&desk, "params sittang --out . --quiet"), "");
    assert!(desk.files(".") == first);
    for words in ["one", "two"] {
        desk.write("params.csv", words);
        desk.ok("params sittang --out .");
    }
    assert_eq!(
        [
            desk.read("set-aside-1/params.csv"),
            desk.read("set-aside-2/params.csv")
        ],
        ["one", "two"]
    );

    desk.write("copy/params.csv", &first["params.csv"]);
    assert_eq!(told(&desk, "params sittang --out copy --quiet"), "");
    assert!(desk.files("copy") == first);
}

#[test]
fn old_results_go_and_the_authors_files_stay() {
    let desk = Desk::new();
    desk.ok(&format!("{RUN} --set energy.start=12 --out fresh"));
    let mut expected = desk.files("fresh");
    desk.ok(&format!("{RUN} --extras --rows csv --out o"));
    expected.insert(
        "set-aside-1/map.svg".into(),
        append(&desk, "o/map.svg", "retouched"),
    );
    expected.insert("notes/summary.csv".into(), b"mine".into());
    desk.write("o/notes/summary.csv", "mine");
    desk.ok(&format!("{RUN} --set energy.start=12 --out o"));
    assert!(desk.files("o") == expected, "{:?}", names(&desk, "o"));
}

#[test]
fn results_with_no_record_are_taken_for_the_authors() {
    let desk = Desk::new();
    desk.ok(&format!("{RUN} --rows csv --out o"));
    fs::remove_file(desk.path("o/.playtest.json")).unwrap();
    let old = desk.files("o");

    assert!(told(&desk, &format!("{RUN} --seed 2 --out o")).contains("set-aside-1"));
    let now = desk.files("o");
    let aside = desk.files("o/set-aside-1");
    for (name, bytes) in &old {
        assert!(aside.get(name).or(now.get(name)) == Some(bytes), "{name}");
    }
    assert!(aside.contains_key("summary.csv") && now.contains_key("games.csv"));
}

#[test]
fn a_pack_with_no_record_is_rebuilt_by_its_manifest() {
    let desk = Desk::new();
    let study = "scenarios = ['sittang']\ngames = 20\nformats = ['svg']\nquestions.play.ask = 'run sittang'";
    desk.write("study.toml", study);
    desk.ok("report study.toml --out o");
    fs::remove_file(desk.path("o/.playtest.json")).unwrap();
    desk.write("o/play/face.svg", "retouched");
    desk.write("study.toml", study.replace("play", "game"));
    desk.ok("report study.toml --out o");
    assert_eq!(
        names(&desk, "o/set-aside-1"),
        ["manifest.json", "play/face.svg"]
    );
    assert!(!desk.path("o/play").exists());
}

#[test]
fn commands_share_a_folder_and_an_input_is_never_removed() {
    let desk = Desk::new();
    desk.ok(&format!("optimise sittang {OPTIMISE} --width 60 --out o"));
    let found = desk.files("o");
    assert!(
        told(&desk, &format!("{RUN} --policy o/policy.toml --out o"))
            .contains("results of optimise")
    );
    let now = desk.files("o");
    assert!(
        found
            .iter()
            .all(|(name, bytes)| name.starts_with('.') || now[name] == *bytes)
    );

    let study = "scenarios = ['sittang']\ngames = 20\nformats = ['svg']\nquestions.play.ask = 'run sittang'";
    desk.write("study.toml", study);
    desk.ok("report study.toml --out pack");
    desk.write("mine.toml", "extends = 'pack/play/scenario.toml'");
    desk.write(
        "study.toml",
        study.replace("play.ask = 'run sittang", "game.ask = 'run mine.toml"),
    );
    for _ in 0..2 {
        assert!(
            told(&desk, "report study.toml --out pack --quiet").contains("the command read it")
        );
        assert_eq!(names(&desk, "pack/play"), ["scenario.toml"]);
    }
}

#[test]
fn a_damaged_or_edited_record_proves_nothing() {
    let mine = format!("{:08x}", crc32fast::hash(b"mine"));
    let more = format!("\"params\": {{ \"../outside.txt\": \"{mine}\", \"notes.txt\": \"{mine}\",");
    for (from, to) in [("\"params\": {", more.as_str()), ("{", "")] {
        let desk = Desk::new();
        desk.ok("params sittang --out o");
        ["outside.txt", "o/notes.txt"]
            .iter()
            .for_each(|name| desk.write(name, "mine"));
        desk.write(
            "o/.playtest.json",
            desk.read("o/.playtest.json").replace(from, to),
        );
        desk.ok("params guru --out o");
        assert_eq!(
            [desk.read("outside.txt"), desk.read("o/notes.txt")],
            ["mine"; 2]
        );
        assert_eq!(
            names(&desk, "o/set-aside-1"),
            [
                ".playtest.json",
                "params.csv",
                "params.md",
                "params.parquet"
            ]
        );
    }
}

#[test]
fn a_failure_half_way_changes_nothing() {
    let desk = Desk::new();
    desk.ok("params sittang --out o");
    desk.write("o/params.csv", "mine");
    fs::remove_file(desk.path("o/params.md")).unwrap();
    desk.write("o/params.md/inside.txt", "mine");
    let before = desk.files("o");
    assert!(
        desk.ends(1, "params guru --out o")
            .1
            .contains("a folder of that name is in the way")
    );
    assert!(desk.files("o") == before && !desk.path("o/set-aside-1").exists());
}

#[test]
#[cfg(unix)]
fn a_link_is_moved_and_never_written_through() {
    let desk = Desk::new();
    desk.write("o/set-aside-1", "a file");
    desk.write("mine.csv", "mine");
    std::os::unix::fs::symlink(desk.path("mine.csv"), desk.path("o/params.csv")).unwrap();
    desk.ok("params sittang --out o");
    assert!(
        desk.path("o/set-aside-2/params.csv").is_symlink()
            && !desk.path("o/params.csv").is_symlink()
    );
    assert_eq!(
        [desk.read("mine.csv"), desk.read("o/set-aside-1")],
        ["mine", "a file"]
    );
}

#[test]
#[cfg(unix)]
fn partial_results_follow_the_same_rule() {
    let desk = Desk::new();
    desk.write("o/partial/summary.csv", "mine");
    desk.interrupt("run sittang --games 1e10 --rows csv --out o");
    assert_eq!(desk.read("o/set-aside-1/partial/summary.csv"), "mine");
    desk.interrupt("run sittang --games 1e10 --out o");
    assert!(
        desk.path("o/partial/summary.csv").exists() && !desk.path("o/partial/games.csv").exists()
    );
    desk.ok(&format!("{RUN} --out o"));
    assert!(!desk.path("o/partial").exists() && !desk.path("o/set-aside-2").exists());
}

#[test]
fn the_stage_of_a_killed_run_is_cleared_and_that_of_a_live_one_is_not() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let desk = Desk::new();
    let stages = || {
        names(&desk, "o")
            .into_iter()
            .filter(|name| name.starts_with(".playtest-"))
            .count()
    };
    let mut long = desk.command("run guru --games 1e10 --threads 1 --rows --out o");
    let mut long = long.stderr(Stdio::piped()).spawn().unwrap();
    let announced = BufReader::new(long.stderr.take().unwrap())
        .lines()
        .any(|line| line.unwrap().contains("Ctrl-C"));
    let beside = desk
        .command("params sittang --out o")
        .output()
        .unwrap()
        .status;
    let while_alive = stages();
    long.kill().and_then(|()| long.wait()).unwrap();
    assert!(announced && beside.success() && while_alive > 0);

    // Nothing shows that this one is ours.
    desk.write("o/.playtest-Ab12Cd/2", "mine");
    desk.ok("params sittang --out o");
    assert_eq!(stages(), 1);
    assert_eq!(desk.read("o/.playtest-Ab12Cd/2"), "mine");
}

#[test]
fn the_workbenchs_drafts_are_no_abandoned_stage() {
    let desk = Desk::new();
    desk.write(".playtest-drafts/mine.toml.json", "unsaved");
    assert_eq!(told(&desk, "params sittang --out . --quiet"), "");
    assert_eq!(desk.read(".playtest-drafts/mine.toml.json"), "unsaved");
}

#[test]
fn packs_made_at_once_in_a_new_folder_take_turns() {
    use std::process::Stdio;

    let desk = Desk::new();
    desk.write(
        "study.toml",
        "scenarios = ['sittang']\ngames = 20\nformats = ['svg']\nquestions.play.ask = 'run sittang'",
    );
    let line = |seed: &str, folder: &str| {
        format!("report study.toml --seed {seed} --quiet --out {folder}")
    };
    let start = |seed| {
        desk.command(&line(seed, "new/o"))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for child in ["1", "2", "3"].map(start) {
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    let manifest: serde_json::Value =
        serde_json::from_str(&desk.read("new/o/manifest.json")).unwrap();
    desk.ok(&line(
        &manifest["questions"][0]["seed"].to_string(),
        "alone",
    ));
    assert!(desk.files("new/o") == desk.files("alone"));
}

#[test]
fn a_pack_that_was_cut_short_before_its_manifest_is_made_again() {
    let desk = Desk::new();
    desk.write(
        "study.toml",
        "scenarios = ['sittang']\ngames = 20\nformats = ['svg']\nquestions.play.ask = 'run sittang'",
    );
    desk.ok("report study.toml --out o");
    ["o/report.html", "o/manifest.json"]
        .iter()
        .for_each(|file| fs::remove_file(desk.path(file)).unwrap());
    assert_eq!(
        told(&desk, "report study.toml --seed 2 --quiet --out o"),
        ""
    );
}

const MINE: &str = "\
# Second draft, after Tuesday's game.
extends = 'sittang'

# They were fitter than Jim thought.
energy.start = 20 # the same for now

[hazards]
chaung = { air = 30 } # too harsh?

[events.leeches] # assumed
moment = 'evening'
chance = 10 # assumed, plausible 5..20: Leeches
lose_energy = 1
# That is all.
";

/// Checks that `file` has each of the comments in `sources`, and gives the games that it plays.
fn keeps(desk: &Desk, file: &str, sources: &[&str]) -> serde_json::Value {
    let text = desk.read(file);
    for (_, comment) in sources
        .iter()
        .flat_map(|source| source.lines())
        .filter_map(|line| line.split_once('#'))
    {
        assert!(text.contains(comment.trim()), "{comment}:\n{text}");
    }
    desk.json(&format!("run {file} --games 100"))["metrics"].clone()
}

#[test]
fn a_tuned_file_is_the_authors_with_the_new_numbers() {
    let desk = Desk::new();
    desk.write(
        "mine.toml",
        format!("\u{feff}{}", MINE.replace('\n', "\r\n")),
    );
    let found = desk.json(&format!(
        "tune mine.toml {TUNE} --set hazards.paddy_day.air=40 --width 60 --out o"
    ));
    let air = &found["set"]["hazards.chaung.air"];
    let tuned = desk.read("o/tuned.toml");
    let wanted = MINE.replace("air = 30", &format!("air = {air}"));
    let mut lines = tuned.lines();
    assert!(
        wanted.lines().all(|line| lines.any(|kept| kept == line)),
        "{tuned}"
    );
    let sets = format!("--set hazards.chaung.air={air} --set hazards.paddy_day.air=40");
    assert_eq!(
        keeps(&desk, "o/tuned.toml", &[MINE]),
        desk.json(&format!("run mine.toml {sets} --games 100"))["metrics"]
    );

    let edited = append(&desk, "o/tuned.toml", "# Ready to print.\n");
    let again = TUNE.replace("70%", "60%");
    desk.ok(&format!("tune o/tuned.toml {again} --width 60 --out o"));
    assert!(desk.files("o/set-aside-1")["tuned.toml"] == edited);
    keeps(&desk, "o/tuned.toml", &[MINE, "# Ready to print."]);
}

#[test]
fn a_file_made_from_several_keeps_all_their_comments_and_needs_none_of_them() {
    let child = "# On top of the draft.\nextends = '../o/tuned.toml'\npolicy = 'bold.toml' # Sam's way\n\
        events.rain = { moment = 'evening', chance = 50, lose_energy = 1 } # Monsoon\n";
    let bold = "# Never wait.\nextends = 'historical'\n[knobs]\n# Kept in hand\nreserve = 3\n";
    let desk = Desk::new();
    desk.write("o/tuned.toml", MINE);
    desk.write("draft/child.toml", child);
    desk.write("draft/bold.toml", bold);
    let played = |sets: &str| {
        desk.json(&format!("run draft/child.toml {sets} --games 100"))["metrics"].clone()
    };
    desk.ok("init draft/child.toml copy.toml");
    assert_eq!(keeps(&desk, "copy.toml", &[MINE, child, bold]), played(""));
    desk.ok(&format!(
        "optimise sittang --policy draft/bold.toml {OPTIMISE} --width 60 --out best"
    ));
    assert!(
        desk.read("best/policy.toml")
            .starts_with("# Never wait.\nformat = 1")
    );

    desk.ok(&format!("tune draft/child.toml {TUNE}"));
    let found = desk.json(&format!("tune draft/child.toml {TUNE}"));
    let expected = played(&format!(
        "--set hazards.chaung.air={}",
        found["set"]["hazards.chaung.air"]
    ));
    assert!(
        told(
            &desk,
            &format!("tune draft/child.toml {TUNE} --width 60 --out o")
        )
        .contains("was read by")
    );
    assert_eq!(desk.read("o/set-aside-1/tuned.toml"), MINE);
    fs::remove_dir_all(desk.path("draft")).unwrap();
    assert_eq!(keeps(&desk, "o/tuned.toml", &[MINE, child, bold]), expected);
}
