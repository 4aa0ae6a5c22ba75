//! An umpire who watches a battle, and notes each kind of illegal play that he sees.

use super::tape::{self, Spot, apart, inches, middle};
use crate::geometry::Body;
use crate::play::{Ending, Event, Field, Gait, MoveRoll, Observer, Shelter, Volley};
use crate::rules::army::Army;
use crate::rules::charts::Modifier;
use crate::rules::forces::Profile;
use crate::rules::ground::{Going, Wall};
use crate::rules::{BySide, Rulebook, Side};
use std::collections::BTreeMap;

const WALL_COVER: f64 = 2.0;
const ARC: f64 = 45.0;
const LEAST_FIGURES: u32 = 5;
const ZONE: f32 = 24.0;
/// How much further than its dice a unit may end, to clear a wall or the table's edge as it turns.
const LEEWAY: f64 = 3.0;

pub(super) struct Umpire<'u> {
    setup: &'u Rulebook,
    /// Each unit's.
    names: Vec<String>,
    profiles: Vec<&'u Profile>,
    /// The table when the last card was turned, and where each unit began its latest move.
    before: Field,
    set_off: [Spot; 32],
    /// The dice of this volley at men behind a wall and at the rest, the share that is behind it, and half a file.
    volley: (u32, u32, f64, f64),
    weapon: usize,
    /// The two units last looked at, or one before and after its move.
    looked_at: [Body; 2],
    /// The units that have ended a turn steady beyond the line.
    passed: [bool; 32],
    /// The side that an event is hitting, and all that each side has lost so.
    struck: Option<Side>,
    lost_to_events: BySide<u32>,
    /// Each kind of fault, and where it was first seen.
    pub(super) faults: BTreeMap<&'static str, String>,
}

impl<'u> Umpire<'u> {
    pub(super) fn new(setup: &'u Rulebook, armies: BySide<&Army>) -> Self {
        let names = |army: &&Army| {
            Vec::from_iter((0..army.members.len()).map(|unit| army.name(setup, unit)))
        };
        let members = armies.iter().flat_map(|army| &army.members);
        let (set_off, volley, weapon, looked_at, passed, faults) = Default::default();
        Self {
            setup,
            names: armies.iter().flat_map(names).collect(),
            profiles: members.map(|it| &*setup.profiles[it.profile]).collect(),
            before: Field::new(setup, armies),
            set_off,
            volley,
            weapon,
            looked_at,
            passed,
            struck: None,
            lost_to_events: BySide::default(),
            faults,
        }
    }

    fn forbid(&mut self, seen: bool, fault: &'static str, unit: usize) {
        if seen {
            let name = &self.names[unit];
            let turn = self.before.turn;
            self.faults
                .entry(fault)
                .or_insert_with(|| format!("{name} in turn {turn}, {:?}", self.looked_at));
        }
    }

    fn inspect_table(&mut self, field: &Field, begun: bool, in_combat: bool) {
        let size = self.setup.ground.size;
        for id in field.present {
            let body = &field.units[id].body;
            let side = self.profiles[id].side;
            let on = |(x, y): Spot| {
                (0.0..=size.x.into()).contains(&x) && (0.0..=size.y.into()).contains(&y)
            };
            let due = begun || side == Side::Second || !field.waiting.has(id);
            self.forbid(
                due && !tape::corners(body).into_iter().all(on),
                "off the table",
                id,
            );
            let astride = |wall| {
                tape::sides(body)
                    .into_iter()
                    .any(|side| tape::goes_over(wall, side))
            };
            let charging = in_combat && field.charging.has(id);
            self.looked_at = [*body; 2];
            self.forbid(
                !charging && self.setup.ground.walls.iter().any(astride),
                "astride a wall",
                id,
            );
            for other in field.present.filter(|&other| other < id) {
                let theirs = &field.units[other].body;
                let enemy = self.profiles[other].side != side;
                if (body.at - theirs.at).length() < body.half.length() + theirs.half.length() + 1.0
                {
                    let gap = apart(body, theirs);
                    self.looked_at = [*body, *theirs];
                    let charging =
                        in_combat && (field.charging.has(id) || field.charging.has(other));
                    self.forbid(gap == 0.0, "on another unit", id);
                    self.forbid(
                        begun && enemy && !charging && gap < 1.0,
                        "within an inch of the enemy",
                        id,
                    );
                }
            }
        }
    }

    fn inspect_move(&mut self, id: usize, gait: Gait, roll: &MoveRoll, field: &Field) {
        let from = middle(&self.before.units[id].body);
        let body = &field.units[id].body;
        let way = [from, middle(body)];
        let gone = inches(from, middle(body));
        (self.set_off[id], self.looked_at) = (from, [self.before.units[id].body, *body]);
        self.forbid(
            gone < 0.5,
            if matches!(gait, Gait::Charge(_)) {
                "a charge of nothing"
            } else {
                "a move of nothing"
            },
            id,
        );
        self.forbid(self.before.pinned.has(id), "moved while pinned", id);
        if from.1 > self.setup.ground.size.y.into() {
            return;
        }
        self.forbid(
            gone > f64::from(roll.inches) + LEEWAY.max(body.half.y.into()) + 0.01,
            "too far",
            id,
        );
        let climbed = self
            .setup
            .ground
            .walls
            .iter()
            .any(|wall| tape::goes_over(wall, way));
        self.forbid(climbed && !roll.wall, "over a wall for nothing", id);
        if field.charging.has(id) {
            let target = usize::from(field.units[id].target);
            let mut fight = field
                .chargers(target)
                .filter(|&fellow| fellow != id)
                .chain([target]);
            let touches = fight.any(|other| apart(body, &field.units[other].body) < 0.2);
            return self.forbid(!touches, "charged home out of contact", id);
        }
        for other in (field.present - field.running()).filter(|&other| other != id) {
            let other = &field.units[other].body;
            let through = tape::sides(other)
                .into_iter()
                .any(|side| tape::cross(way, side));
            self.forbid(
                through && !tape::inside(other, from),
                "through another unit",
                id,
            );
        }
    }

    fn lined(&self, body: &Body) -> Option<&'u Wall> {
        self.setup.ground.walls.iter().find(|wall| {
            let (x, y) = middle(body);
            // A unit whose middle is level with the very end of a wall does not line it.
            tape::is_by(wall, (x, y), WALL_COVER)
                && tape::level_with(wall, (x, y)).0 != 0.0
                && tape::degrees_off(body, (x, y), (x, wall.middle().y.into())) < 0.001
        })
    }

    fn inspect_turn_on_the_spot(&mut self, id: usize, field: &Field) {
        let was = self.before.units[id].body;
        let now = &field.units[id].body;
        self.looked_at = [was, *now];
        self.forbid(
            inches(middle(&was), middle(now)) > LEEWAY.max(was.half.x.into()) + 0.01,
            "too far",
            id,
        );
        if let Some(wall) = self.lined(&was) {
            let mut enemies = field.steady(self.profiles[id].side.enemy());
            let behind = enemies.find(|&enemy| {
                (field.units[enemy].body.at.y < wall.middle().y) == (was.at.y < wall.middle().y)
            });
            self.forbid(
                behind.is_none() && self.lined(now).is_none(),
                "wheeled off the wall",
                id,
            );
        }
    }

    /// The share of `target` that stands close behind a wall which the line from `from` crosses.
    fn walled(&self, from: Spot, target: &Body) -> f64 {
        let walls = &self.setup.ground.walls;
        let covers = |wall, figure| {
            tape::is_by(wall, figure, WALL_COVER) && tape::goes_over(wall, [from, figure])
        };
        tape::files(target, 100)
            .filter(|&figure| walls.iter().any(|wall| covers(wall, figure)))
            .count() as f64
            / 100.0
    }

    fn inspect_volley(&mut self, volley: &Volley, field: &Field) {
        let (id, [firer, target]) = (
            volley.unit,
            [volley.unit, volley.target].map(|id| &field.units[id]),
        );
        self.weapon = volley.weapon;
        self.looked_at = [firer.body, target.body];
        self.forbid(
            (field.running() | field.rushed).has(id),
            "fired on the run",
            id,
        );
        let range = self.setup.charts.weapons[volley.weapon].ranges[volley.band];
        self.forbid(
            apart(&firer.body, &target.body)
                > f64::from(range + firer.body.half.y.max(target.body.half.y)),
            "out of range",
            id,
        );
        if !field.charged.has(id) && !firer.going.is(Going::SANGAR.and(Going::BUILDING)) {
            let outline: Vec<Spot> = tape::files(&target.body, 8)
                .chain(tape::corners(&target.body))
                .collect();
            let bears = |&figure: &Spot| {
                outline
                    .iter()
                    .any(|&part| tape::degrees_off(&firer.body, figure, part) < ARC + 3.0)
            };
            let bearing = tape::files(&firer.body, 20).filter(bears).count() as u32;
            self.forbid(bearing == 0, "fired out of its arc", id);
            let weapon = &self.setup.charts.weapons[volley.weapon];
            if self.lined(&firer.body).is_some() && !weapon.is_gun() {
                let most = firer.figures.total() * bearing / 20 + 4;
                self.forbid(
                    volley.dice > most * weapon.dice,
                    "fired with men who did not bear",
                    id,
                );
            }
        }
        if volley.shelter != Shelter::Works
            && !firer.going.is(Going::HILL)
            && !field.rushed.has(volley.target)
        {
            *if volley.class == 3 {
                &mut self.volley.0
            } else {
                &mut self.volley.1
            } += volley.dice;
            self.volley.2 = self.walled(middle(&firer.body), &target.body);
            self.volley.3 = if field.open.has(volley.target) {
                0.5
            } else {
                0.25
            } / f64::from(target.body.half.x);
        }
    }

    fn close_volley(&mut self) {
        let (covered, bare, share, half_a_file) = std::mem::take(&mut self.volley);
        let dice = f64::from(covered + bare);
        let wrong = f64::from(covered) - share * dice;
        let slack = (half_a_file + 0.02) * dice + 0.5;
        self.forbid(wrong > slack, "cover where there is no wall", 0);
        self.forbid(wrong < -slack, "no cover behind a wall", 0);
    }

    /// Judges the battle again from the table, and holds the game's verdict against that.
    fn inspect_verdict(&mut self, field: &Field) {
        let setup = self.setup;
        let is_british = |id: usize| self.profiles[id].side == Side::First;
        let y = |id: usize| field.units[id].body.at.y;
        let figures = |id: usize| field.units[id].figures.total();
        let is_infantry =
            |id: usize| !self.profiles[id].is_gun() && !self.profiles[id].is_garrison();
        let steady = field.present - field.shaken - field.routed - field.withdrawing;
        let counting = || steady.filter(|&id| is_infantry(id) && figures(id) >= LEAST_FIGURES);
        let mut passed = self.passed;
        steady
            .filter(|&id| is_british(id) && y(id) < setup.briefs.line().unwrap().inches)
            .for_each(|id| passed[id] = true);
        let crossed = counting().any(|id| passed[id]);
        let holds =
            |id: usize| y(id) < ZONE && 2 * figures(id) >= field.units[id].began_with.into();
        let unbroken = field.present - field.routed - field.withdrawing;
        let verdict = if !unbroken.any_of(|id| is_british(id) && is_infantry(id)) {
            Some(Ending::SecondByRout)
        } else if crossed && counting().all(is_british) {
            Some(Ending::FirstByGoal)
        } else if field.turn < setup.rules.turns {
            None
        } else if !crossed || counting().any(|id| !is_british(id) && holds(id)) {
            Some(Ending::SecondOnTime)
        } else {
            Some(Ending::FirstOnTime)
        };
        self.passed = passed;
        self.forbid(field.ending != verdict, "the wrong verdict", 0);
    }

    fn count_heads(&mut self, field: &Field) {
        for (side, toll) in Side::BOTH.into_iter().zip(field.tolls.iter()) {
            let standing: u32 = field
                .of(side)
                .map(|id| field.units[id].figures.total())
                .sum();
            let wrong = standing + toll.lost + toll.fled != toll.began_with
                || toll.lost_to.iter().sum::<u32>() + self.lost_to_events[side] != toll.lost;
            self.forbid(wrong, "figures unaccounted for", 0);
        }
        let tended = field
            .units
            .iter()
            .map(|unit| u32::from(unit.wounded))
            .sum::<u32>();
        let british = field.tolls[Side::First];
        self.forbid(
            tended + british.abandoned + british.killed != british.lost,
            "wounded unaccounted for",
            0,
        );
    }
}

impl Observer for Umpire<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        if !matches!(event, Event::Volley(volley) if volley.shelter == Shelter::Exposed && volley.weapon == self.weapon)
        {
            self.close_volley();
        }
        self.struck = match event {
            Event::Struck { unit, .. } => Some(self.profiles[unit].side),
            Event::Hit { .. } => self.struck,
            _ => None,
        };
        match event {
            Event::Hit { .. } if let Some(side) = self.struck => self.lost_to_events[side] += 1,
            Event::Card(_) => self.before.clone_from(field),
            Event::Phase("Start of the turn") => {}
            Event::Phase(phase) => self.inspect_table(
                field,
                phase != "Move",
                !["Morale", "End of the turn"].contains(&phase),
            ),
            Event::Moved {
                unit, gait, roll, ..
            } if gait != Gait::Run => self.inspect_move(unit, gait, roll, field),
            Event::Formed { unit } => self.inspect_turn_on_the_spot(unit, field),
            Event::Left { unit, .. } => self.forbid(
                !field.running().has(unit),
                "left the table while steady",
                unit,
            ),
            Event::Volley(volley) => self.inspect_volley(volley, field),
            Event::Duel {
                attacker, defender, ..
            } if defender.modifiers.has(Modifier::Wall) => {
                let held = &field.units[defender.unit];
                let bare = !held.going.is(Going::WORKS)
                    && self.walled(self.set_off[attacker.unit], &held.body) == 0.0;
                self.forbid(
                    bare,
                    "defended a wall that the charge did not cross",
                    defender.unit,
                );
            }
            Event::TurnOver => {
                self.inspect_table(field, true, false);
                self.count_heads(field);
                self.inspect_verdict(field);
            }
            _ => {}
        }
    }
}
