//! The author's own events: a moment, a condition, a chance and effects.

use super::combat::Bands;
use super::facts::{Facts, Occasion};
use super::{Rules, label};
use engine::dice::{Binomial, Chance, Roll, fresh_seed};
use engine::expr::Condition;
use engine::params::{Form, Reader};
use engine::{Result, suggest};

pub(crate) const MOST_EVENTS: usize = 32;
/// The most face that all events together could give or take in a game.
const MOST_FACE: f64 = 5_000_000.0;

const SETTINGS: [&str; 7] = ["moment", "when", "knobs", "chance", "for_each_man", "who", "how_many"];

/// Makes an effect of a rolled amount.
type Rolled = fn(Roll) -> Effect;

/// Each effect that has an amount: its key, whether that is whole, its limit, and its words.
const AMOUNTS: [(&str, Form, f64, &str, Rolled); 8] = [
    ("lose_energy", Form::Decimal, 1000.0, "energy lost", |roll| Effect::Energy(roll, -1.0)),
    ("gain_energy", Form::Decimal, 1000.0, "energy gained", |roll| Effect::Energy(roll, 1.0)),
    ("lose_poles", Form::Whole, 100.0, "poles lost", Effect::LosePoles),
    ("lose_days", Form::Whole, 100.0, "days lost", Effect::LoseDays),
    ("lose_rations", Form::Whole, 100.0, "rations lost", |roll| Effect::Rations(roll, -1.0)),
    ("gain_rations", Form::Whole, 100.0, "rations gained", |roll| Effect::Rations(roll, 1.0)),
    ("lose_face", Form::Decimal, 100.0, "face lost", |roll| Effect::Face(roll, -1.0)),
    ("gain_face", Form::Decimal, 100.0, "face gained", |roll| Effect::Face(roll, 1.0)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Morning,
    AfterHazards,
    Evening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Men,
    Everyone,
    Officer,
    Walkers,
    Fit,
    Wounded,
    StretcherCases,
}

/// An amount's `f64` is its sign.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Energy(Roll, f64),
    LosePoles(Roll),
    LoseDays(Roll),
    Rations(Roll, f64),
    Face(Roll, f64),
    Wound(Bands),
    Straggle,
}

pub(crate) enum Odds {
    /// One roll; then it falls on so many, or on all.
    Platoon(Chance, Option<Roll>),
    EachMan(Binomial),
}

pub(crate) struct Event {
    pub(crate) name: String,
    pub(crate) moment: Moment,
    pub(crate) condition: Condition,
    pub(crate) odds: Odds,
    pub(crate) who: Who,
    pub(crate) effects: Vec<Effect>,
    /// The parameters that belong to it.
    pub(crate) keys: Vec<String>,
}

/// All that is needed to rule an event out, as most are on most days.
#[derive(Clone, Copy)]
pub(crate) struct Trigger {
    pub(crate) number: usize,
    /// Its dice come from its name, so that adding another event does not move them.
    pub(crate) purpose: u32,
    /// No draw outside this can make it happen, however many men there are.
    pub(crate) possible: Chance,
}

pub(crate) struct Events {
    pub(crate) all: Vec<Event>,
    /// The events of each moment.
    pub(crate) at: [Vec<Trigger>; 3],
    /// The least and most face that they could add to a game.
    pub(crate) face: (f64, f64),
}

pub(crate) fn effect_keys() -> impl Iterator<Item = &'static str> {
    AMOUNTS.iter().map(|(key, ..)| *key).chain(["wound", "straggle"])
}

impl Events {
    pub(crate) fn read(reader: &Reader, rules: &Rules, facts: &Facts) -> Result<Self> {
        let mut events = Self { all: Vec::new(), at: Default::default(), face: (0.0, 0.0) };
        for (number, name) in reader.names("events").into_iter().enumerate() {
            let table = reader.at(format!("events.{name}"));
            if number == MOST_EVENTS {
                return Err(table.problem(format!("a scenario may have at most {MOST_EVENTS} events")));
            }
            let event = Event::read(reader, name, rules, facts)?;
            let rolls = if matches!(event.odds, Odds::EachMan(_)) { rules.men + 1 } else { 1 };
            for effect in &event.effects {
                if let Effect::Face(roll, sign) = effect {
                    let end = if *sign < 0.0 { &mut events.face.0 } else { &mut events.face.1 };
                    *end += sign * roll.most() * f64::from(rolls * rules.calendar.days);
                }
            }
            if events.face.1 - events.face.0 > MOST_FACE {
                let message = format!("the events could move face by more than the limit of {MOST_FACE}");
                return Err(table.problem(message).help("use smaller amounts"));
            }
            let purpose =
                event.name.bytes().fold(0, |hash, byte| fresh_seed(hash, byte.into())) as u32 | 1 << 31;
            let possible = match &event.odds {
                Odds::Platoon(chance, _) => *chance,
                Odds::EachMan(odds) => odds.any(rules.men + 1),
            };
            events.at[event.moment as usize].push(Trigger { number, purpose, possible });
            events.all.push(event);
        }
        Ok(events)
    }
}

impl Event {
    fn read(reader: &Reader, name: String, rules: &Rules, facts: &Facts) -> Result<Self> {
        let table = format!("events.{name}");
        let key = |part: &str| format!("{table}.{part}");
        let field =
            |part: &str, about: &str| reader.at(key(part)).about(format!("{}: {about}", label(&name)));
        let effect_list = || format!("the effects are {}", effect_keys().collect::<Vec<_>>().join(", "));
        let parts = reader.names(&table);
        let known = || effect_keys().chain(SETTINGS);
        if let Some(stray) = parts.iter().find(|part| !known().any(|known| known == *part)) {
            let problem =
                reader.at(key(stray)).problem(format!("an event has no effect or setting `{stray}`"));
            return Err(problem.help(format!("{}\n{}", suggest(stray, known()), effect_list())));
        }
        if !parts.iter().any(|part| effect_keys().any(|effect| effect == part)) {
            return Err(reader
                .at(&table)
                .problem(format!("the event `{name}` has no effect"))
                .help(effect_list()));
        }

        let moments = [
            ("morning", Moment::Morning),
            ("after_hazards", Moment::AfterHazards),
            ("evening", Moment::Evening),
        ];
        let moment = field("moment", "moment").choice(&moments)?;
        let knobs = reader.knobs_called(&key("knobs"), &format!("{}: ", label(&name)))?;
        let known = if moment == Moment::Morning { Occasion::MorningEvent } else { Occasion::LaterEvent };
        let condition = field("when", "condition").or("always").condition(&facts.scope(&knobs, known))?;
        let percent = field("chance", "chance").or(100).percent(0.0..=100.0)?;
        let for_each_man = field("for_each_man", "rolled for each man").or(false).switch()?;
        let how_many = field("how_many", "men struck");
        let odds = match (for_each_man, reader.has(&key("how_many"))) {
            (true, true) => {
                let problem = how_many.problem("`how_many` is for an event rolled once for the platoon");
                return Err(problem.help("remove it, or remove `for_each_man`"));
            }
            (true, false) => Odds::EachMan(Binomial::new(percent / 100.0, 64)),
            (false, limited) => Odds::Platoon(
                Chance::percent(percent),
                limited.then(|| how_many.roll(0.0..=100.0, Form::Whole)).transpose()?,
            ),
        };
        let who = field("who", "falls on").or("men").choice(&[
            ("men", Who::Men),
            ("everyone", Who::Everyone),
            ("officer", Who::Officer),
            ("walkers", Who::Walkers),
            ("fit_men", Who::Fit),
            ("wounded", Who::Wounded),
            ("stretcher_cases", Who::StretcherCases),
        ])?;

        let mut effects = Vec::new();
        for (part, form, most, about, effect) in AMOUNTS {
            if reader.has(&key(part)) || !reader.names(&key(part)).is_empty() {
                effects.push(effect(field(part, about).roll(0.0..=most, form)?));
            }
        }
        if reader.has(&key("wound")) {
            effects.push(Effect::Wound(field("wound", "wound").choice(&[
                ("light", Bands::new(0.0, 0.0)),
                ("stretcher", Bands::new(0.0, 100.0)),
                ("killed", Bands::new(100.0, 0.0)),
                ("bullet", rules.combat.bullets),
                ("fragment", rules.combat.fragments),
            ])?));
        }
        if reader.has(&key("straggle")) && field("straggle", "men drop out").switch()? {
            effects.push(Effect::Straggle);
        }
        let keys = parts.iter().filter(|part| *part != "knobs").map(|part| key(part)).collect();
        let event = Self { name, moment, condition, odds, who, effects, keys };
        let aimed = who != Who::Men || matches!(event.odds, Odds::Platoon(_, Some(_)));
        if event.effects.is_empty() {
            let warning = format!(
                "the event `{}` changes nothing; set `straggle = true`, or give it an effect",
                event.name
            );
            reader.at(table).warn(warning);
        } else if aimed && !for_each_man && !event.touches_men() {
            reader.at(&table).warn(format!(
                "`{table}` falls on the platoon as a whole, so `who` and `how_many` change nothing; \
                 remove them, or use `for_each_man`"
            ));
        }
        Ok(event)
    }

    /// Whether it matters whom it falls on.
    pub(crate) fn touches_men(&self) -> bool {
        self.costs_men()
            || self.effects.iter().any(|effect| matches!(effect, Effect::Energy(..) | Effect::LosePoles(_)))
    }

    /// Whether it can make other losses likelier, so that its own do not show all that it costs.
    pub(crate) fn weakens(&self) -> bool {
        self.effects.iter().any(|effect| match effect {
            Effect::Energy(_, sign) | Effect::Rations(_, sign) => *sign < 0.0,
            Effect::Wound(bands) => bands.0[0].share() < 1.0,
            other => matches!(other, Effect::LosePoles(_) | Effect::LoseDays(_)),
        })
    }

    /// Whether it can itself take men from the platoon.
    pub(crate) fn costs_men(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Wound(_) | Effect::Straggle))
    }
}
