//! One game told day by day, with its dice, so that it can be checked at the table.

mod lines;
mod roster;
mod story;

use crate::energy::{Energy, points};
use crate::play::note::Note;
use crate::play::platoon::Platoon;
use crate::policy::Plan;
use crate::position::Position;
use crate::rules::Setup;
use engine::calendar;
use engine::dice::Dice;
use engine::game::{Chapter, Replay};
use story::Story;

struct Narrator<'g> {
    setup: &'g Setup,
    plan: &'g Plan,
    chapters: Vec<Chapter>,
    story: Story<'g>,
}

pub(crate) fn replay(setup: &Setup, plan: &Plan, width: usize, seed: u64, number: u64) -> Replay {
    let mut narrator = Narrator {
        setup,
        plan,
        chapters: Vec::new(),
        story: Story::new(setup),
    };
    let mut listener = |note: Note, platoon: &Platoon| narrator.note(note, platoon);
    let row = Position::start(setup, &plan.routes, width)
        .tell_the_rest(Dice::new(seed, number), &mut &plan.policy, &mut listener)
        .expect("a policy's orders were checked when it was read");
    Replay {
        chapters: narrator.chapters,
        story: narrator.story.paragraphs(),
        row,
    }
}

impl Narrator<'_> {
    fn note(&mut self, note: Note, platoon: &Platoon) {
        if let Note::Morning = note {
            let heading = format!("Day {}, {}", platoon.day, today(self.setup, platoon));
            self.chapters.push(Chapter {
                heading,
                ..Chapter::default()
            });
        }
        if let Some(chapter) = self.chapters.last_mut() {
            chapter
                .lines
                .extend(lines::line(self.setup, self.plan, note, platoon));
            if let Note::Nightfall = note {
                let map = &self.setup.rules.map;
                let place = usize::from(platoon.here.place);
                chapter.hex = (place < map.hexes()).then(|| map.name(place));
            }
        }
        self.story.note(note, platoon);
    }
}

fn today(setup: &Setup, platoon: &Platoon) -> String {
    calendar::long(setup.rules.calendar.date(platoon.day))
}

/// "E5 (trees and scrub)".
fn whereabouts(setup: &Setup, platoon: &Platoon) -> String {
    let map = &setup.rules.map;
    let place = usize::from(platoon.here.place);
    match place.checked_sub(map.hexes()) {
        None => {
            let terrain = &setup.rules.ground.terrain(platoon.here.terrain).label;
            let named = setup.rules.places.iter().filter(|it| it.has(place));
            let titles: String = named.map(|it| format!(", {}", it.title)).collect();
            format!("{} ({terrain}{titles})", map.name(place))
        }
        Some(0) => "the Yomas".to_owned(),
        Some(_) => "the far bank".to_owned(),
    }
}

/// "1 man", "3 men".
fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn amount(energy: Energy) -> String {
    points(energy).to_string()
}
