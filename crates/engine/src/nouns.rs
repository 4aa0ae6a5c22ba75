//! Labels as sentences call them. A label heads a column, as "Jingal: long range", and will not do for a noun.

use crate::params::{Form, Kind, Param, is_within};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

const HOUSE_RULES: [&str; 3] = ["events", "modifiers", "arrivals"];
const CHOICE: &str = "the choice of ";

/// One game's way of turning its labels into nouns. Each noun is singular, so that one verb serves them all.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nouns {
    /// Words that keep their capital in a sentence.
    proper: Vec<String>,
    /// A label, in which each `*` stands for any words, and its noun. The first that fits is used.
    /// `{1}` is the first such words as a sentence has them, `{1 singular}` without a last s, and `{1 as is}` unchanged.
    labels: IndexMap<String, String>,
    /// The same for a result that is a yes or a no: how to say that it happens, and that it does not.
    #[serde(default)]
    clauses: IndexMap<String, [String; 2]>,
}

impl Nouns {
    /// With a further word that keeps its capital.
    pub fn add_proper(&mut self, word: String) {
        self.proper.push(word);
    }

    /// "the number of men drowned", for a metric or any other column of results.
    pub fn of_result(&self, label: &str) -> String {
        self.listed(label)
            .unwrap_or_else(|| match label.contains(' ') {
                true => format!("the number of {}", self.in_a_sentence(label)),
                false => self.in_a_sentence(label),
            })
    }

    /// "the officer arrives" and "the officer does not arrive", if the game has words for that yes or no.
    pub fn either_way(&self, label: &str) -> Option<[String; 2]> {
        let (parts, [yes, no]) = first_fit(&self.clauses, label)?;
        Some([self.filled(yes, &parts)?, self.filled(no, &parts)?])
    }

    /// "the long range of the jingal". It has no dagger.
    pub fn of_param(&self, param: &Param) -> String {
        let label = param.description.trim_end_matches('.');
        if let Some(noun) = self.listed(label) {
            return noun;
        }
        if label == param.key {
            return format!("`{label}`");
        }
        let is_a_house_rule = HOUSE_RULES.iter().any(|it| is_within(&param.key, it));
        if let Some((owner, what)) = label.split_once(": ") {
            let owner = match is_a_house_rule {
                true => format!("the rule “{owner}”"),
                false => the(&self.in_a_sentence(owner).replace('_', " ")),
            };
            return self.of_a_part(&owner, what, param);
        }
        let words = self.in_a_sentence(label);
        let first = words.split(' ').next().unwrap_or_default();
        let is_an_events_chance = param.key.ends_with(".chance") && !words.contains("chance");
        let is_a_clause = match words.split(' ').count() {
            ..=1 => false,
            2 => words.ends_with('s'),
            _ => true,
        };
        match &param.kind {
            _ if ["how", "what", "when", "where", "who"].contains(&first) => words,
            Kind::Switch => format!("the rule that {words}"),
            Kind::Condition if is_a_house_rule => format!("the condition “{label}”"),
            Kind::Condition => format!("{CHOICE}whether to {words}"),
            _ if is_an_events_chance && is_a_clause => format!("the chance that {words}"),
            _ if is_an_events_chance => format!("the chance of {words}"),
            _ => counted(&words, param),
        }
    }

    /// For a label such as "Owner: what".
    fn of_a_part(&self, owner: &str, what: &str, param: &Param) -> String {
        if let Some(deed) = what.strip_prefix("when to ") {
            return format!("{CHOICE}when {owner} should {deed}");
        }
        let words = self.in_a_sentence(what);
        // A modifier's part is the label of what it changes.
        if words != what {
            let changed = self.listed(what).unwrap_or_else(|| counted(&words, param));
            return format!("{changed} under {owner}");
        }
        match param.kind {
            Kind::Switch => format!("the setting “{what}” of {owner}"),
            _ => format!("{} for {owner}", counted(what, param)),
        }
    }

    /// What a player must decide, to follow "deciding": "whether to march by night".
    pub fn of_decision(&self, param: &Param) -> String {
        let noun = self.of_param(param);
        let question = noun.strip_prefix(CHOICE).filter(|it| it.starts_with("wh"));
        question.unwrap_or(&noun).to_owned()
    }

    fn listed(&self, label: &str) -> Option<String> {
        let (parts, noun) = first_fit(&self.labels, label)?;
        self.filled(noun, &parts)
    }

    /// Each gap is filled once, so that braces in an author's words stay as they are.
    fn filled(&self, with_gaps: &str, parts: &[&str]) -> Option<String> {
        let mut pieces = with_gaps.split('{');
        let mut filled = pieces.next()?.to_owned();
        for piece in pieces {
            let (gap, after) = piece.split_once('}')?;
            let (number, form) = gap.split_once(' ').unwrap_or((gap, ""));
            let part = parts.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
            let mut words = self.in_a_sentence(part);
            if filled.ends_with("the ") || filled.ends_with("number of ") {
                words = words.strip_prefix("the ").unwrap_or(&words).to_owned();
            }
            filled += match form {
                "as is" => part,
                "singular" if !words.ends_with("ss") => words.strip_suffix('s').unwrap_or(&words),
                _ => &words,
            };
            filled += after;
        }
        Some(filled)
    }

    /// Without the capital that only begins a label.
    fn in_a_sentence(&self, label: &str) -> String {
        let mut words = label.split([' ', ':', ',']);
        let first = words.next().unwrap_or_default();
        let is_a_name = |word: &str| {
            let mut letters = word.chars();
            letters.next().is_some_and(char::is_uppercase) && letters.any(char::is_lowercase)
        };
        let keeps_it = self.proper.iter().any(|name| first.starts_with(name))
            || first.chars().skip(1).any(char::is_uppercase)
            || (words.next().is_some_and(is_a_name) && !has_an_article(&label.to_lowercase()));
        let mut letters = label.chars();
        match letters.next().filter(|_| !keeps_it) {
            Some(capital) => capital.to_lowercase().chain(letters).collect(),
            None => label.to_owned(),
        }
    }
}

/// The entry of the first pattern that fits `label`, after the words for each of its stars.
fn first_fit<'p, 'l, T>(
    patterns: &'p IndexMap<String, T>,
    label: &'l str,
) -> Option<(Vec<&'l str>, &'p T)> {
    let mut patterns = patterns.iter();
    patterns.find_map(|(pattern, entry)| Some((fitted(pattern, label)?, entry)))
}

fn has_an_article(words: &str) -> bool {
    ["the ", "a ", "an "].iter().any(|it| words.starts_with(it))
}

fn the(words: &str) -> String {
    match has_an_article(words) {
        true => words.to_owned(),
        false => format!("the {words}"),
    }
}

/// "the number of men in a patrol", but "the cost of a march".
fn counted(words: &str, param: &Param) -> String {
    let first = words.split([' ', ',']).next().unwrap_or_default();
    let ends_as_a_plural = ["ss", "us", "'s", "’s"]
        .iter()
        .all(|it| !first.ends_with(it));
    let is_plural = ["men", "dice"].contains(&first) || (first.ends_with('s') && ends_as_a_plural);
    match param.kind {
        _ if !is_plural => the(words),
        Kind::Number {
            form: Form::Percent,
            ..
        } => format!("the share of {words}"),
        _ => format!("the number of {words}"),
    }
}

/// What each `*` of `pattern` stands for, if `label` fits it.
fn fitted<'l>(pattern: &str, label: &'l str) -> Option<Vec<&'l str>> {
    let Some((before, after)) = pattern.split_once('*') else {
        return (pattern == label).then(Vec::new);
    };
    let rest = label.strip_prefix(before)?;
    let ends = (1..=rest.len()).filter(|&end| rest.is_char_boundary(end));
    ends.into_iter().find_map(|end| {
        let mut parts = fitted(after, &rest[end..])?;
        parts.insert(0, &rest[..end]);
        Some(parts)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nouns() -> Nouns {
        let label = "*: number on the * side".to_owned();
        let noun = "the number of {2 as is} {1 singular} units".to_owned();
        Nouns {
            proper: vec!["Sikh".to_owned()],
            labels: [(label, noun)].into(),
            clauses: [(
                "* is *".into(),
                ["{1 as is} is {2}", "{1 as is} is not {2}"].map(Into::into),
            )]
            .into(),
        }
    }

    #[test]
    fn a_yes_or_no_has_a_clause_for_each() {
        let [yes, no] = nouns().either_way("Mori is killed").unwrap();
        assert_eq!([&*yes, &*no], ["Mori is killed", "Mori is not killed"]);
        assert_eq!(nouns().either_way("Men drowned"), None);
    }

    #[test]
    fn a_label_that_is_listed_fills_its_noun() {
        for (label, noun) in [
            ("Swords: number on the Tibetan side", "Tibetan sword"),
            ("Sikhs: number on the British side", "British Sikh"),
            ("{2}é: number on the Ü side", "Ü {2}é"),
        ] {
            assert_eq!(
                nouns().of_result(label),
                format!("the number of {noun} units")
            );
        }
    }

    #[test]
    fn only_a_name_keeps_its_capital() {
        for (label, words) in [
            ("Men drowned", "men drowned"),
            ("Sergeant Mori arrives", "Sergeant Mori arrives"),
            ("The Yomas give cover", "the Yomas give cover"),
            ("LMG brought in", "LMG brought in"),
            ("Sikhs fire", "Sikhs fire"),
            ("", ""),
        ] {
            assert_eq!(nouns().in_a_sentence(label), words);
        }
    }
}
