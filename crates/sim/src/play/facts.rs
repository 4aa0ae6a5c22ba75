//! What a condition may ask during a game: all that a player would know then, and no more.
//! Each fact has one record, with its kind, when it is known, its value and its words in advice.

use super::lanes::Lanes;
use super::note::{Foe, Outcome};
use super::platoon::Platoon;
use crate::energy::{POINT, points};
use crate::men::Men;
use crate::rules::Rules;
use crate::rules::characters::State;
use crate::rules::facts::{Facts, LOTS, Most, Occasion, Other, men};
use crate::rules::places::NamedPlace;
use crate::rules::route::Step;
use Words::{Number, Truth};
use engine::expr::Fact;

// The sets of occasions on which some facts are known.
const CARRY: u32 = Occasion::Carry as u32;
const FOUGHT: u32 = Occasion::AfterFight as u32;
const FIGHT: u32 = Occasion::Fight as u32 | FOUGHT;
const MAN: u32 = Occasion::Man as u32;
const MET: u32 = Occasion::Meeting as u32 | FIGHT;
const EVENT: u32 = Occasion::StartEvent as u32
    | Occasion::MorningEvent as u32
    | Occasion::LaterEvent as u32
    | FOUGHT;
const ORDERED: u32 = CARRY | MET | Occasion::Armour as u32 | Occasion::LaterEvent as u32;

/// What is known only while one thing is being decided.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Circumstances {
    pub(super) stretchers: u32,
    pub(super) stretcher_case: bool,
    pub(super) enemy: u32,
    pub(super) guerrillas: bool,
    pub(super) lying_in_wait: bool,
    pub(super) ambushed: bool,
    pub(super) round: u32,
    pub(super) hits_taken: u32,
    pub(super) hits_made: u32,
    /// Only during the events after a fight.
    pub(super) fought: Option<Foe>,
    pub(super) outcome: Option<Outcome>,
}

/// How advice speaks of a fact.
pub(crate) enum Words {
    Number(&'static str),
    Truth { yes: &'static str, no: &'static str },
}

/// Makes an enum of the records, in the order of their numbers, and a function for each of their parts.
macro_rules! facts {
    (
        fn kinds($($scenario:tt)*);
        fn value($($game:tt)*);
        $($name:ident {
            kind: $kind:expr,
            $(known: $known:expr,)?
            value: $value:expr,
            $(words: $words:expr,)?
        })*
    ) => {
        engine::kinds! {
            /// A fact of the printed game. Conditions name it in small letters: `officer_energy`.
            pub enum Known { $($name),* }
        }

        pub(crate) fn kinds($($scenario)*) -> Vec<Fact> {
            vec![$($kind.only(Known::$name.occasions())),*]
        }

        impl Known {
            /// A bit for each [`Occasion`] on which it is known.
            pub(super) fn occasions(self) -> u32 {
                match self { $(Self::$name => u32::MAX $(& $known)?),* }
            }

            /// A fact that no player is asked about has none.
            pub(crate) fn words(self) -> Option<Words> {
                match self { $(Self::$name => None$(.or(Some($words)))?),* }
            }

            #[inline(always)]
            fn value(self, $($game)*) -> f64 {
                match self { $(Self::$name => f64::from($value)),* }
            }
        }
    };
}

facts! {
    fn kinds(rules: &Rules, most: &Most);
    fn value(rules: &Rules, platoon: &Platoon, circumstances: &Circumstances, lanes: impl Lanes);

    Day {
        kind: Fact::whole("day", 1, most.days, "the day of the game, from 1"),
        value: platoon.day,
        words: Number("the day of the march"),
    }
    Date {
        kind: Fact::date("date", "today's date").within(rules.calendar.date(1) as i32, rules.calendar.date(rules.calendar.days) as i32),
        value: rules.calendar.date(platoon.day) as i32,
        words: Number("the date"),
    }
    Men {
        kind: men(rules, "men", "the men with the platoon"),
        value: platoon.present.but_officer().count(),
        words: Number("the number of men"),
    }
    FitMen {
        kind: men(rules, "fit_men", "the unwounded men on their feet"),
        value: platoon.fit().but_officer().count(),
        words: Number("the number of fit men"),
    }
    WalkingWounded {
        kind: men(rules, "walking_wounded", "the wounded men on their feet"),
        value: (platoon.walkers() & platoon.wounded).but_officer().count(),
        words: Number("the number of walking wounded"),
    }
    StretcherCases {
        kind: men(rules, "stretcher_cases", "the stretcher cases"),
        value: platoon.stretcher_cases.but_officer().count(),
        words: Number("the number of stretcher cases"),
    }
    Collapsed {
        kind: men(rules, "collapsed", "the collapsed men"),
        value: platoon.collapsed.but_officer().count(),
        words: Number("the number of collapsed men"),
    }
    MenLost {
        kind: men(rules, "men_lost", "the men lost so far"),
        value: rules.men - platoon.present.but_officer().count(),
        words: Number("the number of men lost"),
    }
    LeftBehind {
        kind: men(rules, "left_behind", "the men left at a cost in face"),
        value: platoon.left_behind,
        words: Number("the number of men left behind"),
    }
    MeanEnergy {
        kind: Fact::decimal("mean_energy", most.debt, LOTS, "the men's mean energy, without stretcher cases"),
        value: mean_energy(platoon, lanes),
        words: Number("the men's average energy"),
    }
    LowestEnergy {
        kind: Fact::decimal("lowest_energy", most.debt, LOTS, "the weakest man's energy, without stretcher cases"),
        value: lowest_energy(platoon),
        words: Number("the weakest man's energy"),
    }
    Pool {
        kind: Fact::decimal("pool", 0.0, LOTS, "the energy in the pool"),
        value: points(platoon.pool),
        words: Number("the pool"),
    }
    Rations {
        kind: Fact::whole("rations", 0, most.rations, "the rations in hand"),
        value: platoon.rations,
        words: Number("the number of rations"),
    }
    OfficerPresent {
        kind: Fact::truth("officer_present", "whether the officer is with the platoon"),
        value: platoon.present.has_officer(),
        words: Truth { yes: "the officer is with you", no: "the officer is gone" },
    }
    OfficerEnergy {
        kind: Fact::decimal("officer_energy", 0.0, most.officer_energy, "his energy, and 0 once he is gone"),
        value: points(platoon.officer_energy * i32::from(platoon.present.has_officer())),
        words: Number("the officer's energy"),
    }
    OfficerWounded {
        kind: Fact::truth("officer_wounded", "whether he is wounded"),
        value: platoon.wounded.has_officer(),
        words: Truth { yes: "the officer is wounded", no: "the officer is unwounded" },
    }
    OfficerCarried {
        kind: Fact::truth("officer_carried", "whether he needs carrying"),
        value: (platoon.present - platoon.walkers()).has_officer(),
        words: Truth { yes: "the officer must be carried", no: "the officer need not be carried" },
    }
    Burned {
        kind: Fact::decimal("burned", 0.0, most.burned, "the points that he has burned"),
        value: points(platoon.burned),
        words: Number("the energy burned so far"),
    }
    Deeds {
        kind: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out"),
        value: platoon.deeds,
        words: Number("the number of vehicles knocked out"),
    }
    Grenades {
        kind: Fact::whole("grenades", 0, rules.combat.armour.grenades as i32, "the anti-tank grenades left"),
        value: platoon.grenades,
        words: Number("the number of grenades"),
    }
    HasLmg {
        kind: Fact::truth("has_lmg", "whether the platoon has the LMG"),
        value: platoon.has_lmg,
        words: Truth { yes: "you have the LMG", no: "you have lost the LMG" },
    }
    HasLauncher {
        kind: Fact::truth("has_launcher", "whether it has the launcher"),
        value: platoon.has_launcher,
        words: Truth { yes: "you have the launcher", no: "you have no launcher" },
    }
    DaysToRoad {
        kind: Fact::whole("days_to_road", 0, 9999, "the marches to the road by this route, or 0"),
        value: platoon.here.days_to_road,
        words: Number("the number of marches to the road"),
    }
    DaysToRiver {
        kind: Fact::whole("days_to_river", 0, 9999, "the marches to the river by this route"),
        value: platoon.here.days_to_river,
        words: Number("the number of marches to the river"),
    }
    CostToRiver {
        kind: Fact::decimal("cost_to_river", 0.0, LOTS, "the energy that those marches cost"),
        value: points(platoon.here.cost_to_river),
        words: Number("the cost of reaching the river"),
    }
    PastRoad {
        kind: Fact::truth("past_road", "whether the platoon has reached the road"),
        value: platoon.road_day > 0,
        words: Truth { yes: "you have reached the road", no: "you have not yet reached the road" },
    }
    Crossed {
        kind: Fact::truth("crossed", "whether it has reached the river"),
        value: platoon.river_day > 0,
        words: Truth { yes: "you have reached the river", no: "you have not yet reached the river" },
    }
    InCover {
        kind: Fact::truth("in_cover", "whether this hex gives cover"),
        value: rules.ground.terrain(platoon.here.terrain).cover,
        words: Truth { yes: "you are in cover", no: "you are in the open" },
    }
    DaysRested {
        kind: Fact::whole("days_rested", 0, most.days, "the days rested in this hex"),
        value: platoon.days_rested,
        words: Number("the number of days rested there"),
    }
    Marching {
        kind: Fact::truth("marching", "whether today is a march, once orders are given"),
        known: ORDERED,
        value: platoon.marching,
        words: Truth { yes: "you are marching", no: "you are resting" },
    }
    AtNight {
        kind: Fact::truth("at_night", "whether today's march is by night, once orders are given"),
        known: ORDERED,
        value: platoon.at_night,
        words: Truth { yes: "it is a night march", no: "it is not a night march" },
    }
    Stretchers {
        kind: men(rules, "stretchers", "the stretchers already taken up, for `carry`"),
        known: CARRY,
        value: circumstances.stretchers,
        words: Number("the number of stretchers already taken up"),
    }
    IsStretcherCase {
        kind: Fact::truth("is_stretcher_case", "whether this man is wounded rather than collapsed, for `carry`"),
        known: CARRY,
        value: circumstances.stretcher_case,
        words: Truth { yes: "he is wounded", no: "he has only collapsed" },
    }
    Enemy {
        kind: Fact::whole("enemy", 0, most.enemy, "the enemy not yet hit, in a meeting or a fight"),
        known: MET,
        value: circumstances.enemy,
        words: Number("the enemy's strength"),
    }
    Guerrillas {
        kind: Fact::truth("guerrillas", "whether they are guerrillas, in a meeting or a fight"),
        known: MET,
        value: circumstances.guerrillas,
        words: Truth { yes: "they are guerrillas", no: "they are regulars" },
    }
    LyingInWait {
        kind: Fact::truth("lying_in_wait", "whether we saw them first, in a meeting or a fight"),
        known: MET,
        value: circumstances.lying_in_wait,
        words: Truth { yes: "you saw them first", no: "you did not see them first" },
    }
    Ambushed {
        kind: Fact::truth("ambushed", "whether they ambushed us, in a meeting or a fight"),
        known: MET,
        value: circumstances.ambushed,
        words: Truth { yes: "you are ambushed", no: "you are not ambushed" },
    }
    Round {
        kind: Fact::whole("round", 1, most.rounds, "the rounds fought, for `break_off` and after a fight"),
        known: FIGHT,
        value: circumstances.round,
        words: Number("the number of rounds fought"),
    }
    HitsTaken {
        kind: Fact::whole("hits_taken", 0, rules.men as i32 + 1, "the hits on us in this fight, for `break_off` and after a fight"),
        known: FIGHT,
        value: circumstances.hits_taken,
        words: Number("the number of hits taken"),
    }
    HitsMade {
        kind: Fact::whole("hits_made", 0, most.enemy, "the hits on them in this fight, for `break_off` and after a fight"),
        known: FIGHT,
        value: circumstances.hits_made,
        words: Number("the number of hits made"),
    }
    Times {
        kind: Fact::whole("times", 0, most.times, "how often this event has happened, for an event"),
        known: EVENT,
        value: platoon.memory.times(),
    }
    Patrol {
        kind: Fact::truth("patrol", "whether they were a foot patrol, after a fight"),
        known: FOUGHT,
        value: circumstances.fought == Some(Foe::Patrol),
        words: Truth { yes: "they were a patrol", no: "they were not a patrol" },
    }
    Lorries {
        kind: Fact::truth("lorries", "whether they came in lorries, after a fight"),
        known: FOUGHT,
        value: circumstances.fought == Some(Foe::Lorries),
        words: Truth { yes: "they came in lorries", no: "they did not come in lorries" },
    }
    Won {
        kind: Fact::truth("won", "whether they broke and we did not, after a fight"),
        known: FOUGHT,
        value: circumstances.outcome == Some(Outcome::Won),
        words: Truth { yes: "you won the fight", no: "you did not win the fight" },
    }
    Lost {
        kind: Fact::truth("lost", "whether we broke and they did not, after a fight"),
        known: FOUGHT,
        value: circumstances.outcome == Some(Outcome::Broke),
        words: Truth { yes: "you lost the fight", no: "you did not lose the fight" },
    }
    BrokeOff {
        kind: Fact::truth("broke_off", "whether we chose to break off, after a fight"),
        known: FOUGHT,
        value: circumstances.outcome == Some(Outcome::BrokeOff),
        words: Truth { yes: "you broke off", no: "you did not break off" },
    }
    ManEnergy {
        kind: Fact::decimal("man_energy", most.debt, LOTS, "his energy, for what is rolled for each man"),
        known: MAN,
        value: energy_of(the_man(platoon), platoon),
    }
    ManWounded {
        kind: Fact::truth("man_wounded", "whether he is wounded, for what is rolled for each man"),
        known: MAN,
        value: (the_man(platoon) & platoon.wounded).any(),
    }
    ManBearing {
        kind: Fact::truth("man_bearing", "whether he bore a stretcher on the last march, for what is rolled for each man"),
        known: MAN,
        value: (the_man(platoon) & platoon.bearers).any(),
    }
    Stragglers {
        kind: men(rules, "stragglers", "the men who have dropped out in an event, and not rejoined"),
        value: platoon.stragglers,
        words: Number("the number of stragglers"),
    }
}

/// The value of any fact, by its number.
#[inline(always)]
pub(super) fn value(
    fact: usize,
    facts: &Facts,
    rules: &Rules,
    platoon: &Platoon,
    circumstances: &Circumstances,
    lanes: impl Lanes,
) -> f64 {
    match Known::ALL.get(fact) {
        // Inlined, every fact would be worked out ahead of the loop that asks for one or two.
        Some(known) => lanes.apart(
            #[inline(always)]
            move || known.value(rules, platoon, circumstances, lanes),
        ),
        None => match facts.other(fact - Known::ALL.len()) {
            Other::Here(terrain) => f64::from(usize::from(platoon.here.terrain) == terrain),
            Other::Next(terrain) => f64::from(usize::from(platoon.next.terrain) == terrain),
            Other::Counter(counter) => platoon.memory.counter(counter).into(),
            Other::At(place) => is_in(&rules.places[place], &platoon.here),
            Other::NextPlace(place) => is_in(&rules.places[place], &platoon.next),
            Other::Character(number, state) => state_of(platoon.character(number), state, platoon),
        },
    }
}

#[inline(never)]
fn is_in(place: &NamedPlace, step: &Step) -> f64 {
    place.has(step.place.into()).into()
}

#[inline(never)]
fn state_of(man: Men, state: State, platoon: &Platoon) -> f64 {
    let is_among = |men: Men| f64::from((man & men).any());
    match state {
        State::Present => is_among(platoon.present),
        State::Fit => is_among(platoon.fit()),
        State::Wounded => is_among(platoon.wounded),
        State::Energy => energy_of(man, platoon),
    }
}

pub(super) fn is_of_next_terrain(fact: usize, facts: &Facts) -> bool {
    let other = fact.checked_sub(Known::ALL.len());
    other.is_some_and(|other| matches!(facts.other(other), Other::Next(_)))
}

#[inline(always)]
fn mean_energy(platoon: &Platoon, lanes: impl Lanes) -> f64 {
    let men = platoon.sharers();
    lanes.total(&platoon.energy, men) as f64 / f64::from(men.count().max(1) * POINT as u32)
}

#[inline(always)]
fn lowest_energy(platoon: &Platoon) -> f64 {
    let energies = platoon.sharers().each().map(|man| platoon.energy.of(man));
    points(energies.min().unwrap_or(0))
}

/// The one whom an event is being rolled for.
#[inline(always)]
fn the_man(platoon: &Platoon) -> Men {
    Men(1 << (platoon.memory.one % 64))
}

#[inline(always)]
fn energy_of(man: Men, platoon: &Platoon) -> f64 {
    if man.has_officer() {
        return points(platoon.officer_energy);
    }
    // A stretcher case's energy is no longer kept.
    points(platoon.energy.of(man) * i32::from((man & platoon.sharers()).any()))
}
