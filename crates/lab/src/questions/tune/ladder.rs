//! Edits that scale whole tables, and lone numbers, by one factor. They run from the least stretch to the most.

use super::dial::{Dial, Edit};
use super::harm::{Bounds, table_of};
use indexmap::IndexMap;

/// The ladder rises by a hundredth at a time, to a factor of twenty.
const RUNG: f64 = 0.01;
const RUNGS: u32 = 300;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Up,
    Down,
}

/// The cells of one table, or a lone number, and the way that they all move.
#[derive(Clone)]
pub(super) struct Group {
    /// Those that are already furthest that way come first.
    pub(super) dials: Vec<usize>,
    direction: Direction,
}

impl Direction {
    /// `position` on a line that rises this way.
    fn along(self, position: f64) -> f64 {
        match self {
            Self::Up => position,
            Self::Down => -position,
        }
    }
}

/// The `free` dials that are numbers, table by table.
pub(super) fn tables(dials: &[Dial], free: &[usize]) -> Vec<Vec<usize>> {
    let mut tables: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for &dial in free {
        let Dial { param, ordered, .. } = &dials[dial];
        let is_certain = param.is_chance && param.number() == Some(100.0);
        // A certainty is part of a rule's character, so scaling leaves it alone.
        if *ordered && !is_certain {
            let table = table_of(param).unwrap_or(&param.key);
            tables.entry(table).or_default().push(dial);
        }
    }
    tables.into_values().collect()
}

impl Group {
    pub(super) fn new(table: &[usize], direction: Direction, dials: &[Dial]) -> Self {
        let start = |dial: usize| direction.along(dials[dial].param.number().unwrap_or(0.0));
        let mut table = table.to_vec();
        table.sort_by(|&a, &b| start(b).total_cmp(&start(a)));
        Self {
            dials: table,
            direction,
        }
    }

    /// The values that a dial may take on its way, starting with the present one.
    fn path(&self, dial: &Dial, bounds: Bounds) -> impl Iterator<Item = usize> {
        let next = move |&at: &usize| match self.direction {
            Direction::Up => Some(at + 1).filter(|&next| next < dial.values.len()),
            Direction::Down => at.checked_sub(1),
        };
        std::iter::successors(Some(dial.home), next)
            .take_while(move |&at| bounds.allow_value(dial, at))
    }

    /// Adds to `edit` the printable value nearest to `stretch` for each cell. A cell stops short of any that was ahead of it.
    pub(super) fn scale(&self, edit: Edit, stretch: f64, bounds: Bounds, dials: &[Dial]) -> Edit {
        let mut edit = edit;
        let mut ahead = f64::INFINITY;
        let are_level = |&a: &usize, &b: &usize| dials[a].param.number() == dials[b].param.number();
        for level in self.dials.chunk_by(are_level) {
            let barrier = ahead;
            for &place in level {
                let dial = &dials[place];
                let along = |at| self.direction.along(dial.position(at).unwrap_or(0.0));
                let miss = |at| (dial.stretch(at) - stretch).abs();
                let nearest = self
                    .path(dial, bounds)
                    .take_while(|&at| along(at) < barrier)
                    .min_by(|&a, &b| miss(a).total_cmp(&miss(b)))
                    .unwrap_or(dial.home);
                ahead = ahead.min(along(nearest));
                edit = edit.with(place, nearest, dials);
            }
        }
        edit
    }

    /// The first edit of this group alone with at least this `stretch` that changes anything.
    pub(super) fn probe(&self, stretch: f64, bounds: Bounds, dials: &[Dial]) -> Option<Edit> {
        std::iter::successors(Some(stretch), |stretch| Some(stretch * 1.5))
            .take_while(|&stretch| stretch <= RUNG * f64::from(RUNGS))
            .map(|stretch| self.scale(Edit::default(), stretch, bounds, dials))
            .find(|edit| *edit != Edit::default())
    }
}

/// Every different edit that scales all the `groups` alike, starting with no edit.
pub(super) fn rungs(groups: &[Group], bounds: Bounds, dials: &[Dial]) -> Vec<Edit> {
    let rung = |number: u32| {
        let stretch = RUNG * f64::from(number);
        let scale = |edit, group: &Group| group.scale(edit, stretch, bounds, dials);
        groups.iter().fold(Edit::default(), scale)
    };
    let mut rungs: Vec<Edit> = (0..=RUNGS).map(rung).collect();
    rungs.dedup();
    rungs
}

/// The way from one rung to the `next`, a cell at a time.
pub(super) fn between(rung: &Edit, next: &Edit, groups: &[Group], dials: &[Dial]) -> Vec<Edit> {
    let mut steps = vec![rung.clone()];
    let mut edit = rung.clone();
    for &dial in groups.iter().flat_map(|group| &group.dials) {
        edit = edit.with(dial, next.at(dial, dials), dials);
        steps.push(edit.clone());
    }
    steps.dedup();
    steps
}
