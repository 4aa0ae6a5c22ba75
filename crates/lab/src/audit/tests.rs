use super::*;
use crate::toy::{duel, raid};
use serde_json::{Value, json};

fn findings(scenario: &Scenario, kind: &str) -> Vec<Value> {
    let json = Audit::new(scenario, 24_000).unwrap().answer(&Lab { seed: 1, watch: &() }).json;
    json["findings"].as_array().unwrap().iter().filter(|finding| finding["kind"] == kind).cloned().collect()
}

fn keys(scenario: &Scenario, kind: &str) -> Value {
    findings(scenario, kind).iter().flat_map(|finding| finding["keys"].as_array().unwrap().clone()).collect()
}

fn assert_near(evidence: &Value, exact: f64) {
    let [mean, low, high] = ["mean", "low", "high"].map(|part| evidence["value"][part].as_f64().unwrap());
    assert!((mean - exact).abs() <= high - low + 1e-9, "{evidence} for {exact}");
}

#[test]
fn looting_pays_and_kills_until_its_price_is_taken_away() {
    // Looting costs a tenth of 56%, so 0.56 of a man, and earns 3.
    let found = &findings(&raid(&[]), "rewards_harm")[..];
    let looting = found.iter().find(|finding| finding["keys"][0] == "policy.when.loot").unwrap();
    assert_near(&looting["evidence"][0], 2.44);
    assert_near(&looting["evidence"][1], -0.056);
    assert_eq!(findings(&raid(&["prize=0"]), "rewards_harm"), [] as [Value; 0]);
    assert_eq!(keys(&raid(&["prize=0"]), "one_right_answer"), json!(["policy.when.loot"]));
}

#[test]
fn looting_is_free_only_where_nobody_is_left_to_lose() {
    assert_eq!(keys(&raid(&["river.drown=100"]), "free_score"), json!(["policy.when.loot", "prize"]));
    assert_eq!(keys(&raid(&[]), "free_score"), json!([]));
    assert_eq!(keys(&raid(&["river.drown=100", "prize=0"]), "idle_decision"), json!(["policy.when.loot"]));
}

#[test]
fn a_price_dominates_only_when_it_is_most_of_the_score() {
    let found = findings(&raid(&["prize=12"]), "dominates_score");
    assert_eq!(found[0]["keys"], json!(["prize"]));
    assert_near(&found[0]["evidence"][0], 12.0);
    assert_eq!(keys(&raid(&["prize=2"]), "dominates_score"), json!([]));
}

#[test]
fn idle_numbers_and_rare_rules_are_named_and_blank_cells_are_not() {
    assert_eq!(keys(&raid(&[]), "idle_number"), json!(["idle"]));
    assert_eq!(keys(&raid(&[]), "never_fires"), json!([]));
    let rare = raid(&["hazards.tank=0.05%"]);
    assert_eq!(
        [keys(&rare, "rarely_fires"), keys(&rare, "idle_rule")],
        [json!(["hazards.tank"]), json!(["hazards.tank"])]
    );
    assert_eq!(keys(&raid(&["hazards.tank=0.000001%"]), "never_fires"), json!(["hazards.tank"]));
}

#[test]
fn the_share_of_skill_is_as_on_paper() {
    let odds = [0.5, 0.2, 0.9, 0.3, 0.8, 0.9, 0.1, 0.1, 0.5];
    let mean = odds.iter().sum::<f64>() / 9.0;
    let between = odds.iter().map(|odds| (odds - mean).powi(2)).sum::<f64>() / 9.0;
    assert_near(&findings(&duel(&[]), "skill_and_luck")[0]["evidence"][0], between / (mean * (1.0 - mean)));
}

#[test]
fn a_duel_is_faulted_only_when_one_plan_answers_everything() {
    assert_eq!(
        [keys(&duel(&[]), "dominant_plan"), keys(&duel(&[]), "one_right_answer")],
        [json!([]), json!([])]
    );
    assert_eq!(findings(&duel(&[]), "lopsided"), [] as [Value; 0]);
    let broken = duel(&["odds.rush.hold=70"]);
    assert_eq!(keys(&broken, "dominant_plan"), json!(["red"]));
    assert_near(&findings(&broken, "lopsided")[0]["evidence"][0], 0.7);
}
