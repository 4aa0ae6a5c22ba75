//! Whatever is accepted plays to the end.

use super::{BATTLES, scenario, under_every_plan};
use engine::params::{Kind, Param, Value};
use engine::scenario::Scenario;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A legal value `share` of the way through the range, with both ends made likely.
fn legal(param: &Param, share: f64) -> Option<Value> {
    let share = share.clamp(0.0, 1.0);
    let pick = |names: &[&str]| names[(share * (names.len() - 1) as f64).round() as usize].into();
    Some(match &param.kind {
        Kind::Number { least, most, .. } => param.value_at(
            (least + share * (most - least))
                .round()
                .clamp(*least, *most),
        ),
        Kind::Switch => (share > 0.5).into(),
        Kind::Choice(names) => pick(&names.iter().map(String::as_str).collect::<Vec<_>>()),
        Kind::Condition => pick(&[
            "never",
            "odds > 1 or led and wounded > 2",
            "enemy_flank or can_fire",
            "always",
        ]),
        Kind::Other => return None,
    })
}

fn plays_to_the_end(scenario: &Scenario) {
    let built = scenario.build().unwrap();
    engine::testing::conforms(&*built.game, 2);
    let totals = super::totals(&built, 20);
    built.game.firings(&totals.counts);
    built.game.printed(&built.params);
    built.game.board();
}

#[test]
fn no_valid_scenario_panics_overflows_or_fails_to_end() {
    let bases: Vec<_> = BATTLES
        .iter()
        .flat_map(|name| under_every_plan(&scenario::<&str>(name, &[]).unwrap()))
        .collect();
    let edits = prop::collection::vec((any::<Index>(), -0.3..1.3), 1..40);
    let config = Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1904),
        failure_persistence: None,
        ..Config::default()
    };
    let property = |(base, edits): (Index, Vec<(Index, f64)>)| {
        let mut scenario = base.get(&bases).clone();
        let params: Vec<Param> = scenario.build().unwrap().params.iter().cloned().collect();
        for (param, share) in edits {
            let param = param.get(&params);
            let edited =
                scenario.with_values(legal(param, share).map(|value| (&*param.key, value)));
            if edited.build().is_ok() {
                scenario = edited;
            }
        }
        plays_to_the_end(&scenario);
        Ok(())
    };
    TestRunner::new(config)
        .run(&(any::<Index>(), edits), property)
        .unwrap();
}

#[test]
fn the_largest_and_smallest_battles_play() {
    let largest = [
        "table={ width = 240, depth = 60, setup = 40 }",
        "victory.turns=60",
        "forces.british={ gurkhas = 16, sikhs = 0, maxim = 0, senior_officer = 8, jingal = 16 }",
        "forces.tibetan={ rifles = 0, muskets = 0, swords = 16, jingal = 16, senior_leader = 8 }",
        "units={ gurkhas.figures = 40, swords.figures = 40, jingal.figures = 40 }",
        "weapons={ jingal.dice = 10, jingal.long.I = 20 }",
        "troops={ british.carriers = 4, tibetan.carriers = 4, tibetan.move.close = 8 }",
        "moving={ charge = 4, run = 0 }",
        "bases={ width = 0.25, ranks = 6 }",
        "tibetan.orders.swords.charge=always",
    ];
    let smallest = [
        "victory.turns=1",
        "forces={ british.sikhs = 0, british.maxim = 0, tibetan.swords = 0, tibetan.muskets = 0 }",
        "units={ rifles.figures = 1, gurkhas.figures = 2 }",
    ];
    plays_to_the_end(&scenario("guru", &largest).unwrap());
    plays_to_the_end(&scenario("guru", &smallest).unwrap());
}
