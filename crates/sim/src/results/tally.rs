//! The counts behind a run's charts, all in one array of integers.

use crate::energy::{Energy, POINT};
use crate::lanes::{Lanes, Tallies};
use crate::men::Men;
use crate::note::{Note, Observer};
use crate::platoon::{Cause, Platoon};
use crate::rules::Rules;
use crate::rules::events::Events;
use crate::rules::scoring::Scoring;

/// Scores at the bank are counted in whole points, from under 1 up to this or more.
pub(super) const TOP_SCORE: usize = 40;
const MOST_FACE_BINS: i64 = 16_384;

/// A block of the array, in rows of equal length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    start: usize,
    pub(super) rows: usize,
    width: usize,
}

impl Grid {
    #[inline(always)]
    fn cell(self, row: usize, column: usize) -> usize {
        self.start + row * self.width + column
    }

    pub(super) fn row(self, counts: &[u64], row: usize) -> &[u64] {
        &counts[self.cell(row, 0)..][..self.width]
    }

    pub(super) fn all(self, counts: &[u64]) -> &[u64] {
        &counts[self.start..][..self.rows * self.width]
    }
}

pub(crate) struct Counters {
    /// Games by day and by men: with the platoon at nightfall; arrived, on the day that it ended.
    pub(super) marching: Grid,
    pub(super) ended: Grid,
    /// Men by day and fate.
    pub(super) fates: Grid,
    /// Games by the day that they reached the road, and the river; day 0 is never.
    pub(super) landmarks: Grid,
    /// Men lost, by place.
    pub(super) places: Grid,
    /// By cause: the sum and the sum of squares of a game's losses.
    pub(super) causes: Grid,
    /// By score: games, then the sums of swimmers, their square, the drowned, their square, and the product.
    pub(super) scores: Grid,
    pub(super) faces: Grid,
    /// The lowest face of the first bin, and the bins' width, in hundredths.
    pub(super) face_bins: (i64, i64),
    /// By row of the hazard table: times each hazard was met, then days on which it had risen.
    pub(super) hazards: Grid,
    /// Times that each kind of roll was made; for a table, by outcome.
    pub(super) checks: Grid,
    pub(super) dice: Grid,
    pub(super) tables: Grid,
    pub(super) attacks: Grid,
    pub(super) events: Grid,
    /// Burns, meals and swims.
    pub(super) acts: Grid,
    len: usize,
}

impl Counters {
    pub(crate) fn new(rules: &Rules, events: &Events, scoring: &Scoring) -> Self {
        let (days, men) = (rules.calendar.days as usize + 1, rules.men as usize + 1);
        let (least, most) = (*scoring.range.start(), *scoring.range.end());
        let mut width = 1;
        while (most - least) / width > MOST_FACE_BINS {
            width *= 10;
        }
        let lowest = least.div_euclid(width) * width;
        let mut len = 0;
        let mut grid = |rows: usize, width: usize| {
            len += rows * width;
            Grid { start: len - rows * width, rows, width }
        };
        Self {
            marching: grid(days, men),
            ended: grid(days, men),
            fates: grid(days, 7),
            landmarks: grid(2, days),
            places: grid(rules.map.far_bank() + 1, 1),
            causes: grid(Cause::PRINTED + events.all.len(), 2),
            scores: grid(TOP_SCORE + 1, 6),
            faces: grid(((most - lowest) / width) as usize + 1, 1),
            face_bins: (lowest, width),
            hazards: grid(rules.ground.rows.len(), 6),
            checks: grid(11, 1),
            dice: grid(5, 1),
            tables: grid(3, 3),
            attacks: grid(5, 1),
            events: grid(events.all.len(), 1),
            acts: grid(3, 1),
            len,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }
}

pub(crate) struct Tally<'t> {
    at: &'t Counters,
    counts: &'t mut [u64],
}

impl<'t> Tally<'t> {
    pub(crate) fn new(at: &'t Counters, counts: &'t mut [u64]) -> Self {
        Self { at, counts }
    }

    #[inline(always)]
    fn add(&mut self, grid: Grid, row: usize, column: usize, amount: u32) {
        self.counts[grid.cell(row, column)] += u64::from(amount);
    }

    #[inline(always)]
    fn crossing(&mut self, mut men: Men, scores: &Tallies, drowned: Men, lanes: impl Lanes) {
        while men.any() {
            let score = (scores.0[men.number()] / POINT).clamp(0, TOP_SCORE as Energy);
            let up_to = if score as usize == TOP_SCORE {
                men
            } else {
                lanes.at_most(scores, men, (score + 1) * POINT - 1)
            };
            let alike = up_to - lanes.at_most(scores, men, score * POINT - 1).only_if(score > 0);
            let (swam, lost) = (alike.count(), (alike & drowned).count());
            for (column, amount) in
                [1, swam, swam * swam, lost, lost * lost, swam * lost].into_iter().enumerate()
            {
                self.add(self.at.scores, score as usize, column, amount);
            }
            men -= alike;
        }
    }

    #[inline(always)]
    fn ending(&mut self, platoon: &Platoon, face: i64) {
        let at = self.at;
        self.add(at.ended, platoon.day as usize, platoon.present.but_officer().count() as usize, 1);
        self.add(at.landmarks, 0, platoon.road_day as usize, 1);
        self.add(at.landmarks, 1, platoon.river_day as usize, 1);
        self.add(at.faces, ((face - at.face_bins.0) as u32 / at.face_bins.1 as u32) as usize, 0, 1);
        let sums = self.counts[at.causes.start..][..2 * at.causes.rows].chunks_exact_mut(2);
        for (sums, &lost) in sums.zip(&platoon.lost_to) {
            sums[0] += u64::from(lost);
            sums[1] += u64::from(lost).pow(2);
        }
    }
}

impl Observer for Tally<'_> {
    #[inline(always)]
    fn note(&mut self, note: Note, platoon: &Platoon, lanes: impl Lanes) {
        let (at, day, place) = (self.at, platoon.day as usize, usize::from(platoon.here.place));
        match note {
            Note::Hazards { row, risen, .. } => self.add(at.hazards, row, 5, risen.into()),
            Note::Met { row, hazard } => self.add(at.hazards, row, hazard as usize, 1),
            Note::Check { check, .. } => self.add(at.checks, check as usize, 0, 1),
            Note::Die { die, .. } => self.add(at.dice, die as usize, 0, 1),
            Note::Table { table, bands, draw } => self.add(at.tables, table as usize, bands.outcome(draw), 1),
            Note::Fire { attack, .. } => self.add(at.attacks, attack as usize, 0, 1),
            Note::Event { number, happened, .. } => self.add(at.events, number, 0, happened.into()),
            Note::Burned => self.add(at.acts, 0, 0, 1),
            Note::Ate => self.add(at.acts, 1, 0, 1),
            Note::Lost { men, fate } => {
                self.add(at.fates, day, fate as usize, men.but_officer().count());
                self.add(at.places, place, 0, men.but_officer().count());
            }
            Note::Wading(_) => self.add(at.acts, 2, 0, 1),
            Note::Crossed { swimmers, scores, drowned } => {
                self.crossing(swimmers.but_officer(), scores, drowned, lanes)
            }
            Note::Nightfall => self.add(at.marching, day, platoon.present.but_officer().count() as usize, 1),
            Note::End { face, .. } => self.ending(platoon, face),
            _ => {}
        }
    }
}
