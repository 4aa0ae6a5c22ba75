use crate::findings::{Found, Optimise};
use crate::toy::{ask, ford, refused, stopped};

fn best(flags: &str) -> Optimise {
    let Found::Optimise(found) = ask(&format!("optimise {flags}")) else {
        panic!()
    };
    found
}

fn set(found: &Optimise) -> Vec<String> {
    found
        .changes
        .iter()
        .map(|(param, _)| format!("{}={}", param.key, param.value))
        .collect()
}

#[test]
fn a_planted_optimum_is_found() {
    // No shipped policy has a pace of 4. With that, looting always gives 10 × 0.56 × 0.9 + 3.
    let found = best("raid --maximise face");
    assert!(set(&found).contains(&"policy.knobs.pace=4".to_owned()));
    assert!(
        (found.played.metrics[1].mean - 8.04).abs() < 0.03,
        "{found:?}"
    );
}

#[test]
fn a_requirement_stops_the_climb_at_its_edge() {
    // Looting on 1 or 2 leaves 54.1% alive, and on 1 to 3 only 53.2%.
    let found = best("raid --maximise face --require survival>=53.7%");
    assert_eq!(set(&found), ["policy.knobs.pace=4", "policy.knobs.greed=2"]);
    assert!(found.goal.allows(&found.played.metrics));
}

#[test]
fn an_impossible_requirement_gives_the_nearest() {
    let found = best("raid --maximise face --require survival>=90%");
    assert!(
        !found.goal.allows(&found.played.metrics)
            && (found.played.metrics[0].mean - 0.56).abs() < 0.003
    );
}

#[test]
fn a_shipped_policy_that_cannot_be_beaten_is_matched_exactly() {
    let found = best("raid --maximise survival");
    assert_eq!(set(&found), ["policy.knobs.greed=0"]);
    assert_eq!(found.rivals[0].1.metrics, found.played.metrics);
}

#[test]
fn settings_are_held_and_only_named_keys_move() {
    assert!((best("raid --set policy.knobs.pace=1").played.metrics[1].mean - 5.04).abs() < 0.03);
    assert_eq!(
        set(&best("raid --vary policy.knobs.pace=0..3")),
        ["policy.knobs.pace=3"]
    );
}

#[test]
fn each_side_finds_its_best_reply() {
    let [red, blue] = [
        "--maximise red_win --set blue.plan=rush",
        "--minimise red_win",
    ]
    .map(|it| best(&format!("duel {it}")));
    assert_eq!((red.side, set(&red)), (0, vec!["red.plan=rush".to_owned()]));
    assert_eq!(
        (blue.side, set(&blue)),
        (1, vec!["blue.plan=rush".to_owned()])
    );
}

#[test]
fn the_best_condition_is_written_with_no_idle_test_and_is_weighed() {
    let found = best("ford");
    assert!(
        (found.played.metrics[0].mean - ford::best(70.0, 100.0)).abs() < 0.005,
        "{found:?}"
    );
    // Wading a depth of 4 is as good as the ferry.
    let ways = [
        "dry and depth <= 3",
        "depth <= 3 and dry",
        "dry and depth <= 4",
        "depth <= 4 and dry",
    ];
    assert!(
        ways.iter()
            .any(|way| set(&found) == [format!("policy.when.wade={way}")]),
        "{:?}",
        set(&found)
    );
    let [advice] = &found.advice[..] else {
        panic!("{found:?}")
    };
    assert!(
        (advice.worth.mean - (ford::best(70.0, 100.0) - 0.7)).abs() < 0.005
            && advice.words.contains("at most")
    );
}

#[test]
fn advice_rests_on_an_assumed_rule_only_if_a_plausible_value_halves_its_worth() {
    // With a ferry of 90% wading gains nothing on the whole, and with one of 72% nearly as much as before.
    let prop = |file: &str| {
        best(file)
            .advice
            .remove(0)
            .rests_on
            .map(|it| (it.param.key, it.value.to_string()))
    };
    assert_eq!(
        prop("'ford+ferry=70 # assumed, plausible 50..90'"),
        Some(("ferry".into(), "90".into()))
    );
    assert_eq!(prop("ford"), None);
}

#[test]
fn a_search_is_the_same_on_any_number_of_threads_and_can_be_stopped() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        serde_json::to_string(&pool.install(|| best("ford --effort 100k"))).unwrap()
    };
    assert_eq!(on(1), on(3));
    for after in [0, 3_000, 60_000] {
        let Found::Optimise(found) = stopped("optimise ford", after) else {
            panic!()
        };
        assert!(found.advice.is_empty() && found.played.games < 1_000);
    }
}

#[test]
fn bad_input_is_refused_before_play() {
    refused(&[
        ("optimise raid --maximise fame", "did you mean `face`"),
        (
            "optimise raid --maximise face --minimise drowned",
            "cannot be used with",
        ),
        ("optimise raid --require survival=50%", "survival>=50%"),
        (
            "optimise raid --require survival>=50% --require survival<=40%",
            "contradict",
        ),
        ("optimise raid --vary hazards.*", "playtest tune"),
        (
            "optimise duel --set red.plan=hold --set red.nerve=2",
            "free to move",
        ),
        ("optimise duel --maximise turns", "--side red"),
    ]);
}
