use super::*;
use crate::lineup::{Lineup, named};
use crate::toy::{duel, raid};
use crate::variants::StopAfter;
use engine::figure::Plot;
use serde_json::{Value, json};

const LAB: Lab = Lab { seed: 1, watch: &() };

fn tornado(settings: &[&str], vary: &[&str]) -> Result<Sensitivity> {
    let vary: Vec<_> = vary.iter().map(|&text| text.to_owned()).collect();
    Sensitivity::new(raid(settings).build()?, &vary, None, 20_000)
}

fn param<'a>(answer: &'a Answer, key: &str) -> &'a Value {
    answer.json["params"].as_array().unwrap().iter().find(|param| param["key"] == key).unwrap_or(&Value::Null)
}

fn assumed(lineup: Lineup, claims: &[&str], rulings: bool) -> Result<Assumed> {
    let claims = claims.iter().map(|&text| text.to_owned()).collect();
    Assumed::new(
        &lineup,
        &Guesswork { claims, rulings, draws: Some(400), ..Guesswork::default() },
        Games::Each(1_000),
    )
}

/// The share of draws in which the first conclusion holds, fails, and is too close to call.
fn shares(answer: &Answer) -> [f64; 3] {
    ["holds", "fails", "too_close"]
        .map(|verdict| answer.json["conclusions"][0][verdict].as_f64().unwrap() / 400.0)
}

#[test]
fn swings_match_the_closed_form_and_come_largest_first() {
    let answer = tornado(&[], &[]).unwrap().answer(&LAB);
    let exact = [
        ("rulings.river", "ruling", 0.7 * 0.2 * 0.95),
        ("river.drown", "assumed", 0.7 * 0.2 * 0.95),
        ("rulings.cover", "ruling", 0.15 * 0.8 * 0.95),
        ("hazards.air", "article", 0.1 * 0.8 * 0.95),
        ("start", "article", 0.7 * 0.06 * 0.95),
    ];
    for (key, source, swing) in exact {
        let found = param(&answer, key);
        assert!(
            (found["swing"].as_f64().unwrap() - swing).abs() < 0.003 && found["source"] == source,
            "{found}"
        );
    }
    assert_eq!(answer.json["params"][2]["key"], "rulings.cover");
    assert_eq!(param(&answer, "idle")["swing"], 0.0);
    assert!(param(&answer, "hazards.tank").is_null() && param(&answer, "policy.knobs.greed").is_null());
    let Plot::Tornado(chart) = &answer.figures[0].plot else { panic!("no tornado") };
    assert!((chart.base - 0.532).abs() < 0.004);
    assert!(chart.swings.iter().any(|swing| swing.label == "Chance of drowning†"));
}

#[test]
fn an_illegal_end_is_stepped_inwards_unless_it_was_typed() {
    let answer = tornado(&["hazards.air=80"], &["hazards.air"]).unwrap().answer(&LAB);
    let ends = &param(&answer, "hazards.air")["ends"];
    assert_eq!([&ends[0]["value"], &ends[1]["value"]], [&json!(55), &json!(90)]);
    assert!(
        answer.notes.iter().any(|note| note.starts_with("Stepped inwards") && note.contains("hazards.air"))
    );
    assert!(tornado(&[], &["hazards.air=0..95"]).err().unwrap().message().starts_with("at hazards.air = 95"));
}

#[test]
fn policy_keys_move_when_asked_for() {
    let answer = tornado(&[], &["policy.*"]).unwrap().answer(&LAB);
    assert_eq!(answer.json["params"][0]["key"], "policy.when.loot");
    assert!((answer.json["params"][0]["swing"].as_f64().unwrap() - 0.056).abs() < 0.003);
}

/// The toy's own parameters among `idle` copies of one that does nothing.
fn crowded(idle: usize) -> Sensitivity {
    let mut crowded = tornado(&[], &[]).unwrap();
    for _ in 0..idle {
        crowded.factors.splice(0..0, ends::factors(&crowded.built, &["idle".to_owned()]).unwrap());
    }
    Sensitivity { games: 8_000, ..crowded }
}

#[test]
fn screening_finds_the_few_that_matter_and_measures_them_on_fresh_dice() {
    let answer = crowded(130).answer(&LAB);
    let all = answer.json["params"].as_array().unwrap();
    assert_eq!(all.len(), 139);
    assert_eq!([0, 20, 60].map(|at| all[at]["games"].as_u64().unwrap()), [8_000, 2_000, 500]);
    assert_eq!(all[2]["key"], "rulings.cover");
    assert_ne!(answer.json["base"], crowded(0).answer(&LAB).json["base"]);
}

#[test]
fn a_stop_falls_back_on_the_last_look_that_was_finished() {
    for (after, params) in [(1, 16), (150_000, 139)] {
        let answer = crowded(130).answer(&Lab { seed: 1, watch: &StopAfter(after.into()) });
        assert!(answer.partial && answer.json["games"].as_u64().unwrap() <= 500);
        assert_eq!(answer.json["params"].as_array().unwrap().len(), params);
    }
    for (after, draws) in [(1, 0..1), (20_500, 10..12)] {
        let answer = assumed(raid(&[]).into(), &[], false)
            .unwrap()
            .answer(&Lab { seed: 1, watch: &StopAfter(after.into()) });
        assert!(answer.partial && draws.contains(&answer.json["draws"].as_u64().unwrap()));
    }
}

#[test]
fn a_claim_holds_as_often_as_counting_says() {
    // Drowning of 10, 15, 20, 25 or 30 gives 59.9, 56.5, 53.2, 49.9 or 46.6%.
    let answer = assumed(raid(&[]).into(), &["survival>=55%"], false).unwrap().answer(&LAB);
    let [holds, fails, _] = shares(&answer);
    assert!((holds - 0.4).abs() < 0.08 && (fails - 0.6).abs() < 0.08, "{holds} {fails}");
    let spread = &answer.json["spread"][0];
    assert!((spread["p10"].as_f64().unwrap() - 0.4655).abs() < 0.01, "{spread}");
    assert!(answer.sentences[0].contains("depends on our guesses"));

    // One draw in five lies right on the line.
    let [_, _, close] = shares(&assumed(raid(&[]).into(), &["survival>=53.2%"], false).unwrap().answer(&LAB));
    assert!((close - 0.19).abs() < 0.06, "{close}");

    // Only cover can lift it over 62%: at 10, 15 or 20 in a low river, and at 10 in a high one.
    let [holds, ..] = shares(&assumed(raid(&[]).into(), &["survival>=62.5%"], true).unwrap().answer(&LAB));
    assert!((holds - 0.2).abs() < 0.06, "{holds}");
}

#[test]
fn the_leader_on_each_metric_is_the_one_put_to_the_test() {
    let answer = assumed(named(raid(&[]), &[&["greedy", "careful"]]), &[], false).unwrap().answer(&LAB);
    let conclusions = &answer.json["conclusions"];
    assert_eq!(conclusions[0]["claim"], "Men who arrive: higher with careful than with greedy");
    assert_eq!(conclusions[1]["claim"], "Face: higher with greedy than with careful");
    assert_eq!(shares(&answer), [1.0, 0.0, 0.0]);
}

#[test]
fn two_sides_are_asked_who_is_favoured() {
    // Red wins 55% give or take 10 points of luck, and 1,000 games tell 3 points from even.
    let answer = assumed(duel(&["odds.hold.hold=55"]).into(), &[], false).unwrap().answer(&LAB);
    let [holds, fails, _] = shares(&answer);
    assert_eq!(answer.json["conclusions"][0]["claim"], "The Red side is favoured");
    assert!((holds - 12.4 / 21.0).abs() < 0.08 && (fails - 2.6 / 21.0).abs() < 0.06, "{holds} {fails}");
}

#[test]
fn guesses_that_clash_give_way_one_at_a_time() {
    let arms = Lineup::from(raid(&[])).arms().unwrap();
    let texts = ["hazards.air=60", "hazards.patrol=60", "river.drown=5"].map(str::to_owned);
    let guesses =
        crate::range::Vary::parse_all(&texts, &arms[0].built.params, crate::range::Reach::Everything)
            .unwrap();
    let air_wins = |&number: &u64| {
        let (built, clashed) = draws::draw(&guesses, &arms, 1, number);
        let found = ["hazards.air", "hazards.patrol", "river.drown"]
            .map(|key| built[0].params.get(key).unwrap().number().unwrap());
        assert!(clashed && (found == [60.0, 10.0, 5.0] || found == [20.0, 60.0, 5.0]), "{found:?}");
        found[0] == 60.0
    };
    assert!((35..=65).contains(&(0..100).filter(air_wins).count()));
}

#[test]
fn bad_claims_and_too_many_policies_are_refused() {
    assert!(
        assumed(raid(&[]).into(), &["survival=48%"], false)
            .err()
            .unwrap()
            .to_string()
            .contains("claim a range")
    );
    assert!(assumed(named(raid(&[]), &[&["greedy", "careful", "historical"]]), &[], false).is_err());
}
