//! Charts as the draft's study would have them.

use crate::answers::NamedChart;
use crate::draft::{File, Snapshot};
use crate::protocol::{Download, Drawing, Figure, FigureName, FigureSetting, FileFormat, Series};
use base64::prelude::{BASE64_STANDARD, Engine};
use engine::params::{Value, below};
use engine::scenario::TomlEditor;
use engine::{Problem, Result};
use report::chart::Chart;
use report::styling::{AxisChoice, SeriesChoice, Styling};
use report::{Format, Look};
use session::Outcome;
use std::collections::BTreeMap;

impl FigureSetting {
    const ALL: [Self; 7] = [
        Self::Title,
        Self::Caption,
        Self::LabelAcross,
        Self::LabelUp,
        Self::Width,
        Self::Height,
        Self::Theme,
    ];

    /// What a study calls it.
    fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Caption => "caption",
            Self::LabelAcross => "x.label",
            Self::LabelUp => "y.label",
            Self::Width => "width",
            Self::Height => "height",
            Self::Theme => "theme",
        }
    }

    fn key(self, figure: &FigureName) -> String {
        format!(
            "figures.{}.{}.{}",
            figure.question.name,
            figure.chart,
            self.name()
        )
    }
}

/// Writes what the author typed for a figure in the `study`.
pub(crate) fn set(
    study: &mut TomlEditor,
    figure: &FigureName,
    setting: FigureSetting,
    text: &str,
) -> Option<()> {
    let key = setting.key(figure);
    if text.trim().is_empty() {
        return study.remove(&key);
    }
    let text = Value::from(text.trim());
    let is_size = matches!(setting, FigureSetting::Width | FigureSetting::Height);
    match text.number() {
        Some(millimetres) if is_size => study.set(&key, &millimetres.into(), ""),
        _ => study.set(&key, &text, ""),
    }
}

fn table_of_series(figure: &FigureName) -> String {
    format!("figures.{}.{}.series", figure.question.name, figure.chart)
}

pub(crate) fn show_series(
    study: &mut TomlEditor,
    figure: &FigureName,
    name: &str,
    is_shown: bool,
) -> Option<()> {
    let key = format!("{}.{name}", table_of_series(figure));
    match is_shown {
        true => study.remove(&key),
        false => study.set(&key, &false.into(), ""),
    }
}

/// What the study says of one figure.
struct Style {
    study: TomlEditor,
    own: BTreeMap<FigureSetting, String>,
    dropped: Vec<String>,
}

impl Style {
    fn read(draft: &Snapshot, figure: Option<&FigureName>) -> Result<Self> {
        let name = File::Study.name(draft.name());
        let study = TomlEditor::parse(&name, draft.texts.text(File::Study))?;
        let own = FigureSetting::ALL
            .into_iter()
            .filter_map(|setting| Some((setting, study.get(&setting.key(figure?))?.to_string())))
            .collect();
        let dropped = |(key, value): (String, Value)| {
            let name = below(&key, &table_of_series(figure?))?;
            (value == false.into()).then(|| name.to_owned())
        };
        let dropped = study.values().into_iter().filter_map(dropped).collect();
        Ok(Self {
            study,
            own,
            dropped,
        })
    }

    /// A name with a full stop is left out, since a key cannot hold one.
    fn series(&self, chart: &Chart) -> Vec<Series> {
        let names = chart.droppable_series().into_iter();
        let series = |name: String| Series {
            is_shown: !self.dropped.iter().any(|it| Styling::means(it, &name)),
            name,
        };
        let can_be_a_key = |name: &String| !name.is_empty() && !name.contains('.');
        let all: Vec<_> = names.filter(can_be_a_key).map(series).collect();
        if all.len() > 1 { all } else { Vec::new() }
    }

    /// The figure's own setting, or else that of the whole study.
    fn inherited(&self, setting: FigureSetting) -> Option<String> {
        let of_study = || Some(self.study.get(setting.name())?.to_string());
        self.own.get(&setting).cloned().or_else(of_study)
    }

    /// Gives the chart its words and height, and says how it is to be drawn.
    fn apply(&self, chart: &mut Chart) -> std::result::Result<Look, report::Error> {
        for (setting, text) in &self.own {
            match setting {
                FigureSetting::Title => chart.title = text.clone(),
                FigureSetting::Caption => chart.caption = text.clone(),
                FigureSetting::LabelAcross | FigureSetting::LabelUp => {
                    chart.styling.axes.push(AxisChoice {
                        upright: *setting == FigureSetting::LabelUp,
                        label: Some(text.clone()),
                        ..AxisChoice::default()
                    });
                }
                FigureSetting::Width | FigureSetting::Height | FigureSetting::Theme => {}
            }
        }
        let dropped = self.dropped.iter().map(|name| SeriesChoice {
            of: name.clone(),
            wanted: Some(false),
            ..SeriesChoice::default()
        });
        chart.styling.series.extend(dropped);
        let height = self.inherited(FigureSetting::Height);
        chart.styling.height_mm = height.as_deref().map(Styling::millimetres).transpose()?;
        let width = match self.inherited(FigureSetting::Width) {
            Some(width) => Look::millimetres(&width)?,
            None => Look::default().width_mm(),
        };
        let theme = match self.inherited(FigureSetting::Theme) {
            Some(theme) => theme.parse()?,
            None => Look::default().theme(),
        };
        Look::new(theme, width)
    }
}

pub(crate) fn drawing(chart: &Chart, look: &Look) -> Outcome<Drawing> {
    let screen = chart.on_screen(look)?;
    let transform = |[x, y, zoom]: [f64; 3]| format!("translate({x} {y}) scale({zoom})");
    Ok(Drawing {
        svg: screen.svg,
        transform: screen.ground.map(transform),
        warnings: screen.warnings,
    })
}

pub(crate) fn on_screen(draft: &Snapshot, named: NamedChart) -> Outcome<Figure> {
    let NamedChart { name, mut chart } = named;
    let usual = BTreeMap::from([
        (FigureSetting::Title, chart.title.clone()),
        (FigureSetting::Caption, chart.caption.clone()),
    ]);
    let style = Style::read(draft, name.as_ref())?;
    let series = style.series(&chart);
    let look = style.apply(&mut chart);
    // A width that cannot be used is told beside its field, which must still be there to mend.
    let mistake = look.as_ref().err().map(ToString::to_string);
    Ok(Figure {
        name,
        drawing: drawing(&chart, &look.unwrap_or_default())?,
        caption: chart.caption,
        settings: style.own,
        usual,
        series,
        mistake,
    })
}

pub(crate) fn download(
    draft: &Snapshot,
    named: NamedChart,
    format: FileFormat,
) -> Outcome<Download> {
    let NamedChart { name, mut chart } = named;
    let look = Style::read(draft, name.as_ref())?.apply(&mut chart);
    let file = |ending: &str, bytes: Vec<u8>| Download {
        name: format!("{}.{ending}", chart.name),
        base64: BASE64_STANDARD.encode(bytes),
    };
    let format = match format {
        FileFormat::Csv => return Ok(file("csv", chart.csv()?)),
        FileFormat::Pdf => Format::Pdf,
        FileFormat::Svg => Format::Svg,
        FileFormat::Png => Format::Png,
    };
    let look = look.map_err(|error| Problem::new(error.to_string()))?;
    let (pictures, _) = chart.pictures(&look, &[format])?;
    Ok(file(format.ending(), pictures.concat()))
}
