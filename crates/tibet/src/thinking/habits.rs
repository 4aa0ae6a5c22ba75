//! How a veteran wins, in words: what he is seen to do, each thing with the way to forbid it.

use super::contest::Contest;
use super::master::Battle;
use crate::geometry::Point;
use crate::plan::Setup;
use crate::plan::mind::{FORBID, Habit};
use crate::play::{Event, Field, Gait, Intent, Observer, Units};
use crate::rules::brief::in_a_sentence;
use crate::rules::ground::{Going, Ground};
use crate::rules::{Rulebook, Side};
use engine::learning;
use engine::moves::Move;
use engine::params::Value;
use engine::words::listed;
use std::collections::BTreeMap;

/// What he does less often than once in so many battles is no habit.
const RARE: usize = 5;
/// A kind of unit is named if it does a thing at least this part as often as the kind that does it most.
const WORTH_NAMING: usize = 3;

/// One unit seen doing something.
struct Sighting {
    /// What that kind of unit is called.
    kind: String,
    turn: u32,
    /// To the nearest steady enemy, or to its target.
    range: f32,
}

/// Watches one side through one battle.
struct Watcher<'w> {
    setup: &'w Setup,
    side: Side,
    seen: &'w mut [Vec<Sighting>; Habit::ALL.len()],
    places: &'w mut Vec<String>,
    /// The table when the last card was turned.
    before: Field,
}

pub(super) fn habits(contest: &Contest, side: Side, seed: u64, games: u64) -> Vec<learning::Habit> {
    let mut seen = Default::default();
    let mut places = Vec::new();
    for game in 0..games {
        let mut watcher = Watcher {
            setup: &contest.setup_of(seed, game),
            side,
            seen: &mut seen,
            places: &mut places,
            before: Field::default(),
        };
        Battle::new(contest, seed, game, &mut watcher).play_to_the_end();
    }
    let key = format!("{}.{FORBID}", contest.setup.sides[side].key);
    let told = |habit: Habit| {
        let sightings = &seen[habit as usize];
        let words = match habit {
            Habit::ChoosingGround => set_up(&contest.setup, side, &places)?,
            _ if sightings.len() * RARE < games as usize => return None,
            _ => words(habit, sightings),
        };
        Some(learning::Habit {
            title: habit.key().replace('_', " "),
            forbidden: Move::set(&key, Value::List(vec![habit.key().into()])),
            words,
        })
    };
    Habit::ALL.into_iter().filter_map(told).collect()
}

fn words(habit: Habit, sightings: &[Sighting]) -> String {
    let who = listed(&commonest(sightings.iter().map(|it| &it.kind)));
    let range = median(sightings.iter().map(|it| it.range)).max(2.0);
    let turn = median(sightings.iter().map(|it| it.turn as f32));
    match habit {
        Habit::LongShots => format!("Shoot at long range with {who}, from about {range} inches"),
        Habit::ChoosingTargets => format!("Pass over the nearest enemy to shoot at {who}"),
        Habit::Charging => {
            format!("Charge with {who} from about {range} inches, usually around turn {turn}")
        }
        Habit::FallingBack => {
            format!("Fall back with {who} when the enemy is about {range} inches off")
        }
        Habit::Flanking => {
            format!("Work round a flank with {who}, about {range} inches from the enemy")
        }
        Habit::TakingCover => format!("Move {who} into cover, usually around turn {turn}"),
        Habit::OpenOrder => {
            format!("Put {who} in open order, usually about {range} inches from the enemy")
        }
        Habit::LyingDown => {
            format!("Have {who} lie down, usually about {range} inches from the enemy")
        }
        Habit::ChoosingGround => unreachable!("it is told from places"),
    }
}

fn set_up(rulebook: &Rulebook, side: Side, places: &[String]) -> Option<String> {
    let usual = commonest(places.iter());
    let verb = if rulebook.briefs[side].zone.is_some() {
        "Set up"
    } else {
        "March on"
    };
    let sees_the_enemy = rulebook.briefs.first_to_set_up() != side;
    match &usual[..] {
        [] => None,
        [only] => Some(format!("{verb} {only}")),
        [first, second, ..] if sees_the_enemy => Some(format!(
            "Look at the enemy first, then {} {first} or {second}",
            verb.to_lowercase()
        )),
        [first, second, ..] => Some(format!("{verb} {first} or, for a change, {second}")),
    }
}

/// To the nearest whole number.
fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f32::total_cmp);
    values[values.len() / 2].round()
}

/// The commonest first.
fn commonest<'n>(names: impl Iterator<Item = &'n String>) -> Vec<String> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_insert(0_usize) += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let most = counts.first().map_or(0, |&(_, count)| count);
    let common = counts
        .into_iter()
        .filter(|(_, count)| count * WORTH_NAMING >= most);
    common.map(|(name, _)| name.clone()).take(3).collect()
}

/// Which third of a length a place is in: the first, neither end, or the last.
fn third(inches: f32, from: f32, to: f32, ends: [&'static str; 2]) -> Option<&'static str> {
    let share = (inches - from) / (to - from);
    (!(0.36..=0.64).contains(&share)).then(|| ends[usize::from(share > 0.5)])
}

impl Watcher<'_> {
    fn note(&mut self, habit: Habit, unit: usize, range: f32) {
        let kind = &self.setup.kinds[usize::from(self.setup.unit(unit).label.kind)];
        self.seen[habit as usize].push(Sighting {
            kind: format!("the {}", kind.name),
            turn: self.before.turn,
            range,
        });
    }

    fn nearest_enemy(&self, unit: usize, field: &Field) -> Option<(usize, f32)> {
        let gap = |enemy: usize| field.units[unit].body.gap(&field.units[enemy].body);
        let nearest = field.steady(self.side.enemy()).least(gap)?;
        Some((nearest, gap(nearest)))
    }

    /// Where most of the side's figures begin.
    fn place(&self, field: &Field) -> String {
        let ground: &Ground = &self.setup.ground;
        let units: Units = field.of(self.side) & field.foot_and_horse;
        let sum = units.fold(Point::default(), |sum, id| sum + field.units[id].body.at);
        let middle = sum * (1.0 / units.size() as f32);
        let brief = &self.setup.briefs[self.side];
        let Some(zone) = &brief.zone else {
            let edge = self.setup.unit(units.first()).entry.unwrap_or(brief.home);
            let ends = if edge.runs_east() {
                ["west", "east"]
            } else {
                ["north", "south"]
            };
            let spread = units
                .map(|id| (edge.along(field.units[id].body.at - middle)).abs())
                .fold(0.0, f32::max);
            return match third(edge.along(middle), 0.0, edge.along(ground.size), ends) {
                None if spread > edge.along(ground.size) / 3.0 => {
                    format!("at both ends of the {} edge", edge.key())
                }
                None => format!("in the middle of the {} edge", edge.key()),
                Some(end) => format!("towards the {end} end of the {} edge", edge.key()),
            };
        };
        let bounds = zone.shape.bounds;
        let [near, far] = [bounds.at - bounds.half, bounds.at + bounds.half];
        let parts = [
            third(middle.y, near.y, far.y, ["north", "south"]),
            third(middle.x, near.x, far.x, ["west", "east"]),
        ];
        let part = parts.into_iter().flatten().collect::<Vec<_>>().join("-");
        let part = if part.is_empty() { "middle" } else { &part };
        let name = if zone.strip.is_some() {
            "your zone"
        } else {
            &zone.name
        };
        let is_most = |some: Units| 2 * some.size() >= units.size();
        let mut pieces = ground
            .terrain
            .places
            .iter()
            .filter(|it| it.is_terrain && in_a_sentence(&it.name) != zone.name);
        let piece =
            pieces.find(|it| is_most(units.that(|id| it.shape.holds(field.units[id].body.at))));
        match piece {
            _ if is_most(
                units.that(|id| ground.wall_lined_by(&field.units[id].body).is_some()),
            ) =>
            {
                format!("along the wall, in the {part} of {name}")
            }
            Some(piece) => format!("in {}, in the {part} of {name}", in_a_sentence(&piece.name)),
            None => format!("in the {part} of {name}"),
        }
    }

    fn see_move(&mut self, unit: usize, gait: Gait, field: &Field) {
        let Some((foe, range)) = self.nearest_enemy(unit, &self.before) else {
            return;
        };
        let from = self.before.units[unit].body.at;
        let (ahead, _) = (self.before.units[foe].body.at - from).heading(Point::default());
        let (way, _) = (field.units[unit].body.at - from).heading(ahead);
        let ground = &self.setup.ground;
        let is_in_cover = |field: &Field| {
            let unit = &field.units[unit];
            unit.going.is(Going::WORKS.and(Going::ROUGH))
                || ground.wall_lined_by(&unit.body).is_some()
        };
        match gait {
            Gait::Charge(_) => self.note(Habit::Charging, unit, range),
            Gait::March(Intent::FallBack) => self.note(Habit::FallingBack, unit, range),
            Gait::March(_) if is_in_cover(field) && !is_in_cover(&self.before) => {
                self.note(Habit::TakingCover, unit, range);
            }
            Gait::March(_) if way.dot(ahead).abs() < 0.7 => self.note(Habit::Flanking, unit, range),
            _ => {}
        }
    }
}

impl Observer for Watcher<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        let own = field.sides[self.side];
        match event {
            Event::Begun => self.places.push(self.place(field)),
            Event::Card(_) => self.before.clone_from(field),
            Event::Moved { unit, gait, .. } if own.has(unit) => self.see_move(unit, gait, field),
            Event::Volley(volley) if own.has(volley.unit) && !field.charged.has(volley.unit) => {
                if volley.range > self.setup.unit(volley.unit).profile.range / 2.0 {
                    self.note(Habit::LongShots, volley.unit, volley.range);
                }
                let nearest = self.nearest_enemy(volley.unit, field);
                if nearest.is_some_and(|(nearest, _)| nearest != volley.target) {
                    self.note(Habit::ChoosingTargets, volley.target, volley.range);
                }
            }
            Event::Phase("Fire") => {
                for unit in field.steady(self.side) - field.pinned {
                    let Some((_, range)) = self.nearest_enemy(unit, field) else {
                        return;
                    };
                    for (habit, units) in [
                        (Habit::OpenOrder, field.open),
                        (Habit::LyingDown, field.prone),
                    ] {
                        if units.has(unit) {
                            self.note(habit, unit, range);
                        }
                    }
                }
            }
            _ => {}
        }
    }
}
