//! Rules that seldom come into play, numbers that hardly matter, and those that the score takes the wrong way.

use super::{Audited, Fault, Kind};
use crate::answers::Answer;
use crate::answers::words::{self, called, if_share, printed, some, spelt, spoken};
use crate::frame::{Datum, Frame, Table};
use crate::{row, values};
use engine::estimate::{Unit, grouped, rarer_than};
use engine::game::Firing;
use engine::params::Param;
use indexmap::IndexMap;
use lab::findings::audit::{Firings, Idle};

/// One fault for a whole list, unless it is empty. Each thing is a name, and its keys.
fn listing<'k>(
    kind: Kind,
    [one, many]: [&str; 2],
    claim: &str,
    things: impl Iterator<Item = (String, &'k Vec<String>)>,
) -> Option<Fault> {
    let (names, keys): (Vec<_>, Vec<_>) = things.unzip();
    let text = format!(
        "{} {claim}: {}.",
        spelt(names.len(), one, many),
        some(names)
    );
    (!keys.is_empty()).then(|| Fault::new(kind, text).about(keys.into_iter().flatten()))
}

impl Audited<'_> {
    fn is_rare(&self, firing: &Firing) -> bool {
        firing.times * Firings::RARE < self.audit.firings.games
    }

    pub(super) fn firing_faults(&self) -> Vec<Fault> {
        let rare = |fires: bool| {
            let rules = self
                .audit
                .firings
                .rules
                .iter()
                .filter(move |(it, _)| self.is_rare(it) && (it.times > 0) == fires);
            rules.map(|(it, _)| (format!("“{}”", it.label), &it.keys))
        };
        let games = self.audit.firings.games;
        let played = format!(
            "in {} under {}",
            words::games(games, self.subject),
            self.each_setup(self.audit.setups.len())
        );
        let unseen = format!(
            "did not come into play {played}, so with those players the chance is under about 1 {} in {}",
            self.subject.one,
            grouped(rarer_than(games))
        );
        let seldom = format!(
            "came into play less than once in {} {}, {played}",
            Firings::RARE,
            self.subject.many
        );
        let faults = [
            listing(Kind::NeverFires, ["rule", "rules"], &unseen, rare(false)),
            listing(Kind::RarelyFires, ["rule", "rules"], &seldom, rare(true)),
        ];
        faults.into_iter().flatten().collect()
    }

    pub(super) fn show_firings(&self, answer: &mut Answer) {
        let Firings { games, rules } = &self.audit.firings;
        let rows = rules.iter().map(|(it, setup)| {
            values![
                &it.label,
                it.times,
                (it.times > 0).then_some(setup),
                self.is_rare(it)
            ]
        });
        let frame = Frame::new(["rule", "times", "setup", "is_rare"], rows);
        let times = format!("Times in {}", words::games(*games, self.subject));
        let columns = [
            ("rule", "Rule"),
            ("times", &times),
            ("setup", "Most often with"),
        ];
        answer.tables.push(
            Table::new(
                "rare-rules",
                "Rules that came into play seldom or not at all",
            )
            .with(&frame.only("is_rare", true), columns),
        );
        answer.data.push(
            Table::new("firings", "How often each rule comes into play").with(&frame, columns),
        );
    }

    pub(super) fn number_faults(&self) -> Vec<Fault> {
        let numbers = &self.audit.numbers;
        let subject = self.subject;
        let those = |is_one: fn(&Idle) -> bool| {
            let name = |it: &Idle| {
                it.moved.as_ref().map_or_else(
                    || format!("“{}”", it.label),
                    |(param, _)| called(subject, param),
                )
            };
            numbers
                .idle
                .iter()
                .filter(move |it| is_one(it))
                .map(move |it| (name(it), &it.keys))
        };
        let unmissed = format!(
            "made only a slight difference when left out, under {}",
            self.each_setup(self.audit.tried)
        );
        let fewest = numbers
            .idle
            .iter()
            .filter(|it| is_unused(it))
            .map(|it| it.games)
            .min();
        let unused = match fewest {
            Some(games @ 1..) => {
                format!(
                    "changed not one of {} at the values tried",
                    words::games(games, subject)
                )
            }
            _ => format!("changed not one {} at the values tried", subject.one),
        };
        let slight = "only a slight difference at the values tried";
        let perverse = numbers.perverse.as_ref().map(|(param, to, played)| {
            let change =
                format!("{} from {} to {}", called(subject, param), spoken(param, &param.value), spoken(param, to));
            let [loss, gain] =
                [subject.outcome, subject.score].map(|at| self.moves(at, played.difference(at)));
            let text = format!(
                "The score does not follow the story: with {}, changing {change} {loss} yet {gain}.",
                words::playing(subject, &self.audit.setups[0])
            );
            let fault = Fault::new(Kind::RewardsHarm, text).about([&param.key]);
            self.changing(fault, &subject.headline(), &format!("moving {change}"), |at| played.difference(at))
        });
        let faults = [
            listing(
                Kind::IdleRule,
                ["rule", "rules"],
                &unmissed,
                those(|it| it.moved.is_none()),
            ),
            listing(
                Kind::IdleNumber,
                ["number or ruling", "numbers and rulings"],
                &unused,
                those(is_unused),
            ),
            listing(
                Kind::IdleNumber,
                ["number or ruling makes", "numbers and rulings make"],
                slight,
                those(|it| it.moved.is_some() && it.changes_a_game),
            ),
            perverse,
        ];
        faults.into_iter().flatten().collect()
    }

    pub(super) fn show_idle(&self, answer: &mut Answer) {
        let idle = &self.audit.numbers.idle;
        let headline = self.subject.headline();
        let metrics = || headline.iter().map(|&at| &self.subject.metrics[at]);
        let row = |it: &Idle| {
            let tried = it
                .moved
                .as_ref()
                .map_or("a chance of 0".to_owned(), |(param, values)| {
                    let others: Vec<_> = values.iter().map(|value| printed(param, value)).collect();
                    format!("{} for {}", others.join(" or "), param.cell().show())
                });
            let reach = it.reach.iter().zip(metrics()).map(|(reach, metric)| {
                let reach = (reach * metric.unit.factor() * 100.0).ceil() / 100.0 + 0.0;
                Datum::rounded(reach, Unit::Plain, 2)
            });
            row![&it.label, Datum::key(it.keys.join(" ")), tried]
                .into_iter()
                .chain(reach)
                .collect()
        };
        let reach =
            metrics().map(|it| format!("{}, most {}moved", it.label, if_share(it.unit, "points ")));
        let headings = ["Rule", "Key", "Tried"].map(str::to_owned);
        let headings: Vec<_> = headings.into_iter().chain(reach).collect();
        let note = format!(
            "The far end of the 95% interval, under the worst of {}. Each was changed alone; together they may matter.",
            self.setups(self.audit.tried)
        );
        let title = "What hardly matters";
        let used = idle.iter().filter(|it| !is_unused(it));
        let table = Table::of("idle", title, &headings, used.map(row));
        answer.tables.push(table.noted([note]));
        let in_full = Table::of("idle-in-full", title, &headings, idle.iter().map(row));
        answer.data.push(in_full);

        // The numbers that changed no game get a row for each table of them.
        let mut groups: IndexMap<&str, Vec<&Param>> = IndexMap::new();
        for (param, _) in idle
            .iter()
            .filter(|it| is_unused(it))
            .flat_map(|it| &it.moved)
        {
            let end = param
                .key
                .match_indices('.')
                .nth(1)
                .map_or(param.key.len(), |(dot, _)| dot);
            groups.entry(&param.key[..end]).or_default().push(param);
        }
        let rows = groups.into_iter().map(|(table, params)| match params[..] {
            [only] => row![&only.description, Datum::key(&only.key)],
            _ => row![
                format!("{}, and {} more", params[0].description, params.len() - 1),
                Datum::key(format!("in {table}"))
            ],
        });
        answer.tables.push(Table::of(
            "unused",
            &format!("What changed not one {} that was played", self.subject.one),
            &["Rule", "Key"],
            rows,
        ));
    }
}

fn is_unused(number: &Idle) -> bool {
    number.moved.is_some() && !number.changes_a_game
}
