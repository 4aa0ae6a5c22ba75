//! What the docs of each release showed is all still there, and the files that it wrote or shipped open whole.
//!
//! Each folder in `tests/released` is made by `record_a_release` and then never edited.

use crate::open::{DRAFT, leave_a_draft, reopened_draft};
use crate::support::{Desk, scaled_study};
use polars::prelude::{CsvReadOptions, ParquetReader, SerReader};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use wildmatch::WildMatch;

/// What is true of a command, one fact a line.
type Facts = BTreeSet<String>;

/// Commands whose exit code is recorded, with those of their JSON fields, files and columns that the docs show.
const SURFACE: &str = "\
run sittang --games 50 --extras --rows csv --precision survival=1% --theme grey --width 60 --out o
run guru --games 50 --extras --rows --width 60 --out o
run karo-pass --games 20 --british flank --tibetan ambush --seed 2 --threads 1 --quiet
compare sittang --policy selfless --policy ruthless --games 50 --width 60 --out o
compare sittang dysentery --games 50 --width 60 --out o
compare guru --games 10 --width 60 --out o
sweep sittang --vary energy.start=16,20 --target survival=60% --games 50 --width 60 --out o
sweep sittang --vary energy.start=16,20 --vary hazards.chaung.air=40..60:20 --metric face --games 50 --width 60 --out o
sensitivity sittang --vary 'energy.*' --games 50 --width 60 --out o
sensitivity sittang --assumed --rulings --claim 'survival>48%' --draws 10 --games 20 --width 60 --out o
tune sittang --target survival=60% --tolerance 10% --vary energy.start --games 200 --effort 5k --width 60 --out o
tune guru --target british_win=50% --vary forces.tibetan.swords --against best --games 10 --effort 1k
optimise sittang --maximise face --require 'survival>=1%' --vary policy.knobs.reserve --games 200 --effort 5k --width 60 --out o
optimize sittang --minimize drowned --vary policy.knobs.reserve --games 20 --effort 1k
optimise guru --side tibetan --maximize british_losses --games 10 --effort 1k
audit sittang --games 300 --width 60 --out o
levels sittang --share disgrace=20% --share honourable=70% --share legend=10% --games 200 --width 60 --out o
replay sittang --game median --games 20 --out o
replay guru --game 3 --width 60 --out o
params sittang --out o
params guru
params karo-pass
params village-guide
run guru-points --games 20 --rows --width 60 --out o
optimise guru --side both --games 10 --effort 1k --width 60 --out o
breakdown sittang --by fights --where 'win == 0' --games 200 --width 60 --out o
breakdown sittang --games 200 --width 60 --out o
check sittang --template
check sittang my-games.csv --games 2k --width 60 --out o
list
report sittang --games 10 --width 60 --out o
run sittang --set energy.strat=20
run nothing-of-the-kind
sweep sittang";

/// Facts that hang on the path of a search or of one battle, as `command|fact`.
const CHANCE: &str = "\
tune *|file alternative-*
tune *|field alternatives*
tune *|column edit.*
tune guru*|field against.*.*
tune guru*|field set.*
optimi*|field set.*
optimi*|* changes.*
optimi* --side both *|field mix.*.*
replay guru *|field details.*_turn: *
audit *|column *: Times in *
report *|* audit/*
report *|field questions[].answer.*";

/// Commands that write files for the author to keep.
const WRITERS: &str = "\
init sittang init-sittang
init guru init-guru
init red-idol-gorge init-gorge.toml
run configs/studies/sittang-draft.toml --policy forager --games 20 --out run-sittang
run karo-pass --british flank --set forces.tibetan.swords=5 --games 20 --out run-karo-pass
tune configs/studies/sittang-draft.toml --target survival=48% --vary events.dysentery.chance --games 1k --effort 20k --out tune-sittang
tune guru --target british_win=50% --vary 'forces.tibetan.*' --games 200 --effort 5k --out tune-guru
optimise sittang --maximise face --games 1k --effort 100k --out optimise-sittang
optimise guru --side tibetan --games 200 --effort 10k --out optimise-guru-tibetan
levels sittang --share disgrace=20% --share honourable=70% --share legend=10% --games 1k --out levels-sittang
optimise guru --side both --games 200 --effort 20k --out both-guru
run village-guide --games 50 --rows --out rows
report pack-study.toml --out pack";

/// Stored files whose results have moved, because the release played their rules wrongly.
const CORRECTED: [&str; 1] = [
    // Its modifier waited for the next morning after the last box was used.
    "configs/examples/ammunition.toml",
];

/// Facts that a later version ended on purpose, as `command|fact`. `CHANGELOG.md` has the upgrade step for each.
const ENDED: [&str; 1] = ["*|column *: full_date"];

const PACK_STUDY: &str = "\
title = 'A draft'
scenarios = ['configs/studies/sittang-draft.toml']
games = 50
formats = ['svg']
questions.play.ask = 'run configs/studies/sittang-draft.toml'
questions.leaders.ask = 'compare sittang --policy selfless --policy optimise-sittang/policy.toml'
questions.battle.ask = 'run guru'
";

fn releases() -> Vec<PathBuf> {
    let folders =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")).unwrap();
    let folders: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

/// Each `# subject` of a record, with the facts beneath it.
fn recorded(release: &Path, record: &str) -> Vec<(String, Facts)> {
    let text = fs::read_to_string(release.join(record))
        .unwrap()
        .replace('\r', "");
    let section = |section: &str| {
        let mut lines = section
            .lines()
            .filter(|line| !line.is_empty())
            .map(str::to_owned);
        (lines.next().unwrap(), lines.collect())
    };
    text.split("\n# ").skip(1).map(section).collect()
}

fn still_true(record: &str, facts: impl Fn(&Path, &str) -> Facts) {
    let mut lost = Vec::new();
    for release in releases() {
        let sections = recorded(&release, record);
        assert!(sections.len() > 10 && sections.iter().all(|(_, facts)| !facts.is_empty()));
        for (subject, mut then) in sections {
            then.retain(|fact| !(fact.starts_with("mean ") && CORRECTED.contains(&&*subject)));
            then.retain(|fact| {
                !ENDED
                    .iter()
                    .any(|it| WildMatch::new(it).matches(&format!("{subject}|{fact}")))
            });
            lost.extend(
                then.difference(&facts(&release, &subject))
                    .map(|fact| format!("{subject}: {fact}")),
            );
        }
    }
    assert!(lost.is_empty(), "no longer true:\n{}", lost.join("\n"));
}

fn fields(value: &Value, path: &str, facts: &mut Facts) {
    let is_estimate = ["mean", "low", "high"]
        .iter()
        .all(|part| value[part].is_number());
    let kind = match value {
        Value::Null => return,
        Value::Bool(_) => "yes or no",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(items) => {
            items
                .iter()
                .for_each(|item| fields(item, &format!("{path}[]"), facts));
            "list"
        }
        Value::Object(map) => {
            for (key, inner) in map
                .iter()
                .filter(|(key, _)| !is_estimate || !"mean low high".contains(*key))
            {
                fields(
                    inner,
                    format!("{path}.{key}").trim_start_matches('.'),
                    facts,
                );
            }
            if !is_estimate {
                return;
            }
            "estimate"
        }
    };
    facts.insert(format!("field {path}: {kind}"));
}

fn columns(file: &Path) -> Vec<String> {
    let frame = match file.extension().and_then(|ending| ending.to_str()) {
        Some("parquet") => ParquetReader::new(File::open(file).unwrap()).finish(),
        Some("csv") => (CsvReadOptions::default().with_infer_schema_length(Some(0)))
            .into_reader_with_file_handle(File::open(file).unwrap())
            .finish(),
        _ => return Vec::new(),
    };
    frame
        .unwrap()
        .get_column_names()
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn surface(desk: &Desk, line: &str) -> Facts {
    if line.ends_with("--help") {
        let help = desk.ok(line);
        let offered = help
            .lines()
            .take_while(|line| *line != "Examples:")
            .filter(|line| line.starts_with("  "));
        let words = offered
            .flat_map(|line| line.split_whitespace().take(2))
            .map(|word| word.trim_matches(','));
        return words
            .filter(|word| word.starts_with('-'))
            .map(|flag| format!("flag {flag}"))
            .collect();
    }
    if line.contains("my-games.csv") {
        desk.write("my-games.csv", "survival,win\n82%,yes\n65%,no\n");
    }
    let output = desk.command(&format!("{line} --json")).output().unwrap();
    let mut facts = Facts::from([format!("exit {}", output.status.code().unwrap())]);
    let json = serde_json::from_slice(&output.stdout).unwrap_or(Value::Null);
    fields(&json, "", &mut facts);
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    if line.starts_with("params") {
        facts.extend(
            each(&json["params"])
                .iter()
                .map(|param| format!("key {}", param["key"])),
        );
    }
    for scenario in each(&json["scenarios"]) {
        for (flag, policies) in scenario["policies"].as_object().into_iter().flatten() {
            facts.extend(
                each(policies)
                    .iter()
                    .map(|one| format!("{} --{flag} {}", scenario["name"], one["name"])),
            );
        }
    }
    // How many turns a battle lasts is chance.
    for name in desk.files(".").keys().filter(|name| {
        !name.contains("-turn-") || name.ends_with("-1.svg") || name.ends_with("-1.png")
    }) {
        let short = name.trim_start_matches("o/");
        let file = desk.path(name);
        let own = columns(&file);
        let twin = file.with_extension("csv");
        if name.ends_with(".parquet") && twin.exists() && own == columns(&twin) {
            facts.insert(format!("file {short}, with the columns of its CSV"));
        } else {
            facts.insert(format!("file {short}"));
            facts.extend(own.iter().map(|column| format!("column {short}: {column}")));
        }
    }
    facts
}

/// The names in a piece of text, which may have hyphens and underscores in them.
fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == '-'));
    words.filter(|word| !word.is_empty())
}

/// Every name that is set as code in the README or a page for users, in the `source` of a release.
fn documented_names(source: &Path) -> BTreeSet<String> {
    let pages = fs::read_dir(source.join("docs")).unwrap();
    let pages = pages.map(|page| page.unwrap().path()).filter(|page| {
        let is_for_developers =
            page.ends_with("architecture.md") || page.ends_with("performance.md");
        page.extension().is_some_and(|ending| ending == "md") && !is_for_developers
    });
    let mut shown = BTreeSet::new();
    for page in pages.chain([source.join("README.md")]) {
        let mut in_block = false;
        for event in Parser::new(&fs::read_to_string(page).unwrap()) {
            match event {
                Event::Start(Tag::CodeBlock(_)) => in_block = true,
                Event::End(TagEnd::CodeBlock) => in_block = false,
                Event::Code(code) => shown.extend(names(&code).map(str::to_owned)),
                Event::Text(code) if in_block => shown.extend(names(&code).map(str::to_owned)),
                _ => {}
            }
        }
    }
    shown
}

/// Whether the docs show every name in a fact of [`surface`].
fn is_documented(fact: &str, shown: &BTreeSet<String>) -> bool {
    let named = match fact.split_once(' ') {
        Some(("exit", _)) => "",
        Some(("field", rest)) => rest.rsplit_once(':').unwrap().0,
        Some(("file", rest)) => rest.split(',').next().unwrap(),
        Some(("column" | "flag" | "key", rest)) => rest,
        _ => fact,
    };
    names(named).all(|name| shown.contains(name))
}

fn written_keys(table: &dyn toml_edit::TableLike, prefix: &str, keys: &mut Facts) {
    for (name, item) in table.iter() {
        match item.as_table_like() {
            Some(inner) => written_keys(inner, &format!("{prefix}{name}."), keys),
            None => drop(keys.insert(format!("{prefix}{name}"))),
        }
    }
}

fn means(metrics: &Value) -> impl Iterator<Item = String> {
    metrics
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, estimate)| format!("mean {name} = {}", estimate["mean"]))
}

/// What the program makes of a stored file. Only Sittang's results are held, since Tibet's play has been corrected.
fn reading(desk: &Desk, file: &str) -> Facts {
    if file == DRAFT {
        return Facts::from([format!("text {}", reopened_draft(desk))]);
    }
    if file.ends_with(".parquet") {
        let groups = desk.json(&format!("breakdown {file} --by win"))["groups"]
            .as_array()
            .unwrap()
            .clone();
        return groups
            .iter()
            .flat_map(|group| means(&group["metrics"]))
            .collect();
    }
    let text = desk.read(file);
    let document: Option<toml_edit::DocumentMut> = text.parse().ok();
    let Some(document) = document.filter(|document| !document.contains_key("scenarios")) else {
        let is_study = file.ends_with(".toml");
        if is_study {
            desk.write(file, scaled_study(&text));
        }
        let pack = desk.json(&format!(
            "report {file} {}",
            if is_study { "--games 4" } else { "" }
        ));
        let mut facts = Facts::from([format!("title {}", pack["title"])]);
        for question in pack["questions"].as_array().unwrap() {
            facts.insert(format!(
                "question {} {}",
                question["name"], question["title"]
            ));
            if question["answer"]["metrics"].get("survival").is_some() && question["name"] == "play"
            {
                facts.extend(means(&question["answer"]["metrics"]));
            }
        }
        return facts;
    };
    let battle = if file.contains("karo-pass") {
        "karo-pass"
    } else {
        "guru"
    };
    let (rules, side) = match ["british", "tibetan"]
        .into_iter()
        .find(|side| file.contains(side))
    {
        Some(side) => (format!("{battle} --{side} {file}"), format!("{side}.")),
        None if file.contains("polic") => {
            (format!("sittang --policy {file}"), "policy.".to_owned())
        }
        None => (file.to_owned(), String::new()),
    };
    let mut keys = Facts::new();
    written_keys(document.as_table(), &side, &mut keys);
    let params = desk.json(&format!("params {rules}"))["params"]
        .as_array()
        .unwrap()
        .clone();
    let written = params
        .iter()
        .filter(|param| keys.contains(param["key"].as_str().unwrap()));
    let mut facts: Facts = written
        .map(|param| format!("{} = {}", param["key"].as_str().unwrap(), param["value"]))
        .collect();
    let run = desk.json(&format!("run {rules} --games 100"));
    facts.insert(format!("plays as {} {}", run["title"], run["policies"]));
    if run["metrics"].get("survival").is_some() {
        facts.extend(means(&run["metrics"]));
    }
    facts
}

fn desk_with_files(release: &Path) -> Desk {
    let desk = Desk::new();
    desk.copy(&release.join("files"), ".");
    desk
}

#[test]
fn every_documented_flag_exit_code_key_field_file_and_column_is_still_there() {
    still_true("surface.txt", |_, line| surface(&Desk::new(), line));
}

#[test]
fn every_stored_file_opens_whole() {
    still_true("readings.txt", |release, file| {
        reading(&desk_with_files(release), file)
    });
}

#[test]
fn a_released_pack_is_rebuilt_in_place_and_says_what_moved() {
    for release in releases() {
        let desk = desk_with_files(&release);
        let draft = "configs/studies/sittang-draft.toml";
        desk.write(draft, desk.read(draft) + "[combat]\nlethality = 20\n");
        let rebuilt = desk.json("report pack-study.toml --width 60 --out pack");
        assert_eq!(rebuilt["edits"][0]["key"], "combat.lethality");
        let (_, then) = recorded(&release, "readings.txt")
            .into_iter()
            .find(|(file, _)| file.ends_with(".json"))
            .unwrap();
        let was_quoted =
            |moved: &Value| then.contains(&format!("mean survival = {}", moved["before"]["mean"]));
        assert!(
            rebuilt["moved"].as_array().unwrap().iter().any(was_quoted),
            "{}",
            rebuilt["moved"]
        );
        assert!(desk.path("pack/report.html").exists());
    }
}

/// `PROGRAM=path/to/playtest SOURCE=its/source RELEASE=name cargo test --release --test cli -- --ignored record`
#[test]
#[ignore = "writes the fixtures of a release"]
fn record_a_release() {
    let [program, source, name] =
        ["PROGRAM", "SOURCE", "RELEASE"].map(|name| std::env::var(name).expect(name));
    let release = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/released")
        .join(name);
    let new_desk = || Desk::with_program(&program);
    let desk = new_desk();
    for folder in ["examples", "policies", "studies"] {
        desk.copy(
            &Path::new(&source).join("configs").join(folder),
            &format!("configs/{folder}"),
        );
    }
    desk.write("pack-study.toml", PACK_STUDY);
    WRITERS.lines().for_each(|line| drop(desk.ok(line)));
    leave_a_draft(&desk);
    let mut kept = desk.files(".");
    kept.retain(|name, _| match name.strip_prefix("pack/") {
        Some(name) => ["manifest.json", "answers.saved"].contains(&name),
        None => name.ends_with(".toml") || ["rows/games.parquet", DRAFT].contains(&&**name),
    });
    for (name, bytes) in &kept {
        let file = release.join("files").join(name);
        fs::create_dir_all(file.parent().unwrap())
            .and_then(|()| fs::write(file, bytes))
            .unwrap();
    }

    let section = |subject: &str, facts: Facts| {
        let chance = |fact: &String| {
            CHANCE
                .lines()
                .any(|one| WildMatch::new(one).matches(&format!("{subject}|{fact}")))
        };
        facts
            .into_iter()
            .filter(|fact| !chance(fact))
            .fold(format!("\n# {subject}\n"), |text, fact| text + &fact + "\n")
    };
    let opened = kept.keys().filter(|name| !name.ends_with(".saved"));
    let readings: String = opened
        .map(|file| section(file, reading(&desk, file)))
        .collect();
    fs::write(release.join("readings.txt"), readings).unwrap();

    let help = desk.ok("--help");
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands = commands
        .map_while(|line| line.split_whitespace().next())
        .filter(|name| *name != "help");
    let lines = commands
        .chain([""])
        .map(|name| format!("{name} --help"))
        .chain(SURFACE.lines().map(str::to_owned));
    let shown = documented_names(Path::new(&source));
    let mut surfaces = String::new();
    for line in lines {
        let mut facts = surface(&new_desk(), &line);
        facts.retain(|fact| is_documented(fact, &shown));
        surfaces.extend((!facts.is_empty()).then(|| section(&line, facts)));
    }
    fs::write(release.join("surface.txt"), surfaces).unwrap();
}
