//! The same game as a short story without dice: to the road, to the river, and beyond.

use super::reckoning::Reckoning;
use super::roster::Roster;
use super::{counted, setting, today};
use crate::men::Men;
use crate::play::note::{Attack, Check, Die, Foe, Hurt, Note, Outcome};
use crate::play::platoon::{Fate, Platoon};
use crate::rules::{Setup, label};
use engine::words::listed;

/// The most days that are told, so that the story fits half a page. The weightiest are kept.
const MOST_DAYS: usize = 8;
/// The weight of what is always told.
const LANDMARK: u32 = u32::MAX;

struct Sentence {
    paragraph: usize,
    weight: u32,
    /// The men lost in it.
    lost: u32,
    text: String,
}

pub(super) struct Story<'g> {
    setup: &'g Setup,
    sentences: Vec<Sentence>,
    foe: Foe,
    /// What has happened today, and to whom.
    doings: Vec<String>,
    wounded: Men,
    lost: [Men; Fate::ALL.len()],
    /// What is too small for the story, but may be what the game turned on.
    asides: Vec<String>,
    /// The day that has just closed, without its date or place.
    pub(super) gist: Option<String>,
}

impl<'g> Story<'g> {
    pub(super) fn new(setup: &'g Setup) -> Self {
        let (sentences, lost) = Default::default();
        Self {
            setup,
            sentences,
            foe: Foe::Patrol,
            doings: Vec::new(),
            wounded: Men::NOBODY,
            lost,
            asides: Vec::new(),
            gist: None,
        }
    }

    pub(super) fn paragraphs(mut self) -> Vec<String> {
        let mut untold = 0;
        // Besides its days it has an opening and an ending.
        while self.sentences.len() > MOST_DAYS + 2 {
            let lightest = (0..self.sentences.len()).min_by_key(|&nth| self.sentences[nth].weight);
            untold += self.sentences.remove(lightest.unwrap_or(0)).lost;
        }
        if let Some(ending) = self.sentences.last_mut().filter(|_| untold > 0) {
            let lost = counted(untold, "more man is", "more men are");
            ending
                .text
                .insert_str(0, &format!("On other days {lost} lost. "));
        }
        let paragraphs = self.sentences.chunk_by(|a, b| a.paragraph == b.paragraph);
        paragraphs
            .map(|all| all.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" "))
            .collect()
    }

    fn tell(&mut self, paragraph: usize, text: String) {
        self.sentences.push(Sentence {
            paragraph,
            weight: LANDMARK,
            lost: 0,
            text,
        });
    }

    fn did(&mut self, words: impl Into<String>) {
        let words = words.into();
        if !self.doings.contains(&words) {
            self.doings.push(words);
        }
    }

    pub(super) fn note(&mut self, note: Note, platoon: &Platoon) {
        match note {
            Note::Morning if platoon.day == 1 => {
                let men = counted(self.setup.rules.men, "man", "men");
                self.tell(
                    0,
                    format!(
                        "An officer and {men} set out on {}.",
                        today(self.setup, platoon)
                    ),
                );
            }
            Note::Ordered { halted: true } => self.did("loses a day"),
            Note::Ordered { .. } if platoon.road_day == platoon.day => self.did("reaches the road"),
            Note::Ordered { .. } if platoon.river_day == platoon.day => {
                self.did("reaches the river")
            }
            Note::Rejoined { .. } => self.did("is rejoined by stragglers"),
            Note::Ate => self.did("stops to eat"),
            Note::Fire {
                attack, hits: 1.., ..
            } => self.did(match attack {
                Attack::Bombing => "is bombed",
                Attack::Shelling | Attack::ShellingExhausted => "is shelled",
                Attack::ArmourCrossing | Attack::ArmourAfter => "is fired on by armour",
            }),
            Note::Check {
                check: Check::Talk,
                chance,
                draw,
            } if chance.covers(draw) => self.did("talks its way past guerrillas"),
            Note::Check {
                check: Check::Forage,
                chance,
                draw,
            } if chance.covers(draw) => self.did("finds food"),
            Note::Check {
                check: Check::KnockOut,
                chance,
                draw,
            } if chance.covers(draw) => self.did("knocks out an armoured vehicle"),
            Note::Enemy(enemy) => self.foe = enemy.foe,
            Note::FightOver(outcome) => {
                let verb = match outcome {
                    Outcome::Won => "beats off",
                    Outcome::Broke => "is routed by",
                    Outcome::BrokeOff => "breaks away from",
                    Outcome::BothBroke | Outcome::Drawn => "fights it out with",
                };
                self.did(format!(
                    "{verb} {}",
                    match self.foe {
                        Foe::Guerrillas => "guerrillas",
                        Foe::Patrol => "a patrol",
                        Foe::Lorries => "lorried infantry",
                    }
                ));
            }
            Note::House(happening)
                if let Some(event) = happening
                    .event()
                    .filter(|it| self.setup.costly.contains(it)) =>
            {
                // A table has its harmless rows too, and a deck its harmless cards.
                let event = &self.setup.events.all[event];
                self.did(format!(
                    "{} {}",
                    if event.has_table() {
                        "rolls on"
                    } else if event.has_deck() {
                        "draws from"
                    } else {
                        "suffers from"
                    },
                    event.called()
                ));
            }
            Note::Hit {
                man,
                hurt: Hurt::Light | Hurt::Stretcher,
                ..
            } => self.wounded |= man,
            Note::Lost { men, fate, .. } => self.lost[fate as usize] |= men,
            Note::Die {
                die: Die::LinkUp,
                happened,
                ..
            } => {
                let finds = if happened { "is found" } else { "is not found" };
                self.asides.push(format!("the 33rd Army {finds}"));
            }
            Note::Die {
                die: Die::Stagger,
                happened,
                ..
            } => {
                let does = if happened {
                    "staggers on"
                } else {
                    "has to be carried"
                };
                self.asides
                    .push(format!("the officer is spent, and {does}"));
            }
            Note::Collapsed(men) if men.any() => {
                self.asides
                    .push(counted(men.count(), "man collapses", "men collapse"));
            }
            Note::Nightfall => {
                let told = self.close_day(platoon);
                let clauses: Vec<_> = told.into_iter().chain(self.asides.drain(..)).collect();
                self.gist = Some(match clauses.is_empty() {
                    true => "nobody is lost".to_owned(),
                    false => clauses.join("; "),
                });
            }
            Note::End { face, win, thrown } => self.close(&Reckoning {
                setup: self.setup,
                is_a_win: win,
                platoon,
                thrown,
                face,
            }),
            _ => {}
        }
    }

    /// Gives what it has told of the day, if anything.
    fn close_day(&mut self, platoon: &Platoon) -> Option<String> {
        let by_fate = std::mem::take(&mut self.lost);
        let hurt = std::mem::take(&mut self.wounded) & platoon.present;
        let gone = by_fate.iter().fold(Men::NOBODY, |all, &men| all | men);
        let lost = gone.but_officer().count();
        let roster = Roster {
            setup: self.setup,
            platoon,
        };
        let (named_losses, _) = roster.titled(gone);
        let weight = match [platoon.road_day, platoon.river_day].contains(&platoon.day) {
            false if named_losses.is_empty() => {
                3 * lost + hurt.count() + 6 * u32::from(hurt.has_officer())
            }
            _ => LANDMARK,
        };
        let mut losses = Vec::new();
        let mut tell = |men: Men, one: &str, many: &str| {
            let (titles, others) = roster.titled(men);
            losses.extend(titles.iter().map(|title| format!("{title} {one}")));
            let men = others.count();
            if men > 0 {
                losses.push(counted(men, &format!("man {one}"), &format!("men {many}")));
            }
        };
        let met = |fate: Fate| by_fate[fate as usize];
        tell(hurt, "is wounded", "are wounded");
        tell(met(Fate::Killed), "is killed", "are killed");
        tell(
            met(Fate::Suicide),
            "takes his own life",
            "take their own lives",
        );
        tell(met(Fate::Drowned), "drowns", "drown");
        tell(
            met(Fate::LeftWounded),
            "is left on his stretcher",
            "are left on their stretchers",
        );
        tell(
            met(Fate::Starved),
            "collapses and is left",
            "collapse and are left",
        );
        tell(met(Fate::Stranded), "drops out", "drop out");
        let date = today(self.setup, platoon);
        let place = setting(self.setup, platoon);
        let doings = listed(&std::mem::take(&mut self.doings));
        let gist = match (doings.is_empty(), losses.is_empty()) {
            (true, true) => return None,
            (true, false) => listed(&losses),
            (false, true) => format!("the platoon {doings}"),
            (false, false) => format!("the platoon {doings}: {}", listed(&losses)),
        };
        // Reaching the road or the river says where the platoon is.
        let text = match [platoon.road_day, platoon.river_day].contains(&platoon.day) {
            true if doings.starts_with("reaches") => format!("On {date} {gist}."),
            _ => format!("On {date}, {place}, {gist}."),
        };
        let paragraph = if platoon.river_day > 0 {
            2
        } else {
            usize::from(platoon.road_day > 0)
        };
        self.sentences.push(Sentence {
            paragraph,
            weight,
            lost,
            text,
        });
        Some(gist)
    }

    fn close(&mut self, reckoning: &Reckoning) {
        let platoon = reckoning.platoon;
        let date = today(self.setup, platoon);
        let men = self.setup.rules.men;
        let mut ending = match (platoon.linked_up, self.lost[Fate::Stranded as usize].any()) {
            (true, _) => {
                let officer = if platoon.officer_met(Fate::Arrived) {
                    "and"
                } else {
                    "but not"
                };
                format!(
                    "on {date} the platoon finds the 33rd Army, with {} of its {men} men {officer} its officer.",
                    platoon.men_who(Fate::Arrived)
                )
            }
            (false, true) => format!("on {date} the march ends short of the 33rd Army."),
            (false, false) => format!("by {date} nobody is left."),
        };
        ending += &format!(" {}", reckoning.sentences());
        self.tell(2, label(&ending));
    }
}
