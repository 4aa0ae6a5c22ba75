//! Making a draft's pack, and reading its files back for the browser.

use crate::draft::{File, Snapshot, check_name};
use crate::folder::{WorkFolder, is_plain, stem};
use crate::job::Job;
use crate::protocol::{Line, Pack, WrittenPack};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use request::quoted;
use session::{MadePack, Outcome, Output, PackOptions};

fn folder_of(draft: &str) -> String {
    format!("playtest-out/{}-report", stem(draft))
}

pub(crate) fn make(draft: &Snapshot, games: Option<u64>, job: &Job) -> Outcome<Pack> {
    let source = match draft.texts[File::Study] {
        Some(_) => File::Study.name(draft.name()),
        None => File::Scenario.name(draft.name()),
    };
    let folder = folder_of(draft.name());
    let games_flag = games.map_or(String::new(), |games| format!(" --games {games}"));
    let command = format!(
        "playtest report {}{games_flag} --out {}",
        quoted(&source),
        quoted(&folder)
    );
    let options = PackOptions {
        source,
        games,
        ..PackOptions::default()
    };
    let output = Output {
        folder: Some(draft.folder.without_links(&folder)?),
        ..Output::default()
    };
    let prepared = draft.session().prepare_pack(&options, &output, false)?;
    let mut warnings = prepared.warnings().to_vec();
    let announce = |title: &str| job.page.send(Line::Stage(title.to_owned()));
    let MadePack {
        summary, written, ..
    } = prepared.make(job, announce)?;
    if let Some(written) = &written {
        warnings.extend_from_slice(&written.notices);
        warnings.extend_from_slice(&written.warnings);
    }
    let name = utf8_percent_encode(draft.name(), NON_ALPHANUMERIC);
    Ok(Pack {
        findings: [summary.sentences, summary.notes].concat(),
        warnings,
        command,
        written: written.map(|written| WrittenPack {
            folder: dunce::simplified(&written.folder).display().to_string(),
            files: written.files.len(),
            link: format!("pack/{name}/{}", report::Pack::PAGE),
        }),
    })
}

/// The file at `path` in the draft's pack, and nothing outside that pack.
pub(crate) fn file(folder: &WorkFolder, draft: &str, path: &str) -> Option<Vec<u8>> {
    if check_name(draft).is_err() || !path.split('/').all(is_plain) {
        return None;
    }
    let pack = folder.inside(folder_of(draft)).ok()?;
    let file = pack.join(path).canonicalize().ok()?;
    if !file.starts_with(&pack) || !file.is_file() {
        return None;
    }
    std::fs::read(file).ok()
}
