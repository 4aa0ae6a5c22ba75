//! What an event or one of its rows does: its chance, whom it falls on, its effects and its counters.

use super::counter::LIMIT;
use super::look::look;
use super::reveal::Reveal;
use super::{Counter, EffectRecord, Nouns, Odds, RuleReader, Takes, Vocabulary};
use crate::dice::{Binomial, Chance};
use crate::expr::{Amount, Scope};
use crate::params::{Field, Form, Value};
use crate::{Result, suggest};

/// Where the amount of an effect stops, if facts or an exploding die take it past its own limit.
const CEILING: f64 = 10_000.0;
/// A set of men or units is the bits of one word.
const MOST_MEMBERS: usize = 64;
/// The most that `how_many` may be.
const MOST_STRUCK: f64 = 100.0;

pub(super) struct Outcome<W, E: 'static> {
    pub(super) odds: Odds,
    /// Whether the chance is rolled for each man or unit, and not once for all.
    pub(super) for_each: bool,
    /// For a fixed chance that is rolled for each.
    pub(super) binomial: Option<Binomial>,
    /// A row that names nobody falls on those whom its event struck.
    pub(super) who: Option<W>,
    pub(super) how_many: Option<Amount>,
    pub(super) effects: Vec<Effect<E>>,
    pub(super) counter_changes: Vec<CounterChange>,
    pub(super) reveals: Vec<Reveal>,
    /// Whether it does anything but change secrets.
    pub(super) is_seen: bool,
    /// Players cannot tell outcomes apart that have the same.
    pub(super) look: u32,
}

pub(super) struct Effect<E: 'static> {
    pub(super) record: &'static EffectRecord<E>,
    pub(super) kind: E,
    pub(super) amount: Option<Amount>,
}

pub(super) struct CounterChange {
    pub(super) counter: usize,
    /// Whether the amount is added to the counter, and does not replace it.
    pub(super) adds: bool,
    pub(super) amount: Amount,
    /// Whether the counter is open, and the amount names a secret.
    pub(super) is_a_clue: bool,
}

/// An event has a parameter for each of an outcome's settings, given or not; a row only for those that are given.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Event,
    Row,
}

impl<W, E: Copy> Outcome<W, E> {
    /// The rolls that one try takes, for a chance that is known before play.
    #[inline(always)]
    pub(super) fn fixed_rolls(&self) -> u32 {
        match self.odds {
            Odds::Fixed(chance, _) => chance.rolls(),
            _ => 1,
        }
    }

    pub(super) fn read(
        rule: &RuleReader,
        words: &Vocabulary<W, E>,
        scope: Scope,
        owner: Owner,
    ) -> Result<Self> {
        let setting = |part: &str, about: &str, usual: Value| match owner {
            Owner::Event => Some(rule.at(part, about).or(usual)),
            Owner::Row => rule.given(part, about),
        };
        let scope_of_one = Scope {
            moment: scope.moment | words.one,
            ..scope
        };

        // The chance is declared first, but what it may ask depends on this switch.
        let about = format!("rolled for each {}", words.nouns.one);
        let for_each = setting(&words.for_each_key(), &about, false.into());
        let is_on = |field: &Field| field.value().is_ok_and(|it| it.switch() == Some(true));
        let scope_of_chance = if for_each.as_ref().is_some_and(is_on) {
            &scope_of_one
        } else {
            &scope
        };
        let chance = setting("chance", "chance", 100.into());
        let odds = match &chance {
            Some(field) => Odds::read(field, scope_of_chance)?,
            None => Odds::Fixed(Chance::percent(100.0), None),
        };
        let for_each = for_each.map_or(Ok(false), |field| field.switch())?;

        let how_many = read_how_many(rule, words, &scope, for_each)?;
        let who = setting("who", "falls on", words.usual_who.into());
        let who = who.map(|field| (words.who)(&field)).transpose()?;
        let mut effects = Vec::new();
        for record in words.effects {
            let scope = if record.on_each {
                &scope_of_one
            } else {
                &scope
            };
            effects.extend(Effect::read(rule, record, scope, words.thing)?);
        }
        let mut binomial = None;
        if for_each && matches!(odds, Odds::Fixed(..)) {
            let percent = chance.map_or(Ok(100.0), |field| field.percent(0.0..=100.0))?;
            binomial = Some(Binomial::new(percent / 100.0, MOST_MEMBERS));
        }
        let counter_changes = CounterChange::read_all(rule, words, &scope)?;
        let reveals = Reveal::read_all(rule, words.counters)?;
        let is_open = |change: &CounterChange| !words.counters[change.counter].is_secret;
        Ok(Self {
            is_seen: !effects.is_empty()
                || !reveals.is_empty()
                || counter_changes.iter().any(is_open),
            look: look(rule.reader, &rule.key, words.counters),
            odds,
            for_each,
            binomial,
            who,
            how_many,
            effects,
            counter_changes,
            reveals,
        })
    }

    /// The numbers of the facts that it names, some perhaps more than once.
    pub(super) fn facts(&self) -> impl Iterator<Item = usize> {
        let of_effects = self.effects.iter().flat_map(|effect| &effect.amount);
        let of_changes = self.counter_changes.iter().map(|change| &change.amount);
        let amounts = of_effects.chain(of_changes).chain(&self.how_many);
        self.odds.facts().chain(amounts.flat_map(Amount::facts))
    }

    /// Whether it matters whom it falls on.
    pub(super) fn touches_each(&self) -> bool {
        self.effects.iter().any(|effect| effect.record.on_each)
    }

    /// Whether `who` or `how_many` has a clear meaning for it.
    pub(super) fn can_be_aimed(&self) -> bool {
        self.for_each || self.touches_each()
    }

    #[inline(always)]
    pub(super) fn does_nothing(&self) -> bool {
        self.effects.is_empty() && self.counter_changes.is_empty() && self.reveals.is_empty()
    }
}

fn read_how_many<W, E: Copy>(
    rule: &RuleReader,
    words: &Vocabulary<W, E>,
    scope: &Scope,
    for_each: bool,
) -> Result<Option<Amount>> {
    let Nouns { many, all, .. } = words.nouns;
    let Some(field) = rule.given("how_many", &format!("{many} struck")) else {
        return Ok(None);
    };
    if for_each {
        let problem = field.problem(format!("`how_many` is for an event rolled once for {all}"));
        return Err(problem.help(format!("remove it, or remove `{}`", words.for_each_key())));
    }
    field
        .amount(scope, 0.0..=MOST_STRUCK, MOST_STRUCK, Form::Whole)
        .map(Some)
}

/// For effects that fall on all together. Refuses a `who` or `how_many`, since the author may have
/// meant them to come once for each.
pub(super) fn refuse_aim<W, E: Copy>(rule: &RuleReader, words: &Vocabulary<W, E>) -> Result<()> {
    let is_one = |how_many: &Field| how_many.value().ok().and_then(Value::number) == Some(1.0);
    let is_all = |who: &Field| {
        let typed = who.value().map(Value::to_string).unwrap_or_default();
        let typed = typed.trim().to_lowercase();
        typed == words.usual_who || words.all_together.contains(&&*typed)
    };
    let how_many = rule.given("how_many", "").filter(|it| !is_one(it));
    let who = rule.given("who", "").filter(|it| !is_all(it));
    let Some(aim) = how_many.or(who) else {
        return Ok(());
    };
    if !rule.reader.is_typed(&rule.key) {
        return Ok(());
    }
    let Nouns { one, all, .. } = words.nouns;
    let key = &rule.key;
    let for_each = words.for_each_key();
    let cause = format!(
        "the effects of `{key}` fall on {all} as a whole, so they could come once, or once for each {one}"
    );
    let help = format!(
        "for once, remove `who` and `how_many`; for each {one}, write `{for_each} = true`, or give the number in the amount"
    );
    Err(aim.problem(cause).help(help))
}

impl<E: Copy> Effect<E> {
    /// `None` if it is not given, or is switched off.
    fn read(
        rule: &RuleReader,
        record: &'static EffectRecord<E>,
        scope: &Scope,
        thing: &dyn Fn(&Field) -> Result<usize>,
    ) -> Result<Option<Self>> {
        let Some(field) = rule.given(record.key, record.about) else {
            return Ok(None);
        };
        let effect = |kind, amount| Self {
            record,
            kind,
            amount,
        };
        Ok(match record.takes {
            Takes::Amount(form, most, kind) => {
                let amount = field.amount(scope, 0.0..=most, CEILING, form)?;
                Some(effect(kind, Some(amount)))
            }
            Takes::Switch(kind) => field.switch()?.then(|| effect(kind, None)),
            Takes::Choice(choices) => Some(effect(field.choice(choices)?, None)),
            Takes::Thing(kind) => Some(effect(kind(thing(&field)?), None)),
        })
    }
}

impl CounterChange {
    /// What is set comes before what is added.
    fn read_all<W, E: Copy>(
        rule: &RuleReader,
        words: &Vocabulary<W, E>,
        scope: &Scope,
    ) -> Result<Vec<Self>> {
        let counters = words.counters;
        let mut changes = Vec::new();
        for verb in ["set", "add"] {
            let table = format!("{}.{verb}", rule.key);
            if rule.reader.has(&table) {
                let problem = rule
                    .at(verb, "")
                    .problem(format!("`{verb}` must name a counter"));
                return Err(problem.help(format!(
                    "write `{verb}.guide = 1`, for a counter called guide"
                )));
            }
            for name in rule.reader.names(&table) {
                let part = format!("{verb}.{name}");
                let number = find_counter(&rule.at(&part, ""), &name, counters)?;
                let counter = &counters[number];
                let adds = verb == "add";
                let does = if adds { "changes by" } else { "becomes" };
                let field = rule.at(&part, &format!("{} {does}", counter.title.to_lowercase()));
                let amount = Self::read_amount(&field, counter, adds, scope)?;
                changes.push(Self {
                    counter: number,
                    adds,
                    is_a_clue: !counter.is_secret && amount.facts().any(|it| words.is_secret(it)),
                    amount,
                });
            }
        }
        Ok(changes)
    }

    /// A plain number that the counter cannot hold is a slip. Dice and formulas stop at its ends.
    fn read_amount(field: &Field, counter: &Counter, adds: bool, scope: &Scope) -> Result<Amount> {
        // One addition may take a counter from one end to the other.
        let widest = 2.0 * LIMIT as f64;
        let range = if !adds && field.value()?.number().is_some() {
            f64::from(counter.least)..=f64::from(counter.most)
        } else {
            -widest..=widest
        };
        field.amount(scope, range, widest, Form::Whole)
    }
}

fn find_counter(field: &Field, name: &str, counters: &[Counter]) -> Result<usize> {
    let counters = &counters[..counters.partition_point(Counter::is_own)];
    let number = counters.iter().position(|counter| counter.name == name);
    number.ok_or_else(|| {
        let help = match suggest(name, counters.iter().map(|counter| &counter.name)) {
            nearest if nearest.starts_with("did") => nearest,
            _ => format!(
                "put `{name} = 0` under [counters]; a rule of the game is changed under [modifiers]"
            ),
        };
        field
            .problem(format!("there is no counter `{name}`"))
            .help(help)
    })
}
