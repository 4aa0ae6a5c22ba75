//! `master` in this game: he looks ahead at every question, with a written policy for his guide.

use super::ideas::Ideas;
use super::pondered::{Juncture, Pondered, Trial};
use crate::play::lanes::PORTABLE;
use crate::play::note::{Note, Observer};
use crate::play::platoon::Platoon;
use crate::play::player::View;
use crate::policy::{Idea, Plan};
use crate::position::Position;
use engine::dice::Dice;
use engine::master::{Imagination, Master};

/// An order that is not the guide's, and its gain in the chance of winning.
pub(crate) struct Overruled<'o> {
    pub(crate) view: &'o View<'o>,
    pub(crate) idea: Idea,
    pub(crate) gain: f64,
}

impl<'j> Juncture<'j> {
    pub(super) fn masters_trial(&'j self) -> Trial<'j> {
        Trial {
            juncture: self,
            ideas: Ideas::far_reaching(self.view, self.guides_idea, self.standing),
        }
    }
}

/// A `master` with no budget always follows his guide.
pub(crate) fn play_day(
    game: &mut Pondered,
    master: &mut Master,
    hear: &mut dyn FnMut(Overruled),
    listener: &mut dyn FnMut(Note, &Platoon),
) {
    let mut think = |juncture: &Juncture| {
        let choice = master.choose(&juncture.masters_trial());
        if let Some(gain) = choice.gain {
            hear(Overruled {
                view: juncture.view,
                idea: choice.order,
                gain,
            });
        }
        choice.order
    };
    game.play_day(&mut think, listener);
}

/// Plays games `first`, `first + 1` ..., one for each of `rows`.
pub(crate) fn play_rows<'r>(
    start: &Position,
    plan: &Plan,
    seed: u64,
    first: u64,
    rows: impl Iterator<Item = &'r mut [i64]>,
    observer: &mut impl Observer,
) {
    let mut listener = |note: Note, platoon: &Platoon| observer.note(note, platoon, PORTABLE);
    for (row, nth) in rows.zip(0..) {
        let number = first.wrapping_add(nth);
        let mut game = Pondered::new(start.clone(), plan, Dice::new(seed, number));
        let mut master = Master::new(plan.policy.look_ahead, Imagination::new(seed, number));
        while !game.position.is_over() {
            play_day(&mut game, &mut master, &mut |_| {}, &mut listener);
        }
        game.position.write_row(row);
    }
}
