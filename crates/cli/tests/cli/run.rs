use crate::support::Desk;
use serde_json::Value;

fn mean(document: &Value, metric: &str) -> f64 {
    document["metrics"][metric]["mean"].as_f64().unwrap()
}

/// The values under `name` in a CSV file whose cells hold no commas.
fn column(csv: &str, name: &str) -> Vec<f64> {
    let index = csv
        .lines()
        .next()
        .unwrap()
        .split(',')
        .position(|heading| heading == name)
        .unwrap();
    csv.lines()
        .skip(1)
        .map(|row| row.split(',').nth(index).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_one_thread_or_three() {
    let desk = Desk::new();
    let run = |threads| {
        desk.ok(&format!(
            "run sittang --games 70k --rows --width 60 --threads {threads} --out {threads}"
        ))
    };
    assert_eq!(run(1), run(3));
    let files = desk.files("1");
    assert!(files == desk.files("3"));
    for name in [
        "summary.csv",
        "scenario.toml",
        "games.parquet",
        "survival.svg",
        "face.png",
        "drowning.csv",
    ] {
        assert!(files.contains_key(name), "{name}");
    }
    assert!(
        desk.read("1/survival.txt")
            .contains("70,000 breakouts, seed 1")
    );
}

#[test]
fn rows_come_in_order_and_agree_with_the_summary_and_with_replays() {
    let desk = Desk::new();
    let rules = "sittang --seed 9 --policy fighter";
    let run = desk.json(&format!(
        "run {rules} --games 1001 --threads 3 --rows csv --width 60 --out o"
    ));
    let rows = desk.read("o/games.csv");
    assert_eq!(
        column(&rows, "game"),
        (1..=1001).map(f64::from).collect::<Vec<_>>()
    );
    let summary = desk.read("o/summary.csv");
    assert!(summary.starts_with("metric,label,mean,low,high,games\n"));
    let replays =
        [1, 257, 1001].map(|game| (game, desk.json(&format!("replay {rules} --game {game}"))));
    for metric in run["metrics"].as_object().unwrap().keys() {
        let values = column(&rows, metric);
        assert!(
            (values.iter().sum::<f64>() / 1001.0 - mean(&run, metric)).abs() < 1e-9,
            "{metric}"
        );
        assert!(summary.contains(&format!("\n{metric},")));
        for (game, replay) in &replays {
            assert_eq!(
                replay["metrics"][metric].as_f64(),
                Some(values[game - 1]),
                "{metric} in {game}"
            );
        }
    }

    let heading = desk.ok(&format!("replay {rules} --game best --games 1001"));
    let ranked_by = heading
        .split_once(" by ")
        .unwrap()
        .1
        .split_once(')')
        .unwrap()
        .0;
    let values = column(&rows, ranked_by);
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    for (word, place) in [("worst", 0), ("median", 500), ("best", 1000)] {
        let replay = desk.json(&format!("replay {rules} --game {word} --games 1001"));
        assert_eq!(
            replay["game"],
            values
                .iter()
                .position(|value| *value == sorted[place])
                .unwrap()
                + 1
        );
    }
}

#[test]
fn the_written_scenario_reproduces_the_run_with_the_command_that_it_gives() {
    let desk = Desk::new();
    let edits = "--policy ruthless --set hazards.paddy_day.air=75%";
    let first = desk.json(&format!(
        "run sittang {edits} --games 2k --seed 5 --width 60 --out ."
    ));
    let written = desk.read("scenario.toml");
    let command = written
        .lines()
        .find_map(|line| line.strip_prefix("#   playtest "))
        .unwrap();
    assert_eq!(desk.json(command), first);
    assert_ne!(
        desk.json("run sittang --games 2k --seed 5")["metrics"],
        first["metrics"]
    );
}

#[test]
fn files_go_to_the_usual_folder_unless_json_is_asked_for() {
    let desk = Desk::new();
    desk.json("run sittang --games 10");
    assert!(desk.files(".").is_empty());
    let (results, chatter) = desk.ends(0, "run sittang --games 1 --width 60");
    assert!(results.contains("1 breakout, seed 1") && chatter.contains("playtest-out"));
    assert!(desk.path("playtest-out/sittang/summary.csv").exists());
    assert_eq!(
        desk.ends(0, "run sittang --games 1 --width 60 --quiet"),
        (results, String::new())
    );
}

#[test]
fn precision_stops_at_the_first_batch_that_meets_it_on_any_threads() {
    let desk = Desk::new();
    let half = |run: &Value| {
        let end = |end: &str| run["metrics"]["survival"][end].as_f64().unwrap();
        (end("high") - end("low")) / 2.0
    };
    // Intervals narrow with the root of the games, so this margin needs about 25,000.
    let margin = half(&desk.json("run sittang --games 10k")) / 2.5f64.sqrt();
    let line = format!("run sittang --precision survival={}%", margin * 100.0);
    let run = desk.json(&format!("{line} --threads 1"));
    assert_eq!(run, desk.json(&format!("{line} --threads 3")));
    assert!(
        run["games"] == 30_000 && half(&run) <= margin && run["precision"][0]["reached"] == true
    );

    let capped = desk.json(&format!("{line} --games 12k"));
    assert!(capped["games"] == 12_000 && capped["precision"][0]["reached"] == false);
}

#[test]
fn a_warning_is_printed_once_even_when_quiet() {
    let line = "run sittang --games 10 --json --quiet --set river.die=20";
    assert_eq!(Desk::new().ends(0, line).1.matches("warning: ").count(), 1);
}

#[test]
fn letters_that_charts_cannot_print_are_warned_of() {
    let desk = Desk::new();
    desk.write(
        "桜.toml",
        include_str!("../../../../configs/policies/sittang/selfless.toml"),
    );
    let line = "compare sittang --policy historical --policy 桜.toml --games 20 --width 60";
    assert_eq!(
        desk.ends(0, &format!("{line} --out o"))
            .1
            .matches("has no 桜")
            .count(),
        1
    );
}

#[test]
fn a_chart_of_dates_gives_them_with_their_year() {
    let desk = Desk::new();
    desk.ok("run sittang --games 100 --width 60 --out o");
    desk.ok(
        "sweep sittang --vary 'calendar.start=9 July,1 August' --vary energy.start=18,20 --games 9 --out o",
    );
    let line = |name: &str, line: usize| desk.read(name).lines().nth(line).unwrap().to_owned();
    assert_eq!(
        line("o/survival.csv", 0),
        "series,Date,measure,mean,low,high,low_to_high"
    );
    assert!(line("o/survival.csv", 1).starts_with("Men with the platoon,1945-07-14,"));
    assert!(line("o/sweep-survival.csv", 1).contains(",1945-07-09,"));
    assert!(line("o/sweep-survival.csv", 4).contains(",1945-08-01,"));
}

#[test]
fn the_lower_drowning_panel_is_what_a_weaker_platoon_loses() {
    let desk = Desk::new();
    desk.ok("run sittang --set energy.start=19 --games 1000 --width 60 --out o");
    let drawn = desk.read("o/drowning.csv");
    let points: Vec<_> = drawn
        .lines()
        .filter(|line| line.starts_with("Men drowned"))
        .collect();
    assert_eq!(points.len(), 6);
    for (less, point) in points.into_iter().enumerate() {
        let played = desk.json(&format!(
            "run sittang --set energy.start={} --games 1000",
            19 - less
        ));
        let mean: f64 = point.rsplit(',').nth(3).unwrap().parse().unwrap();
        assert!(
            (mean - played["metrics"]["drowned"]["mean"].as_f64().unwrap()).abs() < 1e-9,
            "{point}"
        );
    }
}

#[test]
fn figures_alone_are_those_of_a_run_that_is_also_drawn() {
    let desk = Desk::new();
    for name in ["dysentery", "karo-pass"] {
        let line = format!("run {name} --games 600");
        let drawn = desk.json(&format!("{line} --out {name}"));
        assert_eq!(desk.json(&line), drawn);
    }
}
