//! Messages that were worded for the command line, as the page should give them.

use crate::protocol::Mistake;
use engine::Problem;
use engine::words::capital;
use session::Failure;

/// What the command line says, and what the page has in its place. A longer phrase comes before a part of it.
const CONTROLS: [(&str, &str); 22] = [
    ("choose the sheet with --sheet", "choose one under “Sheet”"),
    ("`playtest params` lists them", "the Rules tab lists them"),
    (
        "name some keys, as in --vary \"hazards.*\"",
        "mark the cells that may move",
    ),
    (
        "give one, as in --target survival=48%",
        "type one under “Target”",
    ),
    ("add --vary KEY=FROM..TO", "choose a rule under “Move”"),
    (
        "give all its values in one --vary",
        "choose two different rules",
    ),
    ("name a column with --by", "choose one under “Group by”"),
    ("leave out --dice", "choose “Percentages” under “Chances”"),
    ("choose a --metric from", "cut one of these"),
    ("or let --vary look", "or let “Fit” look"),
    (
        ", or tune tuned.toml again",
        ", or apply the edit and ask again",
    ),
    ("more keys", "more cells"),
    ("more --games", "more games"),
    ("More --games", "More games"),
    ("try --games", "set “Games” to"),
    ("--games", "“Games”"),
    ("--effort", "“Effort”"),
    ("--tolerance", "“Give or take”"),
    ("--where", "“Only where”"),
    (
        "No scenario file is written, since a scenario has no levels of this metric",
        "These levels cannot be applied, since they are not of the game’s score",
    ),
    (
        "No scenario file is written, since the scenario also has",
        "These would take the place of",
    ),
    (
        "No scenario file is written",
        "These levels cannot be applied",
    ),
];
/// A new number is a mistake until it is named, and the likely mend is then no slip of spelling.
const UNUSED: &str = "nothing uses";

/// Whether it speaks of a flag, a command or a line of TOML.
fn is_for_a_terminal(clause: &str) -> bool {
    let mut quoted = clause.split('`').skip(1).step_by(2);
    let is_toml = |text: &str| text.contains(" = ") || text.starts_with('[');
    let has_a_flag = clause.split_whitespace().any(|word| {
        let name = word.trim_start_matches('`').strip_prefix("--");
        name.is_some_and(|name| name.starts_with(char::is_alphabetic))
    });
    let has_toml = ["under [", "[heading]", " = {", " = \""]
        .iter()
        .any(|it| clause.contains(it));
    let has_a_command = clause.contains("`playtest ") || clause.contains(": playtest ");
    has_a_flag || has_toml || has_a_command || quoted.any(is_toml)
}

/// The sentence up to its first example that is for a terminal, and with no other clause that is.
fn sentence_for_the_page(sentence: &str) -> Option<String> {
    let kept = |clause| {
        if !is_for_a_terminal(clause) {
            return Some(clause);
        }
        let (lead, _) = [", as in ", ", such as "]
            .iter()
            .find_map(|it| clause.split_once(it))?;
        (!is_for_a_terminal(lead)).then_some(lead)
    };
    let bare = sentence.strip_suffix('.').unwrap_or(sentence);
    let clauses: Vec<&str> = bare.split("; ").filter_map(kept).collect();
    (!clauses.is_empty()).then(|| clauses.join("; ") + &sentence[bare.len()..])
}

/// `None` if nothing of it is left.
fn reworded(text: &str) -> Option<String> {
    let mut text = without_place(text).to_owned();
    for (flag, control) in CONTROLS {
        text = text.replace(flag, control);
    }
    let sentences = text.split_inclusive(". ").map(str::trim_end);
    let sentences: Vec<_> = sentences.filter_map(sentence_for_the_page).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub(crate) fn for_the_page(texts: &[String]) -> Vec<String> {
    texts.iter().filter_map(|text| reworded(text)).collect()
}

/// A message without the `FILE.toml:LINE: ` or `FILE.toml, line LINE: ` that it may begin with.
fn without_place(message: &str) -> &str {
    let rest = || {
        let (place, rest) = message.split_once(": ")?;
        let (_, line) = place.split_once(".toml")?;
        let line = line.strip_prefix(':').or(line.strip_prefix(", line "))?;
        line.parse::<usize>().is_ok().then_some(rest)
    };
    rest().unwrap_or(message)
}

pub(crate) fn is_only_unused(problem: &Problem) -> bool {
    problem.message().starts_with(UNUSED)
}

fn plain(problem: &Problem) -> String {
    let message = reworded(problem.message()).unwrap_or_else(|| problem.message().to_owned());
    let remedy = match is_only_unused(problem) {
        true => Some("name it in a condition or a formula, or remove it".to_owned()),
        false => problem.remedy().and_then(reworded),
    };
    let sentence = |words: String| match words.ends_with(['.', '?']) {
        true => capital(&words),
        false => capital(&words) + ".",
    };
    let sentences = [message].into_iter().chain(remedy).map(sentence);
    sentences.collect::<Vec<_>>().join(" ")
}

pub(crate) fn mistake(problem: &Problem) -> Mistake {
    let is_the_authors = |name: &str| name.ends_with(".toml") && !name.starts_with("built-in");
    let place = problem.place().filter(|place| is_the_authors(place.name()));
    Mistake {
        message: problem.message().to_owned(),
        remedy: problem.remedy().map(str::to_owned),
        plain: plain(problem),
        file: place.map(|place| place.name().to_owned()),
        line: place.map(|place| place.line()),
        key: None,
    }
}

pub(crate) fn refusal(failure: Failure) -> Vec<Mistake> {
    let problems = match failure {
        Failure::BadInput(problems) => problems,
        Failure::Other(cause) => vec![Problem::new(cause)],
        Failure::Stopped => vec![Problem::new("it was stopped, and no file was changed")],
    };
    problems.iter().map(mistake).collect()
}

#[cfg(test)]
mod tests {
    use super::reworded;

    #[test]
    fn a_flag_becomes_its_control_or_goes_with_its_clause() {
        for (typed, shown) in [
            (
                "Raise --effort and --games.",
                Some("Raise “Effort” and “Games”."),
            ),
            (
                "Rulings stay; --rulings varies them too.",
                Some("Rulings stay."),
            ),
            ("It is 3. To see one: playtest replay a", Some("It is 3.")),
            (
                "name each level, as in --share a=20%",
                Some("name each level"),
            ),
            ("write `goal.take = \"yard\"`", None),
            (
                "mine.toml:3: `day >= 2` always holds",
                Some("`day >= 2` always holds"),
            ),
        ] {
            assert_eq!(reworded(typed).as_deref(), shown);
        }
    }
}
