//! Kinds and dice against exact enumeration: each expression is also worked out here, a die at a time.

use crate::{Build, Unplayed, seeded};
use engine::dice::Draw;
use engine::expr::{Amount, Fact, Scope};
use engine::house::Odds;
use engine::params::{Figures, Form};
use engine::scenario::{Built, Library, Ruleset};
use proptest::prelude::*;
use std::cell::RefCell;
use std::collections::BTreeMap;

const FACTS: [Fact; 6] = [
    Fact::whole("men", 0, 34, ""),
    Fact::truth("wet", ""),
    Fact::date("date", ""),
    Fact::percent("survival", ""),
    Fact::truth("in_paddy", "").one_of("in"),
    Fact::truth("in_village", "").one_of("in"),
];

thread_local!(static AMOUNT: RefCell<Option<Amount>> = const { RefCell::new(None) });

/// The scenario in which `key`, one of a place for each kind, says `text`.
fn built(key: &str, text: &str) -> Result<Built, String> {
    let build: Build = |reader| {
        let knobs = reader.knobs("knobs")?;
        let scope = Scope {
            facts: &FACTS,
            knobs: &knobs,
            moment: 1,
        };
        AMOUNT.set(Some(
            reader.at("amount").or(0).roll(-1e6..=1e6, Form::Whole)?,
        ));
        reader.at("gain").or(0).roll(0.0..=1e4, Form::Decimal)?;
        reader.at("when").or("always").rolled_condition(&scope)?;
        reader.at("place").or("0").formula(&scope, 1e9)?;
        reader.at("cell").or(0).chance()?;
        reader.at("deadliness").or(100).percent(0.0..=1000.0)?;
        Odds::read(&reader.at("chance").or(0), &scope).map(|_| Box::new(Unplayed) as _)
    };
    let files = vec![(
        "scenarios/kinds.toml",
        "knobs = { small = 0.5, half = '50%' }",
    )];
    let library = Library::new(
        vec![Ruleset {
            name: "kinds",
            sides: &[],
            build,
        }],
        files,
    );
    let scenario = library
        .scenario("kinds")
        .unwrap()
        .with_setting(&format!("{key}='{text}'"))
        .unwrap();
    scenario.build().map_err(|problem| problem.to_string())
}

fn figures(key: &str, text: &str) -> Figures {
    let built = built(key, text).unwrap_or_else(|problem| panic!("{problem}"));
    built
        .params
        .figures(built.params.get(key).unwrap())
        .unwrap_or_else(|| panic!("no figures for {text}"))
}

fn odds(key: &str, text: &str) -> f64 {
    let Figures::Odds { chance } = figures(key, text) else {
        panic!("{text} is no chance")
    };
    chance
}

/// Shows every face of every die that is asked for, in turn, like an odometer.
#[derive(Default)]
struct EveryRoll {
    /// The face and the sides of each die of this fall.
    dice: Vec<(u32, u32)>,
    asked: usize,
}

impl Draw for EveryRoll {
    fn draw(&mut self) -> u32 {
        unreachable!("only dice are rolled")
    }

    fn die(&mut self, sides: u32) -> u32 {
        if self.asked == self.dice.len() {
            self.dice.push((1, sides));
        }
        self.asked += 1;
        self.dice[self.asked - 1].0
    }
}

/// The exact chance of each result of `roll`.
fn enumerated(roll: impl Fn(&mut EveryRoll) -> i64) -> BTreeMap<i64, f64> {
    let mut chances = BTreeMap::new();
    let mut rolls = EveryRoll::default();
    loop {
        rolls.asked = 0;
        let result = roll(&mut rolls);
        *chances.entry(result).or_default() += rolls
            .dice
            .iter()
            .map(|&(_, sides)| 1.0 / f64::from(sides))
            .product::<f64>();
        while rolls.dice.last().is_some_and(|(face, sides)| face == sides) {
            rolls.dice.pop();
        }
        match rolls.dice.last_mut() {
            Some((face, _)) => *face += 1,
            None => return chances,
        }
    }
}

/// A handful of dice, as a player would roll it.
#[derive(Clone, Debug)]
struct Handful {
    count: u32,
    /// Whether `count` is the sides of a die that says how many.
    count_is_rolled: bool,
    sides: u32,
    rerolls_ones: bool,
    keeps_highest_two: bool,
    /// What a die must reach, if dice are counted.
    needs: Option<u32>,
}

impl Handful {
    fn text(&self) -> String {
        let count = if self.count_is_rolled {
            format!("(d{})", self.count)
        } else {
            self.count.to_string()
        };
        let reroll = if self.rerolls_ones { "r1" } else { "" };
        let keep = if self.keeps_highest_two { "kh2" } else { "" };
        let dice = format!("{count}d{}{reroll}{keep}", self.sides);
        self.needs
            .map_or(dice.clone(), |needs| format!("count({dice} >= {needs})"))
    }

    fn roll(&self, rolls: &mut EveryRoll) -> i64 {
        let count = if self.count_is_rolled {
            rolls.die(self.count)
        } else {
            self.count
        };
        let one = |_| match rolls.die(self.sides) {
            1 if self.rerolls_ones => rolls.die(self.sides),
            face => face,
        };
        let mut faces: Vec<u32> = (0..count).map(one).collect();
        faces.sort_by_key(|&face| std::cmp::Reverse(face));
        faces.truncate(if self.keeps_highest_two {
            2
        } else {
            usize::MAX
        });
        faces
            .iter()
            .map(|&face| i64::from(self.needs.map_or(face, |needs| u32::from(face >= needs))))
            .sum()
    }
}

fn handfuls(most: u32) -> impl Strategy<Value = Handful> {
    (
        1..=most,
        any::<[bool; 3]>(),
        2..=5u32,
        proptest::option::weighted(0.3, 1..=5u32),
    )
        .prop_map(
            |(count, [count_is_rolled, rerolls_ones, keeps], sides, needs)| Handful {
                count,
                count_is_rolled,
                sides,
                rerolls_ones,
                keeps_highest_two: keeps && count >= 2,
                needs,
            },
        )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_amount_rolls_and_is_figured_as_the_dice_fall(
        first in handfuls(3), second in handfuls(2), times in 1..4i64, low in 0..3u32, width in 1..3u32,
    ) {
        let text = format!("{times} x {} - {} + ({low}-{})", first.text(), second.text(), low + width);
        let expected = enumerated(|rolls| {
            times * first.roll(rolls) - second.roll(rolls) + i64::from(low + rolls.die(width + 1) - 1)
        });
        let Figures::Amount { least, most, mean } = figures("amount", &text) else { panic!("{text}") };
        let amount = AMOUNT.take().unwrap();
        let played = enumerated(|rolls| amount.roll(rolls) as i64);
        prop_assert!(played.keys().eq(expected.keys()), "{}", text);
        prop_assert!(played.values().zip(expected.values()).all(|(a, b)| (a - b).abs() < 1e-9), "{}", text);
        let expected_mean: f64 = expected.iter().map(|(&total, chance)| total as f64 * chance).sum();
        prop_assert!((mean.unwrap() - expected_mean).abs() < 1e-9, "{}", text);
        prop_assert_eq!((least as i64, most as i64), (*expected.keys().next().unwrap(), *expected.keys().last().unwrap()));
    }

    #[test]
    fn a_test_has_one_chance_in_every_spelling_and_place(
        dice in handfuls(3), plus in 0..3i64, at in 0.0..1.0, width in 1..3i64, shape in 0..3,
    ) {
        let totals = enumerated(|rolls| dice.roll(rolls) + plus);
        let totals_seen: Vec<i64> = totals.keys().copied().collect();
        let mark = totals_seen[(at * totals_seen.len() as f64) as usize];
        let top = (mark + width).min(totals_seen[totals_seen.len() - 1]);
        prop_assume!(shape < 2 || top > mark);
        let roll = format!("{}+{plus}", dice.text());
        let (passes, spellings) = match shape {
            0 => (mark..=99, [format!("{roll} >= {mark}"), format!("{} < {roll}", mark - 1), format!("{mark}+ on {roll}")]),
            1 => (0..=mark, [format!("{roll} <= {mark}"), format!("{roll} < {}", mark + 1), format!("{mark} or less on {roll}")]),
            _ => (mark..=top, [format!("{roll} == {mark}-{top}"), format!("{roll} = {mark} to {top}"), format!("{mark}-{top} on {roll}")]),
        };
        let expected: f64 = totals.range(passes).map(|(_, chance)| chance).sum();
        for text in spellings {
            for key in ["chance", "cell", "when"] {
                prop_assert!((odds(key, &text) - expected).abs() < 1e-9, "{} = {}", key, text);
            }
        }
    }

    #[test]
    fn like_dice_in_two_tests_are_refused_and_each_spelling_offered_has_its_own_odds(
        count in 1..3u32, sides in 3..7u32, at in [0.0..1.0, 0.0..1.0], is_and in any::<bool>(),
    ) {
        let [low, high] = at.map(|at| i64::from(count) + (at * f64::from(count * (sides - 1))) as i64);
        let dice = format!("{count}d{sides}");
        let joint = if is_and { "and" } else { "or" };
        let with = |word: &str| format!("{dice} > {low} {joint} {word}{dice} <= {high}");
        let refusal = built("when", &with("")).err().unwrap();
        let offers = ["same", "another"].map(|word| format!("`{word} {dice}`"));
        prop_assert!(offers.iter().all(|offer| refusal.contains(offer)));
        for (word, is_one_roll) in [("same ", true), ("another ", false)] {
            let expected = enumerated(|rolls| {
                let first = i64::from(rolls.total(count, sides));
                let second = if is_one_roll { first } else { rolls.total(count, sides).into() };
                i64::from(if is_and { first > low && second <= high } else { first > low || second <= high })
            });
            for key in ["when", "chance"] {
                prop_assert!((odds(key, &with(word)) - expected.get(&1).unwrap_or(&0.0)).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn what_a_wargamer_types_has_the_figures_that_he_means() {
    for (key, text, shown) in [
        ("chance", "d6 >= 5", "1 in 3 (33.3%)"),
        ("chance", "5+ on d6+1", "1 in 2 (50%)"),
        ("chance", "d6 > d6", "5 in 12 (41.7%)"),
        ("chance", "1d6x10", "7 in 20 (35%)"),
        ("chance", "d6 == 6 and d6 == 6", "1 in 36 (2.78%)"),
        ("chance", "1 - 25%", "3 in 4 (75%)"),
        ("chance", "1 - 25% - 10%", "13 in 20 (65%)"),
        ("chance", "1 - 25% * d2", "5 in 8 (62.5%)"),
        ("chance", "40 * (1 - 25%)", "3 in 10 (30%)"),
        ("chance", "40% * (1 - 25%)", "3 in 10 (30%)"),
        ("chance", "10 + 6d1 / 6", "11 in 100 (11%)"),
        ("chance", "00", "1 in 100 (1%)"),
        ("cell", "00", "1 in 100 (1%)"),
        ("cell", "0%", "never"),
        ("cell", "0.03%", "3 in 10000 (0.03%)"),
        ("cell", "1-20", "1 in 5 (20%)"),
        ("when", "2d6 == 6-8", "4 in 9 (44.4%)"),
        ("when", "d100 == 91-00", "1 in 10 (10%)"),
        ("when", "d6 >= 5 and d6 >= 5", "1 in 9 (11.1%)"),
        ("gain", "1-3", "1 to 3, mean 2"),
        ("gain", "2 to 5", "2 to 5, mean 3.5"),
        ("gain", "(1–3) x 10", "10 to 30, mean 20"),
        ("gain", "1d6-2", "0 to 4, mean 1.67"),
        ("gain", "count(4d6 >= 5)", "0 to 4, mean 1.33"),
        ("gain", "count(5+ on 4d6)", "0 to 4, mean 1.33"),
        ("gain", "d6r1", "1 to 6, mean 3.92"),
        ("gain", "(d3)d6", "1 to 18, mean 7"),
        ("gain", "d6!", "1 to 120, mean 4.2"),
        ("gain", "4d6kh3", "3 to 18, mean 12.24"),
        ("gain", "34d100", "34 to 3400, mean 1717"),
        ("gain", "d6 >= 5", "0 to 1, mean 0.33"),
        ("gain", "3 * (2d6 >= 8)", "0 to 3, mean 1.25"),
        ("amount", "d6 * 10 / 2", "5 to 30, mean 17.5"),
    ] {
        assert_eq!(figures(key, text).to_string(), shown, "{key} = {text}");
    }
}

/// Each spelling that a refusal offers must itself be accepted, in place of what was refused.
#[test]
fn what_could_mean_two_things_is_refused_with_spellings_that_are_accepted() {
    for (key, text, doubtful, spellings) in [
        (
            "amount",
            "4d6>=5",
            "4d6>=5",
            &["count(4d6>=5)", "if(4d6>=5, 1, 0)"][..],
        ),
        ("amount", "2 * (4d6>=5)", "4d6>=5", &["count(4d6>=5)"]),
        (
            "amount",
            "d6 / 2",
            "d6 / 2",
            &["floor(d6 / 2)", "ceil(d6 / 2)", "round(d6 / 2)"],
        ),
        ("amount", "1-3+d6", "1-3", &["(1-3)", "-2"]),
        ("amount", "d44", "d44", &["(10 * d4 + d4)", "(1 to 44)"]),
        ("gain", "0.5-1.5", "0.5-1.5", &["(1-3) / 2"]),
        ("amount", "1-3x10", "1-3", &["(1-3)"]),
        ("amount", "d6 + 1-3", "1-3", &["(1-3)"]),
        ("when", "d6 == 1-2 + men", "", &[]),
        ("when", "survival / 100 >= 3-2", "3-2", &["3/2"]),
        ("chance", "5+ -1", "5+ -1", &["5+ on d6 + 1"]),
        ("chance", "01-30 + men", "01-30 + men", &["d6 <= 2 + 1"]),
        (
            "chance",
            "men - 25% * men",
            "25% * men",
            &["25 * men", "0.25 * men"],
        ),
        (
            "chance",
            "(2 + men)/6",
            "(2 + men)/6",
            &["100 * ((2 + men)/6)", "((2 + men)/6) * 1%"],
        ),
        ("chance", "1/6 * men", "1/6", &["100 * (1/6)", "(1/6) * 1%"]),
        ("chance", "1/6 + 10%", "1/6", &["100 * (1/6)", "(1/6) * 1%"]),
        ("chance", "if(wet, 1/6, 50%)", "1/6", &["100 * (1/6)"]),
        ("when", "if(d6 <= 2, wet, d6 <= 4)", " d6 <= 4", &[]),
        ("when", "survival >= 0.5", "0.5", &["50%", "0.5%"]),
        ("when", "survival >= small", "small", &["50%", "0.5%"]),
        ("when", "survival == 1", "1", &["100%", "1%"]),
        ("when", "men >= 50%", "50%", &["50", "0.5", "50% * men"]),
        ("when", "men >= half", "half", &["50", "0.5", "half * men"]),
        (
            "when",
            "survival > 5% * men",
            "5% * men",
            &["5 * men", "0.05 * men"],
        ),
        (
            "when",
            "survival > men / 34",
            "men / 34",
            &["100 * (men / 34)", "(men / 34) * 1%"],
        ),
        ("when", "men < 1-3", "men < 1-3", &["men == 1-3"]),
        ("when", "date mod 7 == 0", "date", &["(date - 15 July)"]),
        ("place", "date", "date", &["(date - 15 July)"]),
        ("place", "men + 10%", "10%", &["10", "0.1", "10% * men"]),
        ("place", "10-20", "10-20", &["-10"]),
        ("chance", "0.3", "0.3", &["30%", "0.3%"]),
        (
            "chance",
            "small",
            "small",
            &["100 * (small)", "(small) * 1%"],
        ),
        (
            "chance",
            "men / 34",
            "men / 34",
            &["100 * (men / 34)", "(men / 34) * 1%"],
        ),
        (
            "chance",
            "if(wet, 1/6, 1/3)",
            "if(wet, 1/6, 1/3)",
            &["100 * (if(wet, 1/6, 1/3))"],
        ),
        (
            "chance",
            "wet * (d6 >= 5)",
            "wet * (d6 >= 5)",
            &["100 * (wet * (d6 >= 5))"],
        ),
        ("chance", "if(wet, d6 >= 5, 30)", "30", &["d100 <= 30"]),
        ("cell", "1-8", "1-8", &["1-8 on d10", "01-08"]),
        ("cell", "1-12", "1-12", &["1-12 on d20", "01-12"]),
        ("deadliness", "1.5", "1.5", &["150%", "1.5%"]),
    ] {
        let refusal = built(key, text)
            .err()
            .unwrap_or_else(|| panic!("accepted {key} = {text}"));
        let help = refusal.split_once("help:").unwrap().1;
        for spelling in spellings {
            assert!(help.contains(spelling), "{refusal}");
            let mended = text.replace(doubtful, spelling);
            built(key, &mended).unwrap_or_else(|problem| panic!("{text}, mended: {problem}"));
        }
    }
}

#[test]
fn like_dice_that_cannot_both_matter_are_in_no_doubt() {
    for text in [
        "if(wet, d6 >= 5, d6 >= 6)",
        "(wet and d6 >= 5) or (not wet and d6 >= 6)",
        "(men < 5 and d6 >= 5) or (men >= 5 and d6 >= 6)",
        "(in_paddy and 5+ on d6) or (in_village and 6+ on d6)",
        "(d6 >= 5 and wet) or (d6 >= 6 and not wet)",
        "d6 >= 5 and d8 >= 6",
    ] {
        assert_eq!(
            built("when", text).map(|built| built.warnings),
            Ok(Vec::new()),
            "{text}"
        );
    }
    assert!(built("when", "(wet and d6 >= 5) or (in_paddy and d6 >= 6)").is_err());
}

#[test]
fn a_number_that_a_search_chooses_is_in_no_doubt_and_is_written_with_its_sign() {
    let scenario = built("knobs.small", "2")
        .unwrap()
        .scenario
        .with_setting("chance=small")
        .unwrap();
    let chosen = [
        ("knobs.small", 0.5.into()),
        ("cell", 0.5.into()),
        ("deadliness", 2.into()),
    ];
    let written = scenario
        .with_values(chosen)
        .build()
        .unwrap()
        .resolved_toml();
    for line in ["small = \"0.5%\"", "cell = \"0.5%\"", "deadliness = \"2%\""] {
        assert!(written.contains(line), "{written}");
    }
}
