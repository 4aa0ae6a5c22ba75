//! A battle in a few paragraphs, without dice.

use crate::figures::Rank;
use crate::plan::Setup;
use crate::play::{Ending, Event, Field, Units};
use crate::rules::Side;
use crate::rules::charts::{Cause, Test};
use engine::house::points;
use engine::words::{capital, listed};

/// The most happenings told in the middle of the story; the weightiest are kept.
const MOST_HAPPENINGS: usize = 12;
const TURNS_A_PARAGRAPH: usize = 3;

pub(super) struct Highlights<'s> {
    setup: &'s Setup,
    /// Only the opening, until the battle is over.
    pub(super) paragraphs: Vec<String>,
    /// Each with its turn and its weight.
    happenings: Vec<(u32, u8, String)>,
    fired: bool,
    crossed: bool,
    /// The unit last shot at, and the melee being fought.
    target: usize,
    melee: (Units, usize),
    routed: Units,
    tested: [bool; 2],
}

/// "1 figure", "2 figures".
pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn verdict(setup: &Setup, field: &Field, ending: Ending) -> String {
    let turn = field.turn;
    let score = setup.scoring.as_ref().map(|score| {
        let level = score
            .level(field.points)
            .map(|level| format!(": {}", level.replace('_', " ")));
        format!(
            " The British scored {} victory points{}.",
            points(field.points),
            level.unwrap_or_default()
        )
    });
    let verdict = match ending {
        Ending::FirstOnPoints => {
            format!("On turn {turn} the Tibetans held the field, but the British won on points.")
        }
        Ending::SecondOnPoints => {
            format!("On turn {turn} the British held the field, but the Tibetans won on points.")
        }
        Ending::FirstByGoal => format!(
            "The British won on turn {turn}: they had passed the line, and no Tibetan unit was left fit to fight."
        ),
        Ending::FirstOnTime => {
            format!(
                "Time ran out on turn {turn} with no Tibetan unit fit to hold, so the British won."
            )
        }
        Ending::SecondOnTime if !field.is_line_passed() => {
            format!(
                "Time ran out on turn {turn} with no British unit fit to fight past the line, so the Tibetans won."
            )
        }
        Ending::SecondOnTime => {
            format!("Time ran out on turn {turn} with the road still barred, so the Tibetans won.")
        }
        Ending::FirstByRout | Ending::SecondByGoal | Ending::SecondByRout => {
            format!("The Tibetans won on turn {turn}: no British infantry was left in the fight.")
        }
    };
    verdict + &score.unwrap_or_default()
}

impl<'s> Highlights<'s> {
    pub(super) fn new(setup: &'s Setup) -> Self {
        let (paragraphs, happenings, fired, crossed, target, melee, routed, tested) =
            Default::default();
        Self {
            setup,
            paragraphs,
            happenings,
            fired,
            crossed,
            target,
            melee,
            routed,
            tested,
        }
    }

    /// What the story tells of one turn, if anything.
    pub(super) fn gist(&self, turn: u32) -> Option<String> {
        let of_turn = self.happenings.iter().filter(|(when, ..)| *when == turn);
        let happenings: Vec<_> = of_turn.map(|(.., what)| what.as_str()).collect();
        (!happenings.is_empty()).then(|| happenings.join("; "))
    }

    fn names(&self, units: Units) -> String {
        listed(
            &units
                .map(|id| self.setup.unit(id).name.clone())
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn note(&mut self, event: &Event, field: &Field) {
        let name = |id: usize| &self.setup.unit(id).name;
        let (weight, happening) = match *event {
            Event::Begun => {
                let [british, tibetan] = Side::BOTH.map(|side| field.tolls[side].began_with);
                let lamas = counted(field.lamas, "lama");
                return self.paragraphs.push(format!("{british} British figures marched on against {tibetan} Tibetans, who had {lamas} with them."));
            }
            Event::Volley(volley) => {
                self.target = volley.target;
                if !std::mem::replace(&mut self.fired, true) {
                    let firer = name(volley.unit);
                    let target = name(volley.target);
                    let range = volley.range;
                    let turn = field.turn;
                    self.paragraphs[0] += &format!(
                        " {firer} opened fire on turn {turn}, at {target}, {range:.0} inches away."
                    );
                }
                return;
            }
            Event::Hit {
                rank: Rank::Commander,
                ..
            } => (
                2,
                format!("the commander with {} was shot down", name(self.target)),
            ),
            Event::Jammed { unit, .. } if self.setup.unit(unit).profile.side == Side::First => {
                (1, format!("{} jammed", name(unit)))
            }
            Event::Tested {
                unit,
                test,
                roll,
                need,
                ..
            } if roll > need => match test {
                Test::Charge => (
                    2,
                    format!("a charge by {} faltered at the last", name(unit)),
                ),
                Test::Stand => (4, format!("{} broke before a charge", name(unit))),
                Test::Critical if !self.routed.has(unit) => {
                    self.routed.set(unit, true);
                    let left = counted(field.units[unit].figures.total(), "figure");
                    (3, format!("{} routed, down to {left}", name(unit)))
                }
                _ => return,
            },
            Event::Melee {
                attackers,
                defender,
                ..
            } => return self.melee = (attackers, defender),
            Event::MeleeOver { attackers_won } => {
                let attackers = self.names(self.melee.0);
                let defender = name(self.melee.1);
                match attackers_won {
                    true => (5, format!("{attackers} charged home and beat {defender}")),
                    false => (5, format!("{defender} threw back a charge by {attackers}")),
                }
            }
            Event::Struck { unit, .. } => return self.target = unit,
            Event::Came { unit, .. } => (5, format!("{} arrived", name(unit))),
            Event::Destroyed { unit } => (3, format!("the last of {} fell", name(unit))),
            Event::Over(ending) => return self.finish(field, ending),
            Event::TurnOver => return self.turn_over(field),
            _ => return,
        };
        self.happenings.push((field.turn, weight, happening));
    }

    fn turn_over(&mut self, field: &Field) {
        for side in Side::BOTH {
            if field.tolls[side].tested_major_morale
                && !std::mem::replace(&mut self.tested[side as usize], true)
            {
                let leaving = field.withdrawing & field.of(side);
                let result = leaving
                    .any()
                    .then(|| format!("{} withdrew", self.names(leaving)));
                let side = self.setup.sides[side].adjective.as_str();
                let result = result.as_deref().unwrap_or("it held");
                self.happenings.push((
                    field.turn,
                    6,
                    format!("losses shook the whole {side} army, and {result}"),
                ));
            }
        }
        if field.is_line_passed() && !std::mem::replace(&mut self.crossed, true) {
            self.happenings.push((
                field.turn,
                6,
                "the first British troops passed the line".to_owned(),
            ));
        }
    }

    fn finish(&mut self, field: &Field, ending: Ending) {
        while self.happenings.len() > MOST_HAPPENINGS {
            let lightest = (0..self.happenings.len())
                .rev()
                .min_by_key(|&nth| self.happenings[nth].1);
            self.happenings.remove(lightest.unwrap_or(0));
        }
        let turns = self.happenings.chunk_by(|a, b| a.0 == b.0).map(|turn| {
            let happenings: Vec<_> = turn
                .iter()
                .map(|(.., happening)| happening.as_str())
                .collect();
            format!("On turn {}, {}.", turn[0].0, happenings.join("; "))
        });
        let mut closing = vec![verdict(self.setup, field, ending)];
        for (side, toll) in ["the British", "the Tibetans"]
            .into_iter()
            .zip(field.tolls.iter())
        {
            let lost = |cause| toll.lost_to[cause as usize].into();
            let worst = Cause::worst(lost)
                .map(|cause| format!(", {} of them to {}", lost(cause), cause.name()));
            let fled = if toll.fled > 0 {
                format!("; {} more fled", toll.fled)
            } else {
                String::new()
            };
            let killed = toll.killed;
            let wounded = toll.lost - toll.killed;
            closing.push(capital(&format!(
                "{side} lost {killed} killed and {wounded} wounded{}{fled}.",
                worst.unwrap_or_default()
            )));
        }
        let turns: Vec<_> = turns.collect();
        self.paragraphs.extend(
            turns
                .chunks(TURNS_A_PARAGRAPH)
                .chain([&*closing])
                .map(|part| part.join(" ")),
        );
    }
}
