//! Changes whose direction nobody could doubt.

use super::{BATTLES, built, scenario, totals, under_every_plan};
use engine::estimate::Estimate;
use engine::scenario::Built;

fn estimate(built: &Built, metric: &str, games: usize) -> Estimate {
    let layout = built.game.layout();
    totals(built, games).estimates(layout)[layout.metric(metric).unwrap()]
}

#[track_caller]
fn british_do_better(name: &str, with: &[&str], than: &[&str]) {
    let [better, worse] =
        [with, than].map(|settings| estimate(&built(name, settings), "british_win", 4000));
    assert!(better.low > worse.high, "{better:?} against {worse:?}");
}

#[test]
fn a_better_maxim_and_more_men_help_the_british() {
    british_do_better("guru", &["weapons.maxim.dice=6"], &[]);
    british_do_better("guru", &["forces.british.sikhs=2"], &[]);
    british_do_better("guru", &[], &["rulings.indian_rifles=true"]);
}

#[test]
fn lamas_help_the_tibetans() {
    let none = ["lamas.first_on=7", "lamas.second_on=7", "lamas.third_on=7"];
    british_do_better("guru", &none, &["lamas.second_on=1", "lamas.third_on=1"]);
}

#[test]
fn khampo_and_more_swords_help_the_tibetans() {
    british_do_better("karo-pass", &[], &["units.swords.troops=khampo"]);
    british_do_better("guru", &[], &["forces.tibetan.swords=6"]);
}

#[test]
fn the_wall_and_the_sangars_help_the_tibetans() {
    let standing = "tibetan.orders.all.lie_down=never";
    british_do_better(
        "guru",
        &["terrain.wall.present=false", standing],
        &[standing],
    );
    british_do_better(
        "karo-pass",
        &[
            "terrain.west_sangar.present=false",
            "terrain.east_sangar.present=false",
        ],
        &[],
    );
}

#[test]
fn rough_ground_and_the_view_from_a_hill_help_those_who_have_them() {
    british_do_better("karo-pass", &["table.overlook=48"], &["table.overlook=0"]);
    let bare = [
        "terrain.wall.present=false",
        "tibetan.orders.all.lie_down=never",
    ];
    let [none, theirs] = ["{ present = false }", "{ west = 0, east = 72, south = 12 }"]
        .map(|rough| format!("terrain.rough_ground={rough}"));
    british_do_better(
        "guru",
        &[bare[0], bare[1], &none],
        &[bare[0], bare[1], &theirs],
    );
}

#[test]
fn historical_plans_seldom_run_out_of_time() {
    for name in BATTLES {
        assert!(
            estimate(&built(name, &[]), "turn_limit", 6000).high < 0.1,
            "{name}"
        );
    }
}

#[test]
fn plans_still_work_when_units_are_added_or_removed() {
    let armies: [&[&str]; 2] = [
        &[
            "forces.british.sikhs=0",
            "forces.british.maxim=0",
            "forces.tibetan.swords=0",
            "forces.tibetan.rifles=0",
        ],
        &[
            "forces.british.fusiliers=3",
            "forces.british.maxim=3",
            "forces.tibetan.swords=8",
            "forces.tibetan.rifles=3",
        ],
    ];
    for (name, settings) in ["guru", "karo-pass"]
        .into_iter()
        .flat_map(|name| armies.map(|army| (name, army)))
    {
        for plans in under_every_plan(&scenario(name, settings).unwrap()) {
            // Two sides that both stand on the defensive hardly meet.
            if plans.policy(0).name == "defend" {
                continue;
            }
            assert!(
                estimate(&plans.build().unwrap(), "tibetan_losses", 30).mean > 3.0,
                "{name} {settings:?}"
            );
        }
    }
}
