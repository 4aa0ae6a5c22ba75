use super::*;
use crate::lineup::named;
use crate::toy::{duel, raid};
use crate::variants::StopAfter;
use engine::figure::{Axis, Curves, Plot, Scale, Series, Style};

fn ask(lineups: &[Lineup], games: u64, seed: u64) -> Answer {
    Compare::new(lineups, &[], Games::Each(games)).unwrap().answer(&Lab { seed, watch: &() })
}

fn estimate(value: &Value) -> Estimate {
    serde_json::from_value(value.clone()).unwrap()
}

fn names(answer: &Answer) -> Vec<&str> {
    answer.json["arms"].as_array().unwrap().iter().map(|arm| arm["name"].as_str().unwrap()).collect()
}

#[test]
fn intervals_cover_the_exact_values_95_times_in_100() {
    let lineups = [raid(&[]).into(), raid(&["hazards.air=30", "men=12"]).into()];
    let compare = Compare::new(&lineups, &[], Games::Each(400)).unwrap();
    let (before, after) = (0.7 * 0.8 * 0.95, 0.6 * 0.8 * 0.95);
    let exact = [
        ("metrics", "survival", after),
        ("metrics", "officer_survives", after),
        ("difference", "survival", after - before),
        ("difference", "officer_survives", after - before),
        ("difference", "face", 12.0 * after - 10.0 * before),
    ];
    let mut covered = [0; 5];
    for seed in 0..1_000 {
        let json = compare.answer(&Lab { seed, watch: &() }).json;
        for (count, (part, metric, value)) in covered.iter_mut().zip(exact) {
            let found = estimate(&json["arms"][1][part][metric]);
            *count += u32::from(found.low <= value && value <= found.high);
        }
    }
    // Three standard deviations either side of 950.
    assert!(covered.iter().all(|count| (929..=971).contains(count)), "{covered:?}");
}

#[test]
fn a_change_that_changes_nothing_gives_exactly_nothing() {
    let answer = ask(&[raid(&[]).into(), raid(&["idle=9"]).into()], 2_000, 1);
    assert_eq!(names(&answer), ["raid", "raid (2)"]);
    let differences = answer.json["arms"][1]["difference"].as_object().unwrap();
    assert!(differences.len() == 4 && differences.values().all(|by| estimate(by) == Estimate::exact(0.0)));
    assert!(answer.sentences[0].contains("exactly the same"), "{:?}", answer.sentences);
}

#[test]
fn common_dice_narrow_the_interval() {
    let arms = &ask(&[raid(&[]).into(), raid(&["hazards.air=21"]).into()], 5_000, 1).json["arms"];
    let half = |arm: usize, part: &str| estimate(&arms[arm][part]["survival"]).half_width();
    assert!(half(1, "difference") < half(0, "metrics").hypot(half(1, "metrics")) / 5.0);
}

#[test]
fn the_default_comes_first_and_the_tables_rank() {
    let answer = ask(&[raid(&[]).into()], 20_000, 1);
    assert_eq!(names(&answer), ["historical", "careful", "greedy"]);
    let order = |table: &Table| table.rows.iter().map(|row| row[0].show()).collect::<Vec<_>>();
    assert_eq!(order(&answer.tables[0]), ["careful", "historical", "greedy"]);
    assert_eq!(order(&answer.tables[1]), ["greedy", "historical", "careful"]);
    assert!(answer.sentences[0].contains("careful is highest at 56."), "{:?}", answer.sentences);
    assert!(answer.figures.iter().any(|figure| matches!(figure.plot, Plot::Scatter(_))));
    assert!(
        answer
            .figures
            .iter()
            .all(|figure| figure.caption.contains("20,000 raids each on the same dice, seed 1"))
    );
}

#[test]
fn the_first_two_are_paired_even_when_neither_is_the_first_arm() {
    let answer = ask(&[named(raid(&[]), &[&["greedy", "careful", "careful"]])], 1_000, 1);
    assert!(answer.sentences[0].contains("careful and careful (2) are highest, exactly the same"));
}

#[test]
fn arms_that_differ_only_by_luck_are_too_close_to_call() {
    let answer = ask(&[raid(&[]).into(), raid(&["policy.when.loot=die > 3"]).into()], 2_000, 1);
    assert!(answer.sentences[0].contains("too close to call"), "{:?}", answer.sentences);
}

#[test]
fn one_named_policy_is_set_against_the_scenario_s_own() {
    assert_eq!(names(&ask(&[named(raid(&[]), &[&["greedy"]])], 10, 1)), ["historical", "greedy"]);
}

#[test]
fn the_grid_gives_the_mix_and_value_found_on_paper() {
    let answer = ask(&[duel(&[]).into(), duel(&["luck=5"]).into()], 100_000, 1);
    let grids = &answer.json["grids"];
    for (side, plan, share) in
        [("red", "historical", 0.625), ("blue", "historical", 0.75), ("red", "flee", 0.0)]
    {
        assert!((grids[0]["best"][side][plan].as_f64().unwrap() - share).abs() < 0.01, "{grids}");
    }
    for (found, exact) in [(&grids[0]["value"], 0.425), (&grids[1]["difference"]["red_win"], 0.05)] {
        assert!((estimate(found).mean - exact).abs() < 0.004, "{grids}");
    }
    let Plot::Heat(heat) = &answer.figures[0].plot else { panic!("no grid") };
    // Red holds and blue rushes.
    assert!((heat.cells[0][2].mean - 0.2).abs() < 0.01 && heat.y.label == "Red plan");
}

#[test]
fn named_plans_restrict_the_grid_and_the_second_side_wants_the_score_low() {
    let answer = ask(&[named(duel(&[]), &[&["historical"], &[]])], 5_000, 1);
    assert_eq!(names(&answer).len(), 3);
    assert!(answer.sentences[0].contains("historical v rush is lowest"), "{:?}", answer.sentences);
}

#[test]
fn spreads_are_overlaid_as_the_share_above_whatever_their_bars() {
    let bars = |width: f64| {
        let bar = |at| ((f64::from(at) + 0.5) * width, Estimate::exact(width / 20.0));
        let series =
            vec![Series { name: "Games".into(), points: (0..(20.0 / width) as i32).map(bar).collect() }];
        let (x, y) = (Axis::new("Face", Scale::Number), Axis::new("Games", Scale::Share));
        (format!("{width}"), Curves::new(Style::Bars, x, y, series))
    };
    let both = overlay::overlay(vec![bars(1.0), bars(5.0)], 1_000).unwrap();
    let points: Vec<_> = both.series.iter().flat_map(|series| &series.points).collect();
    assert!(points.len() == 21 + 5 && points.iter().all(|(x, y)| (y.mean - (1.0 - x / 20.0)).abs() < 1e-12));
}

#[test]
fn a_stop_reports_the_games_finished_and_no_best_play() {
    for scenario in [raid(&[]), duel(&[])] {
        let compare = Compare::new(&[scenario.into()], &[], Games::Each(1_000_000)).unwrap();
        let answer = compare.answer(&Lab { seed: 1, watch: &StopAfter(5_000.into()) });
        assert!(answer.partial && answer.json["games"].as_u64().unwrap() < 10_000);
        assert!(answer.json["grids"][0]["value"].is_null());
    }
}

#[test]
fn bad_input_is_refused() {
    let refusal = |lineups: &[Lineup], metrics: &[String], games| {
        Compare::new(lineups, metrics, Games::Each(games)).err().unwrap().to_string()
    };
    assert!(refusal(&[raid(&[]).into(), duel(&[]).into()], &[], 1).contains("different games"));
    assert!(refusal(&[named(raid(&[]), &[&["historical"]])], &[], 1).contains("only one thing"));
    assert!(refusal(&[raid(&[]).into()], &["survivl".into()], 1).contains("did you mean `survival`"));
    assert!(refusal(&[raid(&[]).into()], &[], crate::MOST_GAMES).contains("limit"));
}
