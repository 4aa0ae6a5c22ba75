use super::*;
use crate::toy;
use engine::dice::{Dice, Draw, Streams};

fn parse(text: &str) -> Result<Vec<Vary>> {
    Vary::parse(text, &toy::raid(&[]).build().unwrap().params)
}

fn values(text: &str) -> String {
    parse(text).unwrap()[0]
        .values
        .iter()
        .map(Value::to_string)
        .collect::<Vec<_>>()
        .join("|")
}

#[test]
fn reads_ranges_lists_and_bare_keys() {
    for (text, expected) in [
        ("hazards.air=40..60:10", "40|50|60"),
        (" hazards.air = 40% .. 50 % : 5% ", "40|45|50"),
        ("hazards.air=40..52", "40|45|50|52"),
        ("hazards.air=40..52:5", "40|45|50"),
        ("hazards.air=0.1%..0.4%:0.1", "0.1|0.2|0.3|0.4"),
        ("hazards.air=30%,10", "30|10"),
        ("hazards.air", "15|20|25"),
        ("hazards.tank", "0|5|10|15|20|25"),
        ("river.drown", "10|15|20|25|30"),
        ("men=2..4", "2|3|4"),
        ("start=30 July..1 August", "30 July|31 July|1 August"),
        ("start=July 20,21st jul", "20 July|21 July"),
        ("rulings.cover", "false|true"),
        ("rulings.cover=true,false", "true|false"),
        ("rulings.river", "low|high"),
        (
            "policy.when.loot=die < min(greed, 3), never",
            "die < min(greed, 3)|never",
        ),
        ("policy.knobs.pace=-1..1", "-1|0|1"),
    ] {
        assert_eq!(values(text), expected, "{text}");
    }
}

#[test]
fn a_glob_leaves_blank_cells_alone_and_a_later_range_wins() {
    let params = toy::raid(&[]).build().unwrap().params;
    let all = Vary::parse_all(
        &["hazards.*".into(), "hazards.air=0..10".into()],
        &params,
        Reach::Everything,
    )
    .unwrap();
    let found: Vec<_> = all
        .iter()
        .map(|vary| (vary.param.key.as_str(), vary.given))
        .collect();
    let range = Given::Range {
        low: 0.0,
        high: 10.0,
        step: None,
    };
    assert_eq!(
        found,
        [("hazards.air", range), ("hazards.patrol", Given::Nothing)]
    );
}

#[test]
fn names_the_cause_of_bad_input() {
    for (text, cause) in [
        ("hazards.air=90..40", "write 40..90"),
        ("hazards.air=40..40", "empty"),
        ("hazards.air=", "missing"),
        ("hazards.air=10,,20", "missing"),
        ("hazards.air=40..", "cannot be ``"),
        ("hazards.air=40-90", "FROM..TO"),
        ("hazards.air=0...5", "two full stops"),
        ("hazards.air=1,5..4", "no commas"),
        ("hazards.air=40..120", "from 0% to 100%"),
        ("hazards.air=40..90:0", "above 0"),
        ("hazards.air=40..90:nan", "above 0"),
        ("hazards.air=0..100:0.001", "limit of 1000"),
        ("hazards.air=10,10%", "twice"),
        ("men=2..8:0.5", "whole number"),
        ("men=2.5,3", "whole numbers"),
        ("start=15 July..32 July", "cannot be `32 July`"),
        ("rulings.cover=0..1", "not a number"),
        ("hazards.aer=1,2", "did you mean `hazards.air`"),
        ("hazards", "'hazards.*'"),
        ("hazerds.*", "did you mean `hazards.*`"),
        ("*.tank", "only blank cells"),
    ] {
        let message = parse(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn any_text_gives_values_within_the_limits_or_a_message() {
    let params = toy::raid(&[]).build().unwrap().params;
    let keys = [
        "hazards.air=",
        "men=",
        "start=",
        "policy.knobs.pace=",
        "rulings.river=",
        "*=",
        "h*",
        "",
    ];
    let bits =
        "0|1|7|40|100|-|.|..|..|..|:|:|,|%| July|1e308|1e-9|inf|nan|(|]|\"|é|†|=|d6| ".split('|');
    let bits: Vec<_> = bits.collect();
    let mut accepted = 0;
    for case in 0..10_000 {
        let mut dice = Dice::new(1, case).stream(0, 0);
        let mut pick = |count: usize| dice.die(count as u32) as usize - 1;
        let mut text = keys[pick(keys.len())].to_owned();
        (0..pick(7)).for_each(|_| text += bits[pick(bits.len())]);
        match Vary::parse(&text, &params) {
            Err(problem) => assert!(problem.to_string().contains("help"), "{text}"),
            Ok(all) => {
                for Vary { param, values, .. } in all {
                    accepted += 1;
                    assert!((1..=MOST_VALUES).contains(&values.len()), "{text}");
                    if let Kind::Number { least, most, .. } = param.kind {
                        let mut positions = values.iter().filter_map(|value| param.position(value));
                        assert!(positions.all(|at| (least..=most).contains(&at)), "{text}");
                    }
                }
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn a_glob_for_numbers_takes_a_choice_only_by_name_or_as_a_ruling() {
    let params = toy::raid(&[]).build().unwrap().params;
    let keys = |text: &str| {
        let found = Vary::parse_all(&[text.into()], &params, Reach::Numbers);
        found.map(|all| {
            all.into_iter()
                .map(|vary| vary.param.key)
                .collect::<Vec<_>>()
        })
    };
    assert_eq!(keys("*river*").unwrap(), ["river.drown"]);
    assert_eq!(
        keys("rulings.*").unwrap(),
        ["rulings.cover", "rulings.river"]
    );
    assert_eq!(keys("policy.when.loot").unwrap(), ["policy.when.loot"]);
    assert!(
        keys("policy.when.*")
            .unwrap_err()
            .to_string()
            .contains("name each key")
    );
}

#[test]
fn values_that_could_all_be_factors_are_refused() {
    let params = crate::toy::sittang(&[]).params;
    let read = |text: &str| Vary::parse_all(&[text.to_owned()], &params, Reach::Everything);
    for text in [
        "hazards.road.air=0.1..0.9",
        "hazards.road.air=0..1:0.25",
        "combat.lethality=0.5,1,1.5",
        "combat.lethality=1..5",
    ] {
        assert!(
            read(text)
                .err()
                .unwrap()
                .to_string()
                .contains("with its sign"),
            "{text}"
        );
    }
    for text in [
        "hazards.road.air=0.1%..0.9%",
        "hazards.road.air=0..3:0.5",
        "combat.lethality=0..100",
    ] {
        assert!(read(text).is_ok(), "{text}");
    }
}
