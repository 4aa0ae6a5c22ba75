//! `playtest replay`: one game, dice and all.

use crate::failure::Outcome;
use crate::flags::Shared;
use crate::progress::{self, Progress};
use crate::{count, driver, terminal};
use clap::Args;
use engine::estimate::{Estimate, grouped};
use engine::figure::Figure;
use engine::game::{DetailForm, Layout, NOTHING};
use engine::scenario::{Built, Library};
use engine::{Problem, calendar};
use lab::{Lab, Pick};
use serde_json::{Value, json};
use std::sync::Arc;

pub(super) const EXAMPLES: &str = "\
Game N is row N of `playtest run` with the same rules and seed. The words median, best and worst search
the first 10,000 games, or --games of them. With --out, the text and any pictures are saved.

Examples:
  playtest replay sittang --game 17
  playtest replay sittang --game worst --policy careless
  playtest replay guru --game median --out one-battle";

#[derive(Args)]
pub(crate) struct Replay {
    /// A built-in scenario (see `playtest list`), or your own file or folder
    scenario: String,
    /// Which game to tell: its number, counted from 1, or a word
    #[arg(long, value_name = "N|median|best|worst", value_parser = which, default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    game: Which,
}

#[derive(Clone, Copy)]
enum Which {
    Number(u64),
    Pick(Pick),
}

fn which(typed: &str) -> Result<Which, String> {
    Ok(match typed.trim().to_lowercase().as_str() {
        "median" => Which::Pick(Pick::Median),
        "best" => Which::Pick(Pick::Best),
        "worst" => Which::Pick(Pick::Worst),
        _ => {
            Which::Number(count::games(typed).map_err(|cause| format!("{cause}; or median, best or worst"))?)
        }
    })
}

impl Replay {
    pub(super) fn execute(&self, shared: &Shared, library: &Arc<Library>) -> Outcome {
        progress::start(&shared.play)?;
        let built = shared.rules.built(library, &self.scenario)?;
        let folder = shared.output.folder("replay", None)?;
        let look = shared.charts.look(folder.is_some())?;
        let (number, chosen) = self.choose(&built, shared)?;

        let (seed, layout) = (shared.play.seed(), built.game.layout());
        let replay = built.game.replay(seed, number - 1);
        let heading = format!("{}: {} {number}, seed {seed}{chosen}", built.scenario.title, layout.noun.0);
        let text = tell(&heading, &replay, layout);
        let document = format!("{:#}", document(number, seed, &replay, layout));
        let printed = terminal::print(if shared.output.json { &document } else { &text });
        if let Some(mut folder) = folder {
            folder.write("replay.txt", text)?;
            let pictures: Vec<_> = (replay
                .chapters
                .into_iter()
                .filter_map(|chapter| chapter.picture)
                .zip(1..))
            .map(|(picture, place)| Figure { name: format!("{place:02}-{}", picture.name), ..picture })
            .collect();
            for few in pictures.chunks(rayon::current_num_threads()) {
                driver::warn_of_charts(few);
                report::write_pictures(&mut folder, few, &look)?;
                progress::carry_on()?;
            }
            driver::commit(folder, &shared.output)?;
        }
        printed
    }

    /// The game's number, counted from 1, and how it was chosen.
    fn choose(&self, built: &Built, shared: &Shared) -> Outcome<(u64, String)> {
        let games = shared.play.games;
        let pick = match (self.game, games) {
            (Which::Number(number), Some(games)) if number > games => {
                let cause = format!("a run of {} has no game {}", grouped(games), grouped(number));
                return Err(Problem::new(cause).help("leave out --games").into());
            }
            (Which::Number(number), _) => return Ok((number, String::new())),
            (Which::Pick(pick), _) => pick,
        };
        let (games, layout) = (games.unwrap_or(Pick::USUAL_SEARCH), built.game.layout());
        let lab = Lab { seed: shared.play.seed(), watch: &Progress::new(games, &shared.output) };
        let number = pick.find(&*built.game, games, &lab) + 1;
        progress::carry_on()?;
        let (word, metric) = (format!("{pick:?}").to_lowercase(), &layout.metrics[layout.rank].name);
        Ok((number, format!(" (the {word} of the first {} by `{metric}`)", grouped(games))))
    }
}

fn tell(heading: &str, replay: &engine::game::Replay, layout: &Layout) -> String {
    let section = |heading: &str, lines: &[String]| {
        lines.iter().fold(format!("\n{heading}\n"), |text, line| format!("{text}  {line}\n"))
    };
    let results = layout.metrics.iter().zip(&replay.row).map(|(metric, &value)| {
        let shown = match (metric.range == (0..=1) && metric.denominator == 1, value) {
            (true, 0) => "no".to_owned(),
            (true, _) => "yes".to_owned(),
            _ => Estimate::exact(value as f64 / metric.denominator as f64).show(metric.unit),
        };
        format!("{}: {shown}", metric.label)
    });
    let chapters: String =
        replay.chapters.iter().map(|chapter| section(&chapter.heading, &chapter.lines)).collect();
    format!("{heading}\n{chapters}{}", section("Result", &results.collect::<Vec<_>>()))
}

fn document(number: u64, seed: u64, replay: &engine::game::Replay, layout: &Layout) -> Value {
    let over =
        |value: i64, whole: i64| if whole == 1 { json!(value) } else { json!(value as f64 / whole as f64) };
    let (metrics, details) = replay.row.split_at(layout.metrics.len());
    let metrics = (layout.metrics.iter().zip(metrics))
        .map(|(metric, &value)| (&metric.name, over(value, metric.denominator)));
    let details = layout.details.iter().zip(details).map(|(detail, &value)| {
        let value = match detail.form {
            _ if value == NOTHING => Value::Null,
            DetailForm::Whole => json!(value),
            DetailForm::Fraction(whole) => over(value, whole),
            DetailForm::Date => json!(calendar::long(value)),
        };
        (&detail.name, value)
    });
    let chapters =
        replay.chapters.iter().map(|chapter| json!({ "heading": chapter.heading, "lines": chapter.lines }));
    json!({
        "game": number,
        "seed": seed,
        "metrics": metrics.collect::<Value>(),
        "details": details.collect::<Value>(),
        "story": replay.story,
        "chapters": chapters.collect::<Value>(),
    })
}
