//! A scenario's conditions, amounts and chances in English, and the author's own sentences with its numbers in them.

mod authors;
mod lexicon;

pub(crate) use authors::{Blank, blanks};
pub use lexicon::{Lexicon, Player, Truths, Whom};

use crate::expr::{English, Meaning, Price, Quantity, Statement, Term};
use crate::names::BUILT_IN_PREFIX;
use crate::params::{Kind, Param, Params, Role, Source, below};
use crate::table::Cell;

#[derive(Clone, Copy)]
pub struct Wording<'w> {
    pub lexicon: &'w dyn Lexicon,
    pub params: &'w Params,
}

impl<'w> Wording<'w> {
    pub fn new(lexicon: &'w dyn Lexicon, params: &'w Params) -> Self {
        Self { lexicon, params }
    }

    /// The condition `text`, if it stood at `key`, as the clause that follows "if".
    pub fn condition(&self, key: &str, text: &str) -> String {
        self.english(key, text, |english| english.condition())
            .to_string()
    }

    /// The formula `text`, if it stood at `key`, as a noun.
    pub fn formula(&self, key: &str, text: &str) -> String {
        self.english(key, text, |english| english.amount()).words
    }

    /// The value of `param` as a sentence gives it.
    pub fn value(&self, param: &Param) -> String {
        let is_a_formula = param.role.is_some() || is_a_score(&param.key);
        match (&param.kind, param.role) {
            (Kind::Condition, _) | (Kind::Other, Some(Role::Test { .. })) => {
                self.statement(&param.key).to_string()
            }
            (Kind::Other, _) if is_a_formula => self.amount(&param.key).words,
            _ if param.number().is_some_and(|it| it < 0.0) => param.cell().show().replace('-', "−"),
            _ => param.cell().show(),
        }
    }

    pub(crate) fn statement(&self, key: &str) -> Statement {
        self.of_key(key, |english| english.condition())
    }

    pub(crate) fn amount(&self, key: &str) -> Quantity {
        self.marked(key, self.of_key(key, |english| english.amount()))
    }

    /// The amount at `key` without its minus sign, if all of it is taken away.
    pub(crate) fn amount_taken(&self, key: &str) -> Option<Quantity> {
        Some(self.marked(key, self.of_key(key, |english| english.amount_taken())?))
    }

    pub(crate) fn prices(&self, key: &str) -> Vec<Price> {
        self.of_key(key, |english| english.prices())
    }

    fn marked(&self, key: &str, mut amount: Quantity) -> Quantity {
        let param = self.params.get(key);
        if param.is_some_and(|it| it.source == Source::Assumed) && amount.mark().is_empty() {
            amount.words.push('†');
        }
        amount
    }

    fn of_key<T>(&self, key: &str, say: impl FnOnce(&English) -> T) -> T {
        let text = self.params.get(key).map(|param| param.value.to_string());
        self.english(key, &text.unwrap_or_default(), say)
    }

    fn english<T>(&self, key: &str, text: &str, say: impl FnOnce(&English) -> T) -> T {
        let terms = self.lexicon.terms(key);
        let meaning = |name: &str| match self.knob(key, name) {
            Some(knob) => Some(Meaning::Knob(knob.cell())),
            None => term(&terms, name).map(|it| Meaning::Fact(it.name.clone(), it.phrase.clone())),
        };
        say(&English::new(text, &meaning))
    }

    /// The knob or the price that `name` means in the text of `key`.
    pub(crate) fn knob(&self, key: &str, name: &str) -> Option<&'w Param> {
        let of_table = |(end, _)| {
            let is_meant = |param: &&Param| {
                let own = below(&param.key, &key[..end]).and_then(|it| it.split_once('.'));
                own.is_some_and(|(inner, own)| {
                    ["knobs", "points"].contains(&inner) && own.to_lowercase() == name
                })
            };
            self.params.iter().find(is_meant)
        };
        key.rmatch_indices('.').find_map(of_table)
    }

    /// What goes before the clause for a thing that has the chance at `key`: "roll a d6: on 5+, ".
    /// It is rolled for `each` of some men or units, or else once.
    pub fn gate(&self, key: &str, each: Option<&str>) -> String {
        let for_each = each.map_or(String::new(), |each| format!(" for {each}"));
        let in_turn = each.map_or(String::new(), |each| format!("for {each} in turn, "));
        let Some(chance) = self.params.get(key).filter(|it| it.number() != Some(100.0)) else {
            return in_turn;
        };
        if let Some((dice, totals)) = Self::roll(chance) {
            let article = if dice.starts_with(['d', 'D']) {
                "a "
            } else {
                ""
            };
            return format!("roll {article}{dice}{for_each}: on {}, ", totals.show());
        }
        match (chance.number(), chance.role) {
            (Some(_), _) => format!("{in_turn}with a chance of {}, ", chance.cell().show()),
            (_, Some(Role::Test { .. })) => {
                format!("{in_turn}provided that {}, ", self.statement(key))
            }
            _ => format!(
                "roll a d100{for_each}: if it is no more than {}, ",
                self.amount(key).words
            ),
        }
    }

    /// Its dice and the totals that succeed, unless it is no plain roll.
    fn roll(chance: &Param) -> Option<(String, Cell)> {
        let (dice, totals) = match chance.pips() {
            Some(pips) => pips.as_a_roll()?,
            None => ("d100".to_owned(), d100_band(0, whole_percent(chance)?)),
        };
        let totals = Cell {
            content: Cell::text(totals).content,
            ..chance.cell()
        };
        Some((dice, totals))
    }
}

/// Under `[scoring]`, what is neither the win nor words nor a table is the formula.
pub(crate) fn is_a_score(key: &str) -> bool {
    below(key, "scoring")
        .is_some_and(|it| !it.contains('.') && !["win", "side", "rule"].contains(&it))
}

/// A counter comes last, and hides a fact of its name.
fn term<'t>(terms: &'t [Term], name: &str) -> Option<&'t Term> {
    let games_own = || {
        let name = name.strip_prefix(BUILT_IN_PREFIX)?;
        terms.iter().find(|term| term.name == name)
    };
    terms
        .iter()
        .rfind(|term| term.name == name)
        .or_else(games_own)
}

/// A chance that was given in whole per cent.
pub(crate) fn whole_percent(param: &Param) -> Option<u32> {
    param.show(&param.value).strip_suffix('%')?.parse().ok()
}

/// The rolls of a d100 above `from`, up to `to`.
pub(crate) fn d100_band(from: u32, to: u32) -> String {
    match to.saturating_sub(from) {
        0 => "no roll".to_owned(),
        1 => format!("{to:02}"),
        100 => "any roll".to_owned(),
        _ => format!("{:02}–{to:02}", from + 1),
    }
}
