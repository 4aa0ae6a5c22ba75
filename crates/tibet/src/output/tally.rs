//! The counts behind a run's charts and an audit: where each is kept, and the observer that adds to them.

use super::row::most_figures;
use crate::battle::{Ending, Event, Field, Gait, Observer, Rank, Shelter};
use crate::setup::charts::{Modifier, Test};
use crate::setup::forces::Role;
use crate::setup::{Setup, Side};
use std::ops::Range;

/// A rule that is not a cell of a chart.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    Hesitation,
    Rough,
    WallCrossed,
    Crawl,
    HorseMove,
    Run,
    Charge,
    FlankCharge,
    Recoil,
    Stragglers,
    Melee,
    WallCover,
    Overlook,
    Masked,
    LeaderHit,
    CrewHit,
    LamaHit,
    LamaHelps,
    Abandoned,
    PinningByFire,
}

const RULES: usize = Rule::PinningByFire as usize + 1;
/// For each weapon: two ranges of four classes, then its jams.
const A_WEAPON: usize = 9;
/// For each type of troops: the morale chart without and with a leader, then the melee modifiers.
const MORALE_CELLS: usize = 2 * Test::COLUMNS.len();
const A_TROOP: usize = MORALE_CELLS + Modifier::ALL.len();
/// For each number of lamas: battles, British wins, and a sum and its squares for each side's losses.
const A_LAMA: usize = 6;

/// Where each kind of count begins.
pub(super) struct Cells {
    weapons: usize,
    troops: usize,
    causes: usize,
    lamas: usize,
    endings: usize,
    losses: [usize; 2],
    strength: [usize; 2],
    /// The cells of one histogram of a side's figures.
    figures: [usize; 2],
    pub(super) len: usize,
}

impl Cells {
    pub(super) fn new(setup: &Setup) -> Self {
        let (turns, figures) =
            (setup.rules.turns as usize + 1, Side::BOTH.map(|side| most_figures(setup, side) + 1));
        let mut len = RULES;
        let mut take = |cells: usize| {
            len += cells;
            len - cells
        };
        Self {
            weapons: take(setup.charts.weapons.len() * A_WEAPON),
            troops: take(setup.charts.troops.len() * A_TROOP),
            causes: take(2 * 6 * 2),
            lamas: take(4 * A_LAMA),
            endings: take(turns * Ending::ALL.len()),
            losses: figures.map(&mut take),
            strength: figures.map(|figures| take(figures * turns)),
            figures,
            len,
        }
    }

    pub(super) fn volleys(&self, weapon: usize, band: usize, class: usize) -> usize {
        self.weapons + weapon * A_WEAPON + band * 4 + class
    }

    pub(super) fn jams(&self, weapon: usize) -> usize {
        self.volleys(weapon, 2, 0)
    }

    pub(super) fn tests(&self, troops: usize, test: Test, led: bool) -> usize {
        self.troops + troops * A_TROOP + test.column() * 2 + usize::from(led || test == Test::Major)
    }

    pub(super) fn duels(&self, troops: usize, modifier: usize) -> usize {
        self.troops + troops * A_TROOP + MORALE_CELLS + modifier
    }

    /// A sum, followed by its squares.
    pub(super) fn lost_to(&self, side: Side, cause: usize) -> usize {
        self.causes + (side as usize * 6 + cause) * 2
    }

    pub(super) fn with_lamas(&self, lamas: u32) -> usize {
        self.lamas + lamas as usize * A_LAMA
    }

    pub(super) fn ended(&self, turn: u32, ending: Ending) -> usize {
        self.endings + turn as usize * Ending::ALL.len() + ending as usize
    }

    /// Battles by the number killed and wounded.
    pub(super) fn losses(&self, side: Side) -> Range<usize> {
        self.losses[side as usize]..self.losses[side as usize] + self.figures[side as usize]
    }

    /// Battles by the figures left at the end of `turn`.
    pub(super) fn strength(&self, side: Side, turn: u32) -> Range<usize> {
        let figures = self.figures[side as usize];
        let first = self.strength[side as usize] + turn as usize * figures;
        first..first + figures
    }
}

pub(super) struct Tally<'t> {
    pub(super) setup: &'t Setup,
    pub(super) cells: &'t Cells,
    pub(super) counts: &'t mut [u64],
}

impl Tally<'_> {
    #[inline(always)]
    fn note(&mut self, rule: Rule, fired: bool) {
        self.counts[rule as usize] += u64::from(fired);
    }

    fn strengths(&mut self, field: &Field, turn: u32) {
        for side in Side::BOTH {
            self.counts
                [self.cells.strength(side, turn).start + field.tolls[side as usize].left() as usize] += 1;
        }
    }

    fn measure(&mut self, cell: usize, value: u32) {
        self.counts[cell] += u64::from(value);
        self.counts[cell + 1] += u64::from(value * value);
    }

    /// Counts the result, and carries the finished battle forward to the last turn.
    pub(super) fn close(&mut self, field: &Field, ending: Ending) {
        (field.turn + 1..=self.setup.rules.turns).for_each(|turn| self.strengths(field, turn));
        self.counts[self.cells.ended(field.turn, ending)] += 1;
        let lamas = self.cells.with_lamas(field.lamas);
        self.counts[lamas] += 1;
        self.counts[lamas + 1] += u64::from(ending.british_win());
        for (side, toll) in Side::BOTH.into_iter().zip(&field.tolls) {
            self.counts[self.cells.losses(side).start + toll.lost as usize] += 1;
            self.measure(lamas + 2 + 2 * side as usize, toll.lost);
            for (cause, &lost) in toll.lost_to.iter().enumerate() {
                self.measure(self.cells.lost_to(side, cause), lost);
            }
        }
    }
}

impl Observer for Tally<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, field: &Field) {
        let units = &self.setup.units;
        match event {
            Event::Lamas { .. } | Event::TurnOver => self.strengths(field, field.turn),
            Event::Hesitated { .. } => self.note(Rule::Hesitation, true),
            Event::Moved { unit, gait, pace, .. } => {
                self.note(Rule::Rough, pace.rough);
                self.note(Rule::WallCrossed, pace.wall);
                self.note(Rule::Crawl, field.prone.has(unit));
                self.note(
                    Rule::HorseMove,
                    (units[unit].role == Role::Horse) & (gait != Gait::Run) & (gait != Gait::MarchOn),
                );
                self.note(Rule::Run, gait == Gait::Run);
            }
            Event::Charged { reached, flank, .. } => {
                self.note(Rule::Charge, true);
                self.note(Rule::FlankCharge, reached & flank);
            }
            Event::Abandoned { .. } => self.note(Rule::Abandoned, true),
            Event::Jammed { weapon, .. } => self.counts[self.cells.jams(weapon)] += 1,
            Event::Volley(volley) => {
                self.counts[self.cells.volleys(volley.weapon, volley.band, volley.class)] += 1;
                self.note(Rule::WallCover, volley.shelter == Shelter::Wall);
                self.note(Rule::Overlook, volley.shelter == Shelter::Overlooked);
                self.note(Rule::Masked, volley.masked);
            }
            Event::Hit { rank, .. } if rank != Rank::Man => {
                self.note(Rule::LeaderHit, rank.leads());
                self.note(Rule::CrewHit, rank == Rank::Crew);
                self.note(Rule::LamaHit, rank == Rank::Lama);
            }
            Event::Tested { unit, test, led, lama, roll, need } => {
                self.counts[self.cells.tests(units[unit].troops_row, test, led)] += 1;
                self.note(Rule::LamaHelps, lama);
                self.note(Rule::Recoil, (test == Test::Charge) & (roll > need));
                self.note(Rule::PinningByFire, test == Test::PinnedByFire);
            }
            Event::Stragglers { figures, .. } => self.note(Rule::Stragglers, figures > 0),
            Event::Melee { .. } => self.note(Rule::Melee, true),
            Event::Duel { blows, .. } => {
                for blow in blows {
                    let mut modifiers = blow.modifiers;
                    while modifiers != 0 {
                        self.counts[self
                            .cells
                            .duels(units[blow.unit].troops_row, modifiers.trailing_zeros() as usize)] += 1;
                        modifiers &= modifiers - 1;
                    }
                }
            }
            _ => {}
        }
    }
}
