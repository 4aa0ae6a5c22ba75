//! The other versions that a draft can be set against.

use crate::contents;
use crate::draft::Snapshot;
use crate::folder::stem;
use crate::protocol::{Choice, Rivals};
use engine::scenario::{Scenario, TomlEditor};
use engine::{Problem, Result};
use session::Session;

/// Any other rival is the name of a file, which never has a colon.
const PRINTED: &str = ":printed";
const SAVED: &str = ":saved";

/// One of them, with a session in which it has a name.
pub(crate) struct Rival {
    pub(crate) session: Session,
    pub(crate) name: String,
    /// Whether that name means the same outside the workbench.
    pub(crate) is_a_file: bool,
}

impl Rival {
    pub(crate) fn called(draft: &Snapshot, rival: &str) -> Result<Self> {
        let name = match rival {
            SAVED => return Self::saved(draft),
            PRINTED => {
                let scenario = draft.scenario()?;
                scenario.library().spelling_of_built_in(scenario.base())
            }
            file => file.to_owned(),
        };
        Ok(Self {
            session: draft.session(),
            name,
            is_a_file: true,
        })
    }

    fn saved(draft: &Snapshot) -> Result<Self> {
        let text = draft.saved.as_ref();
        let text = text.ok_or_else(|| Problem::new("this scenario has not been saved yet"))?;
        let name = format!("{} as saved.toml", stem(draft.name()));
        let mut editor = TomlEditor::parse(&name, text)?;
        editor.set("title", &"The saved version".into(), "");
        Ok(Self {
            session: draft.session_also(name.clone(), editor.to_string()),
            name,
            is_a_file: false,
        })
    }

    /// Its title, if it can be played and is a version of the same game as `own`, between the same sides.
    fn title_beside(&self, own: &Scenario) -> Option<String> {
        let scenario = self.session.library().scenario(&self.name).ok()?;
        let is_alike = scenario.ruleset() == own.ruleset() && scenario.sides() == own.sides();
        (is_alike && scenario.build().is_ok()).then_some(scenario.title)
    }
}

/// The game as printed. A battle between other sides, or on a table of the author's own, has none.
pub(crate) fn usual(scenario: &Scenario) -> &'static str {
    let library = scenario.library();
    let has_the_same_sides = |base: Scenario| base.sides() == scenario.sides();
    let base = library.scenario(&engine::names::built_in(scenario.base()));
    let is_a_rewrite = library.scenario_names().contains(&scenario.base());
    match is_a_rewrite && base.is_ok_and(has_the_same_sides) {
        true => PRINTED,
        false => "",
    }
}

/// What the key of a chart calls it.
pub(crate) fn in_a_key(rival: &str) -> &str {
    match rival {
        PRINTED => "As printed",
        SAVED => "As saved",
        _ => "The other",
    }
}

pub(crate) fn of(draft: &Snapshot) -> Result<Rivals> {
    let own = draft.scenario()?;
    let files = contents::names(&draft.folder).into_iter();
    let files = files.filter(|name| name != draft.name());
    let choice = |rival: String| {
        let title = Rival::called(draft, &rival).ok()?.title_beside(&own)?;
        let label = match rival.as_str() {
            PRINTED => format!("{title} as printed"),
            SAVED => title,
            file => format!("{title} ({})", stem(file)),
        };
        Some(Choice::new(rival, label))
    };
    let all = [PRINTED, SAVED].map(str::to_owned).into_iter().chain(files);
    Ok(Rivals {
        all: all.filter_map(choice).collect(),
        usual: usual(&own).to_owned(),
    })
}
