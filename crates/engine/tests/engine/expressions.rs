use crate::{Build, Unplayed, seeded};
use engine::expr::{Condition, Fact, Formula, Scope};
use engine::scenario::{Library, Ruleset};
use proptest::prelude::*;
use proptest::sample::select;
use std::cell::RefCell;
use std::sync::Arc;

const FACTS: [Fact; 5] = [
    Fact::whole("a", 0, 9, ""),
    Fact::decimal("b", -5.0, 5.0, ""),
    Fact::truth("wet", ""),
    Fact::date("date", ""),
    Fact::whole("secret", 0, 9, "hidden").only(2),
];

thread_local! {
    static READ: RefCell<Option<(Condition, Formula)>> = const { RefCell::new(None) };
}

fn read(condition: &str, formula: &str) -> Result<(Condition, Formula), String> {
    let build: Build = |reader| {
        let knobs = reader.knobs("knobs")?;
        let scope = Scope { facts: &FACTS, knobs: &knobs, moment: 1 };
        READ.set(Some((
            reader.at("condition").condition(&scope)?,
            reader.at("formula").formula(&scope, 1e300)?,
        )));
        Ok(Box::new(Unplayed))
    };
    let files = vec![("scenarios/sums.toml", "knobs.k = 3")];
    let library = Arc::new(Library {
        rulesets: vec![Ruleset { name: "sums", sides: &[], build }],
        files,
        read: |_| Ok(None),
    });
    let scenario = library
        .scenario("sums")
        .unwrap()
        .with_values([("condition", condition.into()), ("formula", formula.into())]);
    scenario.build().map(|_| READ.take().unwrap()).map_err(|problem| problem.to_string())
}

/// 4, 0.3, yes, and 24 July.
fn usual(fact: usize) -> f64 {
    [4.0, 0.3, 1.0, 205.0, 0.0][fact]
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
    ] {
        assert_eq!(read("always", text).unwrap().1.value(usual), value, "{text}");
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
        ("a ≥ 4 %", true),
        ("date > 24th July", false),
        ("never", false),
    ] {
        assert_eq!(read(text, "0").unwrap().0.holds(usual), holds, "{text}");
    }
}

#[test]
fn each_fault_names_its_cause() {
    let deep = format!("{}a{} > 0", "(".repeat(40), ")".repeat(40));
    for (text, words) in [
        ("wett", "`wet`"),
        ("a", "not a yes or no"),
        ("a > 1,5", "decimal comma"),
        ("1 < a < 3", "chained"),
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
    let leaves = select(&[("a", 4.0f64), ("wet", 1.0), ("k", 3.0), ("0", 0.0), ("2.5", 2.5)][..]);
    leaves.prop_map(|(text, value)| (text.to_owned(), value)).prop_recursive(4, 24, 3, |inner| {
        (0..9, inner.clone(), inner.clone(), inner).prop_map(|(op, (a, x), (b, y), (c, z))| match op {
            0 => (format!("({a} + {b})"), x + y),
            1 => (format!("({a} - {b})"), x - y),
            2 => (format!("({a} * {b})"), x * y),
            3 => (format!("min({a}, {b})"), x.min(y)),
            4 => (format!("max({a}, {b})"), x.max(y)),
            5 => (format!("({a} / max(1, {b}))"), x / y.max(1.0)),
            6 => (format!("if({a} <= {b}, {c}, {a})"), if x <= y + 1e-9 { z } else { x }),
            7 => (format!("({a} > {b} or not {c} == {a})"), f64::from(x > y + 1e-9 || (z - x).abs() > 1e-9)),
            _ => (format!("(-{a})"), -x),
        })
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn compiled_expressions_agree_with_working_them_out((text, value) in sums()) {
        prop_assume!(text.len() < 400);
        let (condition, formula) = read(&format!("{text} >= 2"), &text).unwrap();
        prop_assert!((formula.value(usual) - value).abs() <= 1e-9 * value.abs().max(1.0));
        prop_assert_eq!(condition.holds(usual), value >= 2.0 - 1e-9);
    }

    #[test]
    fn no_text_panics_and_whatever_is_accepted_is_finite(
        words in prop::collection::vec(select(&["a", "b", "wet", "k", "0", "1.5", "24 July", "(", ")", ",", "+", "-", "*", "/", "<", "==", "and", "not", "if(", "min(", "é", "%", ".", "9e999", "\n"][..]), 0..9),
        noise in "\\PC{0,12}",
    ) {
        for text in [words.join(" "), words.concat(), noise] {
            let _ = read(&text, "0");
            if let Ok((_, formula)) = read("always", &text) {
                prop_assert!(formula.value(|_| 0.0).is_finite() && formula.value(usual).is_finite());
            }
        }
    }
}
