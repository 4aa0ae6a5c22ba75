//! The observer that writes a battle down, turn by turn, with its dice and cards.

use super::highlights::Highlights;
use super::verdict::{counted, news, verdict};
use crate::figures::Rank;
use crate::geometry::Point;
use crate::plan::Setup;
use crate::play::{
    Battering, Blow, Event, Fate, Field, Gait, Intent, MoveRoll, Observer, Shelter, Units, Volley,
};
use crate::results::board_in_play;
use crate::rules::Side;
use crate::rules::brief::in_a_sentence;
use crate::rules::charts::{CLASSES, Test};
use crate::rules::ground::Changes;
use crate::rules::house::Effect;
use engine::dice::{Draw, Stream};
use engine::game::Chapter;
use engine::words::{capital, listed};

const DUELS_A_LINE: usize = 6;

pub(super) struct Narrator<'n> {
    setup: &'n Setup,
    pub(super) chapters: Vec<Chapter>,
    lines: Vec<String>,
    /// A phase, and a card, that are written only if something comes of them.
    phase: Option<&'static str>,
    card: Option<Side>,
    /// Hits or duels so far in the present volley or melee.
    so_far: usize,
    pub(super) highlights: Highlights<'n>,
}

impl<'n> Narrator<'n> {
    pub(super) fn new(setup: &'n Setup) -> Self {
        Self {
            setup,
            chapters: Vec::new(),
            lines: Vec::new(),
            phase: None,
            card: None,
            so_far: 0,
            highlights: Highlights::new(setup),
        }
    }

    fn name(&self, id: usize) -> &'n str {
        &self.setup.unit(id).name
    }

    fn say(&mut self, id: usize, deed: impl std::fmt::Display) {
        self.lines.extend(self.phase.take().map(str::to_owned));
        let card = self
            .card
            .take()
            .map_or("", |side| ["Red: ", "Black: "][side as usize]);
        self.lines
            .push(format!("  {card}{} {deed}.", self.name(id)));
    }

    /// Adds to a list under the last line, `a_line` items to a line.
    fn list(&mut self, item: &str, a_line: usize) {
        match self
            .lines
            .last_mut()
            .filter(|_| !self.so_far.is_multiple_of(a_line))
        {
            Some(line) => *line += &format!(", {item}"),
            None => self.lines.push(format!("    {item}")),
        }
        self.so_far += 1;
    }

    fn close_chapter(&mut self, heading: String, field: &Field) {
        let lines = std::mem::take(&mut self.lines);
        self.chapters.push(Chapter {
            heading,
            lines,
            picture: Some(board_in_play(self.setup, field)),
            ..Chapter::default()
        });
    }

    fn battered(&mut self, battering: &Battering) {
        let terrain = &self.setup.ground.terrain;
        let wall = in_a_sentence(&terrain.pieces[terrain.changes[battering.change].piece].name);
        let arm = self.setup.charts.weapons[battering.weapon]
            .name
            .to_lowercase();
        let Battering {
            range,
            need,
            strength_left,
            ..
        } = *battering;
        let hits = counted(battering.hits, "hit");
        let deed = format!(
            "fired on {wall} ({arm}, {range:.0}\"): {hits}, leaving a strength of {strength_left}"
        );
        self.say(battering.unit, deed);
        self.list_d20s(battering.rolls.clone(), battering.dice, need);
    }

    fn list_d20s(&mut self, mut d20: Stream, dice: u32, need: u32) {
        let rolls: Vec<_> = (0..dice).map(|_| d20.die(20).to_string()).collect();
        self.lines
            .push(format!("    needing {need} or less: {}", rolls.join(" ")));
    }

    fn ground_changed(&mut self, changes: Changes) {
        for news in news(self.setup, changes) {
            self.lines.push(format!("  {}.", capital(&news)));
        }
    }

    fn set_up(&mut self, field: &Field) {
        for id in field.present {
            let unit = &field.units[id];
            let planned = self.setup.unit(id);
            let mut with = Vec::new();
            with.extend(
                planned.profile.arms[2]
                    .map(|gun| format!("a {}", self.setup.charts.weapons[gun].name.to_lowercase())),
            );
            for (rank, noun) in [(Rank::Commander, "commander"), (Rank::Lama, "lama")] {
                with.extend(
                    (unit.figures[rank] > 0).then(|| counted(unit.figures[rank].into(), noun)),
                );
            }
            let with = if with.is_empty() {
                String::new()
            } else {
                format!(" with {}", listed(&with))
            };
            let figures = counted(unit.figures.total(), "figure");
            let asleep = if field.asleep.has(id) { "asleep " } else { "" };
            self.lines.push(format!(
                "{}: {figures}{with}, {asleep}at {}.",
                planned.name,
                place(field, id)
            ));
        }
        self.lines
            .push("Places are inches from the west edge, then from the north edge.".to_owned());
        self.close_chapter("Set-up".to_owned(), field);
    }

    fn moved(
        &mut self,
        id: usize,
        gait: Gait,
        roll: &MoveRoll,
        turns: &[Point],
        inches: f32,
        field: &Field,
    ) {
        let verb = match gait {
            Gait::MarchOn => {
                return self.say(
                    id,
                    format!(
                        "came on at the edge, at {}, {}",
                        place(field, id),
                        self.order(id, field)
                    ),
                );
            }
            Gait::March(Intent::TakePost) => "moved".to_owned(),
            Gait::March(Intent::Advance) => "advanced".to_owned(),
            Gait::March(Intent::FallBack) => "fell back".to_owned(),
            Gait::March(Intent::Sidestep) => "shifted for a clear shot".to_owned(),
            Gait::Run => "ran".to_owned(),
            Gait::Charge(charge) => {
                let how = match charge {
                    _ if !charge.reached => " and fell short",
                    _ if charge.flank => " in the flank",
                    _ => "",
                };
                format!("charged {}{how}:", self.name(charge.target.into()))
            }
        };
        let dice: Vec<_> = roll.dice.faces().iter().map(u8::to_string).collect();
        let rough = if roll.rough {
            ", less the highest for rough ground"
        } else {
            ""
        };
        let wall = if roll.wall {
            ", less the last for the wall"
        } else {
            ""
        };
        let road = if roll.road {
            ", and more for the road"
        } else {
            ""
        };
        let turns: Vec<_> = turns.iter().copied().map(in_inches).collect();
        let by_way_of = match turns.is_empty() {
            true => String::new(),
            false => format!(" by way of {}", listed(&turns)),
        };
        let order = if gait == Gait::Run {
            String::new()
        } else {
            format!(", {}", self.order(id, field))
        };
        self.say(
            id,
            format!(
                "{verb} {inches:.0}\" ({}{road}{rough}{wall}){by_way_of} to {}{order}",
                dice.join("+"),
                place(field, id)
            ),
        );
    }

    fn order(&self, id: usize, field: &Field) -> String {
        let planned = self.setup.unit(id);
        let formation = match field.open.has(id) {
            _ if planned.profile.is_gun() => "",
            true => "in open order, ",
            false if planned.profile.troops.stand_in_mass() => "in mass, ",
            false => "in close order, ",
        };
        let facing = field.units[id].body.facing;
        let points = |toward: f32, names: [&'static str; 2]| {
            (toward.abs() > 0.38).then_some(names[usize::from(toward > 0.0)])
        };
        let compass: Vec<_> = [
            points(facing.y, ["north", "south"]),
            points(facing.x, ["west", "east"]),
        ]
        .into_iter()
        .flatten()
        .collect();
        format!(
            "{}{formation}facing {}",
            if field.prone.has(id) { "prone, " } else { "" },
            compass.join("-")
        )
    }

    fn volley(&mut self, volley: &Volley, field: &Field) {
        let weapon = &self
            .setup
            .under(field.memory.modifiers.into())
            .charts
            .weapons[volley.weapon];
        let shelter = match volley.shelter {
            Shelter::None => "",
            Shelter::Wall => ", behind the wall",
            Shelter::Exposed => ", at those whom the wall does not cover",
            Shelter::Overlooked => ", seen from above the wall",
            Shelter::Works => ", under cover",
        };
        let target = self.name(volley.target);
        let class = CLASSES[volley.class];
        let need = weapon.hits_on[volley.band][volley.class];
        let masked = if volley.masked { ", half masked" } else { "" };
        let oblique = if volley.oblique {
            ", with only the files that could bear"
        } else {
            ""
        };
        let arm = weapon.name.to_lowercase();
        let range = volley.range;
        let hits = counted(volley.hits, "hit");
        self.say(
            volley.unit,
            format!(
                "fired on {target} ({arm}, {range:.0}\", class {class}{shelter}{oblique}{masked}): {hits}"
            ),
        );
        self.list_d20s(volley.rolls.clone(), volley.dice, need);
        self.so_far = 0;
    }

    fn tested(&mut self, id: usize, test: Test, passed: bool, dice: String) {
        let [pass, fail] = match test {
            Test::Major => ["passed major morale", "failed major morale and withdrew"],
            Test::Critical => [
                "passed critical morale",
                "failed critical morale and routed",
            ],
            Test::Pinned => ["ceased to be pinned", "stayed pinned"],
            Test::Rally => ["rallied", "failed to rally"],
            Test::Charge => [
                "completed the charge",
                "failed to complete the charge and fell back, pinned",
            ],
            Test::Stand => ["stood to fight", "would not stand"],
            Test::PinnedByFire => [
                "shrugged off the losses",
                "went to ground, pinned by the losses",
            ],
        };
        self.say(id, format!("{} ({dice})", if passed { pass } else { fail }));
    }
}

fn place(field: &Field, id: usize) -> String {
    in_inches(field.units[id].body.at)
}

fn in_inches(at: Point) -> String {
    format!("({}, {})", at.x.round() as i32, at.y.round() as i32)
}

fn who(rank: Rank) -> &'static str {
    match rank {
        Rank::Man => "",
        Rank::Crew => "crewman ",
        Rank::Lama => "lama ",
        Rank::Leader => "leader ",
        Rank::Officer => "officer ",
        Rank::Commander => "commander ",
    }
}

fn duel(attacker: Blow, defender: Blow, attacker_won: bool, fate: Fate) -> String {
    let thrown = |blow: Blow| match blow.bonus {
        0 => blow.die.to_string(),
        bonus => format!("{}{bonus:+}", blow.die),
    };
    let loser = match attacker_won {
        true => format!("D {}", who(defender.rank)),
        false => format!("A {}", who(attacker.rank)),
    };
    let fate = match fate {
        Fate::Killed => "killed",
        Fate::Wounded => "wounded",
        Fate::Ran => "ran",
    };
    format!("{} v {} {loser}{fate}", thrown(attacker), thrown(defender))
}

impl Observer for Narrator<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        self.highlights.note(&event, field);
        let weapon_name = |row: usize| self.setup.charts.weapons[row].name.to_lowercase();
        match event {
            Event::Lamas { side, die, lamas } => {
                let side = capital(&self.setup.sides[side].the);
                self.lines
                    .push(format!("{side} rolled {die} for lamas: {lamas}."));
            }
            Event::Begun => self.set_up(field),
            Event::MarchedOff { unit, figures } => self.say(
                unit,
                format!("marched off the table with {}", counted(figures, "figure")),
            ),
            Event::Woke { unit } => self.say(unit, "woke"),
            Event::Battered(battering) => self.battered(battering),
            Event::GroundChanged(changes) => self.ground_changed(changes),
            Event::Phase(phase) => (self.phase, self.card) = (Some(phase), None),
            Event::Card(side) => self.card = Some(side),
            Event::Hesitated { unit, die } => {
                self.say(unit, format!("had no leader, rolled {die} and stayed put"))
            }
            Event::Moved {
                unit,
                gait,
                roll,
                turns,
                inches,
            } => self.moved(unit, gait, roll, turns, inches, field),
            Event::Formed { unit } => self.say(
                unit,
                format!(
                    "held at {}, {}",
                    place(field, unit),
                    self.order(unit, field)
                ),
            ),
            Event::Displaced { unit, took_ground } => {
                let deed = if took_ground {
                    "took the ground at"
                } else {
                    "drew back to"
                };
                self.say(unit, format!("{deed} {}", place(field, unit)))
            }
            Event::Abandoned { unit, wounded } => {
                self.say(unit, format!("left {wounded} wounded behind"))
            }
            Event::Left { unit, figures } => self.say(
                unit,
                format!("fled the table with {}", counted(figures, "figure")),
            ),
            Event::Jammed { unit, weapon, die } => self.say(
                unit,
                format!("rolled {die}: the {} jammed", weapon_name(weapon)),
            ),
            Event::Clearing {
                unit,
                weapon,
                die,
                cleared,
            } => {
                let verb = if cleared {
                    "cleared"
                } else {
                    "could not clear"
                };
                self.say(
                    unit,
                    format!("rolled {die} and {verb} the {}", weapon_name(weapon)),
                );
            }
            Event::Volley(volley) => self.volley(volley, field),
            Event::Hit { card, rank, killed } => {
                let pips = [
                    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
                ][card as usize % 13];
                let suit = ["♥", "♦", "♣", "♠"][card as usize / 13];
                let fate = if killed { "killed" } else { "wounded" };
                self.list(&format!("{pips}{suit} {}{fate}", who(rank)), 8);
            }
            Event::Fell { .. } | Event::MalfunctionRoll { .. } => {}
            Event::Destroyed { unit } => self.say(unit, "had nobody left"),
            Event::Tested {
                unit,
                test,
                led,
                lama,
                left_wounded,
                roll,
                need,
            } => {
                let led = if led || test == Test::Major {
                    ""
                } else {
                    ", no leader"
                };
                let lama = if lama { ", with a lama" } else { "" };
                let left_wounded = if left_wounded {
                    ", having left its wounded"
                } else {
                    ""
                };
                let dice = format!("{roll}, needing {need} or less{led}{lama}{left_wounded}");
                self.tested(unit, test, roll <= need, dice);
            }
            Event::Stragglers { unit, figures } => {
                self.say(unit, format!("had {}", counted(figures, "straggler")))
            }
            Event::Melee {
                attackers,
                defender,
                attacking,
                defending,
            } => {
                let names: Vec<_> = attackers.map(|id| self.name(id).to_owned()).collect();
                self.say(
                    defender,
                    format!(
                        "(D) fought {} (A), {defending} against {attacking}",
                        listed(&names)
                    ),
                );
                self.so_far = 0;
            }
            Event::Duel {
                attacker,
                defender,
                attacker_won,
                fate,
                ..
            } => self.list(&duel(attacker, defender, attacker_won, fate), DUELS_A_LINE),
            Event::MeleeOver { attackers_won } => {
                self.lines.push(format!(
                    "  The {} won.",
                    if attackers_won {
                        "attackers"
                    } else {
                        "defenders"
                    }
                ));
            }
            Event::Over(ending) => self.chapters[field.turn as usize]
                .lines
                .push(verdict(self.setup, field, ending)),
            Event::House(happening) => {
                let names = |units: u64| {
                    listed(
                        &Units(units as u32)
                            .map(|id| self.name(id).to_owned())
                            .collect::<Vec<_>>(),
                    )
                };
                if let Some(line) = happening.line(names) {
                    self.lines.extend(self.phase.take().map(str::to_owned));
                    self.lines.push(format!("  {line}"));
                }
            }
            Event::Struck { unit, effect } => match effect {
                Effect::Hits => self.so_far = 0,
                Effect::Pin => self.say(unit, "went to ground, pinned"),
                Effect::Shake => self.say(unit, "was shaken"),
                Effect::Jam => self.say(unit, "had a gun jam"),
                Effect::Wake | Effect::Change(_) => {}
            },
            Event::Came { unit, .. } => {
                self.say(unit, format!("arrived at {}", place(field, unit)))
            }
            Event::Scored(thrown) => {
                self.chapters[field.turn as usize]
                    .lines
                    .extend(self.setup.scoring.iter().flat_map(|it| it.lines(thrown)));
            }
            Event::TurnOver => {
                let [first, second] = Side::BOTH.map(|side| {
                    let toll = &field.tolls[side];
                    let figures = toll.left() - toll.marched_off;
                    format!("{figures} {}", self.setup.sides[side].adjective)
                });
                self.lines
                    .push(format!("On the table: {first} and {second} figures."));
                self.close_chapter(format!("Turn {}", field.turn), field);
            }
        }
    }
}
