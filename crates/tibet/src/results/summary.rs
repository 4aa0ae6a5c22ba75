//! How a run went, in sentences and tables.

use super::row::{FIRST_WINS, FIXED, FLED, LOSSES, TURN_LIMIT, TURNS};
use super::tally::{Losses, Run};
use super::{board, charts, fallen};
use crate::play::Ending;
use crate::rules::Side;
use crate::rules::charts::Cause;
use engine::counters::Block;
use engine::estimate::{Estimate, Moments, Unit, grouped, in_words};
use engine::game::{Description, Metric};
use engine::house::Level;
use engine::table::{Cell, Table};
use engine::words::capital;

impl Run<'_> {
    pub(crate) fn describe(&self) -> Description {
        let mut tables = vec![causes(self)];
        if self.setup.forces.iter().any(|it| it.has_lamas()) {
            tables.push(lamas(self));
        }
        Description {
            sentences: sentences(self),
            tables,
            figures: vec![
                charts::strength(self),
                charts::endings(self),
                charts::losses(self),
            ],
            extras: vec![board::plans(self.setup), fallen::fallen(self)],
        }
    }

    pub(super) fn battles_ending(&self, ending: Ending) -> u64 {
        let turns = 1..=self.setup.rules.turns as usize;
        let on_turn = |turn| self.at.endings.get(&self.totals.counts, turn, ending);
        turns.map(on_turn).sum()
    }

    pub(super) fn can_end(&self, ending: Ending) -> bool {
        ending.is_possible(self.setup) || self.battles_ending(ending) > 0
    }

    /// The figures that `side` lost in the average of so many battles.
    fn average(&self, side: Side, block: Block<usize, Losses>, row: usize, count: u64) -> Cell {
        let [sum, squares] = Losses::ALL.map(|sum| block.get(&self.totals.counts, row, sum).into());
        let metric = Metric::count("", "", self.setup.forces[side].most_figures.max(2) as i64);
        Cell::estimate(
            metric.estimate(&Moments {
                count,
                sum,
                squares,
            }),
            Unit::Plain,
        )
    }

    fn lost_to(&self, side: Side, cause: Cause) -> u64 {
        self.at.sides[side as usize].causes.get(
            &self.totals.counts,
            cause as usize,
            Losses::Figures,
        )
    }
}

fn sentences(run: &Run) -> Vec<String> {
    let estimates = run.totals.estimates(run.layout);
    let mean = |metric: usize| estimates[metric].spoken(Unit::Plain);
    let often = |ending| {
        let battles = run.battles_ending(ending);
        in_words(
            battles as f64 / run.totals.games as f64,
            "battle",
            "battles",
        )
    };
    let first = &run.setup.sides[Side::First].the;
    let second = &run.setup.sides[Side::Second].the;
    let wins = estimates[FIRST_WINS];
    let verdict = match (wins.low, wins.high) {
        (0.8.., _) => ": the scenario is lopsided in their favour",
        (0.6.., _) => ": the scenario favours them",
        (_, ..=0.2) => ": the scenario is lopsided against them",
        (_, ..=0.4) => &format!(": the scenario favours {second}"),
        (0.4.., ..=0.6) => ": a fair game",
        _ => "",
    };
    let mut ways = Vec::new();
    if let Some(goal) = &run.setup.briefs[Side::Second].goal {
        ways.push(format!(
            "{} in {}",
            goal.deed(),
            often(Ending::SecondByGoal)
        ));
    }
    if run.can_end(Ending::SecondByRout) {
        ways.push(format!("rout them in {}", often(Ending::SecondByRout)));
    }
    if run.can_end(Ending::SecondOnTime) {
        ways.push(format!("win on time in {}", often(Ending::SecondOnTime)));
    }
    let ways = capital(&format!("{second} {}", ways.join(", and ")));
    let wins = wins.spoken(Unit::Share);
    let thinks = |side: Side| run.setup.plans[side].mind.is_some();
    let leaders = match Side::BOTH.into_iter().any(thinks) {
        true => "players",
        false => "plans",
    };
    let mut sentences = vec![
        format!("With these {leaders} {first} win {wins} of battles{verdict}."),
        format!("{ways}; the average battle lasts {} turns.", mean(TURNS)),
    ];
    if let Some(score) = &run.setup.scoring {
        let level = |(level, share): (&Level, &Estimate)| {
            format!(
                "{} {}",
                level.name.replace('_', " "),
                share.spoken(Unit::Share)
            )
        };
        let levels: Vec<_> = score
            .levels
            .iter()
            .zip(&estimates[FIXED + 2..])
            .map(level)
            .collect();
        sentences[1] = format!(
            "{ways} and on points in {}; {} average {} victory points{}.",
            often(Ending::SecondOnPoints),
            run.setup.sides[run.setup.scorer].the,
            mean(FIXED),
            if levels.is_empty() {
                String::new()
            } else {
                format!(" ({})", levels.join(", "))
            },
        );
    }
    for side in Side::BOTH {
        let worst = Cause::worst(|cause| run.lost_to(side, cause));
        sentences.push(format!(
            "{} lose {} figures killed and wounded on average{}, and {} flee the table.",
            capital(&run.setup.sides[side].the),
            mean(LOSSES + side as usize),
            worst.map_or(String::new(), |cause| format!(
                ", more to {} than to anything else",
                cause.name()
            )),
            mean(FLED + side as usize),
        ));
    }
    if estimates[TURN_LIMIT].low > 0.1 {
        let share = estimates[TURN_LIMIT].spoken(Unit::Share);
        sentences.push(format!(
            "The turn limit, and not the fighting, decides {share} of battles."
        ));
    }
    sentences
}

fn causes(run: &Run) -> Table {
    let [first, second] = Side::BOTH.map(|side| &*run.setup.sides[side].plural);
    let mut table = Table::new(
        "causes",
        "Killed and wounded in the average battle",
        &["Lost to", first, second],
    );
    for (_, cause) in Cause::ALL {
        let cells = Side::BOTH.map(|side| match run.lost_to(side, cause) {
            0 => Cell::default(),
            _ => run.average(
                side,
                run.at.sides[side as usize].causes,
                cause as usize,
                run.totals.games,
            ),
        });
        if cells.iter().any(|cell| *cell != Cell::default()) {
            table.rows.push(
                [Cell::text(capital(cause.name()))]
                    .into_iter()
                    .chain(cells)
                    .collect(),
            );
        }
    }
    table
        .notes
        .push("Officers' pistols count with the rifles.".to_owned());
    table.notes.extend(
        run.setup
            .house
            .hits()
            .then(|| "Figures lost to events are counted apart, among the measures.".to_owned()),
    );
    table
}

fn lamas(run: &Run) -> Table {
    let [first, second] = Side::BOTH.map(|side| &run.setup.sides[side].adjective);
    let columns = [
        "Lamas",
        "Battles",
        &format!("{first} wins"),
        &format!("{first} losses"),
        &format!("{second} losses"),
    ];
    let mut table = Table::new("lamas", "Results by number of lamas", &columns);
    for lamas in 0..=run.setup.most_lamas() {
        let ended = |ending| run.at.lamas.get(&run.totals.counts, lamas, ending);
        let battles = Ending::ALL.map(ended).iter().sum();
        if battles > 0 {
            let wins = Ending::ALL
                .into_iter()
                .filter(|ending| ending.winner() == Side::First)
                .map(ended)
                .sum();
            let mut row = vec![
                Cell::number(lamas as f64, lamas.to_string()),
                Cell::number(battles as f64, grouped(battles)),
                Cell::estimate(Estimate::wilson(wins, battles), Unit::Share),
            ];
            row.extend(
                Side::BOTH.map(|side| {
                    run.average(side, run.at.sides[side as usize].lamas, lamas, battles)
                }),
            );
            table.rows.push(row);
        }
    }
    table
}
