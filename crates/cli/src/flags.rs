//! The flags that commands share, and the scenario that they make.

use crate::{count, games, terminal};
use clap::Args;
use engine::scenario::{Built, Library, Policy, Scenario};
use engine::{Problem, Result};
use report::{Folder, Look, Theme};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) const DEFAULT_SEED: u64 = 1;
const MOST_THREADS: i64 = 256;

// What every analysis takes. (Plain comments, since clap would print doc comments as help.)
#[derive(Args, Clone, Debug)]
pub(crate) struct Shared {
    #[command(flatten)]
    pub(crate) rules: Rules,
    #[command(flatten)]
    pub(crate) play: Play,
    #[command(flatten)]
    pub(crate) output: Output,
    #[command(flatten)]
    pub(crate) charts: Charts,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules and players")]
pub(crate) struct Rules {
    /// How the platoon is led (Sittang): a built-in policy or a policy file
    #[arg(long, value_name = "NAME|FILE")]
    policy: Vec<String>,
    /// The British plan (Tibet): a built-in plan or a plan file
    #[arg(long, value_name = "NAME|FILE")]
    british: Vec<String>,
    /// The Tibetan plan (Tibet): a built-in plan or a plan file
    #[arg(long, value_name = "NAME|FILE")]
    tibetan: Vec<String>,
    /// Change one parameter, as listed by `playtest params`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Play")]
pub(crate) struct Play {
    /// Games to play: 1000000, 1,000,000, 1e6, 1M or 10k; at most 100,000,000,000
    #[arg(long, value_name = "N", value_parser = count::games, allow_negative_numbers = true)]
    pub(crate) games: Option<u64>,
    /// Which dice to use: the same seed always gives the same games [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
    /// Threads to play on, at most 256; results do not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    #[arg(allow_negative_numbers = true)]
    pub(crate) threads: Option<u16>,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// The folder to write files into
    #[arg(long, value_name = "DIR")]
    pub(crate) out: Option<PathBuf>,
    /// Print one JSON document instead; no files are written without --out
    #[arg(long)]
    pub(crate) json: bool,
    /// No progress or chatter; results and warnings are still printed
    #[arg(long, short)]
    pub(crate) quiet: bool,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct Charts {
    /// The inks of the charts [default: colour]
    #[arg(long, value_name = "colour|grey")]
    pub(crate) theme: Option<Theme>,
    /// The printed width of the charts, 60 to 400: 89 is one column and 183 two [default: 183]
    #[arg(long, value_name = "MM", value_parser = millimetres)]
    pub(crate) width: Option<f64>,
}

pub(crate) fn millimetres(typed: &str) -> std::result::Result<f64, String> {
    let width = typed.trim().trim_end_matches("mm").trim().parse();
    let width = width.map_err(|_| "write a number of millimetres, such as 89 or 120.5")?;
    Look::new(Theme::default(), width).map(|_| width).map_err(|error| error.to_string())
}

/// As it must be typed: double quotes suit every shell.
pub(crate) fn quoted(word: impl AsRef<OsStr>) -> String {
    let text = word.as_ref().to_string_lossy();
    let plain = text.chars().all(|letter| letter.is_alphanumeric() || "-_./\\:=,%".contains(letter));
    match plain {
        true => text.into_owned(),
        false if text.contains(['"', '$', '`']) => shlex::try_quote(&text).unwrap_or_default().into_owned(),
        false => format!("\"{text}\""),
    }
}

impl Rules {
    /// The reverse of [`typed`](Self::typed).
    pub(crate) fn of(typed: &[(String, String)]) -> Self {
        let values =
            |name| typed.iter().filter(|(flag, _)| flag == name).map(|(_, value)| value.clone()).collect();
        let [policy, british, tibetan, set] = ["policy", "british", "tibetan", "set"].map(values);
        Self { policy, british, tibetan, set }
    }

    /// The scenario `name` with every `--set`, and for each side the policies named by its flag, in order.
    /// For commands that compare; pass each variant through [`build`].
    pub(crate) fn choices(&self, library: &Arc<Library>, name: &str) -> Result<(Scenario, Vec<Vec<Policy>>)> {
        let scenario = library.scenario(name)?;
        let scenario =
            self.set.iter().try_fold(scenario, |scenario, setting| scenario.with_setting(setting))?;
        let mut policies = vec![Vec::new(); scenario.sides().len()];
        for (flag, names) in
            [("policy", &self.policy), ("british", &self.british), ("tibetan", &self.tibetan)]
        {
            for policy in names {
                let side = scenario.sides().iter().position(|side| *side == flag).ok_or_else(|| {
                    Problem::new(format!("--{flag} does not fit `{name}`"))
                        .help(format!("this game takes --{}", scenario.sides().join(" and --")))
                })?;
                policies[side].push(scenario.find_policy(side, policy)?);
            }
        }
        Ok((scenario, policies))
    }

    /// The same, with the warnings of every pairing printed.
    pub(crate) fn lineup(&self, library: &Arc<Library>, name: &str) -> Result<lab::Lineup> {
        let (scenario, policies) = self.choices(library, name)?;
        let lineup = lab::Lineup { scenario, policies };
        lineup.warnings()?.iter().for_each(|warning| terminal::warn(warning));
        Ok(lineup)
    }

    /// Each flag that was given, with its value.
    pub(crate) fn typed(&self) -> Vec<(String, String)> {
        let flags = [
            ("policy", &self.policy),
            ("british", &self.british),
            ("tibetan", &self.tibetan),
            ("set", &self.set),
        ];
        flags
            .into_iter()
            .flat_map(|(flag, values)| values.iter().map(|value| (flag.to_owned(), value.clone())))
            .collect()
    }

    /// The checked scenario, for commands that play one policy a side.
    pub(crate) fn built(&self, library: &Arc<Library>, name: &str) -> Result<Built> {
        let (mut scenario, policies) = self.choices(library, name)?;
        for (side, policies) in policies.iter().enumerate() {
            match &policies[..] {
                [] => {}
                [policy] => scenario = scenario.with_policy(side, policy),
                _ => {
                    let flag = scenario.sides()[side];
                    return Err(Problem::new(format!("this command takes only one --{flag}"))
                        .help("`playtest compare` sets several side by side"));
                }
            }
        }
        build(&scenario)
    }
}

/// Checks `scenario`, and prints any of its warnings that have not been printed yet.
pub(crate) fn build(scenario: &Scenario) -> Result<Built> {
    let built = scenario.build()?;
    built.warnings.iter().for_each(|warning| terminal::warn(warning));
    Ok(built)
}

impl Play {
    /// `--games` for each of the things played, or else `lots` times the game's usual number among them all.
    pub(crate) fn games_for(&self, in_all: u64) -> lab::Games {
        self.games.map_or(lab::Games::InAll(in_all), lab::Games::Each)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }
}

impl Output {
    /// Where files go, checked now so that no play is wasted: `--out`, or else `playtest-out/NAME` if the
    /// command has a `usual` name for its folder and is not printing JSON.
    pub(crate) fn folder(&self, command: &str, usual: Option<String>) -> Result<Option<Folder>> {
        let usual = usual.filter(|_| !self.json).map(|name| Path::new("playtest-out").join(name));
        self.out.clone().or(usual).map(|path| open_folder(command, &path)).transpose()
    }

    /// Chatter, which `--quiet` silences.
    pub(crate) fn say(&self, text: &str) {
        if !self.quiet {
            terminal::aside(text);
        }
    }
}

pub(crate) fn open_folder(command: &str, path: &Path) -> Result<Folder> {
    Folder::open(path)
        .map(|folder| folder.results_of(command, &games::files_read()))
        .map_err(|error| Problem::new(error.to_string()).help("choose another folder with --out"))
}

impl Charts {
    /// `base` with whatever these flags change.
    pub(crate) fn over(&self, base: Look) -> Result<Look> {
        Look::new(self.theme.unwrap_or(base.theme()), self.width.unwrap_or(base.width_mm()))
            .map_err(|error| Problem::new(error.to_string()))
    }

    /// Refuses these flags if no chart will be `drawn`.
    pub(crate) fn look(&self, drawn: bool) -> Result<Look> {
        if !drawn && (self.theme.is_some() || self.width.is_some()) {
            return Err(Problem::new("--theme and --width are for charts, and none would be drawn")
                .help("add --out DIR to get the charts"));
        }
        self.over(Look::default())
    }
}
