//! What a house rule, or a plan's answer to one, can know of a battle: how each side stands, and at the end how it went.
//! Each fact has one record, with its name, kind and words, and how it is worked out.

use super::{Board, Ending, MOST_UNITS, Units, WonBy};
use crate::figures::Rank;
use crate::geometry::lesser;
use crate::rules::brief::Region;
use crate::rules::ground::{Changes, Place, Terrain};
use crate::rules::house::{END, EVENT, NEVER, UNIT, Who};
use crate::rules::situation::{Extent, FAR};
use crate::rules::{InForce, MOST_UNITS_A_SIDE, Side};
use engine::expr::Fact;
use engine::house::{Counter, Score, points};
use fearless_simd::Simd;

/// More than a side can field.
const FIGURES: i32 = 1000;
const UNITS: i32 = MOST_UNITS_A_SIDE as i32;

/// Makes an enum of the records, in the order of their numbers, and a function for each of their parts.
macro_rules! facts {
    (
        enum $set:ident;
        fn fact($($scenario:tt)*);
        fn value($($battle:tt)*);
        $($name:ident { fact: $fact:expr, value: $value:expr, })*
    ) => {
        engine::kinds! { pub(super) enum $set { $($name),* } }

        impl $set {
            fn fact(self, $($scenario)*) -> Fact {
                match self { $(Self::$name => $fact),* }
            }

            fn value<S: Simd>(self, $($battle)*) -> f64 {
                match self { $(Self::$name => f64::from($value)),* }
            }
        }
    };
}

facts! {
    enum Whole;
    fn fact(extent: &Extent, turns: i32);
    fn value(board: &Board<S>);

    Turn {
        fact: Fact::whole("turn", 1, turns, "this turn's number"),
        value: board.field.turn,
    }
    TurnsLeft {
        fact: Fact::whole("turns_left", 0, turns - 1, "the turns after this one"),
        value: board.rulebook.rules.turns - board.field.turn,
    }
    Range {
        fact: Fact::decimal("range", 0.0, FAR.into(), "the inches between the nearest steady enemies"),
        value: board.range_between_the_sides(),
    }
    Crossed {
        fact: of_clearing(Fact::truth("crossed", "whether a unit that counts has passed its side's line"), extent),
        value: board.has_crossed(),
    }
    Lamas {
        fact: Fact::whole("lamas", 0, extent.rules.most_lamas() as i32, "the lamas that the battle began with"),
        value: board.field.lamas,
    }
    Times {
        fact: Fact::whole("times", 0, turns - 1, "how often this event has happened, for an event").only(EVENT),
        value: board.field.memory.times(),
    }
    UnitFigures {
        fact: Fact::whole("unit_figures", 0, 200, "its figures, for what is rolled for each unit").only(UNIT),
        value: board.figures(board.rolled_for()),
    }
    UnitStrength {
        fact: Fact::percent("unit_strength", "its strength, for what is rolled for each unit").only(UNIT),
        value: board.field.units[board.rolled_for()].strength(),
    }
    UnitLed {
        fact: Fact::truth("unit_led", "whether it has a leader, for what is rolled for each unit").only(UNIT),
        value: board.led(board.rolled_for()),
    }
    Turns {
        fact: Fact::whole("turns", 1, turns, "the turns played, for scoring").only(END),
        value: board.field.turn,
    }
    FieldWon {
        fact: Fact::truth("field_won", "whether the scoring side won by the printed rules, for scoring").only(END),
        value: board.field.ending.is_some_and(|ending| ending.winner() == board.unmodified.scorer),
    }
    Cleared {
        fact: Fact::truth("cleared", "whether it met its goal before time ran out, for scoring").only(END),
        value: board.field.ending == Some(Ending::new(board.unmodified.scorer, WonBy::Goal)),
    }
    Routed {
        fact: Fact::truth("routed", "whether it was routed, for scoring").only(END),
        value: board.field.ending == Some(Ending::new(board.unmodified.scorer.enemy(), WonBy::Rout)),
    }
    Undecided {
        fact: Fact::truth("undecided", "whether neither side's claim was the better, for scoring").only(END),
        value: board.field.is_undecided,
    }
    VictoryPoints {
        fact: Fact::decimal("victory_points", extent.least_points, extent.most_points, "the battle's points, for the win to test")
            .only(Score::FOR_WIN),
        value: points(board.field.points),
    }
}

// Each of these is named with a side before it: `british_losses`.
facts! {
    enum OfSide;
    fn fact(extent: &Extent);
    fn value(board: &Board<S>, side: Side);

    Losses {
        fact: Fact::whole("losses", 0, FIGURES, "its figures killed and wounded"),
        value: board.field.tolls[side].lost,
    }
    Killed {
        fact: Fact::whole("killed", 0, FIGURES, "its figures killed"),
        value: board.field.tolls[side].killed,
    }
    Fled {
        fact: Fact::whole("fled", 0, FIGURES, "its figures that have fled"),
        value: board.field.tolls[side].fled,
    }
    Left {
        fact: Fact::whole("left", 0, FIGURES, "its figures on the table"),
        value: board.field.tolls[side].left(),
    }
    Strength {
        fact: Fact::percent("strength", "the percentage of its figures on the table"),
        value: f64::from(100 * board.field.tolls[side].left()) / f64::from(board.field.tolls[side].began_with),
    }
    Units {
        fact: Fact::whole("units", 0, UNITS, "its steady units"),
        value: board.steady(side).size(),
    }
    LeadersLost {
        fact: Fact::whole("leaders_lost", 0, FIGURES, "its leaders killed or wounded"),
        value: board.lost(side, Rank::Leader) + board.lost(side, Rank::Officer) + board.lost(side, Rank::Commander),
    }
    CommandersLost {
        fact: Fact::whole("commanders_lost", 0, UNITS, "its commanders killed or wounded"),
        value: board.lost(side, Rank::Commander),
    }
    GunsLost {
        fact: Fact::whole("guns_lost", 0, UNITS, "its guns destroyed or fled"),
        value: board.gone(side).that(|id| board.profile(id).is_gun()).size(),
    }
    MarchedOff {
        fact: Fact::whole("marched_off", 0, FIGURES, "its figures that have left by the edge of its goal"),
        value: board.field.tolls[side].marched_off,
    }
    InZone {
        fact: of_clearing(Fact::whole("in_zone", 0, UNITS, "its steady units in the area that must be cleared"), extent),
        value: board.zone_to_clear().map_or(0, |zone| board.inside(zone, board.steady(side)).size()),
    }
    BeyondTheLine {
        fact: of_a_line(Fact::whole("north_of_line", 0, UNITS, "its steady units on the far side of the line that must be passed"), extent.rules),
        value: board.rulebook.briefs.line().map_or(0, |line| board.survey.beyond(&line, board.steady(side)).size()),
    }
}

/// `fact`, which can be asked only if a side must clear an area.
fn of_clearing(fact: Fact, extent: &Extent) -> Fact {
    match extent.rules.briefs.clearing() {
        Some(_) => fact,
        None => fact.only(NEVER),
    }
}

/// `fact`, which can be asked only if there is a line to pass.
pub(crate) fn of_a_line(fact: Fact, rules: &InForce) -> Fact {
    match rules.briefs.line() {
        Some(_) => fact,
        None => fact.only(NEVER),
    }
}

/// A fact of each side for each area, and each piece of terrain but a wall: `british_in_west_hill`.
pub(super) struct Holding<'g>(&'g Place);

impl Holding<'_> {
    fn fact(self) -> Fact {
        let name = format!("in_{}", self.0.key.to_lowercase());
        Fact::whole("", 0, UNITS, "its steady units there").named(&name)
    }

    fn value<S: Simd>(self, board: &Board<S>, side: Side) -> f64 {
        let is_there = |id| self.0.shape.holds(board.at(id));
        board.steady(side).that(is_there).size().into()
    }
}

/// All of a battle's facts, in the order in which [`asked`] numbers them.
pub(crate) fn facts(extent: &Extent) -> Vec<Fact> {
    let rules = extent.rules;
    let terrain = &rules.ground.terrain;
    let whole = Whole::ALL.map(|it| it.fact(extent, rules.rules.turns as i32));
    let of_side = OfSide::ALL.map(|it| it.fact(extent));
    let holding = terrain.places.iter().map(Holding).map(Holding::fact);
    let of_each = |fact: Fact| {
        let named = |side| fact.clone().named(&format!("{side}_{}", fact.name));
        rules.sides.keys().map(named)
    };
    let sided = of_side.into_iter().chain(holding).flat_map(of_each);
    let news = terrain.news.iter().map(|news| news.fact());
    let counters = extent.counters.iter().map(Counter::fact);
    whole
        .into_iter()
        .chain(sided)
        .chain(news)
        .chain(counters)
        .collect()
}

/// What the fact of some number asks.
pub(super) enum Asked<'g> {
    Whole(Whole),
    OfSide(Side, OfSide),
    Holding(Side, Holding<'g>),
    /// Whether any of these has happened to the ground.
    News(Changes),
    Counter(usize),
}

pub(super) fn asked(fact: usize, terrain: &Terrain) -> Asked<'_> {
    let Some(nth) = fact.checked_sub(Whole::ALL.len()) else {
        return Asked::Whole(Whole::ALL[fact]);
    };
    // Each of the next is there twice, once for each side.
    let side = Side::BOTH[nth % 2];
    let row = nth / 2;
    let Some(area) = row.checked_sub(OfSide::ALL.len()) else {
        return Asked::OfSide(side, OfSide::ALL[row]);
    };
    if let Some(place) = terrain.places.get(area) {
        return Asked::Holding(side, Holding(place));
    }
    let nth = nth - 2 * (OfSide::ALL.len() + terrain.places.len());
    match terrain.news.get(nth) {
        Some(news) => Asked::News(news.changes),
        None => Asked::Counter(nth - terrain.news.len()),
    }
}

impl<S: Simd> Board<'_, S> {
    /// The fact of that number among the house rules' facts.
    #[inline(never)]
    pub(crate) fn situation(&self, fact: usize) -> f64 {
        match asked(fact, &self.ground.terrain) {
            Asked::Whole(fact) => fact.value(self),
            Asked::OfSide(side, fact) => fact.value(self, side),
            Asked::Holding(side, fact) => fact.value(self, side),
            Asked::News(changes) => (self.field.changes & changes != 0).into(),
            Asked::Counter(counter) => self.field.memory.counter(counter).into(),
        }
    }

    fn zone_to_clear(&self) -> Option<&Region> {
        self.goal(self.rulebook.briefs.clearing()?)?.region()
    }

    /// The unit that an event is being rolled for.
    fn rolled_for(&self) -> usize {
        usize::from(self.field.memory.one) % MOST_UNITS
    }

    fn range_between_the_sides(&self) -> f32 {
        let range = |id| self.survey.range(id, self.steady(Side::Second));
        self.steady(Side::First).map(range).fold(FAR, lesser)
    }

    /// The side's figures of that rank that its units began with and no longer have.
    fn lost(&self, side: Side, rank: Rank) -> u32 {
        let members = self.armies[side].members.iter();
        let units = &self.field.units[self.rulebook.first_unit(side)..];
        let lost = members
            .zip(units)
            .map(|(began, now)| began.figures[rank] - now.figures[rank]);
        lost.map(u32::from).sum()
    }

    /// The side's units that have been destroyed or have fled.
    fn gone(&self, side: Side) -> Units {
        self.field.sides[side] - self.field.present - self.field.late - self.field.marched_off
    }

    /// Those of the units in the battle that a house rule names.
    pub(super) fn named(&self, who: &Who) -> Units {
        let of_side = |side| {
            let units = self.field.of(side);
            if who.names_all(side) {
                return units;
            }
            units.that(|id| who.names(side, self.member(id).label))
        };
        of_side(Side::First) | of_side(Side::Second)
    }
}
