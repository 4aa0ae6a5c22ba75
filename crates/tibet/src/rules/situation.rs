//! What a house rule can know of a battle: how each side stands, and at the end how it went.

use super::ground::Ground;
use super::{MOST_UNITS_A_SIDE, Side};
use engine::expr::Fact;
use engine::house::{Counter, Score};

/// When a fact is asked for, as one bit.
pub(crate) const EVENT: u32 = 1;
pub(crate) const TURN: u32 = 2;
pub(crate) const UNIT: u32 = 4;
pub(crate) const END: u32 = 8;

/// The range to an enemy who is not there.
pub(crate) const FAR: f32 = 999.0;

/// More than a side can field.
const FIGURES: i32 = 1000;

engine::kinds! {
    pub(crate) enum Whole {
        Turn, TurnsLeft, Range, Crossed, Lamas, Times, UnitFigures, UnitStrength, UnitLed,
        Turns, FieldWon, Cleared, Routed, VictoryPoints,
    }

    pub(crate) enum OfSide {
        Losses, Killed, Fled, Left, Strength, Units, LeadersLost, CommandersLost, GunsLost, InZone, NorthOfLine,
    }
}

/// What the fact of some number asks.
pub(crate) enum Asked {
    Whole(Whole),
    OfSide(Side, OfSide),
    /// The side's steady units in the area of that number.
    Holding(Side, usize),
    Counter(usize),
}

pub(crate) fn asked(fact: usize, ground: &Ground) -> Asked {
    let Some(nth) = fact.checked_sub(Whole::ALL.len()) else {
        return Asked::Whole(Whole::ALL[fact]);
    };
    // Each of the rest is there twice, for the British and then for the Tibetans.
    let side = Side::BOTH[nth % 2];
    let row = nth / 2;
    match row.checked_sub(OfSide::ALL.len()) {
        None => Asked::OfSide(side, OfSide::ALL[row]),
        Some(area) if area < ground.areas.len() => Asked::Holding(side, area),
        Some(_) => Asked::Counter(nth - 2 * (OfSide::ALL.len() + ground.areas.len())),
    }
}

/// The facts of a battle of so many `turns`, in which victory points run between `points`.
pub(crate) fn facts(
    ground: &Ground,
    turns: u32,
    counters: &[Counter],
    points: (f64, f64),
) -> Vec<Fact> {
    let turns = turns as i32;
    let units = MOST_UNITS_A_SIDE as i32;
    let whole = Whole::ALL.map(|fact| match fact {
        Whole::Turn => Fact::whole("turn", 1, turns, "this turn's number"),
        Whole::TurnsLeft => Fact::whole("turns_left", 0, turns - 1, "the turns after this one"),
        Whole::Range => Fact::decimal(
            "range",
            0.0,
            FAR.into(),
            "the inches between the nearest steady enemies",
        ),
        Whole::Crossed => Fact::truth(
            "crossed",
            "whether a British unit that counts has passed the line",
        ),
        Whole::Lamas => Fact::whole("lamas", 0, 3, "the lamas that the Tibetans began with"),
        Whole::Times => Fact::whole(
            "times",
            0,
            turns - 1,
            "how often this event has happened, for an event",
        )
        .only(EVENT),
        Whole::UnitFigures => Fact::whole(
            "unit_figures",
            0,
            200,
            "its figures, for what is rolled for each unit",
        )
        .only(UNIT),
        Whole::UnitStrength => Fact::percent(
            "unit_strength",
            "its strength, for what is rolled for each unit",
        )
        .only(UNIT),
        Whole::UnitLed => Fact::truth(
            "unit_led",
            "whether it has a leader, for what is rolled for each unit",
        )
        .only(UNIT),
        Whole::Turns => Fact::whole("turns", 1, turns, "the turns played, for scoring").only(END),
        Whole::FieldWon => Fact::truth(
            "field_won",
            "whether the British won by the printed rules, for scoring",
        )
        .only(END),
        Whole::Cleared => Fact::truth(
            "cleared",
            "whether they drove the Tibetans from the field, for scoring",
        )
        .only(END),
        Whole::Routed => {
            Fact::truth("routed", "whether the British were routed, for scoring").only(END)
        }
        Whole::VictoryPoints => Fact::decimal(
            "victory_points",
            points.0,
            points.1,
            "the battle's points, for the win to test",
        )
        .only(Score::FOR_WIN),
    });
    let of_side = OfSide::ALL.map(|fact| match fact {
        OfSide::Losses => Fact::whole("losses", 0, FIGURES, "its figures killed and wounded"),
        OfSide::Killed => Fact::whole("killed", 0, FIGURES, "its figures killed"),
        OfSide::Fled => Fact::whole("fled", 0, FIGURES, "its figures that have fled"),
        OfSide::Left => Fact::whole("left", 0, FIGURES, "its figures on the table"),
        OfSide::Strength => Fact::percent("strength", "the percentage of its figures on the table"),
        OfSide::Units => Fact::whole("units", 0, units, "its steady units"),
        OfSide::LeadersLost => {
            Fact::whole("leaders_lost", 0, FIGURES, "its leaders killed or wounded")
        }
        OfSide::CommandersLost => Fact::whole(
            "commanders_lost",
            0,
            units,
            "its commanders killed or wounded",
        ),
        OfSide::GunsLost => Fact::whole("guns_lost", 0, units, "its guns destroyed or fled"),
        OfSide::InZone => Fact::whole(
            "in_zone",
            0,
            units,
            "its steady units in the zone that the Tibetans must hold",
        ),
        OfSide::NorthOfLine => Fact::whole(
            "north_of_line",
            0,
            units,
            "its steady units north of the line",
        ),
    });
    let named = |mut fact: Fact, name: String| {
        fact.name = name.into();
        fact
    };
    let holding = ground.areas.iter().map(|area| {
        named(
            Fact::whole("", 0, units, "its steady units there"),
            format!("in_{}", area.key.to_lowercase()),
        )
    });
    let of_each =
        |fact: Fact| Side::KEYS.map(|side| named(fact.clone(), format!("{side}_{}", fact.name)));
    let sided = of_side.into_iter().chain(holding).flat_map(of_each);
    whole
        .into_iter()
        .chain(sided)
        .chain(counters.iter().map(Counter::fact))
        .collect()
}
