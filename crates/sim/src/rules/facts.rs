//! The facts of one scenario: the printed game's, how far each can go, and the author's own.

use super::characters::{End, State};
use super::terrain::YOMAS;
use super::{FIGHTS_A_DAY, PLENTY, Rules};
use crate::energy::points;
use engine::Result;
use engine::expr::{Fact, Scope};
use engine::house::{Counter, Score};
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
    StartEvent = 2048,
}

/// The occasions on which the next hex is known.
pub(crate) const NEXT_HEX: u32 = Occasion::Orders as u32 | Occasion::MorningEvent as u32;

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
#[derive(Clone, Copy)]
pub(crate) enum Other {
    /// Whether the platoon is in this terrain.
    Here(usize),
    /// Whether the next hex has this terrain.
    Next(usize),
    /// Whether it is at this named place.
    At(usize),
    /// Whether the next hex is a part of it.
    NextPlace(usize),
    Character(usize, State),
    Counter(usize),
}

/// The facts of one scenario.
pub(crate) struct Facts {
    /// The printed ones, then the `others`, then the counters.
    pub(crate) all: Vec<Fact>,
    /// Those of the terrains, the places and the characters.
    others: Vec<Other>,
    pub(crate) counters: Vec<Counter>,
    /// The printed ones, and then each character's ends.
    totals: Vec<Fact>,
}

impl Facts {
    pub(crate) fn read(reader: &Reader, rules: &Rules, printed: Printed) -> Result<Self> {
        let most = Most::new(reader, rules);
        let mut facts = Self {
            all: (printed.facts)(rules, &most),
            others: Vec::new(),
            counters: Vec::new(),
            totals: (printed.totals)(rules, &most),
        };
        facts.add_terrains(rules);
        facts.add_places(reader, rules)?;
        facts.add_characters(reader, rules, &most)?;
        facts.counters = Counter::read_all(reader)?;
        facts.all.extend(facts.counters.iter().map(Counter::fact));
        Ok(facts)
    }

    fn add(&mut self, other: Other, fact: Fact) {
        self.others.push(other);
        self.all.push(fact);
    }

    fn add_terrains(&mut self, rules: &Rules) {
        for (number, terrain) in rules.ground.terrains.iter().enumerate() {
            let is_reached =
                rules.map.has(number as u8) || number == YOMAS.into() || terrain.letter.is_none();
            let here = Fact::truth("", "whether the platoon is in this terrain")
                .within(0, is_reached)
                .one_of("in");
            let next = Fact::truth(
                "",
                "whether the next hex has this terrain, for `burn`, `rest`, `night` and a morning event",
            )
            .only(NEXT_HEX)
            .one_of("next");
            self.add(
                Other::Here(number),
                here.named(&format!("in_{}", terrain.key)),
            );
            self.add(
                Other::Next(number),
                next.named(&format!("next_{}", terrain.key)),
            );
        }
    }

    fn add_places(&mut self, reader: &Reader, rules: &Rules) -> Result<()> {
        for (number, place) in rules.places.iter().enumerate() {
            let at = Fact::truth("", "whether the platoon is in a hex of that place");
            let next = Fact::truth(
                "",
                "whether the next hex is a part of that place, for `burn`, `rest`, `night` and a morning event",
            );
            for (other, fact, lead) in [
                (Other::At(number), at, "at"),
                (Other::NextPlace(number), next.only(NEXT_HEX), "next"),
            ] {
                let name = format!("{lead}_{}", place.name);
                refuse_if_taken(reader, &place.key(), &name, &self.all)?;
                self.add(other, fact.named(&name));
            }
        }
        Ok(())
    }

    fn add_characters(&mut self, reader: &Reader, rules: &Rules, most: &Most) -> Result<()> {
        for (number, character) in rules.characters.iter().enumerate() {
            for state in State::ALL {
                let fact = match state {
                    State::Present => Fact::truth("present", "whether he is with the platoon"),
                    State::Fit => {
                        Fact::truth("fit", "whether he is with it, unwounded and on his feet")
                    }
                    State::Wounded => Fact::truth("wounded", "whether he is with it, and wounded"),
                    State::Energy => Fact::decimal(
                        "energy",
                        most.debt,
                        LOTS,
                        "his energy, and 0 on a stretcher or once he is gone",
                    ),
                };
                let name = format!("{}_{}", character.name, fact.name);
                refuse_if_taken(reader, &character.key(), &name, &self.all)?;
                self.add(Other::Character(number, state), fact.named(&name));
            }
            for end in End::ALL {
                let name = character.word_for(end);
                refuse_if_taken(reader, &character.key(), &name, &self.totals)?;
                self.totals
                    .push(Fact::truth("", end.record().about).named(&name));
            }
        }
        Ok(())
    }

    /// What the `nth` fact after the printed ones asks about.
    #[inline(always)]
    pub(crate) fn other(&self, nth: usize) -> Other {
        match self.others.get(nth) {
            Some(&other) => other,
            None => Other::Counter(nth - self.others.len()),
        }
    }

    /// What the `fact` with this number asks about, unless it is a printed one.
    pub(super) fn beyond_the_printed(&self, fact: usize) -> Option<Other> {
        let printed = self.all.len() - self.others.len() - self.counters.len();
        fact.checked_sub(printed).map(|nth| self.other(nth))
    }

    /// Whether the `fact` with this number is about the next hex.
    pub(crate) fn looks_ahead(&self, fact: usize) -> bool {
        let other = self.beyond_the_printed(fact);
        matches!(other, Some(Other::Next(_) | Other::NextPlace(_)))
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

/// `key` is that of the place or the character whose fact would have this `name`.
fn refuse_if_taken(reader: &Reader, key: &str, name: &str, facts: &[Fact]) -> Result<()> {
    if facts.iter().all(|fact| fact.name != name) {
        return Ok(());
    }
    let cause = format!("`{key}` would have the fact `{name}`, which already has a meaning");
    Err(reader
        .at(key)
        .problem(cause)
        .help("give it another name; its `title` is what is printed"))
}

fn face(least: f64, most: f64) -> Fact {
    Fact::decimal("face", least, most, "the game's face, for the win to test").only(Score::FOR_WIN)
}
