use crate::{Build, Unplayed, seeded};
use engine::expr::{Clause, Condition, Fact, Formula, Scope};
use engine::scenario::{Library, Ruleset};
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::RefCell;

const FACTS: [Fact; 8] = [
    Fact::whole("a", 0, 9, ""),
    Fact::decimal("b", -5.0, 5.0, ""),
    Fact::truth("wet", ""),
    Fact::date("date", ""),
    Fact::whole("secret", 0, 9, "hidden").only(2),
    Fact::whole("men", 10, 10, ""),
    Fact::percent("survival", ""),
    Fact::ratio("odds", 9.0, ""),
];

thread_local! {
    static READ: RefCell<Option<(Condition, Formula)>> = const { RefCell::new(None) };
}

/// With the warnings.
fn read(condition: &str, formula: &str) -> Result<(Condition, Formula, String), String> {
    let build: Build = |reader| {
        let knobs = reader.knobs("knobs")?;
        let scope = Scope {
            facts: &FACTS,
            knobs: &knobs,
            moment: 1,
        };
        READ.set(Some((
            reader.at("condition").condition(&scope)?,
            reader.at("formula").formula(&scope, 1e300)?,
        )));
        Ok(Box::new(Unplayed))
    };
    let files = vec![(
        "scenarios/sums.toml",
        "knobs = { k = 3, half = '50%', on = 2 }",
    )];
    let library = Library::new(
        vec![Ruleset {
            name: "sums",
            sides: &[],
            build,
        }],
        files,
    );
    let texts = [("condition", condition.into()), ("formula", formula.into())];
    let scenario = library.scenario("sums").unwrap().with_values(texts);
    let warnings = scenario
        .build()
        .map_err(|problem| problem.to_string())?
        .warnings
        .join("\n");
    Ok(READ
        .take()
        .map(|(condition, formula)| (condition, formula, warnings))
        .unwrap())
}

/// 4, 0.3, yes, 24 July, 10 men, 40% and odds of 1.5.
fn usual(fact: usize) -> f64 {
    [4.0, 0.3, 1.0, 205.0, 0.0, 10.0, 40.0, 1.5][fact]
}

#[test]
fn arithmetic_binds_as_on_paper() {
    for (text, value) in [
        ("2 + a * k", 14.0),
        ("(2 + a) * k", 18.0),
        ("10 - a - k", 3.0),
        ("12 / k / 2", 2.0),
        ("-a * -2", 8.0),
        ("min(a, k, 7) + max(wet, 0.5)", 4.0),
        ("if(a > k, 1, 2)", 1.0),
        ("date - 20 July", 4.0),
        ("min(date, 22 July) + 1 - if(wet, 20 July, date)", 3.0),
    ] {
        assert_eq!(
            read("always", text).unwrap().1.value(usual),
            value,
            "{text}"
        );
    }
}

#[test]
fn conditions_read_as_people_write_them() {
    for (text, holds) in [
        ("a > k AND Wet", true),
        ("not wet or a = 4", true),
        ("wet or a < 0 and a > 9", true),
        ("not a < 5", false),
        ("b == 0.1 + 0.2", true),
        ("b + 0.6 < 0.9", false),
        ("survival ≥ 40 %", true),
        ("date > 24th July", false),
        ("never", false),
    ] {
        assert_eq!(read(text, "0").unwrap().0.holds(usual), holds, "{text}");
    }
}

#[test]
fn a_per_cent_sign_is_a_fraction_as_a_factor_and_whole_beside_a_percentage() {
    for (text, value) in [
        ("50% * a", 2.0),
        ("a * 50 %", 2.0),
        ("50% * k", 1.5),
        ("half * a", 2.0),
        ("-50% * a + 1", -1.0),
        ("50% * 50% * a", 1.0),
        ("50% * survival", 20.0),
        ("a / 50%", 8.0),
        ("a / (50% * men)", 0.8),
        ("(1 - 25%) * a", 3.0),
        ("(50% + 25%) * a", 3.0),
        ("if(wet, 50%, 0) * a", 2.0),
        ("if(wet, 50%, 1) * a", 2.0),
        ("min(a, 30% * men)", 3.0),
        ("min(50%, 25%) * a", 1.0),
        ("min(a / men, 30%)", 0.3),
        ("20 * a / men + 50% * a", 10.0),
        ("max(survival, 50%)", 50.0),
        ("max(0, survival - 30%)", 10.0),
        ("survival - half", -10.0),
        ("a * half / 100", 2.0),
        ("a / men * 100%", 40.0),
        ("100% * a / men", 40.0),
        ("a / men * 50%", 0.2),
    ] {
        let (_, formula, warnings) = read("always", text).unwrap();
        assert!(
            (formula.value(usual) - value).abs() < 1e-12,
            "{text} is {}",
            formula.value(usual)
        );
        assert_eq!(warnings, "", "{text}");
    }
    for text in ["50%", "a + 10%", "min(a, 2%)", "survival / 50%"] {
        assert!(
            read("always", text).unwrap_err().contains("could count as"),
            "{text}"
        );
    }
    // Each is exactly at its limit, so that it is equal only on the right scale.
    for (left, right, doubtful) in [
        ("a", "40% * men", false),
        ("a / men", "40%", false),
        ("a / 10", "40%", false),
        ("1 - a / men", "60%", false),
        ("odds", "150%", false),
        ("survival", "40%", false),
        ("survival / 100", "40%", false),
        ("survival", "50% * 80", false),
        ("(survival + 20) / 2", "30%", false),
        ("100 * a / men", "40%", false),
        ("a / men * 100", "40%", false),
        ("100 * (a / men)", "40%", false),
        ("a / men * 100%", "40", false),
        ("survival", "a / men * 100%", false),
        ("a", "4%", true),
        ("50 * a / men", "20%", true),
        ("100 * a", "40% * men", true),
        ("survival", "10% * a", true),
    ] {
        for text in [format!("{left} == {right}"), format!("{right} == {left}")] {
            match read(&text, "0") {
                Ok((condition, _, warnings)) => {
                    assert!(
                        condition.holds(usual) && warnings.is_empty() && !doubtful,
                        "{text}: {warnings}"
                    )
                }
                Err(refusal) => {
                    assert!(doubtful && refusal.contains("could count as"), "{refusal}")
                }
            }
        }
    }
}

#[test]
fn a_rising_pair_of_numbers_is_a_range() {
    for (text, days) in [
        ("a == 1-3", "123"),
        ("a = 1 – 3", "123"),
        ("1-3 == a", "123"),
        ("a != 1-7", "089"),
        ("not a == 1-7 and wet", "089"),
        ("a / men == 10-30%", "123"),
        ("date == 21-23 July", "123"),
        ("date == 28 July - 2 August", "89"),
        ("a == 10-3", "7"),
        ("a == 1-3+5", "3"),
        ("date == 25 July - 3", "2"),
    ] {
        let (condition, _, warnings) = read(text, "0").unwrap();
        let on = |a: f64| move |fact| [a, 0.0, 1.0, 201.0 + a, 0.0, 10.0][fact];
        let holds: String = (0..10)
            .filter(|&a| condition.holds(on(a.into())))
            .map(|a: u8| a.to_string())
            .collect();
        assert_eq!((holds.as_str(), warnings.as_str()), (days, ""), "{text}");
    }
}

#[test]
fn each_foregone_test_is_warned_of() {
    for (text, words) in [
        ("a == (1-3)", "never hold"),
        ("a > 9", "never hold (here `a` runs from 0 to 9)"),
        ("a == 2.5", "never hold"),
        ("a > 3 and a < 4", "never hold"),
        ("wet and not wet", "never hold"),
        ("a < 5 or a >= 5", "never fail"),
        ("a / men < 50", "never fail"),
        ("k > 2", "never fail"),
        ("wet and (a > 20 or b > 0)", "`a > 20` can never hold"),
    ] {
        let warnings = read(text, "0").unwrap().2;
        assert!(warnings.contains(words), "{text}: {warnings}");
    }
    for text in [
        "always",
        "Never",
        "a >= 9",
        "survival > 0.5%",
        "wet and a < k + 20",
        "a < 8 and (a < 9 or wet)",
    ] {
        assert_eq!(read(text, "0").unwrap().2, "", "{text}");
    }
    assert!(read("a > 9 and 1 / (a - 9) > 0", "0").is_ok());
}

#[test]
fn yes_and_no_are_always_and_never_unless_they_are_knobs() {
    for (words, holds) in [
        (["yes", "Yes ", "TRUE", "wet == yes"], true),
        (["no", "off", "false", "wet == no"], false),
    ] {
        words
            .iter()
            .for_each(|text| assert_eq!(read(text, "0").unwrap().0.holds(usual), holds, "{text}"));
    }
    assert_eq!(read("always", "on * a").unwrap().1.value(usual), 8.0);
}

#[test]
fn each_fault_names_its_cause() {
    let deep = format!("{}a{} > 0", "(".repeat(40), ")".repeat(40));
    for (text, words) in [
        ("wett", "`wet`"),
        ("a", "not a yes or no"),
        ("a > 1,5", "decimal comma"),
        ("1 < a < 3", "chained"),
        ("survival >= 0.5", "50% or 0.5%"),
        ("1/2 < survival", "50% or 0.5%"),
        ("survival > a / men", "`100 * (a / men)`"),
        ("b < 1-3", "a range or a subtraction"),
        ("date + date > 1", "is a date"),
        ("min(date, 3) > 1", "month"),
        ("30%", "is a chance"),
        ("a >", "stops too soon"),
        ("wet && wet", "as words"),
        ("“wet”", "curly"),
        ("secret > 0", "not known"),
        ("date > 24", "month"),
        ("1 / a > 0", "can be zero"),
        ("1 / (a - 2) > 0 and a > 2", "can be zero"),
        (&deep, "limit of 32"),
        (&"wet and ".repeat(2000), "limit"),
    ] {
        let message = read(text, "0").unwrap_err();
        assert!(message.contains(words), "{text}: {message}");
    }
    assert!(read("a > 2 and 1 / (a - 2) > 0", "if(b == 0, 0, 1 / b)").is_ok());
}

/// An expression's text, with its value at [`usual`] worked out apart.
fn sums() -> impl Strategy<Value = (String, f64)> {
    let leaves = select(
        &[
            ("a", 4.0f64),
            ("wet", 1.0),
            ("k", 3.0),
            ("0", 0.0),
            ("2.5", 2.5),
        ][..],
    );
    leaves
        .prop_map(|(text, value)| (text.to_owned(), value))
        .prop_recursive(4, 24, 3, |inner| {
            (0..9, inner.clone(), inner.clone(), inner).prop_map(|(op, (a, x), (b, y), (c, z))| {
                match op {
                    0 => (format!("({a} + {b})"), x + y),
                    1 => (format!("({a} - {b})"), x - y),
                    2 => (format!("({a} * {b})"), x * y),
                    3 => (format!("min({a}, {b})"), x.min(y)),
                    4 => (format!("max({a}, {b})"), x.max(y)),
                    5 => (format!("({a} / max(1, {b}))"), x / y.max(1.0)),
                    6 => (
                        format!("if({a} <= {b}, {c}, {a})"),
                        if x <= y + 1e-9 { z } else { x },
                    ),
                    7 => (
                        format!("({a} > {b} or not {c} == {a})"),
                        f64::from(x > y + 1e-9 || (z - x).abs() > 1e-9),
                    ),
                    _ => (format!("(-{a})"), -x),
                }
            })
        })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn compiled_expressions_agree_with_working_them_out((text, value) in sums()) {
        prop_assume!(text.len() < 400);
        let (condition, formula, _) = read(&format!("{text} >= 2"), &text).unwrap();
        prop_assert!((formula.value(usual) - value).abs() <= 1e-9 * value.abs().max(1.0));
        prop_assert_eq!(condition.holds(usual), value >= 2.0 - 1e-9);
    }

    #[test]
    fn a_test_called_foregone_is_so_for_every_value(
        tests in prop::collection::vec((sums(), select(&["<", "<=", "==", "!=", ">"][..]), -2..12, select(&["and", "or", "and not"][..])), 1..4),
    ) {
        let tests: Vec<_> = tests.iter().map(|((sum, _), op, number, join)| format!(" {join} {sum} {op} {number}")).collect();
        let text = format!("a > 2{}", tests.concat());
        let Ok((condition, _, warnings)) = read(&text, "0") else { return Ok(()) };
        for (words, holds) in [("hold", false), ("fail", true)] {
            if warnings.contains(&format!("`{text}` can never {words}")) {
                prop_assert!((0..20).all(|n| condition.holds(|fact| f64::from([n / 2, 0, n % 2][fact])) == holds));
            }
        }
    }

    #[test]
    fn an_answer_from_some_of_the_facts_is_so_whatever_the_others(
        tests in prop::collection::vec((sums(), select(&["<", "<=", "==", "!=", ">"][..]), -2..12, select(&["and", "or", "and not"][..])), 1..4),
        known in 0..10,
    ) {
        let tests: Vec<_> = tests.iter().map(|((sum, _), op, number, join)| format!(" {join} {sum} {op} {number}")).collect();
        let Ok((condition, ..)) = read(&format!("a > 2{}", tests.concat()), "0") else { return Ok(()) };
        let holds = |wet: i32| condition.holds(|fact| f64::from([known, 0, wet][fact]));
        if let Some(answer) = condition.foregone(|fact| (fact == 0).then_some(known.into())) {
            prop_assert_eq!([holds(0), holds(1)], [answer; 2]);
        }
        prop_assert_eq!(condition.foregone(|fact| Some([known, 0, 1][fact].into())), Some(holds(1)));
    }

    #[test]
    fn no_text_panics_and_whatever_is_accepted_is_finite(
        words in prop::collection::vec(select(&["a", "b", "wet", "k", "0", "1.5", "24 July", "(", ")", ",", "+", "-", "*", "/", "<", "==", "and", "not", "if(", "min(", "é", "%", ".", "9e999", "50%", "survival", "1-3", "\n"][..]), 0..9),
        noise in "\\PC{0,12}",
    ) {
        for text in [words.join(" "), words.concat(), noise] {
            let _ = read(&text, "0");
            if let Ok((_, formula, _)) = read("always", &text) {
                prop_assert!(formula.value(|_| 0.0).is_finite() && formula.value(usual).is_finite());
            }
        }
    }
}

#[test]
fn a_clause_and_its_opposite_hold_just_when_the_condition_does_and_does_not() {
    let holds =
        |text: String, facts: [f64; 3]| read(&text, "0").unwrap().0.holds(|fact| facts[fact]);
    for text in [
        "not wet and a > 3 or b <= 0",
        "not (wet OR a = 2) and (b < 1 or not a >= 5)",
        "((a > 2)) and (a + 1) * 2 <> 8",
        "if(wet and a > 1, b, 2) > 0 or never",
        "not not wet and always",
    ] {
        let clause = Clause::parse(text);
        for facts in (0..40).map(|at| {
            [
                f64::from(at % 10),
                f64::from(at / 10 % 2 * 2 - 1),
                f64::from(at / 20),
            ]
        }) {
            let expected = holds(text.into(), facts);
            let found = [&clause, &clause.opposite()].map(|it| holds(it.to_string(), facts));
            assert_eq!(found, [expected, !expected], "{text} at {facts:?}");
        }
    }
    let clause = Clause::parse("date <= 21 July and (not wet or a + 1 > b)");
    let words = clause.words(&|fact, holds| (fact == "wet" && !holds).then(|| "it is dry".into()));
    assert_eq!(
        words,
        "date is 21 July or earlier, and either it is dry or a plus 1 is over b"
    );
    assert_eq!(
        Clause::parse("a >= if(b > 7, 2 * (a + 1), max(b, 1)) - 1").words(&|_, _| None),
        "a is at least (2 times (a plus 1) if b is over 7, and otherwise the greater of b and 1) less 1"
    );
    assert_eq!(
        Clause::parse("not a == 1-3").words(&|_, _| None),
        "a is not from 1 to 3"
    );
    assert_eq!(
        clause
            .replaced(clause.tests()[1], &Clause::fixed(true))
            .to_string(),
        "date <= 21 July"
    );
}

#[test]
fn a_direct_condition_agrees_with_the_usual_one_or_is_not_offered() {
    let direct = |text: &str| {
        let condition = read(text, "0").unwrap().0;
        (condition.of_only([0, 1]), condition)
    };
    for text in [
        "a >= b + k",
        "a > 4",
        "b < 0.3",
        "2 * a - b <= 7.7",
        "a == b + 3",
        "a != 4",
        "not a > b",
    ] {
        let (Some(direct), usual) = direct(text) else {
            panic!("{text}")
        };
        for (a, b) in (0..10).flat_map(|a| (-50..=50).map(move |b| (f64::from(a), f64::from(b)))) {
            let expected = usual.holds(|fact| [a, b / 10.0][fact]);
            assert_eq!(
                direct.counted_in(10.0).holds([10.0 * a, b]),
                expected,
                "{text} at {a}, {b}"
            );
        }
    }
    for text in ["always", "wet", "a > b and a < 7", "a * b > 3", "a > odds"] {
        assert!(direct(text).0.is_none(), "{text}");
    }
}
