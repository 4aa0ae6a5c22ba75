//! Face, the win and the victory levels, as formulas over a finished game's totals.

use super::Rules;
use super::events::Events;
use crate::energy::points;
use crate::facts::men;
use crate::platoon::{Fate, Platoon};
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
    face: Formula,
    win: Condition,
    /// Whether the win is the printed one, which a negative face rules out.
    pub(crate) needs_face: bool,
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

/// Declares the totals once: each one's description and range, and its value in a game.
macro_rules! totals {
    (|$rules:ident, $platoon:ident| $($fact:expr => $value:expr,)*) => {
        pub(crate) fn totals($rules: &Rules, face: &RangeInclusive<i64>) -> Vec<Fact> {
            let [least, most] = [face.start(), face.end()].map(|&end| end as f64 / FACE_POINT as f64);
            let face = Fact::decimal("face", least, most, "the game's face, for the win to test");
            vec![$($fact,)* face.only(FOR_WIN)]
        }

        #[inline(always)]
        fn values($rules: &Rules, $platoon: &Platoon) -> impl AsRef<[f64]> {
            [$(f64::from($value)),*]
        }
    };
}

totals! { |rules, platoon|
    Fact::whole("men", rules.men as i32, rules.men as i32, "the men who set out") => rules.men,
    men(rules, "arrived", "the men who arrived") => platoon.men_who(Fate::Arrived),
    men(rules, "killed", "the men killed") => platoon.men_who(Fate::Killed),
    men(rules, "suicides", "the stretcher cases who killed themselves") => platoon.men_who(Fate::Suicide),
    men(rules, "drowned", "the men drowned") => platoon.men_who(Fate::Drowned),
    men(rules, "left_wounded", "the stretcher cases left") => platoon.men_who(Fate::LeftWounded),
    men(rules, "starved", "the collapsed men left") => platoon.men_who(Fate::Starved),
    men(rules, "stranded", "the men still out at the end, stragglers too") => platoon.men_who(Fate::Stranded),
    men(rules, "stragglers", "the men who dropped out in an event") => platoon.stragglers,
    men(rules, "left_behind", "the men left alive while the officer was there") => platoon.left_behind,
    men(rules, "wounded_brought_in", "the stretcher cases who arrived") => platoon.wounded_brought_in(),
    Fact::percent("survival", "the percentage of the men who arrived")
        => f64::from(100 * platoon.men_who(Fate::Arrived)) / f64::from(rules.men),
    Fact::decimal("burned", 0.0, points(rules.officer.burn_costs) * f64::from(rules.calendar.days), "the points burned")
        => points(platoon.burned),
    Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out") => platoon.deeds,
    Fact::whole("fights_won", 0, 3 * rules.calendar.days as i32, "the firefights won") => platoon.fights_won,
    Fact::whole("days", 1, rules.calendar.days as i32, "the day on which the game ended") => platoon.day,
    Fact::truth("crossed", "whether the platoon reached the river") => platoon.river_day > 0,
    Fact::truth("lmg_brought_in", "whether the LMG arrived") => platoon.linked_up && platoon.has_lmg,
    Fact::truth("launcher_brought_in", "whether the launcher arrived") => platoon.linked_up && platoon.has_launcher,
    Fact::truth("officer_survives", "whether the officer arrived") => platoon.officer_met(Fate::Arrived),
    Fact::truth("officer_killed", "whether he was killed") => platoon.officer_met(Fate::Killed),
    Fact::truth("officer_suicide", "whether he killed himself") => platoon.officer_met(Fate::Suicide),
    Fact::truth("officer_drowned", "whether he drowned") => platoon.officer_met(Fate::Drowned),
    Fact::truth("officer_left", "whether he was left")
        => platoon.officer_met(Fate::LeftWounded) || platoon.officer_met(Fate::Starved),
    Fact::truth("officer_stranded", "whether he was still out at the end") => platoon.officer_met(Fate::Stranded),
    Fact::truth("died_in_deed", "whether he died knocking out armour") => platoon.died_in_deed,
    Fact::truth("may_win", "whether he arrived or died in a deed, or the ruling asks for neither")
        => platoon.officer_met(Fate::Arrived) || platoon.died_in_deed || !rules.rulings.win_needs_arrival,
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
            needs_face: reader.at("scoring.win").value()?.to_string() == "face >= 0 and may_win",
            levels: levels(reader, &range)?,
            range,
            prices,
        })
    }

    /// The face in hundredths, and whether the game is won.
    #[inline(always)]
    pub(crate) fn score(&self, rules: &Rules, platoon: &Platoon) -> (i64, bool) {
        let totals = values(rules, platoon);
        let totals = totals.as_ref();
        let face = hundredths(self.face.value(|total| totals[total])) + platoon.event_face;
        let total = |total: usize| totals.get(total).copied().unwrap_or(face as f64 / FACE_POINT as f64);
        (face, self.win.holds(total))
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
            let [least, most] = [range.start(), range.end()].map(|&end| end as f64 / FACE_POINT as f64);
            reader.at(format!("scoring.levels.{name}")).warn(format!(
                "no game can reach the level `{name}`, since face runs from {least} to {most} at most; move the levels"
            ));
        }
    }
    Ok(levels)
}
