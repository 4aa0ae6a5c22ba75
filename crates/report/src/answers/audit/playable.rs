//! Whether a reader could play the game: its rolls, what cannot be rolled, and levels that contradict the win.

use super::{Audited, Fault, Kind};
use crate::answers::words::{self, all, counted};
use crate::answers::{Answer, versions};
use crate::frame::{Frame, Table};
use crate::values;
use engine::estimate::{Estimate, Unit, grouped};
use engine::game::Metric;
use engine::words::label;
use lab::findings::playable::{Disagreement, LevelResults, Mended, Rolls, RuleRolls};

/// Our assumption. It covers finding the number, throwing, and noting the result.
const SECONDS_A_ROLL: f64 = 6.0;
/// The sentence names so many of the busiest rules.
const MOST_NAMED: usize = 3;
const MOST_CHARTED: usize = 16;

/// A count as a magazine would print it: to the nearest ten, from a hundred up.
fn roughly(count: f64) -> String {
    let step = if count >= 100.0 { 10.0 } else { 1.0 };
    grouped(((count / step).round() * step) as u64)
}

/// "40 minutes", "1 hour 45 minutes".
fn duration(rolls: f64) -> String {
    let minutes = rolls * SECONDS_A_ROLL / 60.0;
    let step = match minutes {
        ..10.0 => 1.0,
        ..120.0 => 5.0,
        _ => 15.0,
    };
    let minutes = ((minutes / step).round() * step).max(1.0) as u64;
    match (minutes / 60, minutes % 60) {
        (0, minutes) => counted(minutes, "minute", "minutes"),
        (hours, 0) => counted(hours, "hour", "hours"),
        (hours, minutes) => format!("{} {minutes} minutes", counted(hours, "hour", "hours")),
    }
}

fn level_name(level: &LevelResults) -> String {
    level.name.as_deref().map_or("No level".to_owned(), label)
}

impl Audited<'_> {
    pub(super) fn playable_faults(&self) -> Vec<Fault> {
        let audit = self.audit;
        let rolls = audit.rolls.iter().map(|rolls| self.rolls_fault(rolls));
        let unrollable = audit.unrollable.iter().map(|it| self.unrollable_fault(it));
        let levels = audit.levels.iter().map(|it| self.levels_fault(it));
        rolls.chain(unrollable).chain(levels).collect()
    }

    fn rolls_fault(&self, rolls: &Rolls) -> Fault {
        let busiest = &rolls.rules[..rolls.rules.len().min(MOST_NAMED)];
        let part = |rule: &RuleRolls| format!("{} for “{}”", roughly(rule.rolls.mean), rule.label);
        let parts = match busiest {
            [] => String::new(),
            _ => format!(", among them {}", all(busiest.iter().map(part))),
        };
        let what = if self.is_duel() {
            "rolls and cards"
        } else {
            "rolls"
        };
        let [few, many] = rolls.usual.map(|rolls| roughly(rolls as f64));
        let text = format!(
            "With {}, a {} takes about {} {what}{parts}. That is about {} of rolling, if we assume {SECONDS_A_ROLL} seconds a roll. Four {} in five take from {few} to {many}.",
            self.playing(&self.audit.setups[0]),
            self.subject.one,
            roughly(rolls.in_all.mean),
            duration(rolls.in_all.mean),
            self.subject.many,
        );
        let fault = Fault::new(Kind::Rolls, text)
            .about(busiest.iter().flat_map(|rule| &rule.keys))
            .with("Rolls in a game", rolls.in_all, Unit::Plain);
        rolls.rules.iter().fold(fault, |fault, rule| {
            fault.with(
                format!("Rolls for “{}”", rule.label),
                rule.rolls,
                Unit::Plain,
            )
        })
    }

    fn unrollable_fault(&self, mended: &Mended) -> Fault {
        let Mended {
            unrollable,
            setup,
            played,
        } = mended;
        let headline = self.subject.headline();
        let effect = match played {
            Some(played) => {
                let moves = headline
                    .iter()
                    .map(|&at| self.moves(at, played.difference(at)));
                format!("which with {} {}", self.playing(setup), all(moves))
            }
            None => "which the other rules do not allow as they stand".to_owned(),
        };
        let nearest = &unrollable.nearest;
        let number = unrollable.number.as_ref();
        let number = number.map_or(String::new(), |it| words::called(self.subject, it));
        let [fault, rounded] = [&unrollable.fault, &unrollable.subject]
            .map(|words| words.replace(engine::game::Unrollable::NUMBER, &number));
        let text = format!("{fault}. The nearest is {nearest}, {effect}.");
        let fault = Fault::new(Kind::CannotBeRolled, text).about(&unrollable.keys);
        let Some(played) = played else { return fault };
        let from = format!("rounding {rounded}");
        self.changing(fault, &headline, &from, |at| played.difference(at))
    }

    fn levels_fault(&self, found: &Disagreement) -> Fault {
        let mut level = level_name(&found.levels[found.edge]);
        let edge = level.clone();
        if found.edge + 1 < found.levels.len() {
            level += " or better";
        }
        let spoken = |share: Estimate| share.spoken(Unit::Share);
        let by_whom = match self.subject.sides.as_slice() {
            [_] => String::new(),
            _ => format!(
                " for the {} side",
                engine::words::label(&self.subject.sides[0].0)
            ),
        };
        let mut misfits = Vec::new();
        if found.lost_above.mean > 0.0 {
            misfits.push(format!("{} are {level} yet lost", spoken(found.lost_above)));
        }
        if found.won_below.mean > 0.0 {
            misfits.push(format!(
                "{} are won yet below {edge}",
                spoken(found.won_below)
            ));
        }
        let text = format!(
            "The victory levels contradict the win: with {}, {} of {} are {level}, and {} are won{by_whom}. Of all {}, {}.",
            self.playing(&found.setup),
            spoken(found.at_or_above),
            self.subject.many,
            spoken(found.won),
            self.subject.many,
            all(misfits),
        );
        let names = found.levels.iter().filter_map(|level| level.name.as_ref());
        let mut keys = vec!["scoring.win".to_owned()];
        keys.extend(names.map(|name| format!("scoring.levels.{name}")));
        Fault::new(Kind::LevelsDisagree, text)
            .about(&keys)
            .with(
                format!("Games that are {level}"),
                found.at_or_above,
                Unit::Share,
            )
            .with(
                format!("Games that are {level} yet lost"),
                found.lost_above,
                Unit::Share,
            )
            .with(
                format!("Games won yet below {edge}"),
                found.won_below,
                Unit::Share,
            )
    }

    pub(super) fn show_rolls(&self, answer: &mut Answer) {
        let Some(rolls) = self.audit.rolls.as_ref().filter(|it| !it.rules.is_empty()) else {
            return;
        };
        let row = |name: &str, rolls: Estimate, is_rule: bool| {
            values![name, (rolls, Unit::Plain), is_rule]
        };
        let rows = rolls.rules.iter().map(|it| row(&it.label, it.rolls, true));
        let rows = rows.chain([row("In all", rolls.in_all, false)]);
        let frame = Frame::new(["name", "value", "is_rule"], rows);
        let title = format!("The rolls in a {}, rule by rule", self.subject.one);
        let meaning = "Dice that are read together count as one roll, and so does a card.";
        let table = Table::new("rolls-by-rule", &title);
        let table = table.with(&frame, [("name", "Rule"), ("value", "Rolls")]);
        answer.tables.push(table.noted([meaning]));
        let first = if rolls.rules.len() > MOST_CHARTED {
            format!(", for the {MOST_CHARTED} busiest rules")
        } else {
            String::new()
        };
        let caption = format!(
            "The average with {}{first}. {meaning} {}, seed {}; ranges are 95% intervals.",
            self.playing(&self.audit.setups[0]),
            words::games(rolls.games, self.subject),
            self.seed
        );
        let bars = frame.only("is_rule", true).head(MOST_CHARTED);
        let chart = versions::ranking(&bars, &Metric::rolls(), Vec::new());
        let (one, in_all) = (&self.subject.one, roughly(rolls.in_all.mean));
        let title = format!("A {one} takes about {in_all} rolls");
        answer.charts.push(chart.titled("rolls", title, caption));
    }

    pub(super) fn show_levels(&self, answer: &mut Answer) {
        let Some(found) = &self.audit.levels else {
            return;
        };
        let mut rows = Vec::new();
        for level in found.levels.iter().rev() {
            for (result, share) in [("won", level.won), ("lost", level.lost)] {
                if share.mean > 0.0 {
                    let name = format!("{}, {result}", level_name(level));
                    rows.push(values![&name, (share, Unit::Share)]);
                }
            }
        }
        let caption = format!(
            "A level that agrees with the win has only one bar. With {}: {}, drawn from seed {}; ranges are 95% intervals.",
            self.playing(&found.setup),
            words::games(found.games, self.subject),
            self.seed
        );
        let share = Metric::share("", &format!("Share of {}", self.subject.many), 1);
        let chart = versions::ranking(&Frame::new(["name", "value"], rows), &share, Vec::new());
        let title = "Wins and losses at each victory level";
        answer.charts.push(chart.titled("levels", title, caption));
    }
}
