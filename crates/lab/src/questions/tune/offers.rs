//! Which edits are offered, and in what order.

use super::Tune;
use super::descent::descend;
use super::dial::Edit;
use super::trials::Trials;
use crate::findings::OfferKind;
use crate::play::Lab;

/// An edit, and the name that it is offered under.
pub(super) struct Proposal {
    pub(super) kind: OfferKind,
    pub(super) edit: Edit,
}

impl Tune {
    /// The gentlest edit, the one of fewest cells, and another that does without some of those cells.
    /// Also whether the search ended for want of any way nearer, and not for want of games.
    pub(super) fn proposals(&self, lab: &Lab) -> (Vec<Proposal>, bool) {
        let steadied = lab.searching(0).steadied();
        let every = Vec::from_iter(0..self.dials.len());
        let mut trials = Trials::new(self, &self.repertoires, steadied);
        let (mut fewest, hit) = self.fewest_cells(&mut trials, &Edit::default(), &every);
        let is_hopeless = !hit && trials.spent() < self.effort;
        let mut another = hit.then(|| self.another(&mut trials, &fewest)).flatten();
        if let Some(another) = &mut another
            && another.bulk(&self.dials) < fewest.bulk(&self.dials)
        {
            std::mem::swap(another, &mut fewest);
        }
        let gentlest = self.gentlest(steadied, &self.repertoires, &every);

        let does_harm = |edit: &Edit| !edit.harms(&self.dials).is_empty();
        let is_harsher = |gentlest: &Edit| hit && does_harm(gentlest) && !does_harm(&fewest);
        let gentlest = gentlest.filter(|gentlest| !is_harsher(gentlest));
        let mut found = [
            (OfferKind::Gentlest, gentlest),
            (OfferKind::Fewest, Some(fewest)),
            (OfferKind::Another, another),
        ];
        if self.fewest_first {
            found.swap(0, 1);
        }
        let mut proposals: Vec<Proposal> = Vec::new();
        for (kind, edit) in found {
            let is_new = |edit: &Edit| proposals.iter().all(|old| old.edit != *edit);
            if let Some(edit) = edit.filter(is_new) {
                proposals.push(Proposal { kind, edit });
            }
        }
        (proposals, is_hopeless)
    }

    /// The one edit that is held against the best play.
    pub(super) fn proposal_against_best(&self, edit: Edit) -> Proposal {
        let kind = if self.fewest_first || !edit.harms(&self.dials).is_empty() {
            OfferKind::Fewest
        } else {
            OfferKind::Gentlest
        };
        Proposal { kind, edit }
    }

    /// An edit that does without all the cells of the `first`, or failing that without one of them.
    fn another(&self, trials: &mut Trials, first: &Edit) -> Option<Edit> {
        let cells = first.cells();
        let mut spared = vec![cells.clone()];
        if cells.len() > 1 {
            spared.extend(cells.iter().rev().map(|&cell| vec![cell]));
        }
        for without in spared {
            if trials.spent() >= self.effort || trials.lab.watch.stopped() {
                break;
            }
            let free: Vec<usize> = (0..self.dials.len())
                .filter(|dial| !without.contains(dial))
                .collect();
            let limit = trials.spent().midpoint(self.effort);
            if let (edit, true) = descend(trials, &Edit::default(), &free, limit) {
                return Some(edit);
            }
        }
        None
    }
}
