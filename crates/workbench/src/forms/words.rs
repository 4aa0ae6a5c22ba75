//! The author's own words, and ours for the author's rules.

use super::schema::SCORING;
use super::{DraftRules, rewording};
use crate::protocol::{Block, Fact, FactKind};
use engine::expr::{Phrase, Term, TermKind};
use engine::names::BUILT_IN_PREFIX;
use engine::params::{Kind, Param, below};
use engine::wording::Wording;
use engine::words::{capital, label};

const ABOUT_A_SENTENCE: &str = "Your sentence is printed in place of ours. Put one of the rule’s numbers \
                                between braces, and it is printed as it then stands";

/// A box for words that need not be given.
pub(super) fn block(rules: &DraftRules, key: String, label: &str, usual: &str) -> Block {
    Block::Words {
        text: rules.words(&key),
        key,
        label: label.to_owned(),
        usual: usual.to_owned(),
    }
}

pub(super) fn of_the_scenario(rules: &DraftRules) -> Block {
    let optional = |key: &str, label: &str| block(rules, key.to_owned(), label, "");
    let mut blocks = vec![
        block(
            rules,
            "title".to_owned(),
            "Title",
            &rules.built.scenario.name,
        ),
        optional("description", "In one line"),
        optional("print.credits", "Credits"),
        optional("print.introduction", "Introduction"),
    ];
    match rules.sides() {
        [_] => blocks.push(optional("print.briefing", "Briefing")),
        sides => blocks.extend(sides.iter().enumerate().map(|(number, side)| {
            let label = format!("{} briefing", rules.adjective(number));
            optional(&format!("print.briefing.{side}"), &label)
        })),
    }
    blocks.extend(rewording::blocks(rules));
    Block::folded("Title and words for print", blocks)
}

/// The rule under `table` as it will be printed, and the boxes for what the author would say of it.
pub(super) fn of_a_rule(rules: &DraftRules, table: &str) -> Vec<Block> {
    let story = block(rules, format!("{table}.text"), "Words for print", "");
    let Some(text) = rules.sentences.get(table).cloned() else {
        return vec![Block::folded("Words for print", vec![story])];
    };
    let numbers = rules.params_in(table);
    let numbers = numbers.filter(|param| matches!(param.kind, Kind::Number { .. }));
    let name = |param: &Param| {
        let own = below(&param.key, table)?;
        let name = below(own, "knobs").or(below(own, "points")).unwrap_or(own);
        (!name.contains('.')).then(|| format!("{{{name}}}"))
    };
    let hint = match Vec::from_iter(numbers.filter_map(name)).join(", ") {
        none if none.is_empty() => format!("{ABOUT_A_SENTENCE}."),
        names => format!("{ABOUT_A_SENTENCE}: {names}."),
    };
    let mut own = Vec::from_iter((table != SCORING).then_some(story));
    own.push(block(
        rules,
        format!("{table}.rule"),
        "Your own sentence",
        "",
    ));
    own.push(Block::hint(hint));
    vec![
        Block::Printed { text },
        Block::folded("Words for print", own),
    ]
}

/// A condition that is more than a plain yes or no, as the printed rules put it.
pub(super) fn in_words(rules: &DraftRules, param: &Param) -> Option<String> {
    let is_plain = ["always", "never"].contains(&&*param.value.to_string());
    if param.kind != Kind::Condition || is_plain || rules.value(&param.key) != Some(&param.value) {
        return None;
    }
    let wording = Wording::new(rules.built.game.lexicon()?, &rules.built.params);
    Some(format!("If {}.", wording.value(param)))
}

/// What each condition and formula may name, in the words of the printed rules.
pub(crate) fn fact_lists(rules: &DraftRules) -> Vec<Vec<Fact>> {
    let Some(outline) = &rules.outline else {
        return Vec::new();
    };
    let list = |(place, names): (usize, &Vec<(String, String)>)| {
        let user = outline
            .offers
            .facts
            .iter()
            .find(|(_, list)| **list == place);
        let known = user.zip(rules.built.game.lexicon());
        let terms = known.map_or(Vec::new(), |((key, _), lexicon)| lexicon.terms(key));
        names
            .iter()
            .map(|(name, about)| fact(name, about, &terms))
            .collect()
    };
    outline.offers.lists.iter().enumerate().map(list).collect()
}

/// One that the game has no term for is the author's own number, or a landmark.
fn fact(name: &str, about: &str, terms: &[Term]) -> Fact {
    let term = match name.strip_prefix(BUILT_IN_PREFIX) {
        Some(games_own) => terms.iter().find(|term| term.name == games_own),
        None => terms.iter().rfind(|term| term.name == name),
    };
    let (words, denial) = match term.map(|term| &term.phrase) {
        Some(Phrase::Truth { yes, no }) => (capital(yes), Some(capital(no))),
        Some(Phrase::Certain) => (capital(about), None),
        Some(phrase) => (capital(phrase.words()), None),
        None => (format!("{} ({about})", label(name)), None),
    };
    Fact {
        name: name.to_owned(),
        kind: match term.map(|term| term.kind) {
            Some(TermKind::YesOrNo) => FactKind::YesOrNo,
            Some(TermKind::Date) => FactKind::Date,
            _ => FactKind::Number,
        },
        words,
        denial,
    }
}
