//! The counts behind a run's charts and an audit: where each is kept, and the observer that adds to them.

use super::squares::Squares;
use crate::figures::Rank;
use crate::plan::Setup;
use crate::play::{COVERED, Ending, Event, Field, Gait, Observer, Rolling, Shelter};
use crate::rules::charts::{CLASSES, Cause, Modifier, Test};
use crate::rules::{Rulebook, Side};
use engine::counters::{Block, Counters, Each};
use engine::game::{Layout, Totals};

macro_rules! rules {
    ($($rule:ident $label:literal $keys:expr;)*) => {
        engine::kinds! { pub(super) enum Rule { $($rule),* } }
        /// What each [`Rule`] that is not a cell of a chart is called, and the parameters that matter only to it.
        pub(super) const RULES: &[(&str, &[&str])] = &[$(($label, &$keys)),*];
    };
}

rules! {
    Hesitation "A unit with no leader fails to move" [];
    Rough "Rough ground costs a die" [];
    WallCrossed "A wall costs a die" ["moving.wall"];
    Crawl "A prone unit crawls" ["moving.prone"];
    HorseMove "Horse move" ["moving.horse"];
    Run "A unit runs" ["moving.run"];
    Charge "A charge" ["moving.charge"];
    FlankCharge "A charge in flank or rear" ["charging.flank_penalty"];
    Recoil "A charge is not completed" ["charging.fall_back"];
    Stragglers "Chargers straggle" ["charging.straggler_dice"];
    Melee "A melee is fought" ["charging.killed_on", "charging.wounded_on"];
    WallCover "A wall gives cover" [];
    Overlook "Men on a hill see behind a wall" [];
    Masked "Half a unit has no line of fire" [];
    LeaderHit "A leader is shot" [];
    CrewHit "An attached gun's crewman is shot" [];
    LamaHit "A lama is shot" [];
    LamaHelps "A lama helps a morale test" ["lamas.bonus"];
    Abandoned "Wounded are abandoned" [];
    LeftWounded "Having left wounded lowers a morale test" ["morale.left_wounded"];
    PinningByFire "Losses call for a pinning test" ["options.pinning_losses"];
    Road "A road adds to a move" ["moving.road"];
    Battering "A gun fires at a wall or gate" [];
    Breach "A gun makes a breach" [];
    Waking "A sleeping unit wakes" [];
    MarchingOff "A unit marches off by the edge of its goal" [];
}

engine::kinds! {
    /// The sums over battles that give a mean and its interval.
    pub(super) enum Losses { Figures, FiguresSquared }
}

/// Sized by the scenario alone, so that battles under different plans can be added up.
pub(crate) struct Blocks {
    pub(super) rules: Block<Rule>,
    /// At short range and at long: volleys by weapon and class.
    pub(super) volleys: [Block<usize, usize>; 2],
    pub(super) jams: Block<usize>,
    /// Without a leader and with: tests by type of troops and column of the chart.
    pub(super) tests: [Block<usize, usize>; 2],
    /// By type of troops and [`Modifier`].
    pub(super) duels: Block<usize, usize>,
    /// Battles by their last turn, and by their number of lamas.
    pub(super) endings: Block<usize, Ending>,
    pub(super) lamas: Block<usize, Ending>,
    /// Each event, row of a table and modifier; and each arrival.
    pub(super) house: Block<usize>,
    pub(super) arrivals: Block<usize>,
    /// The rolls made at the table, under the printed rules and under the house rules.
    pub(super) rolls: Block<Rolling>,
    pub(super) house_rolls: Block<usize>,
    pub(super) sides: [SideBlocks; 2],
    pub(super) squares: Squares,
    pub(crate) cells: usize,
}

pub(super) struct SideBlocks {
    /// By [`Cause`], and by the number of lamas.
    pub(super) causes: Block<usize, Losses>,
    pub(super) lamas: Block<usize, Losses>,
    /// Battles by the number killed and wounded, and by turn and the figures left at its end.
    pub(super) losses: Block<usize>,
    pub(super) strength: Block<usize, usize>,
    /// The killed and wounded in each of the table's [`Squares`].
    pub(super) fallen: Block<usize>,
}

impl Blocks {
    pub(crate) fn new(setup: &Rulebook) -> Self {
        let weapons = setup.charts.weapons.len();
        let troops = setup.charts.troops.len();
        let turns = setup.rules.turns as usize + 1;
        let lamas = setup.most_lamas() + 1;
        let most_figures = Side::BOTH.map(|side| setup.forces[side].most_figures);
        let squares = Squares::new(setup.ground.size);
        let mut next = Counters::default();
        Self {
            rules: next.block(Each, Each),
            volleys: [(); 2].map(|()| next.block(weapons, CLASSES.len())),
            jams: next.block(weapons, Each),
            tests: [(); 2].map(|()| next.block(troops, Test::COLUMNS.len())),
            duels: next.block(troops, Modifier::ALL.len()),
            endings: next.block(turns, Each),
            lamas: next.block(lamas, Each),
            house: next.block(
                setup.house.events.firings.len() + setup.modifiers.firings.len(),
                Each,
            ),
            arrivals: next.block(setup.arrivals.len(), Each),
            rolls: next.block(Each, Each),
            house_rolls: next.block(setup.house.events.rolling_rules().count(), Each),
            sides: most_figures.map(|most| SideBlocks {
                causes: next.block(Cause::ALL.len(), Each),
                lamas: next.block(lamas, Each),
                losses: next.block(most + 1, Each),
                strength: next.block(turns, most + 1),
                fallen: next.block(squares.count(), Each),
            }),
            squares,
            cells: next.cells,
        }
    }
}

/// A finished run.
pub(crate) struct Run<'r> {
    pub(crate) setup: &'r Setup,
    pub(crate) at: &'r Blocks,
    pub(crate) layout: &'r Layout,
    pub(crate) totals: &'r Totals,
}

pub(crate) struct Tally<'t> {
    setup: &'t Rulebook,
    at: &'t Blocks,
    counts: &'t mut [u64],
    /// In this battle: quicker to add to than `counts`.
    fired: [u32; RULES.len()],
}

impl<'t> Tally<'t> {
    pub(crate) fn new(setup: &'t Rulebook, at: &'t Blocks, counts: &'t mut [u64]) -> Self {
        Self {
            setup,
            at,
            counts,
            fired: Default::default(),
        }
    }

    #[inline(always)]
    fn note(&mut self, rule: Rule, fired: bool) {
        self.fired[rule as usize] += u32::from(fired);
    }

    fn strengths(&mut self, field: &Field, turn: u32) {
        for (side, toll) in self.at.sides.iter().zip(field.tolls.iter()) {
            side.strength
                .add(self.counts, turn as usize, toll.left() as usize, true);
        }
    }

    /// Counts the result, and carries the finished battle forward to the last turn.
    fn close(&mut self, field: &Field, ending: Ending) {
        self.at.rolls.add_each(self.counts, field.rolls.each());
        self.at
            .house_rolls
            .add_each(self.counts, field.memory.rolls.each());
        (field.turn + 1..=self.setup.rules.turns).for_each(|turn| self.strengths(field, turn));
        for (rule, times) in Rule::ALL.into_iter().zip(std::mem::take(&mut self.fired)) {
            self.at.rules.add(self.counts, rule, (), times);
        }
        self.at
            .endings
            .add(self.counts, field.turn as usize, ending, true);
        self.at
            .lamas
            .add(self.counts, field.lamas as usize, ending, true);
        for (side, toll) in self.at.sides.iter().zip(field.tolls.iter()) {
            side.losses.add(self.counts, toll.lost as usize, (), true);
            let mut measure = |block: Block<usize, Losses>, row: usize, lost: u32| {
                block.add(self.counts, row, Losses::Figures, lost);
                block.add(self.counts, row, Losses::FiguresSquared, lost * lost);
            };
            measure(side.lamas, field.lamas as usize, toll.lost);
            toll.lost_to
                .iter()
                .enumerate()
                .for_each(|(cause, &lost)| measure(side.causes, cause, lost));
        }
    }
}

impl Observer for Tally<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, field: &Field) {
        match event {
            Event::Begun | Event::TurnOver => self.strengths(field, field.turn),
            Event::Hesitated { .. } => self.note(Rule::Hesitation, true),
            Event::Moved {
                unit, gait, roll, ..
            } => {
                self.note(Rule::Rough, roll.rough);
                self.note(Rule::WallCrossed, roll.wall);
                self.note(Rule::Road, roll.road);
                self.note(Rule::Crawl, field.prone.has(unit));
                self.note(
                    Rule::HorseMove,
                    field.horse.has(unit) & matches!(gait, Gait::March(_) | Gait::Charge(_)),
                );
                self.note(Rule::Run, matches!(gait, Gait::Run));
                if let Gait::Charge(charge) = gait {
                    self.note(Rule::Charge, true);
                    self.note(Rule::FlankCharge, charge.reached & charge.flank);
                }
            }
            Event::Fell { unit, figures } => {
                let side = usize::from(field.sides[Side::Second].has(unit));
                let square = self.at.squares.under(field.units[unit].body.at);
                self.at.sides[side]
                    .fallen
                    .add(self.counts, square, (), figures);
            }
            Event::Abandoned { .. } => self.note(Rule::Abandoned, true),
            Event::Woke { .. } => self.note(Rule::Waking, true),
            Event::MarchedOff { .. } => self.note(Rule::MarchingOff, true),
            Event::Battered(shot) => {
                self.at.volleys[shot.band].add(self.counts, shot.weapon, COVERED, true);
                self.note(Rule::Battering, true);
                self.note(Rule::Breach, shot.strength_left == 0);
            }
            Event::Jammed { weapon, .. } => self.at.jams.add(self.counts, weapon, (), true),
            Event::Volley(volley) => {
                self.at.volleys[volley.band].add(self.counts, volley.weapon, volley.class, true);
                self.note(Rule::WallCover, volley.shelter == Shelter::Wall);
                self.note(Rule::Overlook, volley.shelter == Shelter::Overlooked);
                self.note(Rule::Masked, volley.masked);
            }
            Event::Hit { rank, .. } if rank != Rank::Man => {
                self.note(Rule::LeaderHit, rank.leads());
                self.note(Rule::CrewHit, rank == Rank::Crew);
                self.note(Rule::LamaHit, rank == Rank::Lama);
            }
            Event::Tested {
                unit,
                test,
                led,
                lama,
                left_wounded,
                roll,
                need,
            } => {
                let tests = self.at.tests[usize::from(led || test == Test::Major)];
                tests.add(
                    self.counts,
                    field.units[unit].troops_row.into(),
                    test.column(),
                    true,
                );
                self.note(Rule::LamaHelps, lama);
                self.note(Rule::LeftWounded, left_wounded);
                self.note(Rule::Recoil, (test == Test::Charge) & (roll > need));
                self.note(Rule::PinningByFire, test == Test::PinnedByFire);
            }
            Event::Stragglers { figures, .. } => self.note(Rule::Stragglers, figures > 0),
            Event::Melee { .. } => self.note(Rule::Melee, true),
            Event::Duel {
                attacker, defender, ..
            } => {
                for blow in [attacker, defender] {
                    let troops = field.units[blow.unit].troops_row.into();
                    for modifier in blow.modifiers {
                        self.at.duels.add(self.counts, troops, modifier, true);
                    }
                }
            }
            Event::House(happening)
                if let Some(rule) = happening.firing(self.setup.house.events.firings.len()) =>
            {
                self.at.house.add(self.counts, rule, (), true);
            }
            Event::Came { unit, arrival } => {
                let is_first = unit == field.arriving[arrival].first();
                self.at.arrivals.add(self.counts, arrival, (), is_first);
            }
            Event::Over(ending) => self.close(field, ending),
            _ => {}
        }
    }
}
