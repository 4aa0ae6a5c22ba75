//! An umpire watches whole battles under every pair of plans.

use super::setup_with;
use crate::battle::{Battle, Event, Field, Gait, Observer};
use crate::lanes::{Job, Lanes, widest};
use crate::setup::{Setup, Side};
use engine::dice::Dice;

struct Umpire<'u> {
    setup: &'u Setup,
    before: Field,
}

impl Observer for Umpire<'_> {
    fn see(&mut self, event: Event, field: &Field) {
        match event {
            Event::Moved { unit, gait, pace, inches } if gait != Gait::Run => {
                let (from, body) = (self.before.units[unit].body.at, field.units[unit].body);
                assert!(inches <= pace.inches + body.half.y + 0.01, "{inches} inches on {pace:?}");
                assert!(!self.before.pinned.has(unit), "a pinned unit moved");
                assert!(
                    pace.wall || self.setup.ground.wall_between(from, body.at).is_none(),
                    "through a wall"
                );
                let others = field.steady(Side::British) | field.steady(Side::Tibetan);
                for other in others.filter(|&other| other != unit && !field.charging.has(unit)) {
                    let other = field.units[other].body;
                    assert!(inches == 0.0 || !other.overlaps(&body), "on top of another unit");
                    assert!(!other.cuts(from, body.at) || other.holds(from), "through another unit");
                }
            }
            Event::Volley(volley) => {
                assert!(!(field.running() | field.rushed).has(volley.unit), "fire on the run");
                let range = field.units[volley.unit].body.gap(&field.units[volley.target].body);
                assert!(range <= self.setup.charts.weapons[volley.weapon].ranges[volley.band]);
            }
            Event::TurnOver => {
                for (side, toll) in Side::BOTH.into_iter().zip(&field.tolls) {
                    let standing: u32 = field.of(side).map(|id| field.units[id].figures.total()).sum();
                    assert_eq!(standing + toll.lost + toll.fled, toll.began_with);
                    assert_eq!(toll.lost_to.iter().sum::<u32>(), toll.lost);
                }
                let tended: u32 = field.units.iter().map(|unit| u32::from(unit.wounded)).sum();
                let british = field.tolls[0];
                assert_eq!(tended + british.abandoned + british.killed, british.lost);
            }
            _ => {}
        }
        if matches!(event, Event::Card(_)) {
            self.before.clone_from(field);
        }
    }
}

#[test]
fn units_keep_the_rules_of_the_table_and_every_figure_is_accounted_for() {
    for scenario in ["guru", "karo-pass", "red-idol-gorge"] {
        for british in ["historical", "frontal", "firefight", "flank"] {
            for tibetan in ["historical", "rush", "ambush", "reserve"] {
                let setup = setup_with(scenario, [british, tibetan], &[]);
                for game in 0..100 {
                    let umpire = Umpire { setup: &setup, before: setup.opening.clone() };
                    Battle::new(&setup, Dice::new(3, game), umpire).fight();
                }
            }
        }
    }
}

#[test]
fn every_width_of_lanes_fights_the_same_battle() {
    struct Compare<'c>(&'c Setup);
    impl Job for Compare<'_> {
        fn run<L: Lanes>(self) {
            for dice in (0..100).map(|game| Dice::new(5, game)) {
                let (mut narrow, mut wide) =
                    (Battle::new(self.0, dice, ()), Battle::<_, L>::in_lanes(self.0, dice, ()));
                assert_eq!(narrow.fight(), wide.fight());
                let [narrow, wide] = [narrow.field, wide.field]
                    .map(|field| (field.turn, field.units.map(|unit| (unit.body, unit.figures))));
                assert_eq!(narrow, wide);
            }
        }
    }
    let crowd = ["forces.british.sikhs=8", "forces.british.maxim=6", "forces.tibetan.swords=11"];
    for (scenario, settings) in
        [("guru", &[][..]), ("karo-pass", &[]), ("red-idol-gorge", &[]), ("guru", &crowd)]
    {
        for plans in [["historical"; 2], ["flank", "rush"]] {
            widest(Compare(&setup_with(scenario, plans, settings)));
        }
    }
}
