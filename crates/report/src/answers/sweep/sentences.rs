//! A sweep in words: what happens over the range, and where the target is met.

use super::{Swept, positions};
use crate::answers::words::{MOST_NAMED, all, both, called, highest, named, playing, some};
use engine::estimate::Estimate;
use engine::game::Metric;
use lab::findings::{Line, Target};

/// One metric along one line.
struct Course<'c> {
    swept: &'c Swept<'c>,
    metric: &'c Metric,
    values: Vec<Estimate>,
    /// Each point less the first.
    gaps: Vec<Estimate>,
    /// There is one key, and its points lie in order on a number line.
    is_ordered: bool,
}

impl Swept<'_> {
    pub(super) fn sentences(&self) -> Vec<String> {
        let sweep = self.sweep;
        let mut sentences = Vec::new();
        let is_ordered = matches!(&sweep.keys[..], [key] if positions(key).is_some());
        for (number, &at) in sweep.metrics.iter().enumerate() {
            let metric = &self.subject.metrics[at];
            let target = sweep.targets.iter().find(|it| it.metric == at);
            // With several lines, the other metrics are left to the charts.
            if number > 0 && self.lines().count() > 1 && target.is_none() {
                continue;
            }
            for (_, line) in self.lines() {
                let (values, gaps) = line
                    .points
                    .iter()
                    .map(|point| (point.metrics[at], point.difference(at)))
                    .unzip();
                let course = Course {
                    swept: self,
                    metric,
                    values,
                    gaps,
                    is_ordered,
                };
                let shape = course.shape();
                let range = if sentences.is_empty() {
                    course.range()
                } else {
                    String::new()
                };
                let shape = if range.starts_with(' ') {
                    &shape
                } else {
                    shape.trim_end_matches(',')
                };
                let meets = target.map_or_else(String::new, |target| {
                    format!(
                        " The target of {} {}.",
                        target.show(&self.subject.metrics),
                        course.meets(target)
                    )
                });
                let lead = match self.with(line).trim_start() {
                    "" => String::new(),
                    with => format!("{with}, "),
                };
                sentences.push(format!("{lead}{} {shape}{range}.{meets}", named(metric)));
            }
            sentences.extend(self.leaders(at));
        }
        sentences
    }

    /// Which line is best for the first side, along one key. Intervals that overlap name no leader.
    fn leaders(&self, at: usize) -> Option<String> {
        let sweep = self.sweep;
        let way = self.subject.metrics[at].direction(0);
        let is_cut_short = sweep
            .lines
            .iter()
            .any(|line| line.points.len() < sweep.points());
        if sweep.lines.len() < 2 || sweep.keys.len() > 1 || is_cut_short {
            return None;
        }
        let leader = |point: usize| {
            let mut lines: Vec<_> = sweep.lines.iter().collect();
            let value = |it: &Line| it.points[point].metrics[at].times(way);
            lines.sort_by(|a, b| value(b).mean.total_cmp(&value(a).mean));
            if value(lines[0]).low > value(lines[1]).high {
                format!("{} with {}", highest(way), self.set_apart(lines[0]))
            } else {
                "too close to call".to_owned()
            }
        };
        let leaders: Vec<String> = (0..sweep.points()).map(leader).collect();
        let leads = match &runs(&leaders)[..] {
            [_] => format!("{} throughout", leaders[0]),
            runs => some(
                runs.iter()
                    .map(|&run| format!("{} ({})", leaders[run.0], self.stretch(run))),
            ),
        };
        Some(format!(
            "Of these, {} is {leads}.",
            named(&self.subject.metrics[at])
        ))
    }

    /// Who plays that line, less any side that is led alike in all the lines.
    fn set_apart(&self, line: &Line) -> String {
        fn plans(line: &Line) -> Option<[&str; 2]> {
            line.name.split_once(" v ").map(Into::into)
        }
        let is_a_pair = self.subject.sides.len() == 2;
        if let Some(own) = plans(line).filter(|_| is_a_pair) {
            for side in 0..2 {
                let has_same_enemy =
                    |other| plans(other).is_some_and(|it| it[1 - side] == own[1 - side]);
                if self.sweep.lines.iter().all(has_same_enemy) {
                    return crate::answers::words::leader_of(self.subject, side, own[side]);
                }
            }
        }
        playing(self.subject, &line.name)
    }

    fn stretch(&self, (from, to): (usize, usize)) -> String {
        let first = self.place(from);
        let last = self.place(to);
        if from == to {
            format!("at {first}")
        } else {
            format!("from {first} to {last}")
        }
    }
}

impl Course<'_> {
    /// The point where `cost` is least.
    fn least(&self, cost: impl Fn(f64) -> f64) -> usize {
        let costs = self.values.iter().map(|value| cost(value.mean)).enumerate();
        costs
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0, |(point, _)| point)
    }

    fn range(&self) -> String {
        let keys = all(self
            .swept
            .sweep
            .keys
            .iter()
            .map(|(param, _)| called(self.swept.subject, param)));
        match self.values.len() - 1 {
            last @ 1.. if self.is_ordered => {
                format!(" as {keys} goes {}", self.swept.stretch((0, last)))
            }
            _ => format!(", among these settings of {keys}"),
        }
    }

    fn shape(&self) -> String {
        let at = |point: usize| self.values[point].spoken(self.metric.unit);
        let place = |point| self.swept.place(point);
        let last = self.values.len() - 1;
        let low = self.least(|mean| mean);
        let high = self.least(|mean| -mean);
        let end = self.gaps[last];
        let apart = |below: usize, above: usize| self.values[below].high < self.values[above].low;
        if last == 0 {
            return format!("is {} at {}", at(0), place(0));
        } else if self.gaps.iter().all(Estimate::is_nothing) {
            return format!("is exactly the same in every game played, at {},", at(0));
        } else if !end.excludes_zero() && !apart(low, high) {
            return format!(
                "lies between {} and {}, which is too close to call,",
                at(low),
                at(high)
            );
        } else if !self.is_ordered {
            return format!(
                "runs from {} (at {}) up to {} (at {})",
                at(low),
                place(low),
                at(high),
                place(high)
            );
        }
        let ends = match end.excludes_zero() {
            true => {
                let [from, to] = both([self.values[0], self.values[last]], self.metric.unit);
                format!(
                    "{} from {from} to {to}",
                    if end.mean > 0.0 { "rises" } else { "falls" }
                )
            }
            false => format!("goes from {} back to about the same, {},", at(0), at(last)),
        };
        let peak = (apart(0, high) && apart(last, high))
            .then(|| format!("a peak of {} at {}", at(high), place(high)));
        let dip = (apart(low, 0) && apart(low, last))
            .then(|| format!("a low of {} at {}", at(low), place(low)));
        match all(peak.into_iter().chain(dip)).as_str() {
            "" => ends,
            turns => format!("{}, by way of {turns},", ends.trim_end_matches(',')),
        }
    }

    fn meets(&self, target: &Target) -> String {
        let swept = self.swept;
        let misses: Vec<_> = self
            .values
            .iter()
            .map(|value| target.miss(value.mean))
            .collect();
        let nearest = self.least(|mean| target.miss(mean).abs());
        let close = self.values[nearest];
        let (low, high) = target.ends();
        let nearest = format!(
            "the nearest is {} at {}",
            close.spoken(self.metric.unit),
            swept.place(nearest)
        );
        let met: Vec<bool> = misses.iter().map(|&miss| miss == 0.0).collect();
        let crossed =
            misses.iter().any(|&miss| miss > 0.0) && misses.iter().any(|&miss| miss < 0.0);
        match met.iter().filter(|&&met| met).count() {
            count if count == met.len() => "is met throughout".to_owned(),
            0 if !crossed && close.low <= high && close.high >= low => {
                format!("is too close to call: {nearest}")
            }
            0 if !crossed => format!("is not reached: {nearest}"),
            0 if self.is_ordered => {
                let steps =
                    (1..misses.len()).filter(|&point| misses[point - 1] * misses[point] < 0.0);
                let between = |point| {
                    format!(
                        "between {} and {}",
                        swept.place(point - 1),
                        swept.place(point)
                    )
                };
                format!("is crossed {}; {nearest}", some(steps.map(between)))
            }
            0 => format!("lies among these results; {nearest}"),
            _ if self.is_ordered => {
                let stretches = runs(&met)
                    .into_iter()
                    .filter(|run| met[run.0])
                    .map(|run| swept.stretch(run));
                format!("is met {}", some(stretches))
            }
            count => {
                let places: Vec<_> = (0..met.len())
                    .filter(|&at| met[at])
                    .take(MOST_NAMED)
                    .map(|at| swept.place(at))
                    .collect();
                let among = if count > places.len() {
                    ", among them"
                } else {
                    ":"
                };
                format!(
                    "is met at {count} of {} points{among} {}",
                    met.len(),
                    places.join("; ")
                )
            }
        }
    }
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
