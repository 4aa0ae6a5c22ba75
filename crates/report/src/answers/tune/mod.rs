//! The edits that were found, in words, tables, a chart for each target and scenario files.

mod character;

pub use character::offer_name;

use super::gap::Gap;
use super::words::{self, all, called, mark, named, printed, strongest};
use super::{Answer, versions};
use crate::frame::{Datum, Frame, Table};
use crate::{row, values};
use engine::estimate::{Estimate, Unit};
use engine::params::{Form, Kind, Param, Value};
use engine::table::Cell;
use engine::words::capital;
use indexmap::IndexMap;
use lab::Finding;
use lab::findings::{Aim, Limit, Offer, OfferKind, Play, Player, Subject, Tune, shown};

/// An edit of more cells is left to the table.
const MOST_SPOKEN: usize = 3;
/// Two factors are about the same if they differ by no more than this part.
const ALIKE: f64 = 0.15;
/// Play was not the best if a last search clearly gains this much of a share, or this part of any other metric.
const BEATEN: f64 = 0.03;

pub(super) fn answer(finding @ Finding { subject, .. }: &Finding, tune: &Tune) -> Answer {
    let best = tune.best();
    let is_alone = tune.every_offer().count() == 1;
    let heading = |offer: &Offer| match offer.kind {
        _ if !offer.reached => "Nearest",
        _ if is_alone => "After",
        OfferKind::Gentlest => "Gentlest",
        OfferKind::Fewest => "Fewest cells",
        OfferKind::Another => "Alternative",
        OfferKind::OtherNumbers => "Other numbers",
    };
    let mut offers = vec![("Before", &tune.before)];
    offers.extend(tune.every_offer().map(|offer| (heading(offer), offer)));
    let frame = |player: usize| {
        versions::frame(
            offers
                .iter()
                .map(|(name, offer)| (name, subject, &offer.plays[player].played)),
        )
    };
    let confirmed = words::confirmed(finding, tune.games(), tune.fresh_seed);
    let mut answer = Answer {
        sentences: sentences(finding, tune),
        notes: vec![confirmed.clone()],
        ..Answer::default()
    };

    answer
        .tables
        .extend((offers.len() > 1).then(|| edits(&offers[1..])));
    let is_shown = |&at: &usize| {
        subject.metrics[at].main || tune.aims.iter().any(|aim| aim.target.metric == at)
    };
    for player in 0..tune.players.len() {
        let shown = (0..subject.metrics.len())
            .filter(is_shown)
            .map(|at| values![&subject.metrics[at].name]);
        let versions = frame(player)
            .joined(&Frame::new(["metric"], shown), "metric", "")
            .groups("version");
        let title = format!(
            "Before and after{}, on fresh dice",
            with(subject, tune, player)
        );
        let mut table = Table::new(numbered("metrics", player), title)
            .with(&versions[0], [("label", "Measure")]);
        for (version, (name, _)) in versions.iter().zip(&offers) {
            table = table.with(version, [("value", name)]);
        }
        answer.tables.push(table);
    }

    for (
        place,
        aim @ &Aim {
            ref target, player, ..
        },
    ) in tune.aims.iter().enumerate()
    {
        let metric = &subject.metrics[target.metric];
        let value = aim.result(&best.plays);
        let with = with(subject, tune, player);
        let ends = target
            .point()
            .map_or([(target.low, "At least"), (target.high, "At most")], |at| {
                [(Some(at), "Target"), (None, "")]
            });
        let marks = ends
            .into_iter()
            .filter_map(|(at, label)| Some(mark(at?, format!("{label} {}", shown(at?, metric)))));
        let name = if place == 0 {
            "tune".to_owned()
        } else {
            numbered(&format!("tune-{}", metric.name), player)
        };
        let caption = format!("The target is {}. {confirmed}", wanted(aim, subject));
        let chart = versions::ranking(
            &frame(player).only("metric", &metric.name),
            metric,
            marks.collect(),
        );
        answer.charts.push(chart.titled(
            name,
            capital(&format!(
                "{}{with}, before and after the edit",
                named(metric)
            )),
            caption,
        ));
        answer.quote(
            format!("{}{with} after tuning", metric.label),
            value,
            metric.unit,
        );
        if !(is_missed(aim, value) || aim.is_met(value.low) && aim.is_met(value.high)) {
            answer.notes.push(format!(
                "Whether {}{with} is on target{} is too close to call; more --games would settle it.",
                named(metric),
                match tune.offers.first() {
                    Some(offer) => format!(" after {}", offer_name(offer)),
                    None => String::new(),
                }
            ));
        }
    }
    for offer in tune.every_offer().skip(1) {
        answer.notes.extend(character::harms(subject, offer));
        answer.notes.extend(implausible(subject, offer));
        answer.notes.extend(character::shifts(subject, tune, offer));
    }
    answer.notes.extend(character::unshifted(subject, tune));
    let searched = best.plays.iter().filter(|play| !play.files.is_empty());
    for (place, play) in searched.enumerate() {
        let name = |(side, _): &(String, String)| {
            format!("{}.toml", numbered(&format!("best-{side}"), place))
        };
        answer.files.extend(
            subject
                .sides
                .iter()
                .map(name)
                .zip(play.files.iter().cloned()),
        );
    }
    let files = ["tuned.toml", "alternative-1.toml", "alternative-2.toml"]
        .into_iter()
        .zip([best].into_iter().chain(tune.offers.iter().skip(1)))
        .chain(
            tune.other_numbers
                .iter()
                .map(|offer| ("other-numbers.toml", offer)),
        );
    answer
        .files
        .extend(files.filter_map(|(name, offer)| Some((name.to_owned(), offer.file.clone()?))));
    answer
}

/// No part of the interval is on target.
fn is_missed(aim: &Aim, value: Estimate) -> bool {
    let nearest = value.mean - aim.target.miss(value.mean);
    !aim.is_met(nearest.max(value.low).min(value.high))
}

/// The first is not numbered.
fn numbered(name: &str, place: usize) -> String {
    if place == 0 {
        name.to_owned()
    } else {
        format!("{name}-{}", place + 1)
    }
}

/// " with the strongest written policy found", unless the one player is whoever was set.
fn with(subject: &Subject, tune: &Tune, player: usize) -> String {
    let bests = tune
        .players
        .iter()
        .filter(|it| matches!(it, Player::Best(_)))
        .count();
    match &tune.players[player] {
        Player::AsSet if tune.players.len() == 1 => String::new(),
        Player::AsSet => format!(" with {}", words::players(subject)),
        Player::Named(name) => format!(" with {}", words::playing(subject, name)),
        Player::Best(metric) if bests > 1 => {
            format!(
                " with {} for {}",
                strongest(subject),
                named(&subject.metrics[*metric])
            )
        }
        Player::Best(_) => format!(" with {}", strongest(subject)),
    }
}

/// What a last search found, and whether that undoes the claim to be the strongest.
fn checked(
    subject: &Subject,
    (player, Play { gains, played, .. }): (&Player, &Play),
) -> Option<String> {
    let &Player::Best(at) = player else {
        return None;
    };
    let metric = &subject.metrics[at];
    let whole = if metric.unit == Unit::Share {
        1.0
    } else {
        played.metrics[at].mean.abs()
    };
    let doubt = if gains.iter().any(|gain| gain.low > BEATEN * whole) {
        " So better play exists, and the edit may not hold against it: raise --effort, or tune tuned.toml again."
    } else {
        ""
    };
    let gains = all(subject.sides.iter().zip(gains).map(|((side, _), &by)| {
        let gain = if by.low > 0.0 {
            Gap {
                by,
                unit: metric.unit,
            }
            .size()
        } else {
            "nothing clear".to_owned()
        };
        if subject.sides.len() == 1 {
            gain
        } else {
            format!("{gain} for the {} side", engine::words::label(side))
        }
    }));
    (!gains.is_empty()).then(|| {
        format!(
            "A last search for play that does better on {} gained {gains}.{doubt}",
            named(metric)
        )
    })
}

fn implausible(subject: &Subject, offer: &Offer) -> Option<String> {
    let outside = offer.implausible().map(|(param, to, range)| {
        let [low, high] = range.map(|end| printed(param, &param.value_at(end)));
        format!(
            "{} at {} (plausible: {low} to {high})",
            called(subject, param),
            printed(param, to)
        )
    });
    Some(words::some(outside))
        .filter(|it| !it.is_empty())
        .map(|it| {
            format!(
                "{} leaves the plausible range with {it}.",
                capital(offer_name(offer))
            )
        })
}

fn stopped(subject: &Subject, Offer { edit, limits, .. }: &Offer) -> Option<String> {
    let limits = edit.iter().filter_map(|(param, to)| {
        let why = match limits.iter().find(|(key, _)| *key == param.key)?.1 {
            Limit::Given => "the end of the range given",
            Limit::Usual => "as far as it goes unless you give a range",
            Limit::Rules => "as far as the rules allow",
        };
        Some(format!(
            "{} at {} ({why})",
            called(subject, param),
            printed(param, to)
        ))
    });
    Some(words::some(limits))
        .filter(|it| !it.is_empty())
        .map(|it| format!("A limit stopped {it}."))
}

/// "48%, give or take 1 point".
fn wanted(aim: &Aim, subject: &Subject) -> String {
    let target = aim.target.show(&subject.metrics);
    match shown(aim.tolerance, &subject.metrics[aim.target.metric]).as_str() {
        _ if aim.tolerance == 0.0 => target,
        "1%" => format!("{target}, give or take 1 point"),
        tolerance => format!(
            "{target}, give or take {}",
            tolerance.replace('%', " points")
        ),
    }
}

fn sentences(
    Finding {
        subject, partial, ..
    }: &Finding,
    tune: &Tune,
) -> Vec<String> {
    let best = tune.best();
    let is_edited = !tune.offers.is_empty();
    let results = all(tune.aims.iter().map(|aim| {
        let metric = &subject.metrics[aim.target.metric];
        let [was, is] = words::both(
            [&tune.before, best].map(|offer| aim.result(&offer.plays)),
            metric.unit,
        );
        let verb = if is_edited {
            format!("goes from {was} to {is}")
        } else {
            format!("is {is}")
        };
        format!(
            "{}{} {verb} (target: {})",
            named(metric),
            with(subject, tune, aim.player),
            wanted(aim, subject)
        )
    }));
    let targets = if tune.aims.len() == 1 {
        "the target"
    } else {
        "the targets together"
    };
    let is_clear = tune
        .aims
        .iter()
        .any(|aim| is_missed(aim, aim.result(&best.plays)));
    let (missed, remedy) = match tune.is_hopeless && is_clear {
        true => (
            "Unreachable with these keys, as far as the search can tell",
            "Let more keys move, give them wider ranges or finer steps, or allow a wider --tolerance.",
        ),
        false => (
            "Not reached with the games allowed",
            "Raise --effort and --games, or allow a wider --tolerance.",
        ),
    };
    let change = changes(subject, &best.edit);
    let then = format!("Then {results}.");
    let remedy = remedy.to_owned();
    let mut sentences = match (best.reached, is_edited) {
        (true, false) => vec![format!("No edit is needed: {results}.")],
        (true, true) if tune.wrecks() => {
            let mut sentences = vec![character::wrecked(subject, best, targets)];
            sentences.push(other_numbers(subject, tune));
            sentences.push(format!(
                "If you keep to the numbers allowed, change {change}; then {results}."
            ));
            sentences
        }
        (true, true) => {
            let mut sentences = vec![format!("Change {change}."), then];
            sentences.extend(character::harms(subject, best).or_else(|| character::kept(tune)));
            sentences
        }
        _ if *partial => vec![format!(
            "The search was stopped before an edit was confirmed: {results}."
        )],
        (_, false) => vec![
            format!("{missed}: no edit comes nearer to {targets}, and {results}."),
            remedy,
        ],
        (_, true) => vec![
            format!("{missed}. The edit that comes nearest to {targets} changes {change}."),
            then,
            remedy,
        ],
    };
    sentences.extend(
        stopped(subject, best)
            .into_iter()
            .chain(implausible(subject, best)),
    );
    sentences.extend(character::shifts(subject, tune, best));
    sentences.extend(
        tune.players
            .iter()
            .zip(&best.plays)
            .filter_map(|it| checked(subject, it)),
    );
    sentences.extend(tune.offers.iter().skip(1).map(|offer| {
        format!(
            "{} changes {}.",
            capital(offer_name(offer)),
            changes(subject, &offer.edit)
        )
    }));
    sentences
}

/// What would reach the targets gently, where the numbers allowed do not.
fn other_numbers(subject: &Subject, tune: &Tune) -> String {
    let Some(offer) = &tune.other_numbers else {
        return "Let other numbers move as well; “Which numbers matter at all?” finds the strongest."
            .to_owned();
    };
    let results = all(tune.aims.iter().map(|aim| {
        let metric = &subject.metrics[aim.target.metric];
        let result = aim.result(&offer.plays).spoken(metric.unit);
        format!(
            "{}{} is {result}",
            named(metric),
            with(subject, tune, aim.player)
        )
    }));
    let changes = all(offer.edit.iter().map(|it| change(subject, it)));
    format!("Other numbers would do it gently: change {changes}, and {results}.")
}

fn change(subject: &Subject, (param, to): &(Param, Value)) -> String {
    let [from, to] = [&param.value, to].map(|value| words::spoken(param, value));
    format!("{} from {from} to {to}", called(subject, param))
}

/// The factor that most cells are multiplied by, near enough, if there is one.
fn common_factor(edit: &[(Param, Value)]) -> Option<f64> {
    let factor = |(param, to): &(Param, Value)| {
        Some(param.position(to)? / param.number()?).filter(|it| it.is_finite() && *it > 0.0)
    };
    let mut factors: Vec<f64> = edit.iter().map(factor).collect::<Option<_>>()?;
    factors.sort_by(f64::total_cmp);
    let middle = factors[factors.len() / 2];
    let rounded = (middle * 10.0).round() / 10.0;
    let alike = factors
        .iter()
        .filter(|&it| (it / middle - 1.0).abs() <= ALIKE);
    (2 * alike.count() > factors.len() && rounded != 1.0 && rounded > 0.0).then_some(rounded)
}

fn changes(subject: &Subject, edit: &[(Param, Value)]) -> String {
    if edit.len() <= MOST_SPOKEN {
        return all(edit.iter().map(|it| change(subject, it)));
    }
    if let Some(factor) = common_factor(edit) {
        let cells = edit.len();
        return format!(
            "{cells} cells, most of them to about {factor} times what they are, as in the table"
        );
    }
    let most = edit
        .iter()
        .filter_map(|(param, to)| Some((param.position(to)? - param.number()?).abs()))
        .fold(0.0, f64::max);
    let are_chances = edit.iter().all(|(param, _)| {
        matches!(
            param.kind,
            Kind::Number {
                form: Form::Percent,
                ..
            }
        )
    });
    let by = if are_chances {
        format!(" by up to {} points", (most * 100.0).round() / 100.0)
    } else {
        String::new()
    };
    format!("{} cells{by}, as in the table", edit.len())
}

fn edits(offers: &[(&str, &Offer)]) -> Table {
    let params: IndexMap<_, _> = offers
        .iter()
        .flat_map(|(_, offer)| &offer.edit)
        .map(|(param, _)| (&param.key, param))
        .collect();
    let rows = params.values().map(|param| {
        let cell = |(_, offer): &(&str, &Offer)| {
            let to = offer.edit.iter().find(|(own, _)| own.key == param.key);
            Datum::from(to.map(|(_, to)| Cell {
                changed: true,
                ..Cell::text(printed(param, to))
            }))
        };
        row![&param.description, Datum::key(&param.key), param.cell()]
            .into_iter()
            .chain(offers.iter().map(cell))
            .collect()
    });
    let headings: Vec<_> = ["Rule", "Key", "Before"]
        .into_iter()
        .chain(offers.iter().map(|(name, _)| *name))
        .collect();
    Table::of("edit", "What to print", &headings, rows).noted(
        (offers.len() > 1)
            .then_some("Each column is a whole edit by itself; a blank leaves the cell as it was."),
    )
}
