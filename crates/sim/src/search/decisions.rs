//! What a commander might look at before each decision.

use crate::energy::points;
use crate::rules::Setup;
use crate::rules::decisions::{
    self,
    Decision::{Rest, TakeLauncher},
};
use crate::rules::facts::Occasion;
use engine::calendar;
use engine::expr::{Clause, Scope};
use engine::house::Counter;
use engine::moves::Decision;
use engine::params::{Knobs, Params};
use indexmap::IndexSet;

/// Tests that need no scale. Those that cannot be asked at a moment are left out of it.
const FIXED: [&str; 44] = [
    "ambushed",
    "lying_in_wait",
    "guerrillas",
    "enemy > fit_men",
    "enemy >= 10",
    "enemy >= 20",
    "round >= 2",
    "hits_taken >= 1",
    "hits_taken >= 3",
    "hits_made >= 1",
    "is_stretcher_case",
    "stretchers >= 1",
    "stretchers >= 3",
    "past_road",
    "crossed",
    "days_to_river <= 1",
    "days_to_river <= 3",
    "days_to_river <= 6",
    "days_to_road <= 1",
    "rations >= 1",
    "pool >= 1",
    "pool >= 15",
    "pool >= 40",
    "in_cover",
    "at_night",
    "officer_energy >= cost_to_river + 1",
    "officer_energy >= cost_to_river + 5",
    "mean_energy >= cost_to_river + 1",
    "mean_energy >= cost_to_river + 4",
    "burned >= 1",
    "burned >= 4",
    "left_behind >= 1",
    "left_behind >= 4",
    "stretcher_cases >= 1",
    "stretcher_cases >= 4",
    "collapsed >= 1",
    "walking_wounded >= 3",
    "lowest_energy >= 2",
    "days_rested >= 1",
    "days_rested >= 3",
    "officer_present",
    "officer_wounded",
    "officer_carried",
    "deeds >= 1",
];
/// What may end a halt, which would otherwise last for ever.
const HALTS: [&str; 3] = ["days_rested < 1", "rations >= 1", "days_rested < 3"];
const SWITCHES: [NewSwitch; 2] = [
    NewSwitch {
        name: "sharing",
        part: "share",
        choices: ["even", "hoard", "bearers"],
    },
    NewSwitch {
        name: "detour",
        part: "route",
        choices: ["nearest_village", "shortest", "cover"],
    },
];

/// A switch that a search may add, the part of the policy that it changes, and where it may lead.
struct NewSwitch {
    name: &'static str,
    part: &'static str,
    choices: [&'static str; 3],
}

/// The policy's conditions, and a new switch of each kind.
pub(crate) fn decisions(setup: &Setup, params: &Params) -> Vec<Decision> {
    let hints = hints(setup, params);
    let knobs = Knobs::default();
    let tests = |moment: u32, own: Vec<String>| {
        let all: IndexSet<_> = hints
            .iter()
            .cloned()
            .chain(own)
            .chain(usual(setup, params).iter().map(|test| ours(params, test)))
            .collect();
        all.into_iter()
            .filter(|test| {
                Scope {
                    facts: &setup.facts.all,
                    knobs: &knobs,
                    moment,
                }
                .admits(test)
            })
            .collect::<Vec<_>>()
    };
    let decision = |key: String, tests, with| {
        let now = params
            .get(&key)
            .map_or("never".to_owned(), |param| param.value.to_string());
        Decision {
            key,
            now,
            tests,
            with,
        }
    };
    // On day 1, when the launcher is taken, there is nothing to look at.
    let asked = decisions::Decision::ALL
        .into_iter()
        .filter(|&it| it != TakeLauncher);
    let asked = asked.map(|asked| {
        let record = asked.record();
        let own = if asked == Rest {
            halts(setup, params, &hints)
        } else {
            Vec::new()
        };
        decision(
            format!("policy.when.{}", record.key),
            tests(record.occasion as u32, own),
            Vec::new(),
        )
    });
    let mut all: Vec<_> = asked.collect();
    let anytime = tests(Occasion::Anytime as u32, Vec::new());
    for event in setup
        .events
        .all
        .iter()
        .filter(|event| event.choice.is_some())
    {
        let own = ["times < 1", "times < 3", "won", "broke_off"]
            .map(|test| ours(params, test))
            .into();
        all.push(decision(
            format!("policy.when.{}", event.name),
            tests(event.known, own),
            Vec::new(),
        ));
    }
    let switches = params
        .iter()
        .filter(|it| it.key.starts_with("policy.switch.") && it.key.ends_with(".when"));
    all.extend(switches.map(|it| decision(it.key.clone(), anytime.clone(), Vec::new())));
    for NewSwitch {
        name,
        part,
        choices,
    } in SWITCHES
    {
        let mut tables = (1..).map(|count| {
            format!(
                "policy.switch.{name}{}",
                if count == 1 {
                    String::new()
                } else {
                    format!("_{count}")
                }
            )
        });
        let table = tables
            .find(|table| params.get(&format!("{table}.when")).is_none())
            .unwrap_or_default();
        let usual = params
            .get(&format!("policy.{part}"))
            .map(|param| param.value.to_string());
        for to in choices
            .into_iter()
            .filter(|to| usual.as_deref() != Some(to))
        {
            all.push(decision(
                format!("{table}.when"),
                anytime.clone(),
                vec![(format!("{table}.{part}"), to.into())],
            ));
        }
    }
    all
}

/// A player has read the house rules: the counters, places and characters, each condition and its single tests, and the same
/// as they look in the morning, before the platoon has entered the hex.
fn hints(setup: &Setup, params: &Params) -> Vec<String> {
    let mut hints = Vec::new();
    let is_rule = |key: &&String| {
        (key.starts_with("events.") || key.starts_with("modifiers.")) && key.ends_with(".when")
    };
    for key in params.iter().map(|param| &param.key).filter(is_rule) {
        let mut whole = Clause::parse(&params.spelt_out(key).unwrap_or_default());
        for test in whole.clone().tests() {
            if ["marching", "at_night", "times"]
                .iter()
                .any(|it| test.to_string().contains(it))
            {
                whole = whole.replaced(test, &Clause::fixed(true));
            }
        }
        for text in [&whole]
            .into_iter()
            .chain(whole.tests())
            .map(Clause::to_string)
        {
            hints.extend([
                format!(" {text}")
                    .replace(" in_", " next_")
                    .replace("(in_", "(next_")
                    .trim()
                    .to_owned(),
                text,
            ]);
        }
    }
    for place in setup.rules.places.iter() {
        hints.extend(["at", "next"].map(|lead| format!("{lead}_{}", place.name)));
    }
    let characters = setup.rules.characters.iter();
    hints.extend(characters.map(|character| format!("{}_present", character.name)));
    hints.extend(setup.events.counters.iter().flat_map(Counter::tests));
    hints
}

/// Reasons to stop for a while: in each terrain, or wherever a house rule holds.
fn halts(setup: &Setup, params: &Params, hints: &[String]) -> Vec<String> {
    let places = setup
        .rules
        .ground
        .terrains
        .iter()
        .map(|terrain| format!("in_{}", terrain.key));
    let places = places.chain(["in_cover".to_owned(), "mean_energy < 5".to_owned()]);
    let places = hints
        .iter()
        .cloned()
        .chain(places.map(|it| ours(params, &it)));
    places
        .flat_map(|place| HALTS.map(|end| format!("({place}) and {}", ours(params, end))))
        .collect()
}

fn ours(params: &Params, test: &str) -> String {
    params.in_our_words(test, "policy.when")
}

fn usual(setup: &Setup, params: &Params) -> Vec<String> {
    let rules = &setup.rules;
    let mut tests = Vec::new();
    let date = |day: i64| calendar::long(rules.calendar.date(1) - 1 + day);
    tests.extend(
        rules
            .ground
            .terrains
            .iter()
            .map(|terrain| format!("next_{}", terrain.key)),
    );
    // Face so far, by the scenario's own prices.
    if let [Some(burn), Some(left)] =
        ["burn", "man_left"].map(|it| params.get(&format!("scoring.points.{it}")))
    {
        tests.extend([0, 6].map(|spare| {
            format!(
                "{} * burned >= {} * left_behind + {spare}",
                burn.value, left.value
            )
        }));
    }
    tests.extend(FIXED.map(str::to_owned));
    tests.extend([7, 10, 4, 13, 2, 17].map(|day| format!("date <= {}", date(day))));
    for part in [0.25, 0.5, 0.1, 0.75] {
        let energy = (points(rules.start_energy) * part).round();
        tests.extend([
            format!("mean_energy >= {energy}"),
            format!("officer_energy >= {energy}"),
        ]);
        tests.push(format!(
            "fit_men >= {}",
            (f64::from(rules.men) * (1.0 - part)).round()
        ));
    }
    tests.extend(
        rules
            .ground
            .terrains
            .iter()
            .map(|terrain| format!("in_{}", terrain.key)),
    );
    tests.push(format!(
        "date + days_to_road <= {}",
        date(rules.calendar.calm_until)
    ));
    tests.extend(
        [12, 16, i64::from(rules.calendar.days) - 4]
            .map(|day| format!("date + days_to_river <= {}", date(day))),
    );
    tests
}
