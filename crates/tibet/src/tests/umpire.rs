//! An umpire who watches a battle, and notes each kind of illegal play that he sees.

mod ground;
mod verdict;

use super::tape::{self, Beside, Spot, apart, inches, middle};
use crate::geometry::{Body, Point};
use crate::play::{Event, Field, Gait, MoveRoll, Observer, Shelter, Volley};
use crate::rules::army::Army;
use crate::rules::charts::Modifier;
use crate::rules::forces::Profile;
use crate::rules::ground::{Going, Ground, Height, Wall};
use crate::rules::{BySide, Rulebook, Side};
use std::collections::BTreeMap;

/// With what the rules allow for rounding.
const WALL_COVER: f64 = 2.0001;
const ARC: f64 = 45.0;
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
    /// The ground and each unit's middle as they were at the last event.
    ground: &'u Ground,
    places: [Spot; 32],
    /// The hits on each stretch that guns can breach.
    battered: BTreeMap<usize, u32>,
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
        let mut names = vec![String::new(); 32];
        let mut profiles = vec![&*setup.profiles[0]; 32];
        for army in armies.iter() {
            for (nth, member) in army.members.iter().enumerate() {
                let id = setup.first_unit(army.side) + nth;
                names[id] = army.name(setup, nth);
                profiles[id] = &setup.profiles[member.profile];
            }
        }
        let (set_off, volley, weapon, looked_at, passed, faults) = Default::default();
        Self {
            setup,
            names,
            profiles,
            ground: &setup.ground,
            places: Field::new(setup, armies)
                .units
                .map(|unit| middle(&unit.body)),
            battered: BTreeMap::new(),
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
            let due = begun || !field.waiting.has(id);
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
                !charging && self.ground.walls.iter().any(astride),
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

    fn inspect_move(
        &mut self,
        id: usize,
        gait: Gait,
        roll: &MoveRoll,
        turns: &[Point],
        field: &Field,
    ) {
        let from = middle(&self.before.units[id].body);
        let body = &field.units[id].body;
        let legs = legs(from, turns, middle(body));
        let gone: f64 = legs.iter().map(|&[from, to]| inches(from, to)).sum();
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
        if self.before.waiting.has(id) {
            return;
        }
        self.forbid(
            gone > f64::from(roll.inches) + LEEWAY.max(body.half.y.into()) + 0.01,
            "too far",
            id,
        );
        let own_gate = Height::Gate(self.profiles[id].side);
        let mut walls = self.ground.walls.iter().filter(|it| it.height != own_gate);
        let climbed = walls.any(|wall| legs.iter().any(|&leg| tape::goes_over(wall, leg)));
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
            let crosses = |side| legs.iter().any(|&leg| tape::cross(leg, side));
            let through = tape::sides(other).into_iter().any(crosses);
            self.forbid(
                through && !tape::inside(other, from),
                "through another unit",
                id,
            );
        }
    }

    fn lined(&self, body: &Body) -> Option<&'u Wall> {
        self.ground.parapets.iter().find(|wall| {
            let at = middle(body);
            let ahead = tape::beside(wall, tape::spot(body, 0.0, 1.0));
            let Beside { along, aside } = tape::beside(wall, at);
            let is_square =
                (ahead.along - along).abs() < 1e-5 && (ahead.aside - aside) * aside < 0.0;
            // A unit whose middle is level with the very end of a wall does not line it.
            tape::is_by(wall, at, WALL_COVER) && along != 0.0 && is_square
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
            let is_left = |body: &Body| tape::beside(wall, middle(body)).aside < 0.0;
            let behind = enemies.find(|&enemy| is_left(&field.units[enemy].body) == is_left(&was));
            self.forbid(
                behind.is_none() && self.lined(now).is_none(),
                "wheeled off the wall",
                id,
            );
        }
    }

    /// The share of `target` that stands close behind a wall which the line from `from` crosses.
    fn walled(&self, from: Spot, target: &Body) -> f64 {
        let walls = &self.ground.parapets;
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

    fn count_heads(&mut self, field: &Field) {
        for (side, toll) in Side::BOTH.into_iter().zip(field.tolls.iter()) {
            let standing: u32 = (field.of(side) | field.marched_off & field.sides[side])
                .map(|id| field.units[id].figures.total())
                .sum();
            let wrong = standing + toll.lost + toll.fled != toll.began_with
                || toll.lost_to.iter().sum::<u32>() + self.lost_to_events[side] != toll.lost;
            self.forbid(wrong, "figures unaccounted for", 0);
        }
        for side in Side::BOTH {
            let tended = field.sides[side].map(|id| u32::from(field.units[id].wounded));
            let carry = |id: usize| self.profiles[id].troops.carriers > 0;
            let toll = field.tolls[side];
            self.forbid(
                field.sides[side].into_iter().all(carry)
                    && tended.sum::<u32>() + toll.abandoned + toll.killed != toll.lost,
                "wounded unaccounted for",
                0,
            );
        }
    }
}

/// The straight parts of a move.
fn legs(from: Spot, turns: &[Point], to: Spot) -> Vec<[Spot; 2]> {
    let mut places = vec![from];
    places.extend(turns.iter().copied().map(tape::spot_of));
    places.push(to);
    places.array_windows().copied().collect()
}

impl Observer for Umpire<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        if !matches!(event, Event::Volley(volley) if volley.shelter == Shelter::Exposed && volley.weapon == self.weapon)
        {
            self.close_volley();
        }
        self.inspect_ground(&event, field);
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
                unit,
                gait,
                roll,
                turns,
                ..
            } if gait != Gait::Run => self.inspect_move(unit, gait, roll, turns, field),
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
