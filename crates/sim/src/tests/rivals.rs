//! Policies that play beside one another give the rows that they give alone.

use super::*;
use engine::testing::plays_with_rivals;

/// Each seldom changes a game, or never, so that the leader goes on being followed.
const SMALL_EDITS: [&str; 8] = [
    "",
    "policy.knobs.reserve=6",
    "policy.when.rest=officer_energy < 4",
    "policy.when.carry=day < 12",
    "policy.when.talk=day < 4",
    "policy.when.break_off=always",
    "policy.when.attack_armour=always",
    "policy.share=hoard",
];

#[test]
fn a_rival_policy_plays_as_it_does_alone() {
    for name in ["sittang"].into_iter().chain(EXAMPLES) {
        let scenario = library().scenario(name).unwrap();
        let historical = scenario.find_policy(0, "historical").unwrap();
        let own = scenario.clone();
        let leading = scenario.with_policy(0, &historical);
        let leader = built(&leading);

        let mut others = Vec::from(SMALL_EDITS.map(|edit| edited(&leading, edit)));
        let policies = scenario.built_in_policies(0).unwrap();
        others.extend(policies.iter().map(|it| scenario.with_policy(0, it)));
        others.push(own);
        let offers = leader.setup.events.all.iter();
        for event in offers.filter(|event| event.choice.is_some()) {
            let answer = |answer| format!("policy.when.{}={answer}", event.name);
            others.extend(["always", "never"].map(|it| edited(&leading, &answer(it))));
        }
        let on_shared_rules = |other: &Scenario| {
            let whole = other.build().unwrap().game;
            engine::game::Pair::with_plan(&leader, 0, &whole.plan(0))
        };
        let mut rivals = Vec::from_iter(others.iter().map(on_shared_rules));
        let other_rules = edited(&leading, "energy.start=25");
        rivals.push(other_rules.build().unwrap().game);

        let rivals = Vec::from_iter(rivals.iter().map(|game| &**game));
        let [same, differing] = plays_with_rivals(&leader, &rivals, 120);
        assert!(same > 240 && differing > 240, "{name}: {same}, {differing}");
    }
}
