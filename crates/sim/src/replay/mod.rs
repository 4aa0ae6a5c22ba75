//! One game told day by day, with its dice, so that it can be checked at the table.

mod lines;
mod roster;
mod story;

use crate::energy::{Energy, points};
use crate::play::note::Note;
use crate::play::platoon::Platoon;
use crate::play::player::Order;
use crate::policy::Plan;
use crate::rules::Setup;
use crate::thinking::{self, Overruled, Pondered, words};
use engine::calendar;
use engine::game::{Chapter, Replay};
use engine::master::{Imagination, Master};
use engine::words::spelt;
use std::cell::RefCell;
use story::Story;

struct Narrator<'g> {
    setup: &'g Setup,
    plan: &'g Plan,
    chapters: Vec<Chapter>,
    story: Story<'g>,
    overrulings: Vec<Departure>,
}

/// An order of `master`'s that was not his guide's.
struct Departure {
    date: String,
    order: String,
    gain: f64,
}

pub(crate) fn replay(
    setup: &Setup,
    plan: &Plan,
    mut game: Pondered,
    imagination: Imagination,
) -> Replay {
    let narrator = RefCell::new(Narrator {
        setup,
        plan,
        chapters: Vec::new(),
        story: Story::new(setup),
        overrulings: Vec::new(),
    });
    let mut master = Master::new(plan.policy.look_ahead, imagination);
    while !game.position.is_over() {
        thinking::play_day(
            &mut game,
            &mut master,
            &mut |overruled| narrator.borrow_mut().overruled(overruled),
            &mut |note, platoon| narrator.borrow_mut().note(note, platoon),
        );
    }
    let narrator = narrator.into_inner();
    let thoughts = narrator.thoughts();
    let mut story = narrator.story.paragraphs();
    story.extend(thoughts);
    Replay {
        chapters: narrator.chapters,
        story,
        panels: None,
        row: game.position.row().expect("the game is over"),
    }
}

impl Narrator<'_> {
    fn overruled(&mut self, Overruled { view, idea, gain }: Overruled) {
        let order = match idea.order {
            Order::Enter(hex) => format!("make for {}", view.name_of(hex)),
            _ => words::idea(view, idea),
        };
        let more = counted(
            (gain * 100.0).round().max(1.0) as u32,
            "more game",
            "more games",
        );
        let chapter = self
            .chapters
            .last_mut()
            .expect("a question is asked on some day");
        chapter.lines.push(format!(
            "Master overrules his guide: {order}. He reckons that this wins {more} in 100."
        ));
        let date = calendar::long(self.setup.rules.calendar.date(view.day()));
        self.overrulings.push(Departure { date, order, gain });
    }

    /// A paragraph on where a player who thinks has left his written policy.
    fn thoughts(&self) -> Option<String> {
        let policy = &self.plan.policy;
        let mut sentences = Vec::new();
        if !policy.adopted.is_empty() {
            let adopted = policy.adopted.iter();
            let changes: Vec<_> = adopted
                .map(|&it| words::amendment(self.setup, it))
                .collect();
            sentences.push(format!(
                "Rehearsals changed the written policy: {}.",
                changes.join("; ")
            ));
        }
        let weightiest = self
            .overrulings
            .iter()
            .max_by(|a, b| a.gain.total_cmp(&b.gain));
        match (weightiest, self.overrulings.len()) {
            (None, _) if policy.look_ahead == 0 => {}
            (None, _) => sentences.push("Master never overrules his guide.".to_owned()),
            (Some(Departure { date, order, .. }), 1) => {
                sentences.push(format!(
                    "Master overrules his guide once, on {date}: {order}."
                ));
            }
            (Some(Departure { date, order, .. }), times) => sentences.push(format!(
                "Master overrules his guide {} times, to most effect on {date}: {order}.",
                spelt(times as u64)
            )),
        }
        if policy.look_ahead > 0 {
            sentences.push("His chances are reckoned as if the guide played on.".to_owned());
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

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
        if let (Note::Nightfall, Some(chapter)) = (note, self.chapters.last_mut()) {
            chapter.gist = self.story.gist.take();
        }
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
