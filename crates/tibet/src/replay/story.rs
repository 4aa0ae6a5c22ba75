//! A battle's highlights as a few paragraphs without dice, and as a few panels.

use super::verdict::{counted, verdict};
use crate::figures::Rank;
use crate::plan::Setup;
use crate::play::{Ending, Field, Units};
use crate::results::{self, Stage, whereabouts};
use crate::rules::Side;
use crate::rules::charts::Cause;
use engine::figure::Figure;
use engine::words::{capital, listed, spelt};

/// The most deeds told in the middle of the story, and over one panel. The weightiest are kept.
const MOST_DEEDS: usize = 12;
const MOST_IN_A_PANEL: usize = 2;
const TURNS_A_PARAGRAPH: usize = 3;
/// The weight of what is always in the story, but over a panel only if nothing else happened.
pub(super) const FIRST_SHOT: u8 = 0;

pub(super) struct Deed {
    pub(super) turn: usize,
    pub(super) weight: u8,
    /// Those who did `what`; nobody if that is a whole clause.
    pub(super) who: Units,
    pub(super) what: String,
    pub(super) named: Units,
}

pub(super) struct Story<'s> {
    pub(super) setup: &'s Setup,
    deeds: Vec<Deed>,
    /// The table as it was set up, and at the end of each turn.
    pub(super) fields: Vec<Field>,
    /// Every loss: whose, where, and the figures.
    pub(super) fallen: Vec<(Side, String, u32)>,
    pub(super) end: Option<(Field, Ending)>,
}

impl<'s> Story<'s> {
    pub(super) fn new(setup: &'s Setup) -> Self {
        Self {
            setup,
            deeds: Vec::new(),
            fields: Vec::new(),
            fallen: Vec::new(),
            end: None,
        }
    }

    /// Units that do the same in one turn share a clause.
    pub(super) fn add(&mut self, deed: Deed) {
        let is_alike = |it: &&mut Deed| it.turn == deed.turn && it.what == deed.what;
        match self.deeds.iter_mut().find(is_alike) {
            Some(alike) => {
                alike.who = alike.who | deed.who;
                alike.named = alike.named | deed.named;
            }
            None => self.deeds.push(deed),
        }
    }

    /// "the Gurkhas and Sikhs 2".
    pub(super) fn names(&self, units: Units) -> String {
        let name = |id| {
            let name = &self.setup.unit(id).name;
            let is_numbered = name.ends_with(|it: char| it.is_ascii_digit());
            let is_somebodys = name.contains("'s ") || name.contains("’s ");
            match name.strip_prefix("The ") {
                None if is_numbered || is_somebodys => name.clone(),
                bare => format!("the {}", bare.unwrap_or(name)),
            }
        };
        listed(&units.map(name).collect::<Vec<_>>())
    }

    fn clause(&self, deed: &Deed) -> String {
        match deed.who.any() {
            true => format!("{} {}", self.names(deed.who), deed.what),
            false => deed.what.clone(),
        }
    }

    fn end(&self) -> &(Field, Ending) {
        self.end.as_ref().expect("the battle is over")
    }

    /// What the story tells of one turn, if anything.
    pub(super) fn gist(&self, turn: usize) -> Option<String> {
        let of_turn = self.deeds.iter().filter(|deed| deed.turn == turn);
        let clauses: Vec<_> = of_turn.map(|deed| self.clause(deed)).collect();
        (!clauses.is_empty()).then(|| clauses.join("; "))
    }

    pub(super) fn paragraphs(&self) -> Vec<String> {
        let weight = |deed: &Deed| match deed.weight {
            FIRST_SHOT => u8::MAX,
            weight => weight,
        };
        let told = weightiest(self.deeds.iter().collect(), MOST_DEEDS, weight);
        let sentences = |deeds: &[&Deed]| {
            let when = match deeds[0].turn {
                0 => "Before the first turn".to_owned(),
                turn => format!("On turn {turn}"),
            };
            let clauses: Vec<_> = deeds.iter().map(|deed| self.clause(deed)).collect();
            let further = clauses[1..].iter().map(|it| format!(" {}.", capital(it)));
            format!("{when} {}.{}", clauses[0], String::from_iter(further))
        };
        let turns: Vec<_> = told
            .chunk_by(|a, b| a.turn == b.turn)
            .map(sentences)
            .collect();
        let (field, ending) = self.end();
        let [first, second] = Side::BOTH.map(|side| self.losses(side));
        let closing = format!("{} {first} {second}", verdict(self.setup, field, *ending));
        let middle = turns.chunks(TURNS_A_PARAGRAPH).map(|part| part.join(" "));
        [self.opening()]
            .into_iter()
            .chain(middle)
            .chain([closing])
            .collect()
    }

    fn opening(&self) -> String {
        let first = self.setup.briefs.first_to_set_up();
        [first, first.enemy()]
            .map(|side| self.deployment(side))
            .join(" ")
    }

    /// "The British, 45 figures strong, marched on from the south to take the keep."
    fn deployment(&self, side: Side) -> String {
        let field = &self.fields[0];
        let brief = &self.setup.briefs[side];
        let units = field.of(side);
        let lamas = units.map(|id| u64::from(field.units[id].figures[Rank::Lama]));
        let figures = field.tolls[side].began_with;
        let strength = match lamas.sum() {
            0 => format!("{figures} figures strong"),
            1 => format!("{figures} figures with a lama among them"),
            lamas => format!("{figures} figures with {} lamas among them", spelt(lamas)),
        };
        let began = if brief.zone.is_none() {
            let edges: Vec<_> = brief.edges.iter().map(|edge| edge.key()).collect();
            format!("marched on from the {}", edges.join(" or "))
        } else {
            let terrain = &self.setup.ground.terrain;
            let places = units.map(|id| {
                let unit = &field.units[id];
                (whereabouts(terrain, 0, unit.body.at), unit.figures.total())
            });
            let places = ranked(places);
            let mostly = if places.len() > 2 { " mostly" } else { "" };
            let places = places.into_iter().take(2).map(|(place, _)| place);
            let is_asleep = (units - field.asleep) == Units::default();
            let verb = if is_asleep { "lay asleep" } else { "stood" };
            format!("{verb}{mostly} {}", listed(&places.collect::<Vec<_>>()))
        };
        let aim = match (&brief.goal, &brief.zone) {
            (Some(goal), Some(_)) => format!(", and had to {}", goal.deed()),
            (Some(goal), None) => format!(" to {}", goal.deed()),
            (None, _) => String::new(),
        };
        let who = capital(&self.setup.sides[side].the);
        format!("{who}, {strength}, {began}{aim}.")
    }

    fn losses(&self, side: Side) -> String {
        let toll = &self.end().0.tolls[side];
        let mut text = capital(&self.setup.sides[side].the);
        text += &match (toll.killed, toll.lost - toll.killed) {
            (0, 0) => " had nobody killed or wounded".to_owned(),
            (0, wounded) => format!(" lost {wounded} wounded"),
            (killed, 0) => format!(" lost {killed} killed"),
            (killed, wounded) => format!(" lost {killed} killed and {wounded} wounded"),
        };
        let own = self.fallen.iter().filter(|(whose, ..)| *whose == side);
        let places = ranked(own.map(|(_, place, figures)| (place.clone(), *figures)));
        let lost = |cause| toll.lost_to[cause as usize];
        let part = |figures: u32| match figures == toll.lost {
            true => "all".to_owned(),
            false => figures.to_string(),
        };
        if let Some((place, there)) = places.first().filter(|_| toll.lost > 1) {
            text += &format!(", {} of them {place}", part(*there));
            if let Some(cause) = Cause::worst(|cause| lost(cause).into()) {
                text += &format!("; {} accounted for {}", cause.name(), part(lost(cause)));
            }
        }
        match toll.fled {
            0 => text + ".",
            fled => text + &format!(", and {fled} more fled."),
        }
    }

    /// The set-up, the end, and the turns by which a third and two thirds of the losses had come.
    fn turns_to_show(&self) -> Vec<usize> {
        let gone = |field: &Field| field.tolls.iter().map(|it| it.lost + it.fled).sum::<u32>();
        let last = self.fields.len() - 1;
        let all = gone(&self.fields[last]);
        let mut turns = vec![0];
        for third in 1..=2 {
            let is_reached = |field: &Field| all > 0 && 3 * gone(field) >= third as u32 * all;
            let turn = self
                .fields
                .iter()
                .position(is_reached)
                .unwrap_or(last * third / 3);
            let latest = last.saturating_sub(3 - third);
            turns.push(turn.max(turns[third - 1] + 1).min(latest));
        }
        turns.push(last);
        turns.dedup();
        turns
    }

    pub(super) fn panels(&self) -> Figure {
        let (field, ending) = self.end();
        let mut stages = vec![Stage {
            turn: 0,
            text: self.opening(),
            named: Units::default(),
        }];
        for &[since, turn] in self.turns_to_show().array_windows() {
            stages.push(self.stage(since, turn));
        }
        let winners = &self.setup.sides[ending.winner()].the;
        let title = format!("How {winners} won in {}", counted(field.turn, "turn"));
        results::panels(self.setup, &self.fields, &stages, title)
    }

    /// The turns after `since`, up to `turn`.
    fn stage(&self, since: usize, turn: usize) -> Stage {
        let is_last = turn + 1 == self.fields.len();
        let deeds = self
            .deeds
            .iter()
            .filter(|it| (since + 1..=turn).contains(&it.turn));
        let most = MOST_IN_A_PANEL - usize::from(is_last);
        let deeds = weightiest(deeds.collect(), most, |deed| deed.weight);
        let sentence = |deed: &&Deed| capital(&self.clause(deed)) + ".";
        let mut sentences: Vec<_> = deeds.iter().map(sentence).collect();
        let (field, ending) = self.end();
        if is_last {
            sentences.push(verdict(self.setup, field, *ending));
        } else if deeds.len() < most {
            let [ours, theirs] = Side::BOTH.map(|side| {
                self.fields[turn].tolls[side].lost - self.fields[since].tolls[side].lost
            });
            let [first, second] = Side::BOTH.map(|side| &self.setup.sides[side].the);
            let lost = format!("{first} had {ours} killed and wounded, and {second} {theirs}.");
            sentences.push(capital(&lost));
        }
        Stage {
            turn,
            text: sentences.join(" "),
            named: deeds
                .iter()
                .fold(Units::default(), |all, it| all | it.named),
        }
    }
}

/// No more than `most` of them, in the order in which they happened. Of equals the earlier are kept.
fn weightiest(mut deeds: Vec<&Deed>, most: usize, weight: impl Fn(&Deed) -> u8) -> Vec<&Deed> {
    while deeds.len() > most {
        let lightest = (0..deeds.len()).rev().min_by_key(|&nth| weight(deeds[nth]));
        deeds.remove(lightest.unwrap_or(0));
    }
    deeds
}

/// Each place once, with all of its figures, the fullest first.
fn ranked(figures: impl Iterator<Item = (String, u32)>) -> Vec<(String, u32)> {
    let mut places: Vec<(String, u32)> = Vec::new();
    for (place, figures) in figures {
        match places.iter_mut().find(|(own, _)| *own == place) {
            Some((_, so_far)) => *so_far += figures,
            None => places.push((place, figures)),
        }
    }
    places.sort_by_key(|&(_, figures)| std::cmp::Reverse(figures));
    places
}
