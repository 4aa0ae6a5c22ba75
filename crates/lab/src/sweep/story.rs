//! A sweep in words: what happens over the range, and where the target is met.

use super::Swept;
use super::charts::positions;
use crate::gap::{Gap, described, direction};
use crate::lineup::Arm;
use crate::target::Target;
use crate::variants::Measured;
use engine::estimate::Estimate;
use engine::game::Metric;
use engine::words::listed;

/// The most places that one sentence names.
const MOST_NAMED: usize = 4;

/// One metric along one line.
struct Course<'c> {
    swept: &'c Swept<'c>,
    metric: &'c Metric,
    values: Vec<Estimate>,
    /// Each point less the first.
    gaps: Vec<Gap>,
}

pub(super) fn sentences(swept: &Swept) -> Vec<String> {
    let sweep = swept.sweep;
    let mut sentences = Vec::new();
    for (number, &at) in sweep.metrics.iter().enumerate() {
        let (metric, target) = (&sweep.layout().metrics[at], sweep.target(at));
        // With several lines, the other metrics are left to the charts.
        if number > 0 && swept.lines.len() > 1 && target.is_none() {
            continue;
        }
        for (line, points) in &swept.lines {
            let gap =
                |point: &Measured| Gap { by: point.difference(at), unit: metric.unit, games: point.games };
            let values = points.iter().map(|point| point.metrics[at]).collect();
            let course = Course { swept, metric, values, gaps: points.iter().map(gap).collect() };
            let mut sentence = format!("{}{}: {}", metric.label, swept.with(line), course.shape());
            let range = if sentences.is_empty() { course.range() } else { String::new() };
            if !range.starts_with(' ') {
                sentence.truncate(sentence.trim_end_matches(',').len());
            }
            sentence += &(range + ".");
            sentences.push(
                target.into_iter().fold(sentence, |before, target| before + " " + &course.meets(target)),
            );
        }
        sentences.extend(leaders(swept, at));
    }
    sentences
}

impl Course<'_> {
    fn at(&self, point: usize) -> String {
        self.values[point].show_mean(self.metric.unit)
    }

    /// The places of one key's points, if they lie in order on a number line.
    fn line(&self) -> Option<Vec<f64>> {
        let [key] = &self.swept.sweep.keys[..] else { return None };
        positions(key)
    }

    /// The point where `cost` is least.
    fn least(&self, cost: impl Fn(f64) -> f64) -> usize {
        let costs = self.values.iter().map(|value| cost(value.mean)).enumerate();
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(point, _)| point)
    }

    fn range(&self) -> String {
        let keys = self.swept.sweep.keys.iter().map(|key| format!("“{}”", described(&key.param)));
        let (keys, last) = (listed(&keys.collect::<Vec<_>>()), self.values.len() - 1);
        match self.line() {
            Some(_) if last > 0 => {
                format!(" as {keys} goes from {} to {}", self.swept.place(0), self.swept.place(last))
            }
            _ => format!(", among these settings of {keys}"),
        }
    }

    fn shape(&self) -> String {
        let (last, place) = (self.values.len() - 1, |point| self.swept.place(point));
        let (low, high) = (self.least(|mean| mean), self.least(|mean| -mean));
        if last == 0 {
            return format!("{} at {}", self.at(0), place(0));
        }
        if self.gaps.iter().all(Gap::is_nothing) {
            return format!("exactly the same throughout, at {},", self.at(0));
        }
        let apart = |below: usize, above: usize| self.values[below].high < self.values[above].low;
        let end = self.gaps[last];
        if !end.by.excludes_zero() && !apart(low, high) {
            return format!("between {} and {}, which is too close to call,", self.at(low), self.at(high));
        }
        if self.line().is_none() {
            let ([low, high], [from, to]) = ([low, high].map(|it| self.at(it)), [low, high].map(place));
            return format!("from {low} (at {from}) up to {high} (at {to})");
        }
        let ends = match end.by.mean {
            _ if !end.by.excludes_zero() => {
                format!("from {} back to about the same, {},", self.at(0), self.at(last))
            }
            0.0.. => format!("up from {} to {}", self.at(0), self.at(last)),
            _ => format!("down from {} to {}", self.at(0), self.at(last)),
        };
        let mut turns = Vec::new();
        if apart(0, high) && apart(last, high) {
            turns.push(format!("a peak of {} at {}", self.at(high), place(high)));
        }
        if apart(low, 0) && apart(low, last) {
            turns.push(format!("a low of {} at {}", self.at(low), place(low)));
        }
        if turns.is_empty() {
            ends
        } else {
            format!("{}, by way of {},", ends.trim_end_matches(','), listed(&turns))
        }
    }

    fn meets(&self, target: &Target) -> String {
        let wanted = format!("The target of {}", target.show(self.swept.sweep.layout()));
        let misses: Vec<f64> = self.values.iter().map(|value| target.miss(value.mean)).collect();
        let nearest = self.least(|mean| target.miss(mean).abs());
        let close = self.values[nearest];
        let nearest =
            format!("the nearest is {} at {}", close.show(self.metric.unit), self.swept.place(nearest));
        let met: Vec<bool> = misses.iter().map(|&miss| miss == 0.0).collect();
        let crossed = misses.iter().any(|&miss| miss > 0.0) && misses.iter().any(|&miss| miss < 0.0);
        if met.iter().all(|&met| met) {
            return format!("{wanted} is met throughout.");
        }
        if !met.contains(&true) && !crossed {
            let within_reach = close.low <= target.high && close.high >= target.low;
            let verdict = if within_reach { "is too close to call" } else { "is not reached" };
            return format!("{wanted} {verdict}: {nearest}.");
        }
        match (self.line(), met.iter().filter(|&&met| met).count()) {
            (Some(_), 0) => {
                let steps = (1..misses.len()).filter(|&point| misses[point - 1] * misses[point] < 0.0);
                let between = |point| {
                    format!("between {} and {}", self.swept.place(point - 1), self.swept.place(point))
                };
                format!("{wanted} is crossed {}; {nearest}.", few(steps.map(between).collect()))
            }
            (None, 0) => format!("{wanted} lies among these results; {nearest}."),
            (Some(_), _) => {
                let runs = runs(&met).into_iter().filter(|&(from, _)| met[from]);
                format!("{wanted} is met {}.", few(runs.map(|run| stretch(self.swept, run)).collect()))
            }
            (None, count) => {
                let places = (0..met.len()).filter(|&point| met[point]).map(|point| self.swept.place(point));
                let places: Vec<_> = places.take(MOST_NAMED).collect();
                let some = if count > places.len() { ", among them" } else { ":" };
                format!("{wanted} is met at {count} of {} points{some} {}.", met.len(), places.join("; "))
            }
        }
    }
}

/// Which line is best for the first side, along one key. Intervals that overlap name no leader.
fn leaders(swept: &Swept, at: usize) -> Option<String> {
    let sweep = swept.sweep;
    let metric = &sweep.layout().metrics[at];
    let whole = swept.lines.iter().all(|(_, points)| points.len() == sweep.points());
    if swept.lines.len() < 2 || sweep.keys.len() > 1 || !whole {
        return None;
    }
    let way = direction(metric, 0);
    let leader = |point: usize| {
        let value = |(line, points): &(&Arm, Vec<Measured>)| {
            (line.name.clone(), crate::gap::scaled(points[point].metrics[at], way))
        };
        let mut all: Vec<_> = swept.lines.iter().map(value).collect();
        all.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
        if all[0].1.low > all[1].1.high { all.swap_remove(0).0 } else { "too close to call".to_owned() }
    };
    let leaders: Vec<_> = (0..sweep.points()).map(leader).collect();
    let told = match &runs(&leaders)[..] {
        [_] => format!("{} throughout", leaders[0]),
        runs => {
            few(runs.iter().map(|&run| format!("{} ({})", leaders[run.0], stretch(swept, run))).collect())
        }
    };
    Some(format!("Which is {}: {told}.", if way > 0.0 { "highest" } else { "lowest" }))
}

/// The first and last place of each run of equal things.
fn runs<T: PartialEq>(things: &[T]) -> Vec<(usize, usize)> {
    let mut next = 0;
    let run = |run: &[T]| {
        next += run.len();
        (next - run.len(), next - 1)
    };
    things.chunk_by(|a, b| a == b).map(run).collect()
}

fn stretch(swept: &Swept, (from, to): (usize, usize)) -> String {
    if from == to {
        format!("at {}", swept.place(from))
    } else {
        format!("from {} to {}", swept.place(from), swept.place(to))
    }
}

fn few(mut places: Vec<String>) -> String {
    if places.len() > MOST_NAMED + 1 {
        let more = places.split_off(MOST_NAMED).len();
        places.push(format!("in {more} more places"));
    }
    listed(&places)
}
