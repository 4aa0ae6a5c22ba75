//! `playtest open`: a server on this computer alone, and the page that it serves.
//! The page knows no rule, statistic or chart, and its calls are private to it.

mod answers;
mod bench;
mod claim;
mod draft;
mod edit;
mod figures;
mod folder;
mod job;
mod live;
mod logs;
mod server;
mod view;

use bench::Bench;
use claim::{Claim, Claimed};
use engine::Problem;
use engine::scenario::files::windows_slip;
use folder::Root;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use session::{Failure, Outcome, Session};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In the home folder, for when none is named.
const OWN_FOLDER: &str = "Playtest";

pub struct Opened {
    /// It holds the token, without which nothing is served.
    pub address: String,
    pub folder: PathBuf,
    /// `None` if the folder already has one, whose address that is.
    pub workbench: Option<Workbench>,
}

pub struct Workbench {
    listener: TcpListener,
    door: server::Door,
    bench: Arc<Bench>,
    _claim: Claim,
}

/// `place` is a built-in scenario, a file or a folder. A `port` of 0 means any.
pub fn open(place: Option<&str>, port: u16) -> Outcome<Opened> {
    let (root, first) = find(place)?;
    let folder = root.path().to_owned();
    let mut claim = match claim::claim(&root)? {
        Claimed::Ours(claim) => claim,
        Claimed::Taken(mut address) => {
            address.extend(
                first.map(|name| format!("#{}", utf8_percent_encode(&name, NON_ALPHANUMERIC))),
            );
            return Ok(Opened {
                address,
                folder,
                workbench: None,
            });
        }
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        Problem::new(format!("cannot listen on port {port}: {cause}"))
            .help("leave out --port, or choose another")
    })?;
    let door = server::Door::new(listener.local_addr().map_err(failed)?.port())?;
    let bench = Arc::new(Bench::new(root, first)?);
    let address = door.address();
    claim.publish(&address).map_err(failed)?;
    Ok(Opened {
        address,
        folder,
        workbench: Some(Workbench {
            listener,
            door,
            bench,
            _claim: claim,
        }),
    })
}

impl Workbench {
    pub fn serve(self, stopped: fn() -> bool) -> Outcome {
        server::serve(self.listener, self.door, self.bench, stopped).map_err(failed)
    }
}

fn failed(cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("the workbench has failed: {cause}"))
}

/// The folder, and the file or built-in scenario to open first.
fn find(place: Option<&str>) -> Outcome<(Root, Option<String>)> {
    let session = Session::in_folder("");
    let names = session.library().scenario_names();
    let built_in = place
        .map(str::to_lowercase)
        .filter(|name| names.contains(&name.as_str()));
    let Some(typed) = place.filter(|_| built_in.is_none()) else {
        let home = std::env::home_dir().ok_or_else(|| {
            Problem::new("you have no home folder").help("name a folder to work in")
        })?;
        std::fs::create_dir_all(home.join(OWN_FOLDER)).map_err(failed)?;
        return Ok((Root::new(&home.join(OWN_FOLDER))?, built_in));
    };
    let path = Path::new(typed);
    if path.is_dir() {
        return Ok((
            Root::new(path)?,
            path.join("scenario.toml")
                .is_file()
                .then(|| "scenario.toml".to_owned()),
        ));
    }
    let files = [path.to_owned(), path.with_added_extension("toml")];
    let file = files.iter().find(|file| file.is_file());
    let file = file
        .and_then(|file| file.canonicalize().ok())
        .ok_or_else(|| {
            let slip = files
                .iter()
                .find_map(|file| windows_slip(&*session.library().files, file));
            Problem::new(format!(
                "there is no built-in scenario, file or folder called `{typed}`"
            ))
            .help(slip.unwrap_or_else(|| engine::suggest(typed, names)))
        })?;
    let name = file
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    draft::check_name(&name)?;
    Ok((Root::new(file.parent().unwrap_or(path))?, Some(name)))
}
