//! The facts of one scenario: the printed game's, how far each can go, and the author's own.

use super::terrain::YOMAS;
use super::{FIGHTS_A_DAY, PLENTY, Rules};
use crate::energy::points;
use engine::Result;
use engine::expr::{Fact, Scope};
use engine::house::{Counter, MOST_COUNTERS, Score};
use engine::params::{Knobs, Reader};

/// When a condition is asked, as one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Occasion {
    /// Before the next hex is chosen: the launcher, and the switches.
    Anytime = 1,
    /// Burning, resting and marching by night.
    Orders = 2,
    Carry = 4,
    Meeting = 8,
    Fight = 16,
    Armour = 32,
    MorningEvent = 64,
    LaterEvent = 128,
    AfterFight = 256,
    Modifier = 512,
    /// Along with an event's own, when it is rolled for one man.
    Man = 1024,
}

pub(crate) const LOTS: f64 = PLENTY as f64;

/// The printed game's facts and totals. Their records are with the play that works them out.
#[derive(Clone, Copy)]
pub(crate) struct Printed {
    pub(crate) facts: fn(&Rules, &Most) -> Vec<Fact>,
    pub(crate) totals: fn(&Rules, &Most) -> Vec<Fact>,
}

pub(crate) fn men(rules: &Rules, name: &'static str, about: &'static str) -> Fact {
    Fact::whole(name, 0, rules.men as i32, about)
}

/// How far a scenario lets the facts go.
pub(crate) struct Most {
    pub(crate) days: i32,
    pub(crate) debt: f64,
    pub(crate) officer_energy: f64,
    pub(crate) burned: f64,
    pub(crate) rations: i32,
    pub(crate) enemy: i32,
    pub(crate) rounds: i32,
    pub(crate) times: i32,
}

impl Most {
    fn new(reader: &Reader, rules: &Rules) -> Self {
        let days = rules.calendar.days as i32;
        let combat = &rules.combat;
        let keys = reader.keys("events");
        let given = |effect: &str| keys.iter().any(|key| key.ends_with(effect));
        let is_after_fight = |key: &&str| {
            reader
                .at(format!("events.{key}"))
                .value()
                .is_ok_and(|it| it.to_string().trim().eq_ignore_ascii_case("after_fight"))
        };
        let after_fight = keys
            .iter()
            .filter(|key| key.ends_with(".moment"))
            .any(is_after_fight);
        // Modifiers are read later, and may take any of these numbers as far as it can go.
        let modified = !reader.keys("modifiers").is_empty();
        let usual = |usual: f64, widest: f64| if modified { widest } else { usual };
        let enemy = combat.guerrillas.men.most().max(combat.patrols.men.most());
        let (enemy, rounds) = match after_fight {
            true => (
                enemy.max(combat.lorries.men.into()),
                combat.firefight.rounds.max(combat.lorries.rounds),
            ),
            false => (enemy, combat.firefight.rounds),
        };
        let is_capped = rules.food.capped && !given(".gain_energy");
        Self {
            days,
            debt: usual(if rules.debt { -LOTS } else { 0.0 }, -LOTS),
            officer_energy: usual(
                if is_capped {
                    points(rules.start_energy)
                } else {
                    LOTS
                },
                LOTS,
            ),
            burned: usual(points(rules.officer.burn_costs), 20.0) * f64::from(days),
            // A day may bring food from a village, lorries, a patrol and guerrillas.
            rations: if given(".gain_rations") {
                PLENTY as i32
            } else {
                rules.food.start as i32 + 4 * days
            },
            enemy: usual(enemy, super::combat::MOST_ENEMY) as i32,
            rounds: usual(rounds.into(), 100.0) as i32,
            times: days * if after_fight { FIGHTS_A_DAY as i32 } else { 1 } - 1,
        }
    }
}

/// What a fact after the printed ones asks about.
pub(crate) enum Other {
    /// Whether the platoon is in this terrain.
    Here(usize),
    /// Whether the next hex has this terrain.
    Next(usize),
    Counter(usize),
}

#[inline(always)]
pub(crate) fn other_fact(nth: usize, rules: &Rules) -> Other {
    match nth.checked_sub(2 * rules.ground.terrains.len()) {
        Some(counter) => Other::Counter(counter % MOST_COUNTERS),
        None if nth.is_multiple_of(2) => Other::Here(nth / 2),
        None => Other::Next(nth / 2),
    }
}

/// The facts of one scenario.
pub(crate) struct Facts {
    /// The printed ones, then two for each terrain, then the counters.
    pub(crate) all: Vec<Fact>,
    pub(crate) counters: Vec<Counter>,
    totals: Vec<Fact>,
}

impl Facts {
    pub(crate) fn read(reader: &Reader, rules: &Rules, printed: Printed) -> Result<Self> {
        let most = Most::new(reader, rules);
        let mut all = (printed.facts)(rules, &most);
        for (terrain, number) in rules.ground.terrains.iter().zip(0..) {
            let reached = rules.map.has(number) || number == YOMAS || terrain.letter.is_none();
            let mut here = Fact::truth("", "whether the platoon is in this terrain")
                .within(0, reached)
                .one_of("in");
            let mut next = Fact::truth(
                "",
                "whether the next hex is, for `burn`, `rest` and `night`",
            )
            .only(Occasion::Orders as u32)
            .one_of("next");
            here.name = format!("in_{}", terrain.key).into();
            next.name = format!("next_{}", terrain.key).into();
            all.extend([here, next]);
        }
        let totals = (printed.totals)(rules, &most);
        let counters = Counter::read_all(reader)?;
        all.extend(counters.iter().map(Counter::fact));
        Ok(Self {
            all,
            counters,
            totals,
        })
    }

    /// What is known of a finished game whose face is from `least` to `most`, but for the counters.
    pub(crate) fn totals(&self, least: f64, most: f64) -> Vec<Fact> {
        self.totals
            .iter()
            .cloned()
            .chain([face(least, most)])
            .collect()
    }

    pub(crate) fn scope<'s>(&'s self, knobs: &'s Knobs, moment: Occasion) -> Scope<'s> {
        Scope {
            facts: &self.all,
            knobs,
            moment: moment as u32,
        }
    }
}

fn face(least: f64, most: f64) -> Fact {
    Fact::decimal("face", least, most, "the game's face, for the win to test").only(Score::FOR_WIN)
}
