//! The columns that say how a battle went, against what an onlooker sees.

use super::setup;
use crate::play::{Event, Field, Observer};
use crate::results::layout;
use crate::rules::charts::Cause;
use crate::rules::{Role, Side};
use engine::game::NOTHING;

/// The table at the end of each turn.
struct Onlooker(Vec<Field>);

impl Observer for Onlooker {
    fn see(&mut self, event: Event, field: &Field) {
        if matches!(event, Event::TurnOver) {
            self.0.push(field.clone());
        }
    }
}

#[test]
fn the_turning_points_are_as_seen() {
    let setup = setup("guru", &[]);
    let maxim = setup
        .units()
        .position(|unit| (unit.profile.side, unit.profile.role) == (Side::First, Role::Guns))
        .unwrap();
    let width = layout(&setup, 0).width();
    let mut happened = [0; 3];
    for game in 0..300 {
        let mut row = vec![0; width];
        let mut seen = Onlooker(Vec::new());
        super::play_plainly(&setup, 5, game, row.chunks_exact_mut(width), &mut seen);
        let first = |test: &dyn Fn(&Field) -> bool| {
            seen.0
                .iter()
                .find(|it| test(it))
                .map_or(NOTHING, |it| it.turn.into())
        };
        let turns = [
            first(&|field| !field.present.has(maxim)),
            first(&|field| {
                field
                    .tolls
                    .iter()
                    .any(|toll| toll.lost_to[Cause::Melee as usize] > 0)
            }),
            first(&|field| field.is_line_passed()),
        ];
        let lost: Vec<_> = [0]
            .into_iter()
            .chain(seen.0.iter().map(|field| field.tolls[Side::First].lost))
            .collect();
        let worst = lost
            .array_windows()
            .map(|[before, after]| after - before)
            .max()
            .unwrap();
        assert_eq!(
            row[width - 4..],
            [turns[0], turns[1], turns[2], worst.into()]
        );
        happened
            .iter_mut()
            .zip(turns)
            .for_each(|(count, turn)| *count += usize::from(turn != NOTHING));
    }
    assert!(
        happened.iter().all(|&count| count > 0) && happened[0] < 300,
        "{happened:?}"
    );
}
