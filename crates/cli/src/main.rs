//! The `playtest` program: flags in, sentences and exit codes out. All the work is the session's.

mod flags;
mod progress;
mod signals;
mod terminal;

use clap::ArgMatches;
use flags::Flags;
use progress::Progress;
use report::Answer;
use request::{Request, quoted};
use session::{Failure, MadePack, Outcome, PackOptions, Session};
use std::path::Path;
use std::process::ExitCode;
use workbench::Opened;

/// A search builds each policy that it tries, which is mostly allocation.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let (problems, code) = match execute(&Session::in_folder("")) {
        Ok(()) if !signals::interrupted() => return ExitCode::SUCCESS,
        Ok(()) | Err(Failure::Stopped) => return signals::INTERRUPTED.into(),
        Err(Failure::BadInput(problems)) => (problems, 2),
        Err(Failure::Other(cause)) => (vec![engine::Problem::new(cause)], 1),
    };
    terminal::aside(
        &problems
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join("\n\n"),
    );
    mention_single_quotes();
    code.into()
}

/// Other shells take them away, but cmd.exe hands them on as part of a word.
fn mention_single_quotes() {
    if std::env::args_os()
        .skip(1)
        .any(|word| word.as_encoded_bytes().starts_with(b"'"))
    {
        terminal::aside(
            "A word here begins with a single quote. In cmd.exe, use \"double quotes\".",
        );
    }
}

fn execute(session: &Session) -> Outcome {
    let sides = session.sides();
    let matches = flags::program(&sides)
        .try_get_matches()
        .unwrap_or_else(|error| {
            if !error.use_stderr() {
                error.exit()
            }
            mention_single_quotes();
            // It quotes what was typed, which may hold control characters.
            terminal::aside(error.to_string().trim_end());
            std::process::exit(error.exit_code())
        });
    let (command, own) = matches.subcommand().expect("a command is required");
    let flags = Flags::given(own);
    progress::start(flags.threads)?;
    match (command, Request::given(&matches, &sides)) {
        (_, Some(request)) => ask(session, &request, &flags),
        ("report", _) => report(
            session,
            &flags::order(own, &sides),
            own.get_flag("fresh"),
            &flags,
        ),
        ("open", _) => open(own),
        ("init", _) => init(session, own, &flags),
        _ => {
            // Written to memory first, since the generator panics on a closed pipe.
            let shell = flags::required::<clap_complete::Shell>(own, "shell");
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut flags::program(&sides), "playtest", &mut script);
            terminal::print(&String::from_utf8_lossy(&script))
        }
    }
}

fn ask(session: &Session, request: &Request, flags: &Flags) -> Outcome {
    let mut delivery = session.prepare(request, &flags.output)?;
    terminal::warn(&delivery.question.warnings);
    let is_only_json = flags.json && flags.output.folder.is_none();
    if is_only_json {
        delivery.question.want_figures_alone();
    }
    let games = delivery.question.games();
    let slowness = delivery.question.slowness;
    let finding = delivery.play(&Progress::new(games, slowness, flags.quiet))?;
    let answer = if is_only_json {
        Answer::default()
    } else {
        Answer::from(&finding)
    };
    let printed = terminal::print(&if flags.json {
        format!("{:#}", report::json(&finding))
    } else {
        terminal::text(&answer)
    });
    if let Some(written) = delivery.write(answer, finding.partial, &signals::STOPPED)? {
        terminal::wrote(&written, flags.quiet);
    }
    printed
}

fn report(session: &Session, order: &PackOptions, fresh: bool, flags: &Flags) -> Outcome {
    let packing = session.prepare_pack(order, &flags.output, fresh)?;
    terminal::warn(packing.warnings());
    let page = packing.page();
    let progress = Progress::new(packing.games(), packing.slowness(), flags.quiet);
    let MadePack {
        summary,
        json,
        written,
    } = packing.make(&progress, |title| {
        progress.say(&format!("Playing: {title}"))
    })?;
    drop(progress);
    let printed = terminal::print(&if flags.json {
        format!("{json:#}")
    } else {
        terminal::text(&summary)
    });
    if let Some((written, page)) = written.zip(page) {
        terminal::wrote(&written, flags.quiet);
        terminal::say(flags.quiet, &format!("Open {}", page.display()));
    }
    printed
}

fn open(own: &ArgMatches) -> Outcome {
    let place = own.get_one::<String>("place").map(String::as_str);
    let Opened {
        address,
        folder,
        workbench,
    } = workbench::open(place, own.get_one("port").copied().unwrap_or(0))?;
    terminal::print(&address)?;
    let folder = folder.display();
    terminal::aside(&match workbench {
        Some(_) => format!(
            "Your files are in {folder}. Leave this running while you work; Ctrl-C stops it."
        ),
        None => format!("A workbench is already open on {folder}, and this is its address."),
    });
    if !own.get_flag("no-browser") && open::that_detached(&address).is_err() {
        terminal::aside("No browser could be started. Copy the address above into yours.");
    }
    workbench.map_or(Ok(()), |workbench| workbench.serve(signals::interrupted))
}

fn init(session: &Session, own: &ArgMatches, flags: &Flags) -> Outcome {
    let [scenario, name] = ["scenario", "name"].map(|name| flags::required::<String>(own, name));
    let copy = session.init(&scenario, Path::new(&name))?;
    terminal::warn(&copy.warnings);
    copy.notices
        .iter()
        .for_each(|notice| terminal::aside(notice));
    let name = quoted(&copy.name);
    let file = copy.file.display();
    let mut next = format!("Wrote {file}. Edit it, then try:\n  playtest run {name}\n");
    if !copy.is_blank {
        next += &format!("  playtest compare {} {name}\n", quoted(scenario));
    }
    next.extend(copy.policies.first().map(|(side, policy)| {
        let option = request::policy_option(side, &policy.to_string_lossy());
        format!("  playtest run {name} {option}\n")
    }));
    if flags.quiet {
        Ok(())
    } else {
        terminal::print(&next)
    }
}
