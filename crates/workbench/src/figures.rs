//! Charts as the draft's study would have them, and the pack.

use crate::answers::Answered;
use crate::draft::{Draft, check_name};
use crate::folder::Root;
use crate::job::Job;
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::Problem;
use engine::scenario::Manuscript;
use report::chart::Chart;
use report::hand::{AxisChoice, Hand};
use report::{Format, Look};
use serde_json::{Value, json};
use session::{Failure, Order, Outcome, Output};

/// The keys of a figure that the page has fields for.
const CHOICES: [&str; 7] = [
    "title", "caption", "x.label", "y.label", "width", "height", "theme",
];

fn refused(error: report::Error) -> Failure {
    Problem::new(error.to_string()).into()
}

/// On the screen, or as a file with the `ending` given.
pub(crate) fn figure(
    draft: &Draft,
    answered: &Answered,
    place: usize,
    ending: Option<&str>,
) -> Outcome<Value> {
    let chart = answered
        .charts
        .get(place)
        .ok_or_else(|| Problem::new("there is no such chart"))?;
    let (mut chart, key) = (
        Chart::clone(chart),
        format!("figures.{}.{}", answered.part, chart.name),
    );
    let usual = json!({ "title": chart.title, "caption": chart.caption });
    let study = Manuscript::parse(
        &draft.files()[1],
        draft.now[1].as_deref().unwrap_or_default(),
    )?;
    let said = CHOICES.map(|choice| {
        study
            .get(&format!("{key}.{choice}"))
            .map(|it| it.to_string())
    });
    let choices: serde_json::Map<_, _> = CHOICES
        .iter()
        .zip(&said)
        .map(|(name, it)| ((*name).to_owned(), json!(it)))
        .collect();
    let [title, caption, across, up, width, height, theme] = said;
    let of_study = |own: Option<String>, key| own.or(study.get(key).map(|it| it.to_string()));
    (chart.title, chart.caption) = (
        title.unwrap_or(chart.title),
        caption.unwrap_or(chart.caption),
    );
    for (upright, label) in [(false, across), (true, up)]
        .into_iter()
        .filter(|(_, label)| label.is_some())
    {
        chart.hand.axes.push(AxisChoice {
            upright,
            label,
            ..AxisChoice::default()
        });
    }
    let drawn = || -> Result<Look, report::Error> {
        chart.hand.height_mm = of_study(height, "height")
            .map(|it| Hand::millimetres(&it))
            .transpose()?;
        let width = of_study(width, "width")
            .map_or(Ok(Look::default().width_mm()), |it| Look::millimetres(&it))?;
        Look::new(
            of_study(theme, "theme")
                .map(|it| it.parse())
                .transpose()?
                .unwrap_or_default(),
            width,
        )
    };
    let look = { drawn }();
    let Some(ending) = ending else {
        // A width that cannot be used is told beside its field, which must still be there to mend.
        let screen = chart.on_screen(look.as_ref().unwrap_or(&Look::default()))?;
        let mistake = look.err().map(|error| error.to_string());
        return Ok(
            json!({ "screen": screen, "caption": chart.caption, "key": key, "choices": choices, "usual": usual, "mistake": mistake }),
        );
    };
    let bytes = match Format::ALL
        .into_iter()
        .find(|format| format.ending() == ending)
    {
        Some(format) => chart
            .pictures(&look.map_err(refused)?, &[format])?
            .0
            .concat(),
        None => chart.csv()?,
    };
    Ok(json!({ "name": chart.name, "bytes": BASE64_STANDARD.encode(bytes) }))
}

/// The board as it is set up, with what can be painted and dragged on it.
pub(crate) fn board(draft: &Draft, root: &Root) -> Outcome<Value> {
    let built = crate::view::scenario(draft, root)?.build()?;
    let screen = Chart::from(&built.game.board()).on_screen(&Look::default())?;
    Ok(json!({ "screen": screen, "tabletop": built.game.tabletop(&built.params) }))
}

fn pack_folder(name: &str) -> String {
    format!(
        "playtest-out/{}-report",
        &name[..name.len() - ".toml".len()]
    )
}

pub(crate) fn pack(draft: &Draft, root: &Root, games: Option<u64>, job: &Job) -> Outcome<Value> {
    let source = draft.files()[usize::from(draft.now[1].is_some())].clone();
    let (folder, order) = (
        pack_folder(&draft.name),
        Order {
            source,
            games,
            ..Order::default()
        },
    );
    let output = Output {
        folder: Some(root.without_links(&folder)?),
        ..Output::default()
    };
    let packing = draft.session(root).prepare_pack(&order, &output, false)?;
    let warnings = packing.warnings().to_vec();
    let (summary, _, written) =
        packing.make(job, |title| job.reply.send(json!({ "stage": title })))?;
    let games = games.map_or(String::new(), |games| format!(" --games {games}"));
    Ok(json!({
        "sentences": summary.sentences, "notes": summary.notes, "warnings": warnings,
        "command": format!("playtest report {}{games} --out {}", request::quoted(&order.source), request::quoted(&folder)),
        "written": written.map(|it| json!({ "folder": dunce::simplified(&it.folder), "files": it.files.len(), "notices": ([it.notices, it.warnings].concat()) })),
    }))
}

/// A `file` of the pack of the scenario `name`, and nothing outside that pack.
pub(crate) fn pack_file(root: &Root, name: &str, file: &str) -> Option<Vec<u8>> {
    check_name(name).ok()?;
    let folder = root.inside(pack_folder(name)).ok()?;
    file.split('/').all(crate::folder::is_plain).then_some(())?;
    let file = folder
        .join(file)
        .canonicalize()
        .ok()
        .filter(|it| it.starts_with(&folder) && it.is_file())?;
    std::fs::read(file).ok()
}
