//! The author's own rules for a battle: what its events may say, and units that arrive late.

use super::address::{Address, Label, names_in};
use super::ground::{Changes, Fate, Terrain};
use super::kinds::Kind;
use super::{Side, Sides};
use engine::Result;
use engine::expr::{Condition, Fact, Rolled, Scope};
use engine::game::Firing;
use engine::house::{
    self, Counter, EffectRecord, Modifiers, Odds, RuleReader, Sections, Takes, Vocabulary,
};
use engine::params::{Field, Form, Reader};
use std::cell::{Cell, RefCell};
use std::sync::Arc;

/// An event says whom it falls on by a place in [`House::targets`].
pub(crate) type Events = house::Events<usize, Effect>;

pub(crate) const MOST_ARRIVALS: usize = 8;

/// When a fact is asked for, as one bit.
pub(crate) const EVENT: u32 = 1;
pub(crate) const TURN: u32 = 2;
pub(crate) const UNIT: u32 = 4;
pub(crate) const END: u32 = 8;
/// For a fact that has no meaning in this battle.
pub(crate) const NEVER: u32 = 0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Moment {
    #[default]
    Start,
    TurnStart,
    TurnEnd,
}

const MOMENTS: [(&str, u32); 3] = [("start", EVENT), ("turn_start", EVENT), ("turn_end", EVENT)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Hits,
    Pin,
    Shake,
    Jam,
    Wake,
    /// To the ground.
    Change(Changes),
}

const fn change(changes: usize) -> Effect {
    Effect::Change(changes as Changes)
}

pub(crate) const EFFECTS: [EffectRecord<Effect>; 8] = [
    EffectRecord::on_each(
        "hits",
        "hits",
        Takes::Amount(Form::Whole, 100.0, Effect::Hits),
    ),
    EffectRecord::on_each("pin", "they are pinned", Takes::Switch(Effect::Pin)),
    EffectRecord::on_each("shake", "they are shaken", Takes::Switch(Effect::Shake)),
    EffectRecord::on_each("jam", "their guns jam", Takes::Switch(Effect::Jam)),
    EffectRecord::on_each("wake", "they wake", Takes::Switch(Effect::Wake)),
    EffectRecord::on_all("open", "gate opened", Takes::Thing(change)),
    EffectRecord::on_all("breach", "wall or gate breached", Takes::Thing(change)),
    EffectRecord::on_all("remove", "terrain removed", Takes::Thing(change)),
];

pub(crate) struct House {
    /// All that a house rule may name, the counters last.
    pub(crate) facts: Vec<Fact>,
    pub(crate) events: Events,
    /// Each `who` of the events and their rows, and then of the copies that modifiers call for.
    pub(crate) targets: Vec<Who>,
    /// All that the events can do to the ground.
    pub(super) changes_to_ground: Changes,
}

/// Everything in a battle that a house rule can name.
#[derive(Clone, Copy)]
pub(super) struct Roll<'r> {
    pub(super) sides: &'r Sides,
    pub(super) kinds: &'r [Kind],
    pub(super) terrain: &'r Terrain,
}

pub(crate) struct Arrival {
    pub(crate) key: String,
    pub(crate) purpose: u32,
    pub(crate) who: Who,
    /// The first on which it may come.
    pub(crate) turn: u32,
    pub(crate) when: Rolled<Condition>,
    pub(crate) odds: Odds,
    pub(crate) firing: Firing,
}

/// A list such as `["maxim", "tibetan swords_2"]`. Which units it names depends on how the armies are set up.
pub(crate) struct Who {
    /// Where it is written, and what it says there.
    pub(crate) key: String,
    pub(crate) typed: String,
    names: Vec<Name>,
}

struct Name {
    /// `None` stands for both.
    side: Option<Side>,
    address: Address,
}

impl Who {
    fn read(field: &Field, roll: Roll) -> Result<Self> {
        let read = |name: &String| Name::read(&name.to_lowercase(), roll, field);
        Ok(Self {
            names: names_in(field)?.iter().map(read).collect::<Result<_>>()?,
            key: field.key().to_owned(),
            typed: field.value()?.to_string(),
        })
    }

    pub(crate) fn names(&self, side: Side, label: Label) -> bool {
        let fits = |name: &Name| name.side != Some(side.enemy()) && name.address.names(label);
        self.names.iter().any(fits)
    }

    /// Whether it names every unit that `side` could have.
    pub(crate) fn names_all(&self, side: Side) -> bool {
        let fits = |name: &Name| name.side != Some(side.enemy()) && name.address == Address::All;
        self.names.iter().any(fits)
    }
}

impl Name {
    /// A side alone, or `everyone`, names all of its own.
    fn read(typed: &str, roll: Roll, field: &Field) -> Result<Self> {
        let first_word = typed.split_whitespace().next();
        let mut sides = Side::BOTH.into_iter();
        let side = sides.find(|side| first_word == Some(&roll.sides[*side].key));
        let rest = side.map_or(typed, |side| typed[roll.sides[side].key.len()..].trim());
        let address = if rest == "everyone" || (rest.is_empty() && side.is_some()) {
            Address::All
        } else {
            let [first, second] = roll.sides.keys();
            Address::read(rest, roll.kinds, &["everyone", first, second], field)?
        };
        Ok(Self { side, address })
    }
}

impl Arrival {
    pub(super) fn read_all(
        reader: &Reader,
        facts: &[Fact],
        roll: Roll,
        turns: u32,
    ) -> Result<Vec<Arc<Self>>> {
        let names = house::names(reader, "arrivals", MOST_ARRIVALS)?;
        let read = |name| Self::read(reader, format!("arrivals.{name}"), facts, roll, turns);
        names.iter().map(read).collect()
    }

    pub(super) fn read(
        reader: &Reader,
        key: String,
        facts: &[Fact],
        roll: Roll,
        turns: u32,
    ) -> Result<Arc<Self>> {
        let known = ["who", "turn", "chance", "when", "knobs", "rule"];
        let heading = RuleReader::read(reader, key, "an arrival", &known)?;
        let who = Who::read(&heading.at("who", "units"), roll)?;
        let scope = Scope {
            facts,
            knobs: &heading.knobs()?,
            moment: TURN,
        };
        let first = heading.at("turn", "first turn").or(1);
        let turn = first.whole(1..=60)? as u32;
        if turn > turns {
            first.warn(format!(
                "`{}` never comes, since the battle ends on turn {turns}",
                heading.key
            ));
        }
        let when = heading.at("when", "condition").or("always");
        let chance = heading.at("chance", "chance each turn").or(100);
        Ok(Arc::new(Self {
            who,
            turn,
            when: when.rolled_condition(&scope)?,
            odds: Odds::read(&chance, &scope)?,
            purpose: house::purpose(&heading.key),
            firing: Firing {
                label: heading.title.clone(),
                keys: heading.keys(),
                times: 0,
            },
            key: heading.key,
        }))
    }
}

/// Lends `read` the words that an event may use, and adds each `who` that it meets to the `targets`, and each change to the `changes`.
fn with_vocabulary<T>(
    facts: &[Fact],
    counters: &[Counter],
    roll: Roll,
    targets: &mut Vec<Who>,
    changes: &mut Changes,
    read: impl FnOnce(&Vocabulary<usize, Effect>) -> T,
) -> T {
    let targets = RefCell::new(targets);
    let who = |field: &Field| {
        let mut targets = targets.borrow_mut();
        targets.push(Who::read(field, roll)?);
        Ok(targets.len() - 1)
    };
    let changes = Cell::from_mut(changes);
    let thing = |field: &Field| {
        field.any()?;
        let fate = Fate::of_key(field.key()).expect("only a fate takes a thing");
        let piece = roll.terrain.piece_named(field, fate)?;
        let named = roll.terrain.changes_to(piece, fate);
        changes.set(changes.get() | named);
        Ok(named.into())
    };
    let sides = roll.sides.keys();
    read(&Vocabulary {
        thing: &thing,
        facts,
        counters,
        moments: &MOMENTS,
        at_a_glance: &|_, _| None,
        one: UNIT,
        nouns: engine::house::Nouns {
            one: "unit",
            many: "units",
            all: "the battle",
        },
        who: &who,
        usual_who: "everyone",
        all_together: &sides,
        effects: &EFFECTS,
        sides: &sides,
    })
}

impl House {
    pub(super) fn read(
        reader: &Reader,
        facts: Vec<Fact>,
        counters: &[Counter],
        roll: Roll,
        most_units: u32,
    ) -> Result<Self> {
        let mut targets = Vec::new();
        let mut changes = 0;
        let events = with_vocabulary(
            &facts,
            counters,
            roll,
            &mut targets,
            &mut changes,
            |words| Events::read(reader, words, most_units),
        )?;
        Ok(Self {
            facts,
            events,
            targets,
            changes_to_ground: changes,
        })
    }

    /// Each event as the `modifiers` may leave it.
    pub(super) fn sections(
        &mut self,
        modifiers: &Modifiers,
        reader: &Reader,
        roll: Roll,
        most_units: u32,
    ) -> Result<Sections<Events>> {
        let Self {
            facts,
            events,
            targets,
            changes_to_ground: changes,
        } = self;
        with_vocabulary(facts, &events.counters, roll, targets, changes, |words| {
            events.sections(modifiers, reader, words, most_units)
        })
    }

    pub(crate) fn hits(&self) -> bool {
        self.events
            .all
            .iter()
            .any(|event| event.does(|effect| effect == Effect::Hits))
    }
}
