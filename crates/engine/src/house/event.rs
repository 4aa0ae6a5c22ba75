//! Events: at a moment, if a condition holds, by chance or by choice, something is done or a table is rolled on
//! or a card is drawn.

use super::deck::Deck;
use super::glance::Shortcut;
use super::outcome::{Outcome, Owner, refuse_aim};
use super::roll_table::RollTable;
use super::row::Row;
use super::{
    Counter, MOST_EVENTS, Modifiers, Nouns, Odds, RuleReader, Sections, Vocabulary, names, purpose,
};
use crate::Result;
use crate::dice::Chance;
use crate::expr::{Amount, Clause, Condition, Fact, Knobs, Rolled, Scope};
use crate::game::Firing;
use crate::moves::Advice;
use crate::params::{Params, Reader};
use crate::words::{label, single_spaced};
use std::sync::Arc;

const MOST_MOMENTS: usize = 8;

pub struct Event<W, E: 'static> {
    pub name: String,
    pub title: String,
    /// Its place in [`Vocabulary::moments`].
    pub moment: usize,
    /// The bit of the facts that are known then.
    pub known: u32,
    pub(super) when: Rolled<Condition>,
    shortcut: Shortcut,
    pub choice: Option<Choice>,
    pub(super) outcome: Outcome<W, E>,
    /// It has one of these at most.
    pub(super) table: Option<RollTable<W, E>>,
    pub(super) deck: Option<Deck<W, E>>,
    /// Whether it is in the printed rules and the results.
    pub is_printed: bool,
    /// The numbers of the facts that any part of it names.
    pub facts: Vec<usize>,
    pub(super) secrecy: Secrecy,
}

/// What an event has to do with secrets.
#[derive(Clone, Copy, Default)]
pub(super) struct Secrecy {
    changes: bool,
    /// Whether what the players see of it may hang on one.
    pub(super) shows: bool,
}

impl Secrecy {
    #[inline(always)]
    pub(super) fn matters(self) -> bool {
        self.changes | self.shows
    }
}

/// An event with a choice happens only if a player says yes.
pub struct Choice {
    /// The side that is asked.
    pub side: usize,
    pub offer: String,
}

/// All that is needed to rule an event out, as most are on most days.
#[derive(Clone, Copy)]
pub struct Trigger {
    pub(super) number: usize,
    pub(super) purpose: u32,
    pub(super) shortcut: Shortcut,
    /// No draw outside this can make it happen. With `None`, any can.
    pub(super) possible: Option<Chance>,
    pub(super) has_to_do_with_secrets: bool,
}

#[derive(Clone)]
pub struct Events<W, E: 'static> {
    pub all: Vec<Arc<Event<W, E>>>,
    /// The author's own, and then the derived ones.
    pub counters: Vec<Counter>,
    /// The numbers of the first fact that is a counter, and of the fact `times`.
    pub(super) first_counter: usize,
    pub(super) times_fact: Option<usize>,
    /// The events of each moment.
    pub(super) at: [Vec<Trigger>; MOST_MOMENTS],
    /// One for each event and then each row or card, with its `times` still 0.
    pub firings: Arc<[Firing]>,
    pub(super) nouns: Nouns,
}

impl<W: Copy, E: Copy> Events<W, E> {
    /// No event is rolled for more than `most_members` men or units.
    pub fn read(reader: &Reader, words: &Vocabulary<W, E>, most_members: u32) -> Result<Self> {
        words.offer(reader);
        let names = names(reader, "events", MOST_EVENTS)?;
        let mut all = Vec::new();
        let mut at = <[Vec<_>; MOST_MOMENTS]>::default();
        let mut firings = Vec::new();
        let mut row_firings = Vec::new();
        for (number, name) in names.iter().enumerate() {
            let rule = rule_reader(reader, name, words)?;
            let first_firing = names.len() + row_firings.len();
            let event = Event::read(&rule, name, words, first_firing)?;
            at[event.moment].push(Trigger {
                number,
                purpose: purpose(name),
                shortcut: event.shortcut,
                possible: event.possible(most_members),
                has_to_do_with_secrets: event.secrecy.matters(),
            });
            firings.push(rule.firing(event.title.clone()));
            row_firings.extend(event.rows().iter().map(|row| row.firing.clone()));
            all.push(Arc::new(event));
        }
        firings.append(&mut row_firings);
        Ok(Self {
            all,
            counters: words.counters.to_vec(),
            first_counter: words.first_counter(),
            times_fact: words.facts.iter().position(|fact| fact.name == "times"),
            at,
            firings: firings.into(),
            nouns: words.nouns,
        })
    }

    /// The house rules that are no events, as one, and then each event. Their `times` are still 0.
    pub fn rolling_rules(&self) -> impl Iterator<Item = Firing> {
        let others = Firing::called("Other house rules");
        let events = self.firings[..self.all.len()].iter().cloned();
        [others].into_iter().chain(events)
    }

    /// Each event as the `modifiers` may leave it. The rest is as for [`Self::read`].
    pub fn sections(
        &self,
        modifiers: &Modifiers,
        reader: &Reader,
        words: &Vocabulary<W, E>,
        most_members: u32,
    ) -> Result<Sections<Self>>
    where
        W: Send + Sync + 'static,
        E: Send + Sync,
    {
        let mut sections = modifiers.sections(reader);
        for (number, event) in self.all.iter().enumerate() {
            let name = &event.name;
            let first_firing = event.first_firing();
            let read = |reader: &Reader| {
                let rule = rule_reader(reader, name, words)?;
                Event::read(&rule, name, words, first_firing).map(Arc::new)
            };
            sections.add_with(
                &[&format!("events.{name}")],
                read,
                move |events: &mut Self, event| events.replace(number, event, most_members),
            )?;
        }
        Ok(sections.finish())
    }

    fn replace(&mut self, number: usize, event: &Arc<Event<W, E>>, most_members: u32) {
        let triggers = self.at[event.moment].iter_mut();
        for trigger in triggers.filter(|trigger| trigger.number == number) {
            trigger.shortcut = event.shortcut;
            trigger.possible = event.possible(most_members);
            trigger.has_to_do_with_secrets = event.secrecy.matters();
        }
        self.all[number] = Arc::clone(event);
    }

    #[inline(always)]
    pub fn at(&self, moment: usize) -> &[Trigger] {
        &self.at[moment]
    }

    /// For each event that gives the `side` a choice, the condition on which it says yes. That is read from
    /// `TABLE.when.EVENT`, and is "never" unless given. No event may be named like one of the `games_own` decisions.
    pub fn answers(
        &self,
        reader: &Reader,
        side: usize,
        table: &str,
        facts: &[Fact],
        knobs: &Knobs,
        games_own: &[&str],
    ) -> Result<Vec<Option<Condition>>> {
        let answer = |event: &Arc<Event<W, E>>| {
            let Some(choice) = event.choice.as_ref().filter(|it| it.side == side) else {
                return Ok(None);
            };
            if games_own.contains(&&*event.name) {
                let problem = format!("`when.{}` is one of the game's own decisions", event.name);
                return Err(reader
                    .at(format!("events.{}.choice", event.name))
                    .problem(problem)
                    .help("give the event another name"));
            }
            let field = reader
                .at(format!("{table}.when.{}", event.name))
                .or("never")
                .about(&choice.offer);
            field
                .condition(&Scope {
                    facts,
                    knobs,
                    moment: event.known,
                })
                .map(Some)
        };
        self.all.iter().map(answer).collect()
    }
}

impl<W, E> Events<W, E> {
    /// The advice that the answer `key`, such as `policy.when.hire_guide`, amounts to. `phrase` words the game's facts.
    pub fn advice(
        &self,
        key: &str,
        params: &Params,
        phrase: &dyn Fn(&str, bool) -> Option<String>,
    ) -> Option<Advice> {
        let name = key.split_once(".when.")?.1;
        let event = self.all.iter().find(|event| event.name == name)?;
        let offer = event.choice.as_ref()?.offer.trim_end_matches(['.', '?']);
        let clause = Clause::parse(&params.spelt_out(key)?);
        let (answer, words) = match clause.to_string().as_str() {
            "always" => ("yes", format!("{offer}, whenever you may")),
            "never" => ("no", format!("Turn down “{offer}” every time")),
            _ => (
                "yes",
                format!("{offer}, but only when {}", clause.words(phrase)),
            ),
        };
        let title = format!("{answer} to {}", event.title.to_lowercase());
        Some(Advice {
            topic: key.to_owned(),
            title,
            words,
        })
    }

    /// A counter or `times` as a noun, or a statement that a truth `holds` or does not.
    pub fn phrase(&self, fact: &str, holds: bool) -> Option<String> {
        let counter = self.counters.iter().find(|counter| counter.name == fact);
        let times =
            (fact == "times").then(|| "the number of times that you have done so".to_owned());
        counter.map(|counter| counter.phrase(holds)).or(times)
    }
}

fn rule_reader<'h, W, E: Copy>(
    reader: &'h Reader,
    name: &str,
    words: &Vocabulary<W, E>,
) -> Result<RuleReader<'h>> {
    let for_each = words.for_each_key();
    let mut known: Vec<&str> = words.effect_keys();
    known.extend([
        "moment", "when", "knobs", "chance", &for_each, "who", "how_many", "choice", "roll",
        "rows", "cards", "printed", "rule",
    ]);
    if words.sides.len() > 1 {
        known.push("side");
    }
    RuleReader::read(reader, format!("events.{name}"), "an event", &known)
}

fn refuse_if_no_effect<W, E: Copy>(
    rule: &RuleReader,
    name: &str,
    words: &Vocabulary<W, E>,
) -> Result<()> {
    let effects = words.effect_keys();
    let mut parts = effects.iter().chain(&["roll", "rows", "cards"]);
    if parts.any(|part| rule.given(part, "").is_some()) {
        return Ok(());
    }
    let problem = rule
        .whole()
        .problem(format!("the event `{name}` has no effect"));
    let effects = effects.join(", ");
    Err(problem.help(format!(
        "the effects are {effects}; or give it a `roll` and `rows`, or `cards`"
    )))
}

fn read_choice(rule: &RuleReader, sides: &[&str]) -> Result<Option<Choice>> {
    let Some(offer) = rule.given("choice", "choice") else {
        return match rule.given("side", "") {
            Some(side) => Err(side
                .problem("`side` says who is given a `choice`, and there is none")
                .help("use `who` to aim an effect")),
            None => Ok(None),
        };
    };
    let mut offer = single_spaced(&offer.text()?);
    if offer.is_empty() {
        offer.clone_from(&rule.title);
    }
    let mut side = 0;
    if sides.len() > 1 {
        let numbered: Vec<_> = sides.iter().copied().zip(0..).collect();
        side = rule.at("side", "who chooses").name(&numbered)?;
    }
    Ok(Some(Choice { side, offer }))
}

impl<W, E> Event<W, E> {
    /// The rows of its table, or what each of its cards does.
    pub(super) fn rows(&self) -> &[Row<W, E>] {
        match (&self.table, &self.deck) {
            (Some(table), _) => &table.rows,
            (_, Some(deck)) => &deck.rows,
            _ => &[],
        }
    }

    /// The place of the first of those among the firings.
    fn first_firing(&self) -> usize {
        match (&self.table, &self.deck) {
            (Some(table), _) => table.first_firing,
            (_, Some(deck)) => deck.first_firing,
            _ => 0,
        }
    }

    /// Its own, and then each row's.
    pub(super) fn outcomes(&self) -> impl Iterator<Item = &Outcome<W, E>> {
        let of_rows = self.rows().iter().map(|row| &row.outcome);
        [&self.outcome].into_iter().chain(of_rows)
    }

    /// The same, with the most times that each can come in one happening among so many `members`.
    pub(super) fn outcomes_with_times(
        &self,
        members: u32,
    ) -> impl Iterator<Item = (&Outcome<W, E>, f64)> {
        let times =
            move |outcome: &Outcome<W, E>| f64::from(if outcome.for_each { members } else { 1 });
        let own_times = times(&self.outcome);
        let of_rows = self
            .rows()
            .iter()
            .map(move |row| (&row.outcome, own_times * times(&row.outcome)));
        [(&self.outcome, own_times)].into_iter().chain(of_rows)
    }
}

impl<W: Copy, E: Copy> Event<W, E> {
    /// Its rows have their places among the firings from `first_firing` on.
    fn read(
        rule: &RuleReader,
        name: &str,
        words: &Vocabulary<W, E>,
        first_firing: usize,
    ) -> Result<Self> {
        refuse_if_no_effect(rule, name, words)?;
        let moments: Vec<_> = words
            .moments
            .iter()
            .zip(0..)
            .map(|(&(name, known), nth)| (name, (nth, known)))
            .collect();
        let (moment, known) = rule.at("moment", "moment").choice(&moments)?;
        let knobs = rule.knobs()?;
        let scope = Scope {
            facts: words.facts,
            knobs: &knobs,
            moment: known,
        };
        let when = rule
            .at("when", "condition")
            .or("always")
            .rolled_condition(&scope)?;
        let choice = read_choice(rule, words.sides)?;
        let outcome = Outcome::read(rule, words, scope, Owner::Event)?;
        let deck = Deck::read(rule, name, words, scope, first_firing)?;
        let table = RollTable::read(rule, words, scope, outcome.for_each, first_firing)?;
        let mut event = Self {
            name: name.to_owned(),
            title: rule.title.clone(),
            moment,
            known,
            shortcut: Shortcut::new(&when, words.at_a_glance),
            when,
            choice,
            outcome,
            table,
            deck,
            is_printed: rule.is_printed()?,
            facts: Vec::new(),
            secrecy: Secrecy::default(),
        };
        event.facts = event.facts_named();
        event.secrecy = event.secrecy(words);
        event.is_printed &= !event.only_keeps_books(words.counters);
        event.check_aim(rule, words)?;
        event.warn_of_unprinted_counters(rule, words);
        Ok(event)
    }

    /// The facts that decide whether it happens, and which row comes.
    fn deciding_facts(&self) -> impl Iterator<Item = usize> {
        let of_chances = self.outcomes().flat_map(|outcome| outcome.odds.facts());
        let of_roll = self.table.iter().flat_map(|table| table.roll.facts());
        self.when.facts().chain(of_chances).chain(of_roll)
    }

    fn facts_named(&self) -> Vec<usize> {
        let of_outcomes = self.outcomes().flat_map(Outcome::facts);
        let mut facts: Vec<_> = self.deciding_facts().chain(of_outcomes).collect();
        facts.sort_unstable();
        facts.dedup();
        facts
    }

    fn secrecy(&self, words: &Vocabulary<W, E>) -> Secrecy {
        let changes = || self.outcomes().flat_map(|outcome| &outcome.counter_changes);
        Secrecy {
            changes: changes().any(|change| words.counters[change.counter].is_secret),
            shows: self.deciding_facts().any(|fact| words.is_secret(fact))
                || changes().any(|change| change.is_a_clue)
                || self.outcomes().any(|outcome| !outcome.reveals.is_empty()),
        }
    }

    /// Whether all that it does is to change counters that are not printed, so that there is nothing to print.
    fn only_keeps_books(&self, counters: &[Counter]) -> bool {
        let Outcome {
            effects,
            counter_changes,
            reveals,
            ..
        } = &self.outcome;
        let does_more = self.choice.is_some()
            || !self.rows().is_empty()
            || !effects.is_empty()
            || !reveals.is_empty();
        let mut changed = counter_changes.iter().map(|it| &counters[it.counter]);
        !does_more && !counter_changes.is_empty() && changed.all(|counter| !counter.is_printed)
    }

    fn warn_of_unprinted_counters(&self, rule: &RuleReader, words: &Vocabulary<W, E>) {
        let mut named = self.deciding_facts().filter_map(|it| words.counter_of(it));
        if self.is_printed
            && let Some(Counter { name, .. }) = named.find(|it| it.is_own() && !it.is_printed)
        {
            rule.whole().warn(format!(
                "the printed rule for `{}` asks about `{name}`, which is not printed; \
                 print the counter, or give the event `printed = false` too",
                self.name
            ));
        }
    }

    fn check_aim(&self, rule: &RuleReader, words: &Vocabulary<W, E>) -> Result<()> {
        if self.outcomes().all(Outcome::does_nothing) {
            rule.whole().warn(format!(
                "the event `{}` changes nothing; switch on one of its effects, or give it one",
                self.name
            ));
        } else if !self.outcomes().any(Outcome::can_be_aimed) {
            refuse_aim(rule, words)?;
        }
        Ok(())
    }

    /// No draw outside this can make it happen to any of so many men or units.
    fn possible(&self, most_members: u32) -> Option<Chance> {
        let possible = match (&self.outcome.odds, &self.outcome.binomial) {
            (_, Some(binomial)) => binomial.any(most_members),
            (Odds::Fixed(chance, _), _) => *chance,
            _ => return None,
        };
        (possible.share() < 1.0).then_some(possible)
    }

    /// What it is called within a sentence.
    pub fn called(&self) -> String {
        if self.title == label(&self.name) {
            self.name.replace('_', " ")
        } else {
            format!("“{}”", self.title)
        }
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn has_deck(&self) -> bool {
        self.deck.is_some()
    }

    /// Each effect that it or a row has, with what it could come to in one happening among so many `members`,
    /// if an amount comes to its `most` each time.
    pub fn effects(
        &self,
        members: u32,
        most: fn(&Amount) -> f64,
    ) -> impl Iterator<Item = (E, f64)> {
        self.outcomes_with_times(members)
            .flat_map(move |(outcome, times)| {
                outcome
                    .effects
                    .iter()
                    .map(move |it| (it.kind, times * it.amount.as_ref().map_or(0.0, most)))
            })
    }

    /// Whether it or a row has an effect that passes `test`.
    pub fn does(&self, test: impl Fn(E) -> bool) -> bool {
        let mut effects = self.outcomes().flat_map(|outcome| &outcome.effects);
        effects.any(|effect| test(effect.kind))
    }

    /// Whether it matters whom it falls on.
    pub(super) fn touches_each(&self) -> bool {
        self.outcomes().any(Outcome::touches_each)
    }
}
