//! Making a draft's pack, and reading its files back for the browser.

use crate::draft::{File, Snapshot, check_name};
use crate::folder::{WorkFolder, is_plain, stem};
use crate::job::Job;
use crate::protocol::{Line, Pack, PackEntry, WrittenPack};
use crate::wording::{self, for_the_page};
use engine::Result;
use engine::words::listed;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use request::{Ask, Request, quoted};
use session::{MadePack, Outcome, Output, PackOptions};

/// A proof has a folder of its own, so that it never takes the place of a pack for print.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Size {
    Pack,
    Proof,
}

impl Size {
    fn folder_of(self, draft: &str) -> String {
        let ending = match self {
            Self::Pack => "report",
            Self::Proof => "proof",
        };
        format!("playtest-out/{}-{ending}", stem(draft))
    }

    fn link_to(self, draft: &str) -> String {
        let size = match self {
            Self::Pack => "pack",
            Self::Proof => "proof",
        };
        let name = utf8_percent_encode(draft, NON_ALPHANUMERIC);
        format!("{size}/{name}/{}", report::Pack::PAGE)
    }
}

fn source_of(draft: &Snapshot) -> String {
    match draft.texts[File::Study] {
        Some(_) => File::Study.name(draft.name()),
        None => File::Scenario.name(draft.name()),
    }
}

pub(crate) fn entries(draft: &Snapshot) -> Result<Vec<PackEntry>> {
    let study = draft.editor(File::Study)?;
    let session = draft.session();
    let built = draft.built()?;
    let about = |name: &str| {
        let command = study.get(&format!("questions.{name}.ask"))?.to_string();
        let subjects = match Request::parse(&command, &session.sides()).ok()?.ask {
            Ask::Sweep(sweep) => sweep.vary,
            Ask::Breakdown(breakdown) => breakdown.by,
            _ => Vec::new(),
        };
        let called = |typed: &String| {
            let key = typed.split('=').next().unwrap_or_default();
            let param = built.params.get(key);
            param.map_or(key.replace(['_', '.'], " "), |it| it.description.clone())
        };
        Some(match listed(&Vec::from_iter(subjects.iter().map(called))) {
            none if none.is_empty() => "Added by you".to_owned(),
            subjects => format!("Added by you: {subjects}"),
        })
    };
    let entry = |entry: session::PackEntry| PackEntry {
        about: about(&entry.name).unwrap_or_default(),
        name: entry.name,
        title: entry.title,
        is_cut: entry.is_left_out,
        fault: entry.fault.map(|problem| wording::mistake(&problem).plain),
    };
    let all = session.pack_entries(&source_of(draft))?;
    Ok(all.into_iter().map(entry).collect())
}

pub(crate) fn make(draft: &Snapshot, games: Option<u64>, job: &Job) -> Outcome<Pack> {
    let source = source_of(draft);
    let size = games.map_or(Size::Pack, |_| Size::Proof);
    let folder = size.folder_of(draft.name());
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
    Ok(Pack {
        findings: for_the_page(&[summary.sentences, summary.notes].concat()),
        warnings: for_the_page(&warnings),
        command,
        written: written.map(|written| WrittenPack {
            folder: dunce::simplified(&written.folder).display().to_string(),
            files: written.files.len(),
            link: size.link_to(draft.name()),
        }),
    })
}

/// The file at `path` in the draft's pack, and nothing outside that pack.
pub(crate) fn file(folder: &WorkFolder, draft: &str, size: Size, path: &str) -> Option<Vec<u8>> {
    if check_name(draft).is_err() || !path.split('/').all(is_plain) {
        return None;
    }
    let pack = folder.inside(size.folder_of(draft)).ok()?;
    let file = pack.join(path).canonicalize().ok()?;
    if !file.starts_with(&pack) || !file.is_file() {
        return None;
    }
    std::fs::read(file).ok()
}
