//! Dice and chances as people write them.

use crate::{Build, Unplayed, seeded};
use engine::dice::{Chance, Dice, Streams};
use engine::expr::Amount;
use engine::params::{Form, Param, Value};
use engine::pips::Pips;
use engine::scenario::{Library, Ruleset};
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::RefCell;

thread_local!(static READ: RefCell<Option<Amount>> = const { RefCell::new(None) });

/// With the chance's parameter, and the warnings.
fn read(amount: &str, chance: &str) -> Result<(Amount, Param, String), String> {
    let build: Build = |reader| {
        READ.set(Some(reader.at("amount").roll(0.0..=1000.0, Form::Decimal)?));
        reader
            .at("chance")
            .chance()
            .map(|_| Box::new(Unplayed) as _)
    };
    let library = Library::new(
        vec![Ruleset {
            name: "dice",
            sides: &[],
            build,
        }],
        vec![("scenarios/dice.toml", "")],
    );
    let scenario = library
        .scenario("dice")
        .unwrap()
        .with_values([("amount", amount.into()), ("chance", chance.into())]);
    let built = scenario.build().map_err(|problem| problem.to_string())?;
    Ok((
        READ.take().unwrap(),
        built.params.get("chance").unwrap().clone(),
        built.warnings.join("\n"),
    ))
}

fn chance(text: &str) -> Param {
    read("1", text)
        .unwrap_or_else(|problem| panic!("{problem}"))
        .1
}

#[test]
fn dice_have_the_mean_and_variance_that_icepool_gives() {
    const ROLLS: u64 = 60_000;
    for (spellings, mean, variance) in [
        (
            &["2d6-1", "2D6 − 1", "2d6–1", "2 d6 - 1", "d6 + d6 - 1"][..],
            6.0,
            5.83333,
        ),
        (&["d%", "d100", "1D% + 0 * d4"], 50.5, 833.25),
        (
            &["1d6x10", "1d6×10", "1d6*10", "10 x d6", "10xd6", "d6 X 10"],
            35.0,
            291.66667,
        ),
        (&["D6+D3"], 5.5, 3.58333),
        (&["1+d6"], 4.5, 2.91667),
        (&["1d6-2", "-2 + d6"], 1.66667, 2.22222),
        (&["DAv", "dav", "1DAV"], 3.5, 0.91667),
        (&["3dav"], 10.5, 2.75),
        (&["4d6kh3", "4D6KH3"], 12.2446, 8.10452),
        (&["4d6kl3"], 8.7554, 8.10452),
        (&["2d20kh"], 13.825, 22.19438),
        (&["d6!", "1d6!"], 4.2, 10.64),
        (&["d66", "d66 * 1"], 38.5, 294.58333),
        (&["abs(d6 - d6)"], 1.94444, 2.05247),
        (&["floor(2d6 / 3)"], 2.0, 0.72222),
        (&["ceil(d10 / 4)"], 1.8, 0.56),
        (&["mod(3d6, 4)", "3d6 mod 4"], 1.48148, 1.24966),
        (&["max(d6, d8)"], 5.22917, 3.25998),
    ] {
        for text in spellings {
            let amount = read(text, "1")
                .unwrap_or_else(|problem| panic!("{problem}"))
                .0;
            let rolls: Vec<_> = (0..ROLLS)
                .map(|game| amount.roll(&mut Dice::new(1, game).stream(0, 0)))
                .collect();
            let moment = |power| {
                rolls
                    .iter()
                    .map(|roll| (roll - mean).powi(power))
                    .sum::<f64>()
                    / ROLLS as f64
            };
            assert!(
                moment(1).abs() < 4.0 * (variance / ROLLS as f64).sqrt(),
                "{text}: {}",
                moment(1) + mean
            );
            assert!(
                (moment(2) / variance - 1.0).abs() < 0.05,
                "{text}: {}",
                moment(2)
            );
            assert!(
                rolls
                    .iter()
                    .all(|&roll| (0.0..=amount.most()).contains(&roll)),
                "{text}"
            );
        }
    }
}

#[test]
fn functions_round_as_on_paper() {
    for (text, value) in [
        ("floor(0.1 * 30)", 3.0),
        ("ceil(0.1 * 30)", 3.0),
        ("round(2.5) + round(-2.5) + 1", 1.0),
        ("floor(-0.5) + 2", 1.0),
        ("mod(-1, 3)", 2.0),
        ("abs(2 - 5)", 3.0),
        ("floor(50% * 7)", 3.0),
        ("if(d6!=7, 1, 2)", 1.0),
    ] {
        assert_eq!(
            read(text, "1")
                .unwrap()
                .0
                .roll(&mut Dice::new(1, 1).stream(0, 0)),
            value,
            "{text}"
        );
    }
}

#[test]
fn dice_that_cannot_be_rolled_are_refused_with_the_fix() {
    for (text, words) in [
        ("1000000d6", "limit of 100 dice"),
        ("99999999999999999999d6", "limit of 100 dice"),
        ("1 + 101d2", "limit of 100 dice"),
        ("1 + d0", "from 1 to 10000 sides"),
        ("d1!", "for ever"),
        ("d6r7", "no 7 to roll again"),
        ("(2d100)d6", "limit of 100 dice"),
        ("count(4d6)", "needs a test"),
        ("count(4d6 > d6)", "one handful"),
        ("same d6", "has been rolled before"),
        ("3d6kh4", "keeps 4 of 3"),
        ("d6x1000", "between 0 and 1000"),
        ("6 / (d6 - 1)", "can be zero"),
        ("mod(5, d2 - 1)", "can be zero"),
        ("d6+d6+d6+d6+d6+d6+d6+d6+d6", "limit of 8"),
        ("2d", "out of place"),
    ] {
        let problem = read(text, "1")
            .err()
            .unwrap_or_else(|| panic!("accepted {text}"));
        assert!(problem.contains(words), "{text}: {problem}");
    }
}

#[test]
fn chances_mean_what_a_wargamer_means_and_print_as_typed() {
    for (text, out_of_36) in [
        ("01-25", 9.0),
        ("76-00", 9.0),
        ("1 in 6", 6.0),
        ("1/6", 6.0),
        ("5+", 12.0),
        ("1-2 on d6", 12.0),
        ("1–2 on a D6", 12.0),
        ("6 on d6", 6.0),
        ("8+ on 2d6", 15.0),
        ("6-8 on 2d6", 16.0),
        ("4 or less on 2d6", 6.0),
        ("11-26 on d66", 12.0),
        ("4+ on DAv", 18.0),
        ("7+ on d6", 0.0),
    ] {
        let param = chance(text);
        assert!(
            (param.number().unwrap() * 0.36 - out_of_36).abs() < 1e-9,
            "{text}"
        );
        assert_eq!(param.cell().show(), text);
    }
}

#[test]
fn a_chance_that_could_mean_two_things_is_refused_with_both() {
    for (text, words) in [
        ("4-6", &["\"4-6 on d6\"", "\"04-06\""][..]),
        ("8+", &["\"8+ on 2d6\""]),
        ("7 in 6", &["1 in 6"]),
        ("5-9 on d6", &["from 1 to 6"]),
        ("1-8", &["\"1-8 on d10\"", "\"01-08\""]),
        ("90-120", &["01 to 00"]),
    ] {
        let problem = read("1", text)
            .err()
            .unwrap_or_else(|| panic!("accepted {text}"));
        assert!(
            words.iter().all(|words| problem.contains(words)),
            "{text}: {problem}"
        );
    }
    assert_eq!(read("1", "1 in 200").unwrap().2, "");
}

#[test]
fn a_chance_moves_by_whole_pips_in_its_own_style() {
    for (text, ends) in [
        ("5+", ["6+", "4+"]),
        ("2 in 6", ["1 in 6", "3 in 6"]),
        ("1-2 on d6", ["1 on d6", "1-3 on d6"]),
        ("5-6 on d6", ["6 on d6", "4-6 on d6"]),
        ("8+ on 2d6", ["9+ on 2d6", "7+ on 2d6"]),
        ("01-30", ["01-20", "01-40"]),
        ("6+", ["6+", "5+"]),
    ] {
        let param = chance(text);
        let (low, high) = param.plausible().unwrap();
        assert_eq!(
            [low, high].map(|end| param.value_at(end)),
            ends.map(Value::from),
            "{text}"
        );
    }
}

#[test]
fn a_replay_shows_each_total_as_often_as_the_dice_do_and_a_success_as_one() {
    let pips = Pips::parse("8+ on 2d6").unwrap();
    let mut seen = [0; 13];
    for nth in 0..36u64 {
        let draw = ((2 * nth + 1) << 31) / 36;
        let total: usize = pips
            .rolled(draw as u32)
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(
            total >= 8,
            Chance::percent(pips.percent()).covers(draw as u32)
        );
        seen[total] += 1;
    }
    assert_eq!(seen, [0, 0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]);
}

const PIECES: [&str; 33] = [
    "d",
    "D",
    "6",
    "2",
    "0",
    "66",
    "100",
    "99999999999",
    "%",
    "av",
    "kh",
    "kl",
    "!",
    "x",
    "×",
    "+",
    "-",
    "–",
    " ",
    "/",
    " in ",
    " on ",
    "(",
    ")",
    "floor(",
    "mod",
    "=",
    " or less",
    "r",
    "count(",
    ">",
    " to ",
    "same ",
];

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_jumble_is_refused_or_stays_within_its_limits(pieces in prop::collection::vec(select(&PIECES[..]), 1..8)) {
        let text = pieces.concat();
        if let Ok((amount, ..)) = read(&text, "1") {
            prop_assert!((0.0..=1000.0).contains(&amount.roll(&mut Dice::new(1, 1).stream(0, 0))));
        }
        if let Ok((_, param, _)) = read("1", &text) {
            prop_assert!((0.0..=100.0).contains(&param.number().unwrap()));
        }
    }

    #[test]
    fn a_run_of_totals_has_the_odds_of_counting_them_and_every_pip_reads_back(
        count in 1..4u32, sides in 2..13u32, from in 0.0..1.0, length in 0.0..1.0, style in 0..3,
    ) {
        let low = count + (from * f64::from(count * sides - count)) as u32;
        let high = low + (length * f64::from(count * sides - low + 1)) as u32;
        let (band, holds) = [(format!("{low}-{high}"), low..=high), (format!("{low}+"), low..=99), (format!("{high} or less"), 0..=high)]
            [style as usize].clone();
        let total = |fall: u32| (0..count).map(|die| fall / sides.pow(die) % sides + 1).sum::<u32>();
        let hits = (0..sides.pow(count)).filter(|&fall| holds.contains(&total(fall))).count();
        let pips = Pips::parse(&format!("{band} on {count}d{sides}")).unwrap();
        prop_assert!((pips.percent() - 100.0 * hits as f64 / f64::from(sides.pow(count))).abs() < 1e-9);
        let scale = pips.scale();
        prop_assert!(scale.contains(&pips) && scale.is_sorted_by(|a, b| a.percent() < b.percent()));
        for pip in scale {
            prop_assert_eq!(Pips::parse(&pip.to_string()).map(|it| it.percent()), Some(pip.percent()));
        }
    }
}

#[test]
fn dice_may_be_said_to_equal_a_roll_to_reach() {
    for text in ["d6 = 5+", "(5+ == d6)", "d6 = 2 or less", "not (d6 < 5)"] {
        assert_eq!(chance(text).number(), chance("2 in 6").number(), "{text}");
    }
}
