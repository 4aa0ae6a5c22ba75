//! The commands that are no question, and the flags that say how an answer is given.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use report::frame::RowFormat;
use report::{Look, Theme};
use request::{Request, Rules};
use session::{Output, PackOptions};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  playtest open                        Let me try things and see
  playtest run sittang                 How does it play?
  playtest init sittang my-rewrite     Give me a copy to edit
  playtest compare sittang my-rewrite  Did my edit help?
  playtest report my-rewrite           Make the figures for my article

`playtest COMMAND --help` tells more, with examples.";

const REPORT: &str = "\
Writes every chart and table, and one page, report.html, to playtest-out/NAME-report. Run it again after an
edit: it plays only what the edit touches, and lists the numbers that moved. --games, --seed, --theme and
--width override a study's own.

Examples:
  playtest report sittang
  playtest report my-rewrite.toml --theme grey --width 89 --out figures
  playtest report configs/studies/sittang.toml
  playtest report figures/manifest.json --out the-same-again";

const OPEN: &str = "\
The page is served to this computer alone, and needs no internet. With no file or folder named, your work is kept
in a folder called Playtest in your home folder.

Examples:
  playtest open
  playtest open guru
  playtest open my-rewrite";

const INIT: &str = "\
Nothing is ever overwritten.

Examples:
  playtest init sittang my-rewrite      a folder: scenario.toml, and a copy of each policy
  playtest init guru \"Guru again.toml\"  the scenario alone, as one file
  playtest init tibet my-battle         a short new battle, to make your own";

const COMPLETIONS: &str = "\
Examples:
  source <(playtest completions bash)
  playtest completions fish > ~/.config/fish/completions/playtest.fish
  playtest completions powershell | Out-String | Invoke-Expression

The first and last hold for one window. To keep one, add that line itself to ~/.bashrc or to $PROFILE.";

pub(crate) struct Flags {
    pub(crate) output: Output,
    pub(crate) json: bool,
    pub(crate) quiet: bool,
    pub(crate) threads: Option<u16>,
}

pub(crate) fn program(sides: &[&'static str]) -> Command {
    let flag = |name, value, help| {
        Arg::new(name)
            .long(name)
            .value_name(value)
            .help(help)
            .help_heading("Output")
    };
    let switch = |name, help| {
        Arg::new(name)
            .long(name)
            .action(ArgAction::SetTrue)
            .help(help)
            .help_heading("Output")
    };
    let word = |name, value, help| Arg::new(name).required(true).value_name(value).help(help);
    let all = [
        switch("json", "Print one JSON document instead; no files are written without --out"),
        flag("out", "DIR", "The folder to write files into").value_parser(value_parser!(PathBuf)),
        switch("quiet", "No progress or chatter; results and warnings are still printed").short('q'),
        flag(
            "theme",
            "colour|grey|cmyk",
            "The inks of the charts; cmyk is colour for a press [default: colour]",
        )
        .value_parser(str::parse::<Theme>),
        flag(
            "width",
            "MM",
            "The printed width of the charts, 60 to 400: 89 is one column and 183 two [default: 183]",
        )
        .value_parser(Look::millimetres),
        flag(
            "threads",
            "N",
            "Threads to play on, at most 256; results do not depend on it [default: one a core]",
        )
        .value_parser(value_parser!(u16).range(1..=256))
        .allow_negative_numbers(true)
        .help_heading("Play"),
    ];
    let format = |typed: String| {
        if typed.eq_ignore_ascii_case("csv") {
            RowFormat::Csv
        } else {
            RowFormat::Parquet
        }
    };
    let rows = flag(
        "rows",
        "FORMAT",
        "Also write one row for each game, to games.parquet or games.csv",
    )
    .value_parser(PossibleValuesParser::new(["parquet", "csv"]).map(format))
    .num_args(0..=1)
    .default_missing_value("parquet")
    .ignore_case(true);
    let source = "A study file; any scenario, for the standard pack; or a pack's manifest.json, to make that pack again";
    let report = Command::new("report")
        .about("Make the figures for my article")
        .after_help(REPORT)
        .arg(word("source", "STUDY|SCENARIO|MANIFEST", source))
        .arg(
            switch(
                "fresh",
                "Play every game again, even where the folder holds saved answers",
            )
            .help_heading("Play"),
        )
        .arg(
            switch(
                "clean",
                "Print the rules, sheet and cards for readers, with no marks of what was assumed or changed",
            )
            .help_heading("Output"),
        )
        .args(
            Rules::flags(sides)
                .chain(Request::flags())
                .chain(all.clone()),
        );
    let init = Command::new("init")
        .about("Give me a copy to edit")
        .after_help(INIT)
        .arg(word(
            "scenario",
            "SCENARIO",
            "The scenario to copy: a built-in one (see `playtest list`), or your own file or folder",
        ))
        .arg(word("name", "NAME", "The new folder, or a single new file if it ends in .toml"))
        .arg(switch("quiet", "Print nothing").short('q'));
    let open = Command::new("open")
        .about("Let me try things and see, in the browser")
        .after_help(OPEN)
        .args([
            Arg::new("place")
                .value_name("SCENARIO|FOLDER")
                .help("A built-in scenario, your own file, or a folder to work in"),
            Arg::new("port")
                .long("port")
                .value_name("N")
                .value_parser(value_parser!(u16))
                .help("The port to listen on [default: any that is free]"),
            Arg::new("no-browser")
                .long("no-browser")
                .action(ArgAction::SetTrue)
                .help("Only print the address"),
        ]);
    let completions = Command::new("completions")
        .about("Print a script that lets your shell complete commands and flags")
        .after_help(COMPLETIONS)
        .arg(
            word("shell", "SHELL", "Your shell").value_parser(value_parser!(clap_complete::Shell)),
        );

    let questions =
        request::commands(Command::new("playtest"), sides).mut_subcommands(|command| match command
            .get_name()
        {
            "list" => command.args(&all[..1]),
            "params" => command.args(&all[..3]),
            "run" => command.args(&all).arg(&rows),
            _ => command.args(&all),
        });
    questions
        .subcommands([open, report, init, completions])
        .about("Plays a wargame scenario a million times, and tells you how it is balanced")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .max_term_width(110)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// `None` too if the command has no such flag.
fn value<T: Clone + Send + Sync + 'static>(flags: &ArgMatches, name: &str) -> Option<T> {
    flags.try_get_one(name).ok().flatten().cloned()
}

pub(crate) fn required<T: Clone + Send + Sync + 'static>(flags: &ArgMatches, name: &str) -> T {
    value(flags, name).expect("the command requires it")
}

impl Flags {
    pub(crate) fn given(flags: &ArgMatches) -> Self {
        let [json, quiet] = ["json", "quiet"].map(|name| value(flags, name).unwrap_or(false));
        let theme = value(flags, "theme");
        let width = value(flags, "width");
        let rows = value(flags, "rows");
        let output = Output {
            folder: value(flags, "out"),
            or_usual: !json,
            theme,
            width,
            rows,
        };
        Self {
            output,
            json,
            quiet,
            threads: value(flags, "threads"),
        }
    }
}

pub(crate) fn order(flags: &ArgMatches, sides: &[&'static str]) -> PackOptions {
    PackOptions {
        source: required(flags, "source"),
        rules: Rules::given(flags, sides).pairs(),
        games: value(flags, "games"),
        seed: value(flags, "seed"),
        theme: value::<Theme>(flags, "theme").map(|theme| theme.to_string()),
        width: value(flags, "width"),
        clean: flags.get_flag("clean"),
        ..PackOptions::default()
    }
}
