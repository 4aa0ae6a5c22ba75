//! An event in sentences: when it comes, what is rolled, and what happens to whom.

use super::outcome::{CounterChange, Outcome};
use super::{Counter, Event};
use crate::expr::Statement;
use crate::params::Value;
use crate::wording::{Player, Truths, Whom, Wording};
use crate::words::{capital, listed};

/// Puts one event into words.
pub(super) struct Prose<'p, W, E: 'static> {
    wording: Wording<'p>,
    counters: &'p [Counter],
    event: &'p Event<W, E>,
    pub(super) key: String,
}

/// Which of the things that an outcome does are to be said.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Telling {
    All,
    Open,
    Secret,
}

/// Those whom an outcome's effects fall on, as its clauses name them.
struct Subject {
    /// A clause that must come first: "pick 1d3 of the men at random".
    picking: Option<String>,
    first: String,
    again: String,
}

impl<'p, W: Copy, E: Copy> Prose<'p, W, E> {
    pub(super) fn new(
        wording: Wording<'p>,
        counters: &'p [Counter],
        event: &'p Event<W, E>,
    ) -> Self {
        Self {
            wording,
            counters,
            event,
            key: format!("events.{}", event.name),
        }
    }

    pub(super) fn sentence(&self) -> String {
        format!("{}, {}.", capital(&self.when()), self.what())
    }

    pub(super) fn moment(&self) -> String {
        self.value(&self.key, "moment")
            .map(Value::to_string)
            .unwrap_or_default()
    }

    /// "each evening after a march, if you have no rations".
    pub(super) fn when(&self) -> String {
        let mut parts = self
            .wording
            .statement(&format!("{}.when", self.key))
            .into_parts();
        let truth = |part: &Statement| match part {
            Statement::Test(test) => test.truth.clone(),
            Statement::Joined { .. } => None,
        };
        let mut truths = Truths(parts.iter().filter_map(truth).collect());
        let mut opening = self.wording.lexicon.occasion(&self.moment(), &mut truths);
        parts.retain(|part| truth(part).is_none_or(|it| truths.0.contains(&it)));
        if let Some(time) = take_time(&mut parts) {
            opening += &format!(" {time}");
        }
        match Statement::joined(true, parts) {
            rest if rest.is_always() => opening,
            rest => format!("{opening}, if {rest}"),
        }
    }

    /// The chance, the choice and the effects.
    fn what(&self) -> String {
        let outcome = &self.event.outcome;
        let whom = self.whom(&self.key);
        let gate = self.gate(&self.key, outcome, &whom);
        let Some(choice) = &self.event.choice else {
            return gate + &self.own_deeds();
        };
        let Player { name, pronoun } = self.wording.lexicon.player(choice.side);
        let offer = choice.offer.trim_end_matches('.');
        let once = if outcome.for_each {
            " (once for all)"
        } else {
            ""
        };
        format!(
            "{gate}{name} have a choice{once}: “{offer}”. If {pronoun} take it, {}",
            self.own_deeds()
        )
    }

    /// What the event itself does, up to its table or its deck.
    pub(super) fn own_deeds(&self) -> String {
        let event = self.event;
        let outcome = &event.outcome;
        let whom = self.whom(&self.key);
        let subject = self.subject(&self.key, outcome, &whom);
        let mut clauses = Vec::new();
        let is_for_each = outcome.for_each && whom.group.is_some();
        let lead = match event.choice {
            Some(_) if is_for_each => "for each of those in turn, ",
            _ => "",
        };
        // Only its rows may need to know who was picked.
        if event.touches_each() && !outcome.touches_each() && outcome.how_many.is_some() {
            clauses.push(self.picking(&self.key, &whom));
        }
        clauses.extend(self.deeds(&self.key, outcome, subject, Telling::All));
        if event.has_table() {
            let roll = self.wording.amount(&format!("{}.roll", self.key));
            clauses.push(match roll.is_brief {
                true => format!("roll {} on the table “{}”", roll.words, event.title),
                false => format!("roll on the table “{}” with {}", event.title, roll.words),
            });
        }
        if event.has_deck() {
            clauses.push(format!("draw a card from the deck “{}”", event.title));
        }
        lead.to_owned() + &in_turn(clauses)
    }

    /// What the row or the card with that `key` does, as a sentence, or nothing.
    pub(super) fn row(&self, key: &str, outcome: &Outcome<W, E>, telling: Telling) -> String {
        let whom = match outcome.who {
            Some(_) => self.whom(key),
            None => self.struck(),
        };
        let clauses = self.deeds(key, outcome, self.subject(key, outcome, &whom), telling);
        if clauses.is_empty() {
            return String::new();
        }
        format!(
            "{}.",
            capital(&(self.gate(key, outcome, &whom) + &in_turn(clauses)))
        )
    }

    /// Whom the event falls on, for a column of its own.
    pub(super) fn falls_on(&self) -> Option<String> {
        let outcome = &self.event.outcome;
        let whom = self.whom(&self.key);
        let how_many = || self.wording.amount(&format!("{}.how_many", self.key)).words;
        match whom.group {
            _ if outcome.for_each => Some(format!("{}, rolled for each", whom.every)),
            _ if !self.event.touches_each() => None,
            Some(group) if outcome.how_many.is_some() => Some(format!("{} of {group}", how_many())),
            _ => Some(whom.every),
        }
    }

    fn value(&self, rule: &str, part: &str) -> Option<&'p Value> {
        Some(&self.wording.params.get(&format!("{rule}.{part}"))?.value)
    }

    fn whom(&self, rule: &str) -> Whom {
        let nobody = Value::from("");
        self.wording
            .lexicon
            .whom(self.value(rule, "who").unwrap_or(&nobody))
    }

    /// Those whom the event struck, as a row that names nobody calls them.
    fn struck(&self) -> Whom {
        let outcome = &self.event.outcome;
        let whom = self.whom(&self.key);
        match (&whom.group, outcome.for_each, &outcome.how_many) {
            (Some(_), true, _) => Whom {
                every: whom.pronoun.to_owned(),
                group: None,
                ..whom
            },
            (Some(_), _, Some(_)) => Whom {
                every: "each of those picked".to_owned(),
                group: Some("those picked".to_owned()),
                ..whom
            },
            _ => whom,
        }
    }

    fn gate(&self, rule: &str, outcome: &Outcome<W, E>, whom: &Whom) -> String {
        let is_for_each = outcome.for_each && whom.group.is_some();
        self.wording.gate(
            &format!("{rule}.chance"),
            is_for_each.then_some(&whom.every),
        )
    }

    fn subject(&self, rule: &str, outcome: &Outcome<W, E>, whom: &Whom) -> Subject {
        let named = |first: &str, again: &str| Subject {
            picking: None,
            first: first.to_owned(),
            again: again.to_owned(),
        };
        let how_many = outcome.how_many.as_ref().map(|amount| amount.constant());
        match (&whom.group, how_many) {
            (None, None | Some(Some(1.0))) => named(&whom.every, whom.pronoun),
            _ if outcome.for_each => named(whom.pronoun, whom.pronoun),
            (_, None) => named(&whom.every, "each of them"),
            (Some(group), Some(Some(1.0))) => {
                let mark = self.wording.amount(&format!("{rule}.how_many")).mark();
                named(
                    &format!("one{mark} of {group}, picked at random,"),
                    whom.pronoun,
                )
            }
            _ => Subject {
                picking: Some(self.picking(rule, whom)),
                ..named("each", "each of them")
            },
        }
    }

    fn picking(&self, rule: &str, whom: &Whom) -> String {
        let how_many = self.wording.amount(&format!("{rule}.how_many"));
        let group = whom.group.as_ref().unwrap_or(&whom.every);
        match how_many.is_brief {
            true => format!("pick {} of {group} at random", how_many.words),
            false => format!(
                "pick some of {group} at random (as many as {})",
                how_many.words
            ),
        }
    }

    /// A clause for each thing that is done, in order. Effects on each that come together share one.
    fn deeds(
        &self,
        rule: &str,
        outcome: &Outcome<W, E>,
        mut subject: Subject,
        telling: Telling,
    ) -> Vec<String> {
        let mut clauses = Vec::new();
        let effects = if telling == Telling::Secret {
            &[]
        } else {
            &outcome.effects[..]
        };
        for run in effects.chunk_by(|one, next| one.record.on_each == next.record.on_each) {
            let said: Vec<_> = run
                .iter()
                .map(|it| self.effect(rule, it.record.key))
                .collect();
            if !run[0].record.on_each {
                clauses.extend(said);
                continue;
            }
            let clause = format!("{} {}", subject.first, listed(&said));
            clauses.push(match subject.picking.take() {
                Some(picking) => format!("{picking}, and {clause}"),
                None => clause,
            });
            subject.first.clone_from(&subject.again);
        }
        let is_told = |change: &&CounterChange| {
            let counter = &self.counters[change.counter];
            let is_secret = telling == Telling::Secret;
            counter.is_printed && (telling == Telling::All || counter.is_secret == is_secret)
        };
        let changes = outcome.counter_changes.iter().filter(is_told);
        clauses.extend(changes.map(|change| self.change(rule, change)));
        let revealed = outcome.reveals.iter().map(|it| &self.counters[it.secret]);
        let revealed = revealed.filter(|secret| secret.is_printed && telling != Telling::Secret);
        clauses.extend(revealed.map(|secret| format!("reveal {}", secret.title)));
        clauses
    }

    fn effect(&self, rule: &str, effect: &str) -> String {
        let value = self.value(rule, effect).expect("an effect is a parameter");
        let amount = self.wording.amount(&format!("{rule}.{effect}"));
        self.wording.lexicon.effect(effect, value, &amount)
    }

    fn change(&self, rule: &str, change: &CounterChange) -> String {
        let Counter {
            name,
            title,
            is_secret,
            ..
        } = &self.counters[change.counter];
        let secretly = if *is_secret { "secretly " } else { "" };
        if !change.adds {
            let value = self.wording.amount(&format!("{rule}.set.{name}")).words;
            return format!("{secretly}set {title} to {value}");
        }
        let key = format!("{rule}.add.{name}");
        match self.wording.amount_taken(&key) {
            Some(amount) => format!("{secretly}take {} from {title}", amount.words),
            None => format!(
                "{secretly}add {} to {title}",
                self.wording.amount(&key).words
            ),
        }
    }
}

/// Takes out the first test of the day, date or turn, and gives it in few words.
pub(super) fn take_time(parts: &mut Vec<Statement>) -> Option<String> {
    let time = |(place, part): (usize, &Statement)| match part {
        Statement::Test(test) => Some((place, test.time.clone()?)),
        Statement::Joined { .. } => None,
    };
    let (place, time) = parts.iter().enumerate().find_map(time)?;
    parts.remove(place);
    Some(time)
}

fn in_turn(clauses: Vec<String>) -> String {
    match &clauses[..] {
        [] => "nothing happens".to_owned(),
        [most @ .., last] if !most.is_empty() => format!("{}, and {last}", most.join(", ")),
        _ => clauses.concat(),
    }
}
