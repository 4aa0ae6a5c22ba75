//! What the author's own events may say in this game: its moments, its men and its effects.

use super::facts::{Facts, Occasion};
use super::{FIGHTS_A_DAY, Rules};
use engine::Result;
use engine::expr::Amount;
use engine::house::{self, EffectRecord, Takes, Vocabulary};
use engine::params::{Form, Reader};

pub(crate) type Events = house::Events<Who, Effect>;
pub(crate) type Event = house::Event<Who, Effect>;

/// The most face that all events together could give or take in a game.
pub(crate) const MOST_FACE: f64 = 5_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Morning,
    AfterHazards,
    Evening,
    Start,
    AfterFight,
    AtBank,
}

const MOMENTS: [(&str, u32); 6] = [
    ("morning", Occasion::MorningEvent as u32),
    ("after_hazards", Occasion::LaterEvent as u32),
    ("evening", Occasion::LaterEvent as u32),
    ("start", Occasion::StartEvent as u32),
    ("after_fight", Occasion::AfterFight as u32),
    ("at_bank", Occasion::LaterEvent as u32),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Men,
    Everyone,
    Officer,
    Walkers,
    Fit,
    Wounded,
    StretcherCases,
    Character(usize),
}

const WHO: [(&str, Who); 7] = [
    ("men", Who::Men),
    ("everyone", Who::Everyone),
    ("officer", Who::Officer),
    ("walkers", Who::Walkers),
    ("fit_men", Who::Fit),
    ("wounded", Who::Wounded),
    ("stretcher_cases", Who::StretcherCases),
];

/// An `f64` is the sign of its amount.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Energy(f64),
    Poles(f64),
    LoseDays,
    Rations(f64),
    Face(f64),
    Pool(f64),
    Wound(Wound),
    Straggle,
    Rejoin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wound {
    Light,
    Stretcher,
    Killed,
    Bullet,
    Fragment,
}

const WOUNDS: [(&str, Effect); 5] = [
    ("light", Effect::Wound(Wound::Light)),
    ("stretcher", Effect::Wound(Wound::Stretcher)),
    ("killed", Effect::Wound(Wound::Killed)),
    ("bullet", Effect::Wound(Wound::Bullet)),
    ("fragment", Effect::Wound(Wound::Fragment)),
];

/// In the order in which an event's effects happen.
#[rustfmt::skip]
pub(crate) const EFFECTS: [EffectRecord<Effect>; 14] = [
    EffectRecord::on_each("lose_energy", "energy lost", Takes::Amount(Form::Decimal, 1000.0, Effect::Energy(-1.0))),
    EffectRecord::on_each("gain_energy", "energy gained", Takes::Amount(Form::Decimal, 1000.0, Effect::Energy(1.0))),
    EffectRecord::on_each("lose_poles", "poles lost", Takes::Amount(Form::Whole, 100.0, Effect::Poles(-1.0))),
    EffectRecord::on_each("gain_poles", "poles gained", Takes::Amount(Form::Whole, 100.0, Effect::Poles(1.0))),
    EffectRecord::on_all("lose_days", "days lost", Takes::Amount(Form::Whole, 100.0, Effect::LoseDays)),
    EffectRecord::on_all("lose_rations", "rations lost", Takes::Amount(Form::Whole, 100.0, Effect::Rations(-1.0))),
    EffectRecord::on_all("gain_rations", "rations gained", Takes::Amount(Form::Whole, 100.0, Effect::Rations(1.0))),
    EffectRecord::on_all("lose_face", "face lost", Takes::Amount(Form::Decimal, 100.0, Effect::Face(-1.0))),
    EffectRecord::on_all("gain_face", "face gained", Takes::Amount(Form::Decimal, 100.0, Effect::Face(1.0))),
    EffectRecord::on_all("lose_pool", "energy taken from the pool", Takes::Amount(Form::Decimal, 1000.0, Effect::Pool(-1.0))),
    EffectRecord::on_all("gain_pool", "energy added to the pool", Takes::Amount(Form::Decimal, 1000.0, Effect::Pool(1.0))),
    EffectRecord::on_each("wound", "wound", Takes::Choice(&WOUNDS)),
    EffectRecord::on_each("straggle", "men drop out", Takes::Switch(Effect::Straggle)),
    EffectRecord::on_all("gain_men", "stragglers brought in", Takes::Amount(Form::Whole, 100.0, Effect::Rejoin)),
];

/// Lends `read` the words that an event may use.
pub(super) fn with_vocabulary<T>(
    reader: &Reader,
    rules: &Rules,
    facts: &Facts,
    read: impl FnOnce(&Vocabulary<Who, Effect>) -> Result<T>,
) -> Result<T> {
    let mut who = WHO.to_vec();
    let mut all_together = vec!["everyone", "officer"];
    for (number, character) in rules.characters.iter().enumerate() {
        let name = character.name.as_str();
        if who.iter().any(|&(taken, _)| taken == name) {
            let cause = format!("`{name}` already has a meaning in `who`");
            let problem = reader.at(character.key()).problem(cause);
            return Err(problem.help("give the character another name"));
        }
        who.push((name, Who::Character(number)));
        all_together.push(name);
    }
    read(&Vocabulary {
        facts: &facts.all,
        counters: &facts.counters,
        moments: &MOMENTS,
        at_a_glance: &|bit, fact| super::glance::given(facts, bit, fact),
        one: Occasion::Man as u32,
        nouns: house::Nouns {
            one: "man",
            many: "men",
            all: "the platoon",
        },
        who: &|field| field.choice(&who),
        usual_who: "men",
        thing: &|field| Err(field.problem("no effect in this game names a thing")),
        all_together: &all_together,
        effects: &EFFECTS,
        sides: &["policy"],
    })
}

/// No `moment` comes round more often than this in a game.
pub(crate) fn times(rules: &Rules, moment: usize) -> u32 {
    rules.calendar.days
        * if moment == Moment::AfterFight as usize {
            FIGHTS_A_DAY
        } else {
            1
        }
}

/// The least and most face that events could add to a game that is played by any of these versions of them.
pub(crate) fn face<'e>(
    reader: &Reader,
    rules: &Rules,
    versions: impl Iterator<Item = &'e Events> + Clone,
) -> Result<(f64, f64)> {
    let mut least = 0.0;
    let mut most = 0.0;
    let mut by_dice_alone = 0.0;
    for (number, event) in versions
        .clone()
        .take(1)
        .flat_map(|events| &events.all)
        .enumerate()
    {
        let times = times(rules, event.moment);
        let in_a_game = |sign: f64, most: fn(&Amount) -> f64| {
            let at_once = |events: &Events| {
                let effects = events.all[number].effects(rules.men + 1, most);
                effects
                    .filter(|(it, _)| matches!(it, Effect::Face(own) if *own == sign))
                    .map(|(_, most)| most)
                    .sum()
            };
            versions.clone().map(at_once).fold(0.0, f64::max) * f64::from(times)
        };
        least -= in_a_game(-1.0, Amount::most);
        most += in_a_game(1.0, Amount::most);
        // What facts will make of an amount cannot be said, so there play stops at the limit.
        let unless_open = |amount: &Amount| if amount.is_open() { 0.0 } else { amount.most() };
        by_dice_alone += in_a_game(-1.0, unless_open) + in_a_game(1.0, unless_open);
        if by_dice_alone > MOST_FACE {
            let message =
                format!("the events could move face by more than the limit of {MOST_FACE}");
            return Err(reader
                .at(format!("events.{}", event.name))
                .problem(message)
                .help("use smaller amounts"));
        }
    }
    Ok((least.max(-MOST_FACE), most.min(MOST_FACE)))
}

/// Whether it can make other losses likelier, so that its own do not show all that it costs.
pub(crate) fn weakens(event: &Event) -> bool {
    event.does(|effect| match effect {
        Effect::Energy(sign) | Effect::Rations(sign) | Effect::Poles(sign) | Effect::Pool(sign) => {
            sign < 0.0
        }
        Effect::Wound(wound) => wound != Wound::Killed,
        other => matches!(other, Effect::LoseDays),
    })
}

/// Whether it can itself take men from the platoon.
pub(crate) fn costs_men(event: &Event) -> bool {
    event.does(|effect| matches!(effect, Effect::Wound(_) | Effect::Straggle))
}

pub(crate) fn brings_men_in(event: &Event) -> bool {
    event.does(|effect| matches!(effect, Effect::Rejoin))
}
