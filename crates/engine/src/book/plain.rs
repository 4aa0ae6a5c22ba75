//! A condition or a formula in words.

use crate::names::is_in_a_word;

const SIGNS: [(&str, &str); 9] = [
    ("<=", " is at most "),
    (">=", " is at least "),
    ("==", " is "),
    ("!=", " is not "),
    ("<", " is under "),
    (">", " is over "),
    ("=", " is "),
    ("*", " × "),
    ("/", " ÷ "),
];

/// `text` has been read without fault, so its brackets match.
pub(super) fn plain(text: &str) -> String {
    let mut said = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('(') {
        let lead = before.trim_end().trim_end_matches(is_in_a_word);
        let name = before[lead.len()..].trim();
        let (inside, after) = arguments(after);
        let inside: Vec<_> = inside.into_iter().map(plain).collect();
        said += &bare(lead);
        said += &match (name.to_lowercase().as_str(), &inside[..]) {
            ("min", _) => format!(" (the least of {})", crate::words::listed(&inside)),
            ("max", _) => format!(" (the greatest of {})", crate::words::listed(&inside)),
            ("if", [test, then, otherwise]) => {
                format!(" (if {test}, {then}; otherwise {otherwise})")
            }
            ("count", [test]) => format!(
                " (1 for each die of {})",
                test.replacen(" is ", " that is ", 1)
            ),
            ("floor", [number]) => format!(" ({number}, rounded down)"),
            ("ceil", [number]) => format!(" ({number}, rounded up)"),
            ("round", [number]) => format!(" ({number}, rounded)"),
            _ => format!(" {} ({})", bare(name), inside.join(", ")),
        };
        rest = after;
    }
    (said + &bare(rest))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

/// What stands between the commas up to the closing bracket, and what follows that.
fn arguments(text: &str) -> (Vec<&str>, &str) {
    let mut all = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match (letter, depth) {
            (',' | ')', 0) => {
                all.push(&text[start..at]);
                start = at + 1;
                if letter == ')' {
                    break;
                }
            }
            ('(', _) => depth += 1,
            (')', _) => depth -= 1,
            _ => {}
        }
    }
    (all, &text[start..])
}

fn bare(text: &str) -> String {
    let spelt = SIGNS.iter().fold(text.to_owned(), |text, (sign, words)| {
        text.replace(sign, words)
    });
    let word = |word: &str| match word.split_once('_') {
        Some(("next", ground)) => format!("the next hex is {ground}"),
        None if word == "-" => "−".to_owned(),
        _ => word.to_owned(),
    };
    spelt
        .split([' ', '\n'])
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
        .replace('_', " ")
}

#[test]
fn signs_and_functions_become_words() {
    assert_eq!(
        plain("in_chaung and mean_energy<=10"),
        "in chaung and mean energy is at most 10"
    );
    assert_eq!(
        plain("2 * min(burned, max(4, days)) - if(crossed, 0,\n 5)"),
        "2 × (the least of burned and (the greatest of 4 and days)) − (if crossed, 0; otherwise 5)"
    );
    assert_eq!(
        plain("count(4d6 >= 5)"),
        "(1 for each die of 4d6 that is at least 5)"
    );
    assert_eq!(plain("not (a or b)"), "not (a or b)");
}
