//! `playtest open`: a server on this computer alone, and the page that it serves.
//! The page knows no game, statistic or chart. Its calls, in `protocol`, are private to it.

mod access;
mod answers;
mod board;
mod changes;
mod contents;
mod draft;
mod edit;
mod figures;
mod folder;
mod forms;
mod job;
mod live;
mod lock;
mod logs;
mod mailbox;
mod offers;
mod pack;
mod protocol;
mod questions;
mod rivals;
mod server;
mod view;
mod wording;
mod workspace;

use access::Access;
use engine::Problem;
use engine::scenario::files::windows_slip;
use folder::WorkFolder;
use lock::{Attempt, FolderLock};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use session::{Failure, Outcome, Session};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use workspace::{First, Workspace};

/// This folder, in the home folder, is used when none is named.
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
    access: Access,
    workspace: Arc<Workspace>,
    _lock: FolderLock,
}

/// `place` is a built-in scenario, a file or a folder. A `port` of 0 means any.
pub fn open(place: Option<&str>, port: u16) -> Outcome<Opened> {
    let (folder, first) = find(place)?;
    let path = folder.path().to_owned();
    let mut lock = match lock::try_lock(&folder)? {
        Attempt::Locked(lock) => lock,
        Attempt::Taken(mut address) => {
            if let Some(First::File(name) | First::BuiltIn(name)) = first {
                address += &format!("#{}", utf8_percent_encode(&name, NON_ALPHANUMERIC));
            }
            return Ok(Opened {
                address,
                folder: path,
                workbench: None,
            });
        }
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
        Problem::new(format!("cannot listen on port {port}: {cause}"))
            .help("leave out --port, or choose another")
    })?;
    let access = Access::new(listener.local_addr().map_err(failed)?.port())?;
    let workspace = Arc::new(Workspace::new(folder, first)?);
    let address = access.address();
    lock.publish(&address).map_err(failed)?;
    Ok(Opened {
        address,
        folder: path,
        workbench: Some(Workbench {
            listener,
            access,
            workspace,
            _lock: lock,
        }),
    })
}

impl Workbench {
    pub fn serve(self, stopped: fn() -> bool) -> Outcome {
        server::serve(self.listener, self.access, self.workspace, stopped).map_err(failed)
    }
}

fn failed(cause: impl std::fmt::Display) -> Failure {
    Failure::Other(format!("the workbench has failed: {cause}"))
}

/// A panic in one call must not lock the author out of a draft.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder to work in, and what to open first.
fn find(place: Option<&str>) -> Outcome<(WorkFolder, Option<First>)> {
    let Some(typed) = place else {
        return Ok((own_folder()?, None));
    };
    let session = Session::in_folder("");
    let names = session.library().scenario_names();
    if let Ok(scenario) = session.library().scenario(typed)
        && scenario.is_built_in()
        && names.contains(&scenario.name.as_str())
    {
        return Ok((own_folder()?, Some(First::BuiltIn(scenario.name))));
    }
    let path = Path::new(typed);
    if path.is_dir() {
        let has_scenario = path.join("scenario.toml").is_file();
        let first = has_scenario.then(|| First::File("scenario.toml".to_owned()));
        return Ok((WorkFolder::new(path)?, first));
    }
    let spellings = [path.to_owned(), path.with_added_extension("toml")];
    let file = spellings.iter().find(|file| file.is_file());
    let Some(file) = file.and_then(|file| file.canonicalize().ok()) else {
        let slip = spellings
            .iter()
            .find_map(|file| windows_slip(&*session.library().files, file));
        let cause = format!("there is no built-in scenario, file or folder called `{typed}`");
        let help = slip.unwrap_or_else(|| engine::suggest(typed, names));
        return Err(Problem::new(cause).help(help).into());
    };
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    draft::check_name(&name)?;
    let folder = WorkFolder::new(file.parent().unwrap_or(path))?;
    Ok((folder, Some(First::File(name.into_owned()))))
}

fn own_folder() -> Outcome<WorkFolder> {
    let home = std::env::home_dir()
        .ok_or_else(|| Problem::new("you have no home folder").help("name a folder to work in"))?;
    let path = home.join(OWN_FOLDER);
    std::fs::create_dir_all(&path).map_err(failed)?;
    Ok(WorkFolder::new(&path)?)
}
