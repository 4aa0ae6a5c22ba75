//! What a condition may ask during a game: all that a player would know then, and no more.

use crate::energy::points;
use crate::lanes::Lanes;
use crate::men::Men;
use crate::platoon::Platoon;
use crate::rules::Rules;
use crate::rules::terrain::YOMAS;
use engine::expr::{Fact, Scope};
use engine::params::Knobs;

/// When a condition is asked, as one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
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
}

const ORDERS: u32 = Moment::Orders as u32;
const CARRY: u32 = Moment::Carry as u32;
const FIGHT: u32 = Moment::Fight as u32;
const MET: u32 = Moment::Meeting as u32 | FIGHT;
const EVENT: u32 = Moment::MorningEvent as u32 | Moment::LaterEvent as u32;
const ORDERED: u32 = CARRY | MET | Moment::Armour as u32 | Moment::LaterEvent as u32;

/// The most rations that a platoon can hold, and more than any energy in points.
pub(crate) const PLENTY: u32 = 250_000;
const LOTS: f64 = PLENTY as f64;

/// What is known only while one matter is being decided.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matter {
    pub(crate) stretchers: u32,
    pub(crate) stretcher_case: bool,
    pub(crate) enemy: u32,
    pub(crate) guerrillas: bool,
    pub(crate) lying_in_wait: bool,
    pub(crate) ambushed: bool,
    pub(crate) round: u32,
    pub(crate) hits_taken: u32,
    pub(crate) hits_made: u32,
    pub(crate) times: u32,
}

/// Declares each fact once, with its value. After them come two for each terrain.
macro_rules! facts {
    (|$rules:ident, $platoon:ident, $matter:ident, $lanes:ident, $most:ident| $($name:ident: $fact:expr => $value:expr,)*) => {
        #[derive(Clone, Copy)]
        enum Known { $($name),* }

        const KNOWN: &[Known] = &[$(Known::$name),*];

        fn printed($rules: &Rules, $most: &Most) -> Vec<Fact> {
            vec![$($fact),*]
        }

        #[inline(always)]
        pub(crate) fn value(
            fact: usize, $rules: &Rules, $platoon: &Platoon, $matter: &Matter, $lanes: impl Lanes,
        ) -> f64 {
            match KNOWN.get(fact) {
                $(Some(Known::$name) => f64::from($value),)*
                None => {
                    let (terrain, ahead) = ((fact - KNOWN.len()) / 2, (fact - KNOWN.len()) % 2 == 1);
                    let step = if ahead { &$platoon.next } else { &$platoon.here };
                    f64::from(usize::from(step.terrain) == terrain)
                }
            }
        }
    };
}

facts! { |rules, platoon, matter, lanes, most|
    Day: Fact::whole("day", 1, most.days, "the day of the game, from 1") => platoon.day,
    Date: Fact::date("date", "today's date").within(rules.calendar.date(1) as i32, rules.calendar.date(rules.calendar.days) as i32)
        => rules.calendar.date(platoon.day) as i32,
    Men: men(rules, "men", "the men with the platoon") => platoon.present.but_officer().count(),
    Fit: men(rules, "fit_men", "the unwounded men on their feet") => platoon.fit().but_officer().count(),
    Wounded: men(rules, "walking_wounded", "the wounded men on their feet")
        => (platoon.walkers() & platoon.wounded).but_officer().count(),
    Stretcher: men(rules, "stretcher_cases", "the stretcher cases") => platoon.stretcher_cases.but_officer().count(),
    Collapsed: men(rules, "collapsed", "the collapsed men") => platoon.collapsed.but_officer().count(),
    Lost: men(rules, "men_lost", "the men lost so far") => rules.men - platoon.present.but_officer().count(),
    Left: men(rules, "left_behind", "the men left at a cost in face") => platoon.left_behind,
    Mean: Fact::decimal("mean_energy", most.debt, LOTS, "the men's mean energy, without stretcher cases")
        => mean_energy(platoon, lanes),
    Lowest: Fact::decimal("lowest_energy", most.debt, LOTS, "the weakest man's energy, without stretcher cases")
        => points(platoon.sharers().each().map(|man| platoon.energy.0[man.number()]).min().unwrap_or(0)),
    Pool: Fact::decimal("pool", 0.0, LOTS, "the energy in the pool") => points(platoon.pool),
    Rations: Fact::whole("rations", 0, most.rations, "the rations in hand") => platoon.rations,
    Officer: Fact::truth("officer_present", "whether the officer is with the platoon") => platoon.present.has_officer(),
    OfficerEnergy: Fact::decimal("officer_energy", 0.0, most.officer_energy, "his energy, and 0 once he is gone")
        => points(platoon.officer_energy * i32::from(platoon.present.has_officer())),
    OfficerWounded: Fact::truth("officer_wounded", "whether he is wounded") => platoon.wounded.has_officer(),
    OfficerCarried: Fact::truth("officer_carried", "whether he needs carrying")
        => (platoon.present - platoon.walkers()).has_officer(),
    Burned: Fact::decimal("burned", 0.0, points(rules.officer.burn_costs) * f64::from(most.days), "the points that he has burned") => points(platoon.burned),
    Deeds: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out") => platoon.deeds,
    Grenades: Fact::whole("grenades", 0, rules.combat.armour.grenades as i32, "the anti-tank grenades left") => platoon.grenades,
    Lmg: Fact::truth("has_lmg", "whether the platoon has the LMG") => platoon.has_lmg,
    Launcher: Fact::truth("has_launcher", "whether it has the launcher") => platoon.has_launcher,
    ToRoad: Fact::whole("days_to_road", 0, 9999, "the marches to the road by this route, or 0") => platoon.here.days_to_road,
    ToRiver: Fact::whole("days_to_river", 0, 9999, "the marches to the river by this route") => platoon.here.days_to_river,
    Cost: Fact::decimal("cost_to_river", 0.0, LOTS, "the energy that those marches cost") => points(platoon.here.cost_to_river),
    PastRoad: Fact::truth("past_road", "whether the platoon has reached the road") => platoon.road_day > 0,
    Crossed: Fact::truth("crossed", "whether it has reached the river") => platoon.river_day > 0,
    Cover: Fact::truth("in_cover", "whether this hex gives cover") => platoon.here.cover,
    Rested: Fact::whole("days_rested", 0, most.days, "the days rested in this hex") => platoon.days_rested,
    Marching: Fact::truth("marching", "whether today is a march, once orders are given").only(ORDERED) => platoon.marching,
    Night: Fact::truth("at_night", "whether today's march is by night, once orders are given").only(ORDERED)
        => platoon.at_night,
    Stretchers: men(rules, "stretchers", "the stretchers already taken up, for `carry`").only(CARRY) => matter.stretchers,
    StretcherCase: Fact::truth("is_stretcher_case", "whether this man is wounded rather than collapsed, for `carry`").only(CARRY)
        => matter.stretcher_case,
    Enemy: Fact::whole("enemy", 0, most.enemy, "the enemy not yet hit, in a meeting or a fight").only(MET) => matter.enemy,
    Guerrillas: Fact::truth("guerrillas", "whether they are guerrillas, in a meeting or a fight").only(MET) => matter.guerrillas,
    InWait: Fact::truth("lying_in_wait", "whether we saw them first, in a meeting or a fight").only(MET) => matter.lying_in_wait,
    Ambushed: Fact::truth("ambushed", "whether they ambushed us, in a meeting or a fight").only(MET) => matter.ambushed,
    Round: Fact::whole("round", 1, rules.combat.firefight.rounds as i32, "the rounds fought, for `break_off`").only(FIGHT) => matter.round,
    Taken: Fact::whole("hits_taken", 0, rules.men as i32 + 1, "the hits on us in this fight, for `break_off`").only(FIGHT) => matter.hits_taken,
    Made: Fact::whole("hits_made", 0, most.enemy, "the hits on them in this fight, for `break_off`").only(FIGHT) => matter.hits_made,
    Times: Fact::whole("times", 0, most.days - 1, "the days on which this event has happened, for an event").only(EVENT) => matter.times,
}

pub(crate) fn men(rules: &Rules, name: &'static str, about: &'static str) -> Fact {
    Fact::whole(name, 0, rules.men as i32, about)
}

/// How far a scenario lets the facts go.
struct Most {
    days: i32,
    debt: f64,
    officer_energy: f64,
    rations: i32,
    enemy: i32,
}

impl Most {
    fn new(rules: &Rules, given: impl Fn(&str) -> bool) -> Self {
        let (days, combat) = (rules.calendar.days as i32, &rules.combat);
        Self {
            days,
            debt: if rules.debt { -LOTS } else { 0.0 },
            officer_energy: if rules.food.capped && !given("gain_energy") {
                points(rules.start_energy)
            } else {
                LOTS
            },
            // A day may bring food from a village, lorries, a patrol and guerrillas.
            rations: if given("gain_rations") { PLENTY as i32 } else { rules.food.start as i32 + 4 * days },
            enemy: combat.guerrillas.men.most().max(combat.patrols.men.most()) as i32,
        }
    }
}

#[inline(always)]
fn mean_energy(platoon: &Platoon, lanes: impl Lanes) -> f64 {
    let men: Men = platoon.sharers();
    lanes.total(&platoon.energy, men) as f64 / f64::from(men.count().max(1) * crate::energy::POINT as u32)
}

/// The facts of one scenario, whose terrains may be its own.
pub(crate) struct Facts(pub(crate) Vec<Fact>);

impl Facts {
    /// `given` says whether any event has the effect of that name.
    pub(crate) fn new(rules: &Rules, given: impl Fn(&str) -> bool) -> Self {
        let mut facts = printed(rules, &Most::new(rules, given));
        for (terrain, number) in rules.ground.terrains.iter().zip(0..) {
            let reached = rules.map.has(number) || number == YOMAS || terrain.letter.is_none();
            let mut here = Fact::truth("", "whether the platoon is in this terrain").within(0, reached);
            let mut next =
                Fact::truth("", "whether the next hex is, for `burn`, `rest` and `night`").only(ORDERS);
            here.name = format!("in_{}", terrain.key).into();
            next.name = format!("next_{}", terrain.key).into();
            facts.extend([here, next]);
        }
        Self(facts)
    }

    pub(crate) fn scope<'s>(&'s self, knobs: &'s Knobs, moment: Moment) -> Scope<'s> {
        Scope { facts: &self.0, knobs, moment: moment as u32 }
    }
}
