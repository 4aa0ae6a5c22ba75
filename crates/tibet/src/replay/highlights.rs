//! A battle in a few paragraphs, without dice.

use crate::figures::Rank;
use crate::plan::Setup;
use crate::play::{Ending, Event, Field, Units, WonBy};
use crate::rules::Side;
use crate::rules::brief::{Goal, in_a_sentence};
use crate::rules::charts::{Cause, Test};
use crate::rules::ground::{Changes, Fate};
use engine::house::points;
use engine::words::{capital, listed};

/// The most happenings told in the middle of the story; the weightiest are kept.
const MOST_HAPPENINGS: usize = 12;
const TURNS_A_PARAGRAPH: usize = 3;

pub(super) struct Highlights<'s> {
    setup: &'s Setup,
    /// Only the opening, until the battle is over.
    pub(super) paragraphs: Vec<String>,
    /// Each with its turn and its weight.
    happenings: Vec<(u32, u8, String)>,
    fired: bool,
    crossed: bool,
    /// The unit last shot at, and the melee being fought.
    target: usize,
    melee: (Units, usize),
    routed: Units,
    tested: [bool; 2],
}

/// "1 figure", "2 figures".
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn verdict(setup: &Setup, field: &Field, ending: Ending) -> String {
    let turn = field.turn;
    let score = setup.scoring.as_ref().map(|score| {
        let level = score
            .level(field.points)
            .map(|level| format!(": {}", level.replace('_', " ")));
        format!(
            " {} scored {} victory points{}.",
            capital(&setup.sides[setup.scorer].the),
            points(field.points),
            level.unwrap_or_default()
        )
    });
    let winners = &setup.sides[ending.winner()].the;
    let losers = &setup.sides[ending.winner().enemy()].the;
    let why = reason(setup, field, ending);
    let verdict = match ending.won_by() {
        WonBy::Points => format!("On turn {turn} {losers} {why}, but {winners} won on points."),
        WonBy::Time => format!("Time ran out on turn {turn} with {why}, so {winners} won."),
        _ => capital(&format!("{winners} won on turn {turn}: {why}.")),
    };
    verdict + &score.unwrap_or_default()
}

/// The part of the verdict that depends on the goals.
fn reason(setup: &Setup, field: &Field, ending: Ending) -> String {
    let loser = ending.winner().enemy();
    let beaten = &setup.sides[loser].adjective;
    let briefs = &setup.under(field.memory.modifiers.into()).briefs;
    let met = briefs[ending.winner()].goal.as_ref();
    match (ending.won_by(), met, &briefs[loser].goal) {
        (WonBy::Points, ..) if field.is_undecided => "had more of their figures left".to_owned(),
        (WonBy::Points, ..) => "held the field".to_owned(),
        (WonBy::Goal, Some(Goal::Take(region)), _) => format!("they had taken {}", region.name),
        (WonBy::Goal, Some(Goal::Exit { edge, .. }), _) => {
            let figures = counted(field.tolls[ending.winner()].marched_off, "figure");
            format!("{figures} had marched off the {} edge", edge.key())
        }
        (WonBy::Goal, Some(Goal::Clear { zone, line }), _) => {
            let crossed = match line {
                Some(_) => "passed the line".to_owned(),
                None => format!("entered {}", zone.name),
            };
            format!("they had {crossed}, and no {beaten} unit was left fit to fight")
        }
        (WonBy::Goal | WonBy::Rout, ..) => format!("no {beaten} infantry was left in the fight"),
        (WonBy::Time, ..) if field.is_undecided => {
            format!("nothing settled, and {beaten} losses no lighter for their numbers")
        }
        (WonBy::Time, Some(_), _) => format!("no {beaten} unit fit to hold"),
        (WonBy::Time, None, Some(Goal::Take(region))) => format!("{} not taken", region.name),
        (WonBy::Time, None, Some(Goal::Exit { .. })) => format!("too few {beaten} figures away"),
        (WonBy::Time, None, Some(Goal::Clear { zone, line })) if !field.crossed[loser] => {
            let there = line.map_or(format!("in {}", zone.name), |_| "past the line".to_owned());
            format!("no {beaten} unit fit to fight {there}")
        }
        (WonBy::Time, None, _) => "the road still barred".to_owned(),
    }
}

/// What has become of each piece of terrain: "the gate was opened".
pub(super) fn news(setup: &Setup, changes: Changes) -> Vec<String> {
    let terrain = &setup.ground.terrain;
    let mut news = Vec::new();
    for (change, nth) in terrain.changes.iter().zip(0..) {
        let name = in_a_sentence(&terrain.pieces[change.piece].name);
        let fate = match change.fate {
            Fate::Opened => "opened",
            Fate::Breached => "breached",
            Fate::Removed => "gone",
        };
        if changes >> nth & 1 == 1 {
            news.push(format!("{name} was {fate}"));
        }
    }
    news.dedup();
    news
}

/// "65 British figures marched on against 101 Tibetans, who had 2 lamas with them."
fn opening(setup: &Setup, field: &Field) -> String {
    let mover = setup.briefs.first_to_set_up().enemy();
    let lamas = |side| {
        let lamas = field.sides[side].map(|id| u32::from(field.units[id].figures[Rank::Lama]));
        counted(lamas.sum(), "lama")
    };
    let with_lamas = |side: Side, words: &str| match setup.forces[side].has_lamas() {
        true => words.replace("{}", &lamas(side)),
        false => String::new(),
    };
    format!(
        "{} {} figures{} {} {} {}{}.",
        field.tolls[mover].began_with,
        setup.sides[mover].adjective,
        with_lamas(mover, ", {} among them,"),
        match setup.briefs[mover].zone {
            Some(_) => "drew up against",
            None => "marched on against",
        },
        field.tolls[mover.enemy()].began_with,
        match &setup.sides[mover.enemy()] {
            named if named.plural.ends_with('s') && named.the.ends_with(&named.plural) =>
                named.plural.clone(),
            named => format!("of {}", named.the),
        },
        with_lamas(mover.enemy(), ", who had {} with them"),
    )
}

impl<'s> Highlights<'s> {
    pub(super) fn new(setup: &'s Setup) -> Self {
        let (paragraphs, happenings, fired, crossed, target, melee, routed, tested) =
            Default::default();
        Self {
            setup,
            paragraphs,
            happenings,
            fired,
            crossed,
            target,
            melee,
            routed,
            tested,
        }
    }

    /// What the story tells of one turn, if anything.
    pub(super) fn gist(&self, turn: u32) -> Option<String> {
        let of_turn = self.happenings.iter().filter(|(when, ..)| *when == turn);
        let happenings: Vec<_> = of_turn.map(|(.., what)| what.as_str()).collect();
        (!happenings.is_empty()).then(|| happenings.join("; "))
    }

    fn names(&self, units: Units) -> String {
        listed(
            &units
                .map(|id| self.setup.unit(id).name.clone())
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn note(&mut self, event: &Event, field: &Field) {
        let setup = self.setup;
        let name = |id: usize| &setup.unit(id).name;
        let (weight, happening) = match *event {
            Event::Begun => return self.paragraphs.push(opening(self.setup, field)),
            Event::Battered(shot) if !self.fired => {
                self.fired = true;
                let terrain = &self.setup.ground.terrain;
                let wall = in_a_sentence(&terrain.pieces[terrain.changes[shot.change].piece].name);
                return self.open_fire(shot.unit, &wall, shot.range, field);
            }
            Event::Volley(volley) => {
                self.target = volley.target;
                if !std::mem::replace(&mut self.fired, true) {
                    self.open_fire(volley.unit, name(volley.target), volley.range, field);
                }
                return;
            }
            Event::Hit {
                rank: Rank::Commander,
                ..
            } => (
                2,
                format!("the commander with {} was shot down", name(self.target)),
            ),
            Event::GroundChanged(changes) => (6, listed(&news(self.setup, changes))),
            Event::Woke { unit } => (2, format!("{} woke", name(unit))),
            Event::MarchedOff { unit, .. } => (5, format!("{} marched off", name(unit))),
            Event::Jammed { unit, .. }
                if self.setup.unit(unit).profile.is_gun()
                    && !self.setup.unit(unit).is_emplaced() =>
            {
                (1, format!("{} jammed", name(unit)))
            }
            Event::Tested {
                unit,
                test,
                roll,
                need,
                ..
            } if roll > need => match test {
                Test::Charge => (
                    2,
                    format!("a charge by {} faltered at the last", name(unit)),
                ),
                Test::Stand => (4, format!("{} broke before a charge", name(unit))),
                Test::Critical if !self.routed.has(unit) => {
                    self.routed.set(unit, true);
                    let left = counted(field.units[unit].figures.total(), "figure");
                    (3, format!("{} routed, down to {left}", name(unit)))
                }
                _ => return,
            },
            Event::Melee {
                attackers,
                defender,
                ..
            } => return self.melee = (attackers, defender),
            Event::MeleeOver { attackers_won } => {
                let attackers = self.names(self.melee.0);
                let defender = name(self.melee.1);
                match attackers_won {
                    true => (5, format!("{attackers} charged home and beat {defender}")),
                    false => (5, format!("{defender} threw back a charge by {attackers}")),
                }
            }
            Event::Struck { unit, .. } => return self.target = unit,
            Event::Came { unit, .. } => (5, format!("{} arrived", name(unit))),
            Event::Destroyed { unit } => (3, format!("the last of {} fell", name(unit))),
            Event::Over(ending) => return self.finish(field, ending),
            Event::TurnOver => return self.turn_over(field),
            _ => return,
        };
        self.happenings.push((field.turn, weight, happening));
    }

    fn open_fire(&mut self, unit: usize, target: &str, range: f32, field: &Field) {
        let firer = &self.setup.unit(unit).name;
        let turn = field.turn;
        self.paragraphs[0] +=
            &format!(" {firer} opened fire on turn {turn}, at {target}, {range:.0} inches away.");
    }

    fn turn_over(&mut self, field: &Field) {
        for side in Side::BOTH {
            if field.tolls[side].tested_major_morale
                && !std::mem::replace(&mut self.tested[side as usize], true)
            {
                let leaving = field.withdrawing & field.of(side);
                let result = leaving
                    .any()
                    .then(|| format!("{} withdrew", self.names(leaving)));
                let side = self.setup.sides[side].adjective.as_str();
                let result = result.as_deref().unwrap_or("it held");
                self.happenings.push((
                    field.turn,
                    6,
                    format!("losses shook the whole {side} army, and {result}"),
                ));
            }
        }
        let crossing = Side::BOTH.into_iter().find(|&side| field.crossed[side]);
        if let Some(side) = crossing
            && !std::mem::replace(&mut self.crossed, true)
        {
            let deed = match &self.setup.briefs[side].goal {
                Some(Goal::Clear { zone, line: None }) => format!("entered {}", zone.name),
                _ => "passed the line".to_owned(),
            };
            let side = &self.setup.sides[side].adjective;
            let happening = format!("the first {side} troops {deed}");
            self.happenings.push((field.turn, 6, happening));
        }
    }

    fn finish(&mut self, field: &Field, ending: Ending) {
        while self.happenings.len() > MOST_HAPPENINGS {
            let lightest = (0..self.happenings.len())
                .rev()
                .min_by_key(|&nth| self.happenings[nth].1);
            self.happenings.remove(lightest.unwrap_or(0));
        }
        let turns = self.happenings.chunk_by(|a, b| a.0 == b.0).map(|turn| {
            let happenings: Vec<_> = turn
                .iter()
                .map(|(.., happening)| happening.as_str())
                .collect();
            format!("On turn {}, {}.", turn[0].0, happenings.join("; "))
        });
        let mut closing = vec![verdict(self.setup, field, ending)];
        for (named, toll) in self.setup.sides.iter().zip(field.tolls.iter()) {
            let side = &named.the;
            let lost = |cause| toll.lost_to[cause as usize].into();
            let worst = Cause::worst(lost)
                .map(|cause| format!(", {} of them to {}", lost(cause), cause.name()));
            let fled = if toll.fled > 0 {
                format!("; {} more fled", toll.fled)
            } else {
                String::new()
            };
            let killed = toll.killed;
            let wounded = toll.lost - toll.killed;
            closing.push(capital(&format!(
                "{side} lost {killed} killed and {wounded} wounded{}{fled}.",
                worst.unwrap_or_default()
            )));
        }
        let turns: Vec<_> = turns.collect();
        self.paragraphs.extend(
            turns
                .chunks(TURNS_A_PARAGRAPH)
                .chain([&*closing])
                .map(|part| part.join(" ")),
        );
    }
}
