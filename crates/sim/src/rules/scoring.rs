//! Face, the win and the victory levels, as formulas over a finished game's totals.

use super::Rules;
use super::events::Events;
use super::facts::{facts, men};
use crate::energy::points;
use engine::Result;
use engine::expr::{Condition, Fact, Formula, Scope};
use engine::params::Reader;
use std::ops::RangeInclusive;

/// Face is kept in hundredths.
pub(crate) const FACE_POINT: i64 = 100;
const MOST_FACE: f64 = 4_000_000.0;
const MOST_LEVELS: usize = 12;

const FOR_FACE: u32 = 1;
const FOR_WIN: u32 = 2;

pub(crate) struct Scoring {
    pub(crate) face: Formula,
    pub(crate) win: Condition,
    pub(crate) range: RangeInclusive<i64>,
    /// Lowest first.
    pub(crate) levels: Vec<Level>,
    /// The keys of the numbers that face is earned in. A cap or a threshold is not one.
    pub(crate) prices: Vec<String>,
}

pub(crate) struct Level {
    pub(crate) name: String,
    pub(crate) faces: std::ops::Range<i64>,
}

facts! { enum Total, fn totals(rules: &Rules, face: &RangeInclusive<i64>) {
    Men: Fact::whole("men", rules.men as i32, rules.men as i32, "the men who set out"),
    Arrived: men(rules, "arrived", "the men who arrived"),
    Killed: men(rules, "killed", "the men killed"),
    Suicides: men(rules, "suicides", "the stretcher cases who killed themselves"),
    Drowned: men(rules, "drowned", "the men drowned"),
    LeftWounded: men(rules, "left_wounded", "the stretcher cases left"),
    Starved: men(rules, "starved", "the collapsed men left"),
    Stranded: men(rules, "stranded", "the men still out at the end, stragglers too"),
    Stragglers: men(rules, "stragglers", "the men who dropped out in an event"),
    LeftBehind: men(rules, "left_behind", "the men left alive while the officer was there"),
    WoundedBroughtIn: men(rules, "wounded_brought_in", "the stretcher cases who arrived"),
    Survival: Fact::percent("survival", "the percentage of the men who arrived"),
    Burned: Fact::decimal("burned", 0.0, points(rules.officer.burn_costs) * f64::from(rules.calendar.days), "the points burned"),
    Deeds: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out"),
    FightsWon: Fact::whole("fights_won", 0, 3 * rules.calendar.days as i32, "the firefights won"),
    Days: Fact::whole("days", 1, rules.calendar.days as i32, "the day on which the game ended"),
    Crossed: Fact::truth("crossed", "whether the platoon reached the river"),
    LmgBroughtIn: Fact::truth("lmg_brought_in", "whether the LMG arrived"),
    LauncherBroughtIn: Fact::truth("launcher_brought_in", "whether the launcher arrived"),
    OfficerSurvives: Fact::truth("officer_survives", "whether the officer arrived"),
    OfficerKilled: Fact::truth("officer_killed", "whether he was killed"),
    OfficerSuicide: Fact::truth("officer_suicide", "whether he killed himself"),
    OfficerDrowned: Fact::truth("officer_drowned", "whether he drowned"),
    OfficerLeft: Fact::truth("officer_left", "whether he was left"),
    OfficerStranded: Fact::truth("officer_stranded", "whether he was still out at the end"),
    DiedInDeed: Fact::truth("died_in_deed", "whether he died knocking out armour"),
    MayWin: Fact::truth("may_win", "whether he arrived or died in a deed, or the ruling asks for neither"),
    Face: Fact::decimal("face", face_points(*face.start()), face_points(*face.end()), "the game's face, for the win to test")
        .only(FOR_WIN),
}}

/// What the formulas can speak of.
pub(crate) fn words(rules: &Rules) -> Vec<Fact> {
    totals(rules, &(0..=0))
}

#[inline(always)]
pub(crate) fn face_points(hundredths: i64) -> f64 {
    hundredths as f64 / FACE_POINT as f64
}

#[inline(always)]
pub(crate) fn hundredths(face: f64) -> i64 {
    (face * FACE_POINT as f64).round() as i64
}

impl Scoring {
    pub(crate) fn read(reader: &Reader, rules: &Rules, events: &Events) -> Result<Self> {
        let knobs = reader.knobs_called("scoring.points", "Scoring: ")?;
        let scope = Scope { facts: &totals(rules, &(0..=0)), knobs: &knobs, moment: FOR_FACE };
        let face = reader.at("scoring.face").formula(&scope, MOST_FACE)?;
        let (least, most) = face.bounds();
        let range =
            hundredths(least) + hundredths(events.face.0)..=hundredths(most) + hundredths(events.face.1);
        let scope = Scope { facts: &totals(rules, &range), moment: FOR_WIN, ..scope };
        let keys = reader.names("scoring.points").into_iter().map(|name| format!("scoring.points.{name}"));
        let prices = keys.filter(|key| face.counts(key)).collect();
        Ok(Self {
            face,
            win: reader.at("scoring.win").condition(&scope)?,
            levels: levels(reader, &range)?,
            range,
            prices,
        })
    }

    /// Whether a game whose face is below zero cannot be won.
    pub(crate) fn needs_face(&self) -> bool {
        !self.may_win_below(0)
    }

    /// Whether a game can be won with less than `face`, in hundredths.
    pub(crate) fn may_win_below(&self, face: i64) -> bool {
        self.win.may_hold_below(Total::Face as usize, face_points(2 * face - 1) / 2.0)
    }
}

fn levels(reader: &Reader, range: &RangeInclusive<i64>) -> Result<Vec<Level>> {
    let mut levels: Vec<Level> = Vec::new();
    for name in reader.names("scoring.levels") {
        let field =
            reader.at(format!("scoring.levels.{name}")).about(format!("Lowest face for {name}")).step(1.0);
        let from = match field.value()?.to_string().trim().eq_ignore_ascii_case("lowest") {
            true => field.any().map(|_| i64::MIN)?,
            false => hundredths(field.number(-MOST_FACE..=MOST_FACE).map_err(|problem| {
                problem.help("give the lowest face that earns this level, or \"lowest\" for the bottom one")
            })?),
        };
        if let Some(twin) = levels.iter().find(|level| level.faces.start == from) {
            let message = format!("the levels `{}` and `{name}` start at the same face", twin.name);
            return Err(field.problem(message).help("move one, or remove it"));
        }
        if levels.len() == MOST_LEVELS {
            return Err(field.problem(format!("a scenario may have at most {MOST_LEVELS} levels")));
        }
        levels.push(Level { name, faces: from..i64::MAX });
    }
    levels.sort_by_key(|level| level.faces.start);
    for above in 1..levels.len() {
        levels[above - 1].faces.end = levels[above].faces.start;
    }
    for Level { name, faces } in &levels {
        if faces.start > *range.end() || faces.end <= *range.start() {
            let [least, most] = [range.start(), range.end()].map(|&end| face_points(end));
            reader.at(format!("scoring.levels.{name}")).warn(format!(
                "no game can reach the level `{name}`, since face runs from {least} to {most} at most; move the levels"
            ));
        }
    }
    Ok(levels)
}
