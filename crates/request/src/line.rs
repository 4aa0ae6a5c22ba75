//! Reading a request from a command line, as a shell or a study gives it.

use crate::{Ask, Request, Rules, count};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches, Subcommand, value_parser};
use engine::names::LONE_SIDE;
use engine::{Problem, Result, suggest};

/// `program` with a command for each question. `sides` are those of all the games, and each has a flag.
pub fn commands(program: Command, sides: &[&'static str]) -> Command {
    Ask::augment_subcommands(program).mut_subcommands(|command| match command.get_name() {
        "list" => command,
        "params" => command.args(Rules::flags(sides)),
        _ => command.args(Rules::flags(sides)).args(Request::flags()),
    })
}

impl Rules {
    pub fn flags(sides: &[&'static str]) -> impl Iterator<Item = Arg> {
        let side = |&side: &&'static str| {
            let whose = match side {
                LONE_SIDE => "How the one side of a solo game is led".to_owned(),
                _ => format!("The {} side's plan", engine::words::capital(side)),
            };
            Arg::new(side)
                .long(side)
                .value_name("NAME|FILE")
                .help(whose + ": a built-in one, or your file")
        };
        let plan = Arg::new("plan").long("plan").value_name("SIDE=NAME|FILE");
        let plan = plan
            .value_parser(side_and_plan)
            .help("The plan of either side of a battle: a built-in one, or your file");
        let set = Arg::new("set").long("set").value_name("KEY=VALUE");
        let set = set.help("Change one parameter, as listed by `playtest params`; may be repeated");
        sides.iter().map(side).chain([plan, set]).map(|it| {
            it.action(ArgAction::Append)
                .help_heading("Rules and players")
        })
    }

    pub fn given(flags: &ArgMatches, sides: &[&'static str]) -> Self {
        let mut rules = Self::default();
        for &name in sides.iter().chain(&["set"]) {
            let values = flags
                .try_get_many::<String>(name)
                .ok()
                .flatten()
                .into_iter()
                .flatten();
            rules.extend(values.map(|value| (name.to_owned(), value.clone())));
        }
        let plans = flags.try_get_many::<(String, String)>("plan");
        rules.extend(plans.ok().flatten().into_iter().flatten().cloned());
        rules
    }
}

/// Reads `SIDE=NAME`, as it follows `--plan`.
pub fn side_and_plan(typed: &str) -> std::result::Result<(String, String), &'static str> {
    let (side, plan) = typed.split_once('=').unwrap_or_default();
    let side = side.trim().to_lowercase();
    if side.is_empty() || side == "set" || plan.trim().is_empty() {
        return Err("write the side, `=` and its plan, as in raiders=attack");
    }
    Ok((side, plan.trim().to_owned()))
}

impl Request {
    /// `--games` and `--seed`.
    pub fn flags() -> [Arg; 2] {
        let games = "Games to play: 1000000, 1,000,000, 1e6, 1M or 10k; at most 100,000,000,000";
        let seed = "Which dice to use: the same seed always gives the same games [default: 1]";
        let flag = |name| {
            Arg::new(name)
                .long(name)
                .value_name("N")
                .allow_negative_numbers(true)
                .help_heading("Play")
        };
        [
            flag("games").value_parser(count::games).help(games),
            flag("seed").value_parser(value_parser!(u64)).help(seed),
        ]
    }

    /// From what [`commands`] matched; `None` for a command that is no question.
    pub fn given(matches: &ArgMatches, sides: &[&'static str]) -> Option<Self> {
        let ask = Ask::from_arg_matches(matches).ok()?;
        let (_, flags) = matches.subcommand()?;
        let [games, seed] =
            ["games", "seed"].map(|name| flags.try_get_one(name).ok().flatten().copied());
        Some(Self {
            ask,
            rules: Rules::given(flags, sides),
            games,
            seed,
        })
    }

    /// Reads a line as a study has it, with or without `playtest`.
    pub fn parse(line: &str, sides: &[&'static str]) -> Result<Self> {
        let refuse = |fix: &str| Problem::new("this line cannot be read").help(fix);
        if line.contains(['“', '”', '‘', '„']) {
            return Err(refuse("it has curly quotes: retype them as straight ones"));
        }
        // A backslash can only be part of a Windows path, and there a slash does as well.
        let words = shlex::split(&line.replace('\\', "/"))
            .ok_or_else(|| refuse("a quote is never closed"))?;
        let words = words
            .strip_prefix(&["playtest".to_owned()])
            .unwrap_or(&words);
        let program =
            commands(Command::new("playtest").no_binary_name(true), sides).disable_help_flag(true);
        let name = words.first().map_or("", String::as_str);
        if program.find_subcommand(name).is_none() {
            let known = program.get_subcommands().map(Command::get_name);
            return Err(
                Problem::new(format!("`{name}` is not a question")).help(suggest(name, known))
            );
        }
        let matches = program
            .try_get_matches_from(words)
            .map_err(|error| misread(&error, name))?;
        Ok(Self::given(&matches, sides).expect("every command here is a question"))
    }
}

fn misread(error: &clap::Error, command: &str) -> Problem {
    let part = |kind| {
        error
            .get(kind)
            .map(ToString::to_string)
            .filter(|text| !text.is_empty())
    };
    let flag = part(ContextKind::InvalidArg).unwrap_or_default();
    let cause = match (error.kind(), part(ContextKind::InvalidValue)) {
        (ErrorKind::UnknownArgument, _) => format!("`{flag}` has no place in this question"),
        (ErrorKind::MissingRequiredArgument, _) => format!("this question needs {flag}"),
        (_, Some(value)) => format!("{flag} cannot be `{value}`"),
        (kind, None) => format!("{flag}: {kind}"),
    };
    let fix = match flag.as_str() {
        "--out" | "--json" | "--quiet" | "-q" | "--threads" | "--theme" | "--width" => Some(
            "give it to `playtest report`; a figure's own theme and width go under [figures]"
                .to_owned(),
        ),
        "--rows" => {
            Some("a pack has no file of rows: use `playtest run --rows` for that".to_owned())
        }
        _ => part(ContextKind::SuggestedArg).map(|near| format!("did you mean `{near}`?")),
    };
    let fix = fix.or_else(|| std::error::Error::source(error).map(ToString::to_string));
    Problem::new(cause).help(fix.unwrap_or(format!("`playtest {command} --help` lists its flags")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    const SIDES: &[&str] = &["policy", "red", "blue"];

    #[test]
    fn a_line_its_json_and_its_command_are_one_request() {
        for line in [
            "run raid --precision face=0.1 --extras --policy a --policy b --set men=3 --games 1000 --seed 7",
            "compare duel \"my duel.toml\" --metric turns --plan red=rush --plan raiders=hold",
            "sweep raid --vary \"start=1 July..9 July\" --target \"face>=2\"",
            "sensitivity raid --assumed --claim face=1..2 --rulings --draws 20",
            "tune raid --target face=3 --vary men --tolerance 1 --against best --fewest --effort 5000",
            "optimise duel --minimise turns --require \"turns<=3\" --side red",
            "audit raid",
            "levels raid --share low=50% --share high=50% --metric face --step 0.5",
            "breakdown raid --by face --by drowned --where \"face < 3\" --metric face --from games.parquet",
            "check raid \"my games.csv\" --vary men=3..9",
            "check raid --template",
            "params raid \"hazards.*\" --assumed",
            "replay raid --game median",
            "replay raid --game 17",
            "list",
        ] {
            let request = Request::parse(line, SIDES).unwrap();
            assert_eq!(request.command(), format!("playtest {line}"));
            assert_eq!(
                serde_json::from_value::<Request>(json!(request)).unwrap(),
                request
            );
        }
    }

    #[test]
    fn a_sides_own_flag_is_short_for_plan() {
        let read = |line| Request::parse(line, SIDES).unwrap();
        assert_eq!(
            read("run duel --red rush"),
            read("run duel --plan Red=rush")
        );
    }

    #[test]
    fn json_may_leave_out_what_is_usual_but_not_misspell_it() {
        let read = serde_json::from_value::<Request>;
        let typed = Request::parse("run raid --games 1k", SIDES).unwrap();
        assert_eq!(
            read(json!({"ask": {"run": {"scenario": "raid"}}, "games": 1000})).unwrap(),
            typed
        );
        assert!(read(json!({"ask": {"run": {"scenario": "raid", "extra": true}}})).is_err());
        assert!(read(json!({"ask": {"run": {"scenario": "raid"}}, "game": 1000})).is_err());
    }

    #[test]
    fn each_slip_is_named_with_its_remedy() {
        for (line, words) in [
            ("rum raid", "did you mean `run`"),
            ("run raid --polcy x", "did you mean `--policy`"),
            ("run raid --out=x", "give it to `playtest report`"),
            ("run raid --games 1,5M", "write a whole number"),
            ("run duel --plan rush", "write the side, `=` and its plan"),
            ("sweep raid", "needs --vary"),
            ("run 'raid", "never closed"),
        ] {
            let told = Request::parse(line, SIDES).unwrap_err().to_string();
            assert!(told.contains(words), "{told}");
        }
    }
}
