//! What an event or one of its rows does: its chance, whom it falls on, its effects and its counters.

use super::counter::LIMIT;
use super::{Counter, Heading, Odds};
use crate::dice::{Binomial, Chance};
use crate::expr::{Amount, Fact, Scope};
use crate::params::{Field, Form, Reader, Value};
use crate::{Result, suggest};

/// Where the amount of an effect stops, if facts or an exploding die take it past its own limit.
const CEILING: f64 = 10_000.0;

/// What a game lets its events say. `W` names some of its men or units, and `E` is what can be done.
pub struct Vocabulary<'v, W, E: 'static> {
    /// The game's own, and then one for each of the `counters`.
    pub facts: &'v [Fact],
    pub counters: &'v [Counter],
    /// Each moment's name, and the bit of the facts that are known then.
    pub moments: &'v [(&'v str, u32)],
    /// The bit of the facts about the one man or unit that is being rolled for.
    pub one: u32,
    /// "man", "men", and all of them together: "the platoon".
    pub nouns: [&'static str; 3],
    pub who: &'v dyn Fn(&Field) -> Result<W>,
    /// What `who` says if it is not given.
    pub usual_who: &'static str,
    /// What else `who` may say of an effect on all together, and leave no doubt that it happens once.
    pub all_together: &'static [&'static str],
    pub verbs: &'static [Verb<E>],
    /// The tables of the players who may be given a choice.
    pub sides: &'v [&'v str],
}

/// An effect that an event may have.
pub struct Verb<E: 'static> {
    pub key: &'static str,
    /// "energy lost".
    pub(super) about: &'static str,
    /// Whether it falls on each one struck, and not on all together.
    pub(super) on_each: bool,
    takes: Takes<E>,
}

impl<E> Verb<E> {
    pub const fn on_each(key: &'static str, about: &'static str, takes: Takes<E>) -> Self {
        Self {
            key,
            about,
            on_each: true,
            takes,
        }
    }

    pub const fn on_all(key: &'static str, about: &'static str, takes: Takes<E>) -> Self {
        Self {
            key,
            about,
            on_each: false,
            takes,
        }
    }
}

pub enum Takes<E: 'static> {
    /// From 0 up to a limit.
    Amount(Form, f64, E),
    Switch(E),
    Choice(&'static [(&'static str, E)]),
}

pub(super) struct Effect<E: 'static> {
    pub(super) verb: &'static Verb<E>,
    pub(super) kind: E,
    pub(super) amount: Option<Amount>,
}

/// A change to a counter.
pub(super) struct Count {
    pub(super) counter: usize,
    pub(super) adds: bool,
    pub(super) amount: Amount,
}

pub(super) struct Outcome<W, E: 'static> {
    pub(super) odds: Odds,
    pub(super) for_each: bool,
    /// For a fixed chance that is rolled for each.
    pub(super) binomial: Option<Binomial>,
    /// A row that names nobody falls on those whom its event struck.
    pub(super) who: Option<W>,
    pub(super) how_many: Option<Amount>,
    pub(super) effects: Vec<Effect<E>>,
    pub(super) counts: Vec<Count>,
}

impl<W, E: Copy> Vocabulary<'_, W, E> {
    pub(super) fn for_each(&self) -> String {
        format!("for_each_{}", self.nouns[0])
    }

    pub(super) fn offer(&self, reader: &Reader) {
        let Some(mut offers) = reader.offers.as_ref().map(|offers| offers.borrow_mut()) else {
            return;
        };
        let effect = |verb: &Verb<E>| {
            let first = match verb.takes {
                Takes::Amount(..) => 1.into(),
                Takes::Switch(_) => true.into(),
                Takes::Choice(choices) => choices[0].0.into(),
            };
            (verb.key.to_owned(), verb.about.to_owned(), first)
        };
        offers.moments = self
            .moments
            .iter()
            .map(|(name, _)| (*name).to_owned())
            .collect();
        (offers.effects, offers.nouns) = (
            self.verbs.iter().map(effect).collect(),
            [self.nouns[0], self.nouns[1]],
        );
    }

    /// The keys that say what is done.
    pub(super) fn effect_keys(&self) -> Vec<&'static str> {
        self.verbs
            .iter()
            .map(|verb| verb.key)
            .chain(["set", "add"])
            .collect()
    }
}

impl<W, E: Copy> Outcome<W, E> {
    /// An event has a parameter for each setting, given or not; a row only for those that are given.
    pub(super) fn read(
        heading: &Heading,
        words: &Vocabulary<W, E>,
        scope: Scope,
        is_row: bool,
    ) -> Result<Self> {
        let setting = |part: &str, about: &str, usual: Value| match is_row {
            true => heading.given(part, about),
            false => Some(heading.at(part, about).or(usual)),
        };
        let ([one, many, _], each_key) = (words.nouns, words.for_each());
        let of_one = Scope {
            moment: scope.moment | words.one,
            ..scope
        };
        let for_each = setting(&each_key, &format!("rolled for each {one}"), false.into());
        let is_each = for_each
            .as_ref()
            .is_some_and(|field| field.value().is_ok_and(|it| it.switch() == Some(true)));
        let odds = setting("chance", "chance", 100.into())
            .map(|it| Odds::read(&it, if is_each { &of_one } else { &scope }));
        let odds = odds
            .transpose()?
            .unwrap_or(Odds::Fixed(Chance::percent(100.0), None));
        let for_each = for_each.map_or(Ok(false), |field| field.switch())?;
        let how_many = match heading.given("how_many", &format!("{many} struck")) {
            Some(field) if for_each => {
                let problem = field.problem(format!(
                    "`how_many` is for an event rolled once for {}",
                    words.nouns[2]
                ));
                return Err(problem.help(format!("remove it, or remove `{each_key}`")));
            }
            field => field
                .map(|field| field.amount(&scope, 0.0..=100.0, 100.0, Form::Whole))
                .transpose()?,
        };
        let who = setting("who", "falls on", words.usual_who.into())
            .map(|it| (words.who)(&it))
            .transpose()?;

        let mut effects = Vec::new();
        for verb in words.verbs {
            let Some(field) = heading.given(verb.key, verb.about) else {
                continue;
            };
            let (kind, amount) = match verb.takes {
                Takes::Amount(form, most, kind) => {
                    let scope = if verb.on_each { &of_one } else { &scope };
                    (kind, Some(field.amount(scope, 0.0..=most, CEILING, form)?))
                }
                Takes::Switch(kind) if field.switch()? => (kind, None),
                Takes::Switch(_) => continue,
                Takes::Choice(choices) => (field.choice(choices)?, None),
            };
            effects.push(Effect { verb, kind, amount });
        }
        let binomial = match &odds {
            Odds::Fixed(..) if for_each => {
                let percent = setting("chance", "chance", 100.into())
                    .map_or(Ok(100.0), |it| it.percent(0.0..=100.0))?;
                Some(Binomial::new(percent / 100.0, 64))
            }
            _ => None,
        };
        let counts = Count::read_all(heading, words.counters, &scope)?;
        Ok(Self {
            odds,
            for_each,
            binomial,
            who,
            how_many,
            effects,
            counts,
        })
    }

    pub(super) fn touches_each(&self) -> bool {
        self.effects.iter().any(|effect| effect.verb.on_each)
    }

    pub(super) fn does_nothing(&self) -> bool {
        self.effects.is_empty() && self.counts.is_empty()
    }

    /// Refuses `who` or `how_many` on what happens to all together, since once for each may be meant.
    pub(super) fn refuse_aim(&self, heading: &Heading, words: &Vocabulary<W, E>) -> Result<()> {
        let is_all = |who: &Field| {
            let typed = who
                .value()
                .map(|who| who.to_string().trim().to_lowercase())
                .unwrap_or_default();
            typed == words.usual_who || words.all_together.contains(&&*typed)
        };
        let how_many = heading
            .given("how_many", "")
            .filter(|it| it.value().ok().and_then(Value::number) != Some(1.0));
        let aim = how_many.or(heading.given("who", "").filter(|who| !is_all(who)));
        let Some(aim) = aim.filter(|_| heading.reader.is_typed(&heading.key)) else {
            return Ok(());
        };
        let [one, _, all] = words.nouns;
        Err(aim
            .problem(format!("the effects of `{}` fall on {all} as a whole, so they could come once, or once for each {one}", heading.key))
            .help(format!(
                "for once, remove `who` and `how_many`; for each {one}, write `{} = true`, or give the number in the amount",
                words.for_each()
            )))
    }
}

impl Count {
    fn read_all(heading: &Heading, counters: &[Counter], scope: &Scope) -> Result<Vec<Self>> {
        let mut counts = Vec::new();
        for (verb, adds, about) in [("set", false, "becomes"), ("add", true, "changes by")] {
            if heading.reader.has(&format!("{}.{verb}", heading.key)) {
                let problem = heading
                    .at(verb, "")
                    .problem(format!("`{verb}` must name a counter"));
                return Err(problem.help(format!(
                    "write `{verb}.guide = 1`, for a counter called guide"
                )));
            }
            for name in heading.reader.names(&format!("{}.{verb}", heading.key)) {
                let field = |about: &str| heading.at(&format!("{verb}.{name}"), about);
                let Some(counter) = counters.iter().position(|counter| counter.name == name) else {
                    let declare = format!(
                        "put `{name} = 0` under [counters]; a rule of the game is changed under [modifiers]"
                    );
                    let help = match suggest(&name, counters.iter().map(|counter| &counter.name)) {
                        nearest if nearest.starts_with("did") => nearest,
                        _ => declare,
                    };
                    return Err(field("")
                        .problem(format!("there is no counter `{name}`"))
                        .help(help));
                };
                let Counter {
                    title,
                    range: (least, most),
                    ..
                } = &counters[counter];
                let field = field(&format!("{} {about}", title.to_lowercase()));
                // A plain number that the counter cannot hold is a slip; dice and formulas stop at its ends.
                let range = match !adds && field.value()?.number().is_some() {
                    true => f64::from(*least)..=f64::from(*most),
                    false => -2.0 * LIMIT as f64..=2.0 * LIMIT as f64,
                };
                let amount = field.amount(scope, range, 2.0 * LIMIT as f64, Form::Whole)?;
                counts.push(Self {
                    counter,
                    adds,
                    amount,
                });
            }
        }
        Ok(counts)
    }
}
