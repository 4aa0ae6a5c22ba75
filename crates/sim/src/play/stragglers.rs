//! Men who drop out, and may be brought in again.

use super::platoon::{Dropout, Dropouts};
use super::*;

impl<S: Streams, L: Lanes, O: Observer, P: Player + Copy> Breakout<'_, S, L, O, P> {
    #[inline(always)]
    pub(super) fn drop_out(&mut self, men: Men, cause: Cause) {
        let platoon = &mut self.platoon;
        platoon.stragglers += men.but_officer().count();
        if self.setup.men_may_rejoin {
            platoon.note_dropouts(men.but_officer(), cause);
        }
        self.lose(men, Fate::Stranded, cause);
    }

    /// So many of those who dropped out on this side of the river, at random, each as he was then.
    #[inline(always)]
    pub(super) fn bring_in(&mut self, count: u32, dice: &mut S::Stream) {
        for _ in 0..count {
            let Some(Dropouts { men, .. }) =
                self.platoon.dropouts.as_ref().filter(|it| it.men.any())
            else {
                return;
            };
            let man = self.pick(*men, dice);
            if let Some(dropout) = self.platoon.take_back(man) {
                self.note(Note::Rejoined { man, dropout });
            }
        }
    }
}

impl Platoon {
    fn note_dropouts(&mut self, men: Men, cause: Cause) {
        let dropouts = self.dropouts.get_or_insert(Dropouts {
            men: Men::NOBODY,
            each: [Dropout::default(); _],
        });
        dropouts.men |= men;
        for man in men.each() {
            dropouts.each[man.number()] = Dropout {
                energy: self.energy.of(man),
                is_wounded: (man & self.wounded).any(),
                is_stretcher_case: (man & self.stretcher_cases).any(),
                is_collapsed: (man & self.collapsed).any(),
                cause,
                day: self.day as u8,
                place: self.here.place,
            };
        }
    }

    /// He then counts as never lost.
    fn take_back(&mut self, man: Men) -> Option<Dropout> {
        let dropouts = self.dropouts.as_mut()?;
        dropouts.men -= man;
        let dropout = dropouts.each[man.number()];
        self.present |= man;
        self.wounded |= man.only_if(dropout.is_wounded);
        self.stretcher_cases |= man.only_if(dropout.is_stretcher_case);
        self.collapsed |= man.only_if(dropout.is_collapsed);
        self.energy.set(man, dropout.energy);
        self.fates[Fate::Stranded as usize] -= man;
        self.lost_to[usize::from(dropout.cause.0)] -= 1;
        self.stragglers -= 1;
        Some(dropout)
    }
}
