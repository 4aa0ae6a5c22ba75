//! What a condition may ask during a game: all that a player would know then, and no more.

use super::terrain::YOMAS;
use super::{FIGHTS_A_DAY, PLENTY, Rules};
use crate::energy::points;
use engine::Result;
use engine::expr::{Fact, Scope};
use engine::house::{Counter, MOST_COUNTERS};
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

const ORDERS: u32 = Occasion::Orders as u32;
const CARRY: u32 = Occasion::Carry as u32;
const FOUGHT: u32 = Occasion::AfterFight as u32;
const FIGHT: u32 = Occasion::Fight as u32 | FOUGHT;
const MAN: u32 = Occasion::Man as u32;
const MET: u32 = Occasion::Meeting as u32 | FIGHT;
const EVENT: u32 = Occasion::MorningEvent as u32 | Occasion::LaterEvent as u32 | FOUGHT;
const ORDERED: u32 = CARRY | MET | Occasion::Armour as u32 | Occasion::LaterEvent as u32;

const LOTS: f64 = PLENTY as f64;

/// Declares an enum of facts, in the order of their numbers, and a function that describes them.
macro_rules! facts {
    (enum $kinds:ident, fn $describe:ident($($argument:tt)*) { $($name:ident: $fact:expr,)* }) => {
        engine::kinds! { pub(crate) enum $kinds { $($name),* } }

        pub(crate) fn $describe($($argument)*) -> Vec<Fact> {
            vec![$($fact),*]
        }
    };
}
pub(super) use facts;

facts! { enum Known, fn printed(rules: &Rules, most: &Most) {
    Day: Fact::whole("day", 1, most.days, "the day of the game, from 1"),
    Date: Fact::date("date", "today's date").within(rules.calendar.date(1) as i32, rules.calendar.date(rules.calendar.days) as i32),
    Men: men(rules, "men", "the men with the platoon"),
    FitMen: men(rules, "fit_men", "the unwounded men on their feet"),
    WalkingWounded: men(rules, "walking_wounded", "the wounded men on their feet"),
    StretcherCases: men(rules, "stretcher_cases", "the stretcher cases"),
    Collapsed: men(rules, "collapsed", "the collapsed men"),
    MenLost: men(rules, "men_lost", "the men lost so far"),
    LeftBehind: men(rules, "left_behind", "the men left at a cost in face"),
    MeanEnergy: Fact::decimal("mean_energy", most.debt, LOTS, "the men's mean energy, without stretcher cases"),
    LowestEnergy: Fact::decimal("lowest_energy", most.debt, LOTS, "the weakest man's energy, without stretcher cases"),
    Pool: Fact::decimal("pool", 0.0, LOTS, "the energy in the pool"),
    Rations: Fact::whole("rations", 0, most.rations, "the rations in hand"),
    OfficerPresent: Fact::truth("officer_present", "whether the officer is with the platoon"),
    OfficerEnergy: Fact::decimal("officer_energy", 0.0, most.officer_energy, "his energy, and 0 once he is gone"),
    OfficerWounded: Fact::truth("officer_wounded", "whether he is wounded"),
    OfficerCarried: Fact::truth("officer_carried", "whether he needs carrying"),
    Burned: Fact::decimal("burned", 0.0, most.burned, "the points that he has burned"),
    Deeds: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out"),
    Grenades: Fact::whole("grenades", 0, rules.combat.armour.grenades as i32, "the anti-tank grenades left"),
    HasLmg: Fact::truth("has_lmg", "whether the platoon has the LMG"),
    HasLauncher: Fact::truth("has_launcher", "whether it has the launcher"),
    DaysToRoad: Fact::whole("days_to_road", 0, 9999, "the marches to the road by this route, or 0"),
    DaysToRiver: Fact::whole("days_to_river", 0, 9999, "the marches to the river by this route"),
    CostToRiver: Fact::decimal("cost_to_river", 0.0, LOTS, "the energy that those marches cost"),
    PastRoad: Fact::truth("past_road", "whether the platoon has reached the road"),
    Crossed: Fact::truth("crossed", "whether it has reached the river"),
    InCover: Fact::truth("in_cover", "whether this hex gives cover"),
    DaysRested: Fact::whole("days_rested", 0, most.days, "the days rested in this hex"),
    Marching: Fact::truth("marching", "whether today is a march, once orders are given").only(ORDERED),
    AtNight: Fact::truth("at_night", "whether today's march is by night, once orders are given").only(ORDERED),
    Stretchers: men(rules, "stretchers", "the stretchers already taken up, for `carry`").only(CARRY),
    IsStretcherCase: Fact::truth("is_stretcher_case", "whether this man is wounded rather than collapsed, for `carry`").only(CARRY),
    Enemy: Fact::whole("enemy", 0, most.enemy, "the enemy not yet hit, in a meeting or a fight").only(MET),
    Guerrillas: Fact::truth("guerrillas", "whether they are guerrillas, in a meeting or a fight").only(MET),
    LyingInWait: Fact::truth("lying_in_wait", "whether we saw them first, in a meeting or a fight").only(MET),
    Ambushed: Fact::truth("ambushed", "whether they ambushed us, in a meeting or a fight").only(MET),
    Round: Fact::whole("round", 1, most.rounds, "the rounds fought, for `break_off` and after a fight").only(FIGHT),
    HitsTaken: Fact::whole("hits_taken", 0, rules.men as i32 + 1, "the hits on us in this fight, for `break_off` and after a fight").only(FIGHT),
    HitsMade: Fact::whole("hits_made", 0, most.enemy, "the hits on them in this fight, for `break_off` and after a fight").only(FIGHT),
    Times: Fact::whole("times", 0, most.times, "how often this event has happened, for an event").only(EVENT),
    Patrol: Fact::truth("patrol", "whether they were a foot patrol, after a fight").only(FOUGHT).newcomer(),
    Lorries: Fact::truth("lorries", "whether they came in lorries, after a fight").only(FOUGHT).newcomer(),
    Won: Fact::truth("won", "whether they broke and we did not, after a fight").only(FOUGHT).newcomer(),
    Lost: Fact::truth("lost", "whether we broke and they did not, after a fight").only(FOUGHT).newcomer(),
    BrokeOff: Fact::truth("broke_off", "whether we chose to break off, after a fight").only(FOUGHT).newcomer(),
    ManEnergy: Fact::decimal("man_energy", most.debt, LOTS, "his energy, for what is rolled for each man").only(MAN).newcomer(),
    ManWounded: Fact::truth("man_wounded", "whether he is wounded, for what is rolled for each man").only(MAN).newcomer(),
    ManBearing: Fact::truth("man_bearing", "whether he bore a stretcher on the last march, for what is rolled for each man").only(MAN).newcomer(),
}}

pub(crate) fn men(rules: &Rules, name: &'static str, about: &'static str) -> Fact {
    Fact::whole(name, 0, rules.men as i32, about)
}

/// How far a scenario lets the facts go.
pub(crate) struct Most {
    days: i32,
    debt: f64,
    officer_energy: f64,
    pub(crate) burned: f64,
    rations: i32,
    enemy: i32,
    rounds: i32,
    times: i32,
}

impl Most {
    fn new(reader: &Reader, rules: &Rules) -> Self {
        let (days, combat, keys) = (
            rules.calendar.days as i32,
            &rules.combat,
            reader.keys("events"),
        );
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

/// What a fact after the [`Known`] ones asks about.
pub(crate) enum Other {
    /// A terrain, and whether of the next hex.
    Terrain(usize, bool),
    Counter(usize),
}

#[inline(always)]
pub(crate) fn other_fact(fact: usize, rules: &Rules) -> Other {
    let nth = fact - Known::ALL.len();
    match nth.checked_sub(2 * rules.ground.terrains.len()) {
        Some(counter) => Other::Counter(counter % MOST_COUNTERS),
        None => Other::Terrain(nth / 2, nth % 2 == 1),
    }
}

/// The facts of one scenario: the [`Known`] ones, then two for each terrain, then the counters.
pub(crate) struct Facts {
    pub(crate) all: Vec<Fact>,
    pub(crate) counters: Vec<Counter>,
    pub(crate) most: Most,
}

impl Facts {
    /// No counter may take the name of one of the `totals`.
    pub(crate) fn read(
        reader: &Reader,
        rules: &Rules,
        totals: fn(&Rules, &Most, f64, f64) -> Vec<Fact>,
    ) -> Result<Self> {
        let most = Most::new(reader, rules);
        let mut all = printed(rules, &most);
        for (terrain, number) in rules.ground.terrains.iter().zip(0..) {
            let reached = rules.map.has(number) || number == YOMAS || terrain.letter.is_none();
            let mut here = Fact::truth("", "whether the platoon is in this terrain")
                .within(0, reached)
                .one_of("in");
            let mut next = Fact::truth(
                "",
                "whether the next hex is, for `burn`, `rest` and `night`",
            )
            .only(ORDERS)
            .one_of("next");
            here.name = format!("in_{}", terrain.key).into();
            next.name = format!("next_{}", terrain.key).into();
            all.extend([here, next]);
        }
        let counters =
            Counter::read_all(reader, all.iter().chain(&totals(rules, &most, 0.0, 0.0)))?;
        all.extend(counters.iter().map(Counter::fact));
        Ok(Self {
            all,
            counters,
            most,
        })
    }

    pub(crate) fn scope<'s>(&'s self, knobs: &'s Knobs, moment: Occasion) -> Scope<'s> {
        Scope {
            facts: &self.all,
            knobs,
            moment: moment as u32,
        }
    }
}
