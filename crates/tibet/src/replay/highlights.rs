//! Notes what matters in a battle as it is played: who did what, where, and what brought it about.

use super::story::{Deed, FIRST_SHOT, Story};
use super::verdict::{counted, line_called, news};
use crate::figures::Rank;
use crate::plan::Setup;
use crate::play::{Event, Field, Units};
use crate::results::whereabouts;
use crate::rules::Side;
use crate::rules::brief::{Goal, in_a_sentence};
use crate::rules::charts::Test;
use engine::words::listed;

/// What is costing a unit its men.
#[derive(Clone, Copy, PartialEq)]
enum Harm {
    FireOf(usize),
    CloseCombat,
    Event,
}

pub(super) struct Highlights<'s> {
    story: Story<'s>,
    /// What is doing harm now, and the unit last shot at or struck.
    harm: Harm,
    target: usize,
    /// Every loss so far: the unit, what did it, and the figures.
    losses: Vec<(usize, Harm, u32)>,
    /// The attackers and the defender of the melee being fought, and where it began.
    melee: (Units, usize, String),
    has_fired: bool,
    has_crossed: bool,
    routed: Units,
    has_tested: [bool; 2],
    events_told: Vec<usize>,
}

impl<'s> Highlights<'s> {
    pub(super) fn new(setup: &'s Setup) -> Self {
        Self {
            story: Story::new(setup),
            harm: Harm::Event,
            target: 0,
            losses: Vec::new(),
            melee: Default::default(),
            has_fired: false,
            has_crossed: false,
            routed: Units::default(),
            has_tested: [false; 2],
            events_told: Vec::new(),
        }
    }

    pub(super) fn story(self) -> Story<'s> {
        self.story
    }

    fn name(&self, id: usize) -> String {
        self.story.names(Units::one(id))
    }

    fn place(&self, id: usize, field: &Field) -> String {
        let terrain = &self.story.setup.ground.terrain;
        whereabouts(terrain, field.changes, field.units[id].body.at)
    }

    /// " under fire from the Maxim", if one thing has cost the unit more than half of its losses.
    fn undoing(&self, id: usize) -> String {
        let own = || self.losses.iter().filter(|(unit, ..)| *unit == id);
        let all: u32 = own().map(|(.., figures)| figures).sum();
        let is_most = |wanted: &dyn Fn(Harm) -> bool| {
            let part = own().filter(|(_, harm, _)| wanted(*harm));
            2 * part.map(|(.., figures)| figures).sum::<u32>() > all
        };
        let mut harms = own().map(|(_, harm, _)| *harm);
        match harms.find(|&worst| is_most(&|harm| harm == worst)) {
            Some(Harm::FireOf(firer)) => format!(" under fire from {}", self.name(firer)),
            Some(Harm::CloseCombat) => " in close combat".to_owned(),
            None if is_most(&|harm| matches!(harm, Harm::FireOf(_))) => " under fire".to_owned(),
            _ => String::new(),
        }
    }

    fn did(&mut self, field: &Field, weight: u8, who: Units, what: impl Into<String>) {
        self.story.add(Deed {
            turn: field.turn as usize,
            what: what.into(),
            named: who,
            weight,
            who,
        });
    }

    /// For a whole clause, which speaks of those `named`.
    fn befell(&mut self, field: &Field, weight: u8, named: Units, what: String) {
        self.story.add(Deed {
            turn: field.turn as usize,
            who: Units::default(),
            named,
            weight,
            what,
        });
    }

    pub(super) fn note(&mut self, event: &Event, field: &Field) {
        let setup = self.story.setup;
        match *event {
            Event::Begun => self.story.fields.push(field.clone()),
            Event::Battered(shot) => {
                let terrain = &setup.ground.terrain;
                let wall = in_a_sentence(&terrain.pieces[terrain.changes[shot.change].piece].name);
                self.open_fire(shot.unit, Units::default(), &wall, shot.range, field);
                self.harm = Harm::FireOf(shot.unit);
            }
            Event::Volley(volley) => {
                self.target = volley.target;
                self.harm = Harm::FireOf(volley.unit);
                let target = Units::one(volley.target);
                let words = format!(
                    "{} {}",
                    self.name(self.target),
                    self.place(self.target, field)
                );
                self.open_fire(volley.unit, target, &words, volley.range, field);
            }
            Event::Struck { unit, .. } => (self.target, self.harm) = (unit, Harm::Event),
            Event::House(happening) => {
                self.harm = Harm::Event;
                if let Some(event) = happening.event() {
                    self.came_into_play(event, field);
                }
            }
            Event::Fell { unit, figures } => self.fell(unit, figures, field),
            Event::Hit {
                rank: Rank::Commander,
                ..
            } => {
                let what = format!(
                    "the commander with {} was shot down",
                    self.name(self.target)
                );
                self.befell(field, 2, Units::one(self.target), what);
            }
            Event::GroundChanged(changes) => {
                let mut what = listed(&news(setup, changes));
                let mut guns = Units::default();
                if let Harm::FireOf(gun) = self.harm {
                    what += &format!(" by {}", self.name(gun));
                    guns = Units::one(gun);
                }
                self.befell(field, 7, guns, what);
            }
            Event::Woke { unit } => self.did(field, 3, Units::one(unit), "woke"),
            Event::MarchedOff { unit, .. } => self.did(field, 5, Units::one(unit), "marched off"),
            Event::Came { unit, .. } => self.did(field, 5, Units::one(unit), "arrived"),
            Event::Jammed { unit, .. }
                if setup.unit(unit).profile.is_gun() && !setup.unit(unit).is_emplaced() =>
            {
                self.did(field, 1, Units::one(unit), "jammed");
            }
            Event::Tested {
                unit,
                test,
                roll,
                need,
                ..
            } if roll > need => self.failed(unit, test, field),
            Event::Melee {
                attackers,
                defender,
                ..
            } => {
                self.melee = (attackers, defender, self.place(defender, field));
                self.harm = Harm::CloseCombat;
            }
            Event::MeleeOver { attackers_won } => self.fought(attackers_won, field),
            Event::Destroyed { unit } => {
                let (name, place) = (self.name(unit), self.place(unit, field));
                let what = format!("the last of {name} fell {place}{}", self.undoing(unit));
                self.befell(field, 3, Units::one(unit), what);
            }
            Event::TurnOver => self.turn_over(field),
            Event::Over(ending) => self.story.end = Some((field.clone(), ending)),
            _ => {}
        }
    }

    /// Only the first time, since an event may come in every turn.
    fn came_into_play(&mut self, number: usize, field: &Field) {
        let event = &self.story.setup.house.events.all[number];
        if event.is_printed && !self.events_told.contains(&number) {
            self.events_told.push(number);
            let what = format!("the rule “{}” came into play", event.title);
            self.befell(field, 4, Units::default(), what);
        }
    }

    fn fell(&mut self, unit: usize, figures: u32, field: &Field) {
        self.losses.push((unit, self.harm, figures));
        let side = self.story.setup.unit(unit).profile.side;
        let place = self.place(unit, field);
        self.story.fallen.push((side, place, figures));
    }

    fn open_fire(&mut self, unit: usize, named: Units, target: &str, range: f32, field: &Field) {
        if !std::mem::replace(&mut self.has_fired, true) {
            let range = match range.round() {
                ..=1.0 => "an inch".to_owned(),
                inches => format!("{inches} inches"),
            };
            let what = format!("{} opened fire on {target}, {range} away", self.name(unit));
            self.befell(field, FIRST_SHOT, named | Units::one(unit), what);
        }
    }

    fn failed(&mut self, unit: usize, test: Test, field: &Field) {
        let one = Units::one(unit);
        let place = self.place(unit, field);
        match test {
            Test::Charge => self.did(field, 2, one, format!("lost heart in a charge {place}")),
            Test::Stand => self.did(field, 4, one, format!("broke before a charge {place}")),
            Test::Critical if !self.routed.has(unit) => {
                self.routed.set(unit, true);
                let left = counted(field.units[unit].figures.total(), "figure");
                let what = format!("routed {place}, down to {left}{}", self.undoing(unit));
                self.did(field, 3, one, what);
            }
            _ => {}
        }
    }

    fn fought(&mut self, attackers_won: bool, field: &Field) {
        let (attackers, defender, place) = std::mem::take(&mut self.melee);
        let named = attackers | Units::one(defender);
        let (attackers, defender) = (self.story.names(attackers), self.name(defender));
        let what = match attackers_won {
            true => format!("{attackers} charged home and beat {defender} {place}"),
            false => format!("{defender} threw back a charge by {attackers} {place}"),
        };
        self.befell(field, 5, named, what);
    }

    fn turn_over(&mut self, field: &Field) {
        let setup = self.story.setup;
        for side in Side::BOTH {
            let toll = &field.tolls[side];
            let has_tested = &mut self.has_tested[side as usize];
            if toll.tested_major_morale && !std::mem::replace(has_tested, true) {
                let leaving = field.withdrawing & field.of(side);
                let result = match leaving.any() {
                    true => format!("and {} withdrew", self.story.names(leaving)),
                    false => "but every unit stood".to_owned(),
                };
                let what = format!(
                    "{} had lost {} of their {} figures, {result}",
                    setup.sides[side].the,
                    toll.lost + toll.fled,
                    toll.began_with
                );
                self.befell(field, 6, leaving, what);
            }
        }
        let crossing = Side::BOTH.into_iter().find(|&side| field.crossed[side]);
        if let Some(side) = crossing
            && !std::mem::replace(&mut self.has_crossed, true)
            && let Some(Goal::Clear { zone, line }) = &setup.briefs[side].goal
        {
            let what = match line {
                Some(line) => format!("passed {}", line_called(setup, line)),
                None => format!("entered {}", zone.name),
            };
            self.did(field, 6, field.passed & field.steady(side), what);
        }
        self.story.fields.push(field.clone());
    }
}
