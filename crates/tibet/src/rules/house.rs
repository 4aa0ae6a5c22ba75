//! The author's own rules for a battle: what its events may say, and units that arrive late.

use super::Side;
use super::forces::Profile;
use super::kinds::Kind;
use super::plan::Address;
use super::situation::{EVENT, TURN, UNIT};
use engine::Result;
use engine::expr::{Condition, Fact, Knobs, Rolled, Scope};
use engine::game::Firing;
use engine::house::{self, Counter, EffectRecord, Odds, RuleReader, Takes, Vocabulary};
use engine::params::{Field, Form, Reader, Value};

/// Those whom an event falls on are a bit for each unit.
pub(crate) type Events = house::Events<u32, Effect>;

const MOST_ARRIVALS: usize = 8;

#[derive(Clone, Copy)]
pub(crate) enum Moment {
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
}

pub(crate) const EFFECTS: [EffectRecord<Effect>; 4] = [
    EffectRecord::on_each(
        "hits",
        "hits",
        Takes::Amount(Form::Whole, 100.0, Effect::Hits),
    ),
    EffectRecord::on_each("pin", "they are pinned", Takes::Switch(Effect::Pin)),
    EffectRecord::on_each("shake", "they are shaken", Takes::Switch(Effect::Shake)),
    EffectRecord::on_each("jam", "their guns jam", Takes::Switch(Effect::Jam)),
];

pub(crate) struct House {
    pub(crate) events: Events,
    /// For each event that offers a choice, when that side's plan takes it.
    pub(crate) answers: Vec<Option<Condition>>,
    pub(crate) arrivals: Vec<Arrival>,
}

pub(crate) struct Arrival {
    pub(crate) key: String,
    pub(crate) purpose: u32,
    pub(crate) units: u32,
    /// The first on which it may come.
    pub(crate) turn: u32,
    pub(crate) when: Rolled<Condition>,
    pub(crate) odds: Odds,
    pub(crate) firing: Firing,
}

/// The units that a list such as `["maxim", "tibetan swords_2"]` names. A side, or `everyone`, names all of its own.
fn named(field: &Field, kinds: &[Kind], units: &[Profile]) -> Result<u32> {
    let names: Vec<_> = match field.any()? {
        Value::List(names) => names.iter().map(Value::to_string).collect(),
        names => names.to_string().split(',').map(str::to_owned).collect(),
    };
    let mut set = 0;
    for name in names.iter().map(|name| name.trim().to_lowercase()) {
        let of_side = |side: Side| {
            let rest = name.strip_prefix(side.key())?;
            (rest.is_empty() || rest.starts_with(char::is_whitespace))
                .then(|| (Some(side), rest.trim()))
        };
        let (side, rest) = Side::BOTH
            .into_iter()
            .find_map(of_side)
            .unwrap_or((None, &name));
        let is_all = rest == "everyone" || (rest.is_empty() && side.is_some());
        let address = Address::read(
            if is_all { "all" } else { rest },
            kinds,
            &["everyone", "british", "tibetan"],
            field,
        )?;
        for (id, unit) in units.iter().enumerate() {
            set |= u32::from(
                side.is_none_or(|side| side == unit.side)
                    && address.closeness(&unit.label).is_some(),
            ) << id;
        }
    }
    Ok(set)
}

/// Marks those of one side's `army` that some arrival brings.
pub(super) fn hold_back(reader: &Reader, kinds: &[Kind], army: &mut [Profile]) -> Result<()> {
    for heading in arrivals(reader)? {
        let field = heading.at("who", "units");
        let late = named(&field, kinds, army)?;
        for unit in army
            .iter_mut()
            .enumerate()
            .filter(|(nth, _)| late >> nth & 1 == 1)
            .map(|(_, unit)| unit)
        {
            if std::mem::replace(&mut unit.late, true) {
                return Err(field
                    .problem(format!("{} is in two arrivals", unit.name))
                    .help("name it in one"));
            } else if unit.orders.emplaced {
                return Err(field
                    .problem(format!(
                        "{} is set up in its works, and cannot arrive",
                        unit.name
                    ))
                    .help("name the other units one by one"));
            }
        }
        if army
            .iter()
            .all(|unit| unit.late || unit.is_gun() || unit.is_garrison())
        {
            let problem = field.problem(format!(
                "the {} side would begin with no infantry or horse",
                army[0].side.name()
            ));
            return Err(problem.help(
                "name fewer units, such as `swords_2`, or put the side first, as in `british guns`",
            ));
        }
    }
    Ok(())
}

fn arrivals<'r>(reader: &'r Reader) -> Result<Vec<RuleReader<'r>>> {
    let heading = |name| {
        RuleReader::read(
            reader,
            format!("arrivals.{name}"),
            "an arrival",
            &["who", "turn", "chance", "when", "knobs"],
        )
    };
    house::names(reader, "arrivals", MOST_ARRIVALS)?
        .into_iter()
        .map(heading)
        .collect()
}

impl House {
    /// `knobs` are each side's plan's.
    pub(super) fn read(
        reader: &Reader,
        (facts, counters): (&[Fact], &[Counter]),
        (kinds, units): (&[Kind], &[Profile]),
        (knobs, turns): (&[Knobs], u32),
    ) -> Result<Self> {
        let who = |field: &Field| {
            let set = named(field, kinds, units)?;
            if set == 0 {
                field.warn(format!(
                    "`{}` names no unit in this battle; give it some under [forces]",
                    field.value()?
                ));
            }
            Ok(set)
        };
        let words = Vocabulary {
            facts,
            counters,
            moments: &MOMENTS,
            one: UNIT,
            nouns: house::Nouns {
                one: "unit",
                many: "units",
                all: "the battle",
            },
            who: &who,
            usual_who: "everyone",
            all_together: &Side::KEYS,
            effects: &EFFECTS,
            sides: &Side::KEYS,
        };
        let events = Events::read(reader, &words, units.len() as u32)?;
        let [british, tibetan] = [0, 1]
            .map(|side| events.answers(reader, side, Side::KEYS[side], facts, &knobs[side], &[]));
        let answers = british?
            .into_iter()
            .zip(tibetan?)
            .map(|(british, tibetan)| british.or(tibetan))
            .collect();
        let arrival = |heading: RuleReader| {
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
            Ok(Arrival {
                units: who(&heading.at("who", "units"))?,
                turn,
                when: heading
                    .at("when", "condition")
                    .or("always")
                    .rolled_condition(&scope)?,
                odds: Odds::read(&heading.at("chance", "chance each turn").or(100), &scope)?,
                purpose: house::purpose(&heading.key),
                firing: Firing {
                    label: heading.title.clone(),
                    keys: heading.keys(),
                    times: 0,
                },
                key: heading.key,
            })
        };
        Ok(Self {
            events,
            answers,
            arrivals: arrivals(reader)?
                .into_iter()
                .map(arrival)
                .collect::<Result<_>>()?,
        })
    }

    pub(crate) fn hits(&self) -> bool {
        self.events
            .all
            .iter()
            .any(|event| event.does(|effect| effect == Effect::Hits))
    }
}
