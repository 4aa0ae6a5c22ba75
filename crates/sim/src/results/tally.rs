//! The counts behind a run's charts: where each is kept, and the observer that adds to them.

use super::face_bins::FaceBins;
use crate::energy::{Energies, Energy, POINT};
use crate::men::Men;
use crate::play::lanes::Lanes;
use crate::play::note::{Attack, Check, Die, Note, Observer, Table};
use crate::play::platoon::{Cause, Fate, Platoon};
use crate::play::rolls::Rolling;
use crate::rules::Setup;
use crate::rules::combat::Bands;
use crate::rules::events::{costs_men, weakens};
use crate::rules::terrain::Hazard;
use engine::counters::{Block, Counters, Each};

/// Scores at the bank are counted in whole points, from under 1 up to this or more.
pub(super) const TOP_SCORE: usize = 40;

const CAUSES: [&str; Cause::PRINTED] = [
    "air attack",
    "shelling",
    "armour",
    "patrols",
    "guerrillas",
    "drowning",
    "hunger",
    "running out of time",
];

engine::kinds! {
    pub(super) enum Landmark { Road, River }

    pub(super) enum Act { Burning, Eating, Wading }

    /// The sums over games that give a mean and its interval.
    pub(super) enum Losses { Men, MenSquared }

    /// Men, of those with one score at the bank.
    pub(super) enum Swim { Swam, Drowned }
}

pub(crate) struct Blocks {
    /// Games by day and by men: with the platoon at nightfall; arrived, on the day that it ended.
    pub(super) marching: Block<usize, usize>,
    pub(super) ended: Block<usize, usize>,
    /// Men by day.
    pub(super) fates: Block<usize, Fate>,
    /// Men by day and by [`Cause`].
    pub(super) tolls: Block<usize, usize>,
    /// Games by day and by the terrain in which they spent it.
    pub(super) ground: Block<usize, usize>,
    /// Games by the day that they got there; day 0 is never.
    pub(super) landmarks: Block<Landmark, usize>,
    /// Men lost, by place.
    pub(super) places: Block<usize>,
    /// By [`Cause`].
    pub(super) causes: Block<usize, Losses>,
    pub(super) scores: Block<usize, Swim>,
    /// Games lost, then games won, by face.
    pub(super) faces: Block<usize, usize>,
    pub(super) face_bins: FaceBins,
    /// By row of the hazard table: times each hazard was met, and days on which they had risen.
    pub(super) hazards: Block<usize, Hazard>,
    pub(super) risen: Block<usize>,
    /// Times that each kind of roll was made.
    pub(super) checks: Block<Check>,
    pub(super) dice: Block<Die>,
    pub(super) tables: Block<Table, usize>,
    pub(super) attacks: Block<Attack>,
    /// Each event, each row of their tables, and from `modifiers` on, each modifier.
    pub(super) events: Block<usize>,
    modifiers: usize,
    pub(super) acts: Block<Act>,
    /// The rolls made at the table, under the printed rules and under the house rules.
    pub(super) rolls: Block<Rolling>,
    pub(super) house_rolls: Block<usize>,
    pub(crate) cells: usize,
}

impl Blocks {
    pub(crate) fn new(setup: &Setup) -> Self {
        let rules = &setup.rules;
        let events = setup.events.all.len();
        let days = rules.calendar.days as usize + 1;
        let men = rules.men as usize + 1;
        let face_bins = FaceBins::new(&setup.scoring.range);
        let mut next = Counters::default();
        Self {
            marching: next.block(days, men),
            ended: next.block(days, men),
            fates: next.block(days, Each),
            tolls: next.block(days, Cause::PRINTED + events),
            ground: next.block(days, rules.ground.terrains.len()),
            landmarks: next.block(Each, days),
            places: next.block(rules.map.far_bank() + 1, Each),
            causes: next.block(Cause::PRINTED + events, Each),
            scores: next.block(TOP_SCORE + 1, Each),
            faces: next.block(2, face_bins.count),
            face_bins,
            hazards: next.block(rules.ground.rows.len(), Each),
            risen: next.block(rules.ground.rows.len(), Each),
            checks: next.block(Each, Each),
            dice: next.block(Each, Each),
            tables: next.block(Each, Bands::OUTCOMES),
            attacks: next.block(Each, Each),
            events: next.block(
                setup.events.firings.len() + setup.modifiers.firings.len(),
                Each,
            ),
            modifiers: setup.events.firings.len(),
            acts: next.block(Each, Each),
            rolls: next.block(Each, Each),
            house_rolls: next.block(setup.events.rolling_rules().count(), Each),
            cells: next.cells,
        }
    }
}

/// Each [`Cause`] in order, and whether it is listed even when it costs nobody.
pub(super) fn cause_names(setup: &Setup) -> impl Iterator<Item = (String, bool)> {
    let printed = CAUSES.iter().map(|cause| ((*cause).to_owned(), false));
    let events = setup
        .events
        .all
        .iter()
        .map(|event| match (event.called(), weakens(event)) {
            _ if !event.is_printed => ("another house rule".to_owned(), false),
            (name, true) => (format!("{name} (directly)"), false),
            (name, false) => (name, costs_men(event)),
        });
    printed.chain(events)
}

pub(crate) struct Tally<'t> {
    at: &'t Blocks,
    counts: &'t mut [u64],
    /// The commonest rolls are quicker to count here, and join the `counts` at the end.
    checks: [u64; Check::ALL.len()],
    dice: [u64; Die::ALL.len()],
    attacks: [u64; Attack::ALL.len()],
    acts: [u64; Act::ALL.len()],
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        let at = self.at;
        let counts = &mut *self.counts;
        Check::each(|check| {
            at.checks
                .add(counts, check, (), self.checks[check as usize])
        });
        Die::each(|die| at.dice.add(counts, die, (), self.dice[die as usize]));
        Attack::each(|attack| {
            at.attacks
                .add(counts, attack, (), self.attacks[attack as usize])
        });
        Act::each(|act| at.acts.add(counts, act, (), self.acts[act as usize]));
    }
}

impl<'t> Tally<'t> {
    pub(crate) fn new(at: &'t Blocks, counts: &'t mut [u64]) -> Self {
        Self {
            at,
            counts,
            checks: [0; _],
            dice: [0; _],
            attacks: [0; _],
            acts: [0; _],
        }
    }

    #[inline(always)]
    fn crossing(&mut self, mut men: Men, scores: &Energies, drowned: Men, lanes: impl Lanes) {
        while men.any() {
            let score = (scores.of(men) / POINT).clamp(0, TOP_SCORE as Energy);
            let up_to = if score as usize == TOP_SCORE {
                men
            } else {
                lanes.at_most(scores, men, (score + 1) * POINT - 1)
            };
            let alike = up_to
                - lanes
                    .at_most(scores, men, score * POINT - 1)
                    .only_if(score > 0);
            let swam = alike.count();
            let lost = (alike & drowned).count();
            let mut add =
                |sum, amount: u32| self.at.scores.add(self.counts, score as usize, sum, amount);
            add(Swim::Swam, swam);
            add(Swim::Drowned, lost);
            men -= alike;
        }
    }

    #[inline(always)]
    fn ending(&mut self, platoon: &Platoon, face: i64, win: bool) {
        let at = self.at;
        let counts = &mut *self.counts;
        at.ended.add(
            counts,
            platoon.day as usize,
            platoon.present.but_officer().count() as usize,
            1u32,
        );
        at.landmarks
            .add(counts, Landmark::Road, platoon.road_day as usize, 1u32);
        at.landmarks
            .add(counts, Landmark::River, platoon.river_day as usize, 1u32);
        at.faces
            .add(counts, win.into(), at.face_bins.of(face), 1u32);
        Rolling::each(|rule| at.rolls.add(counts, rule, (), platoon.rolls[rule]));
        at.house_rolls.add_each(counts, platoon.memory.rolls.each());
        for (sums, &lost) in at.causes.rows_mut(counts).zip(&platoon.lost_to) {
            sums[Losses::Men as usize] += u64::from(lost);
            sums[Losses::MenSquared as usize] += u64::from(lost).pow(2);
        }
    }
}

impl Observer for Tally<'_> {
    #[inline(always)]
    fn note(&mut self, note: Note, platoon: &Platoon, lanes: impl Lanes) {
        let at = self.at;
        let counts = &mut *self.counts;
        let day = platoon.day as usize;
        match note {
            Note::Hazards {
                row, risen: true, ..
            } => at.risen.add(counts, row, (), 1u32),
            Note::Met { row, hazard } => at.hazards.add(counts, row, hazard, 1u32),
            Note::Check { check, .. } => self.checks[check as usize] += 1,
            Note::Die { die, .. } => self.dice[die as usize] += 1,
            Note::Table { table, bands, draw } => {
                at.tables.add(counts, table, bands.outcome(draw), 1u32)
            }
            Note::Fire { attack, .. } => self.attacks[attack as usize] += 1,
            Note::House(happening) if let Some(rule) = happening.firing(at.modifiers) => {
                at.events.add(counts, rule, (), 1u32)
            }
            Note::Burned => self.acts[Act::Burning as usize] += 1,
            Note::Ate => self.acts[Act::Eating as usize] += 1,
            Note::Wading(_) => self.acts[Act::Wading as usize] += 1,
            Note::Lost { men, fate, cause } => {
                at.tolls
                    .add(counts, day, cause.0.into(), men.but_officer().count());
                at.fates.add(counts, day, fate, men.but_officer().count());
                at.places.add(
                    counts,
                    platoon.here.place.into(),
                    (),
                    men.but_officer().count(),
                );
            }
            Note::Rejoined { dropout, .. } => {
                let day = dropout.day.into();
                at.tolls.take_one(counts, day, dropout.cause.0.into());
                at.fates.take_one(counts, day, Fate::Stranded);
                at.places.take_one(counts, dropout.place.into(), ());
            }
            Note::Crossed {
                swimmers,
                scores,
                drowned,
            } => self.crossing(swimmers.but_officer(), scores, drowned, lanes),
            Note::Nightfall => {
                at.ground
                    .add(counts, day, platoon.here.terrain.into(), 1u32);
                at.marching.add(
                    counts,
                    day,
                    platoon.present.but_officer().count() as usize,
                    1u32,
                )
            }
            Note::End { face, win, .. } => self.ending(platoon, face, win),
            _ => {}
        }
    }
}
