//! Whole runs against closed forms and a separate implementation, and the charts against the rows.

use super::*;
use engine::figure::{Curves, Plot, Recast};
use engine::testing::{conforms, rows, signature};

#[test]
fn linking_up_takes_899_over_324_marches() {
    assert_means(&quiet("S", ""), &[("days", 1.0 + 899.0 / 324.0, 0.0)]);
}

#[test]
fn a_chaung_day_is_quiet_on_six_tenths_to_the_fourth() {
    struct Met(bool);
    impl Observer for Met {
        fn note(&mut self, note: Note, _: &Platoon, _: impl Lanes) {
            self.0 |= matches!(note, Note::Met { .. });
        }
    }
    let game = built(&printed(
        "map.grid=C S; policy.route=shortest; calendar.end=15 July",
    ));
    let mut row = vec![0; game.layout().width()];
    let quiet = (0..40_000).filter(|&number| {
        let mut met = Met(false);
        watch(&game, 1, number, &mut row, &mut met);
        !met.0
    });
    assert!((quiet.count() as f64 / 40_000.0 - 0.6f64.powi(4)).abs() < 0.007);
}

#[test]
fn with_no_hazards_the_long_paddy_drowns_one_in_six() {
    let scenario = quiet("Y Y Y Y P P P P P R P P S", "");
    assert_means(&scenario, &[("drowned", 34.0 / 6.0, 0.0)]);
    let panels = chart(&built(&scenario), 20_000, "drowning");
    let [cross, drown] = &panels[0].series[..] else {
        panic!("not two series")
    };
    for ((score, crossed), (_, drowned)) in cross.points.iter().zip(&drown.points) {
        // Every man has 5.5, and three standard errors are 0.046 men.
        let swimmers = if *score == 5.0 { 34.0 } else { 0.0 };
        assert!((crossed.mean + drowned.mean - swimmers).abs() < 1e-9);
        assert!((drowned.mean - swimmers / 6.0).abs() < 0.046, "{drowned:?}");
    }
    assert!(drown.points.iter().any(|(score, _)| *score == 5.0));
}

#[test]
fn a_separate_implementation_gave_these_figures() {
    for (map, burn, survival, (drowned, slack), face) in [
        (
            "Y Y Y Y T P V P P R P C S",
            "never",
            0.82,
            (0.05, 0.01),
            8.3,
        ),
        (
            "Y Y Y Y P P P P P R P P P S",
            "never",
            0.36,
            (10.8, 0.1),
            -4.5,
        ),
        (
            "Y Y Y Y P P P P P R P P P S",
            "always",
            0.89,
            (0.2, 0.05),
            22.9,
        ),
    ] {
        let scenario = printed(&format!(
            "map.grid={map}; policy.route=shortest; policy.when.burn={burn}"
        ));
        assert_means(
            &scenario,
            &[
                ("survival", survival, 0.006),
                ("drowned", drowned, slack),
                ("face", face, 0.1),
            ],
        );
    }
}

#[test]
fn one_shelling_kills_a_fifth_of_one_in_twenty() {
    assert_means(
        &quiet("S", "hazards.river.artillery=100"),
        &[("killed", 34.0 * 0.05 * 0.2, 0.0)],
    );
}

fn chart(game: &Sittang, games: usize, name: &str) -> Vec<Curves> {
    let told = game.describe(&totals(game, games), &[]);
    match told
        .figures
        .into_iter()
        .chain(told.extras)
        .find(|figure| figure.name == name)
        .unwrap()
        .plot
    {
        Plot::Curves(panels) | Plot::Recast(Recast { drawn: panels, .. }) => {
            panels.iter().map(engine::testing::worked_out).collect()
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_charts_add_up_to_the_rows() {
    let game = built(&printed("energy.start=17; combat.lethality=200"));
    let rows = rows(&game, 1, 2000);
    // Among so few games none is rare enough to be left out of a picture.
    const FEW: usize = 150;
    let mean_of = |games: usize, metric: &str| {
        rows[..games]
            .iter()
            .map(|row| row[game.layout().metric(metric).unwrap()])
            .sum::<i64>() as f64
            / games as f64
    };
    let mean = |metric: &str| mean_of(2000, metric);
    let close = |a: f64, b: f64| assert!((a - b).abs() < 1e-9, "{a} is not {b}");

    let survival = &chart(&game, FEW, "survival")[0];
    let line = &survival.series[0].points;
    assert!(line.windows(2).all(|days| days[1].1.mean <= days[0].1.mean));
    close(line[line.len() - 1].1.mean, mean_of(FEW, "arrived"));
    let marks: Vec<_> = survival
        .marks
        .iter()
        .map(|mark| engine::calendar::long(mark.at as i64))
        .collect();
    assert_eq!(marks, ["24 July", "27 July"]);

    let won_and_lost = &chart(&game, FEW, "face")[0].series;
    let bars = won_and_lost.iter().flat_map(|series| &series.points);
    close(
        bars.map(|(face, share)| face * share.mean).sum(),
        mean_of(FEW, "face") / 100.0,
    );

    let fates = &chart(&game, 2000, "fates")[0].series;
    let last = |name: &str| {
        fates
            .iter()
            .find(|series| series.name == name)
            .unwrap()
            .points
            .last()
            .unwrap()
            .1
            .mean
    };
    close(last("Marching"), 0.0);
    close(last("Drowned"), mean("drowned"));

    let causes = game
        .describe(&totals(&game, 2000), &[])
        .tables
        .remove(0)
        .rows;
    let lost = causes.iter().map(|row| match row[1].content {
        engine::table::Content::Estimate(men, _) => men.mean,
        _ => f64::NAN,
    });
    close(lost.sum(), 34.0 - mean("arrived"));
}

#[test]
fn every_policy_and_example_conforms_and_has_its_own_results() {
    let sittang = printed("");
    let policies = sittang.built_in_policies(0).unwrap();
    let scenarios = policies.iter().map(|policy| sittang.with_policy(0, policy));
    let mut signatures = Vec::new();
    for scenario in scenarios.chain(EXAMPLES.map(|name| library().scenario(name).unwrap())) {
        let built = scenario.build().unwrap();
        assert_eq!(built.warnings, [""; 0]);
        conforms(&*built.game, 200);
        signatures.push(format!(
            "{} {}: {:016x}",
            scenario.name,
            scenario.policy(0).name,
            signature(&*built.game, 2000)
        ));
    }
    // A speed-up keeps these; a change of rules explains why they moved.
    insta::assert_snapshot!(signatures.join("\n"));
}

#[test]
fn golden_replays() {
    let fighter = printed("").find_policy(0, "fighter").unwrap();
    let sick = library()
        .scenario("dysentery")
        .unwrap()
        .with_policy(0, &fighter);
    for (name, scenario) in [("historical", printed("")), ("dysentery_fighter", sick)] {
        let replay = built(&scenario).replay(1, 0);
        let days = replay
            .chapters
            .iter()
            .map(|day| format!("{}\n{}", day.heading, day.lines.join("\n")));
        insta::assert_snapshot!(
            name,
            days.chain(replay.story).collect::<Vec<_>>().join("\n\n")
        );
    }
}

#[test]
fn a_run_is_set_against_history_only_when_its_interval_allows() {
    let game = built(&printed(""));
    let says = |games| game.describe(&totals(&game, games), &[]).sentences[0].contains("kinder");
    assert_eq!([says(1), says(1000)], [false, true]);
}
