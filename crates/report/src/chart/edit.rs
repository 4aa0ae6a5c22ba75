//! Fits the author's [`Styling`] to one chart.

use super::columns::Columns;
use super::{Chart, Plot};
use crate::styling::{AxisChoice, Colour, Note, Styling};
use engine::figure::{Axis, Scale, Shape};
use engine::{calendar, suggest};
use polars::prelude::*;

/// What is left to the drawing, in the values of the axes.
#[derive(Clone, Default)]
pub(super) struct Adjustments {
    ranges: Vec<AxisRange>,
    pub(super) notes: Vec<(usize, (f64, f64), String)>,
    /// By the name that is drawn.
    pub(super) colours: Vec<(String, Colour)>,
    pub(super) palette: Vec<Colour>,
    /// What could not be done, and why.
    pub(super) misfits: Vec<String>,
}

#[derive(Clone)]
struct AxisRange {
    upright: bool,
    panel: usize,
    ends: (f64, f64),
}

impl Adjustments {
    pub(super) fn range(&self, upright: bool, panel: usize) -> Option<(f64, f64)> {
        self.ranges
            .iter()
            .find(|range| range.upright == upright && range.panel == panel)
            .map(|range| range.ends)
    }
}

impl Chart {
    /// The lines, bars or entries of its key that a [`Styling`] can name.
    pub fn series(&self) -> Vec<String> {
        let mut names = self
            .series_column()
            .and_then(|it| self.frame.texts(it).ok())
            .unwrap_or_default();
        names.extend(
            self.clone()
                .other_names()
                .into_iter()
                .map(|name| name.clone()),
        );
        PlIndexSet::from_iter(names).into_iter().collect()
    }

    /// Its lines, bars or points, each of which can go and leave a sound chart.
    pub fn droppable_series(&self) -> Vec<String> {
        match self.series_column() {
            Some(_) => self.series(),
            None => Vec::new(),
        }
    }

    /// The axes, ranges and notes of its styling that it cannot take, each with the reason.
    pub fn misfits(&self) -> Vec<String> {
        self.edited()
            .map(|(_, adjustments)| adjustments.misfits)
            .unwrap_or_default()
    }

    fn series_column(&self) -> Option<&'static str> {
        match self.plot {
            Plot::Curves(_) => Some("series"),
            Plot::Scatter { .. } | Plot::Ranking { .. } => Some("name"),
            Plot::Tornado { .. } => Some("parameter"),
            Plot::Heat { .. } | Plot::Drawing { .. } => None,
        }
    }

    /// The names that are not in the frame.
    fn other_names(&mut self) -> Vec<&mut String> {
        match &mut self.plot {
            Plot::Heat { x, y, .. } => {
                let names = [x, y].map(|it| {
                    if let Scale::Names(all) = &mut it.scale {
                        Some(all)
                    } else {
                        None
                    }
                });
                names.into_iter().flatten().flatten().collect()
            }
            Plot::Drawing { legend, .. } => legend.iter_mut().map(|(_, name)| name).collect(),
            _ => Vec::new(),
        }
    }

    /// The axes across, panel by panel, or those that are `upright`.
    fn axes(&mut self, upright: bool) -> Vec<&mut Axis> {
        match &mut self.plot {
            Plot::Curves(panels) => panels
                .iter_mut()
                .map(|it| if upright { &mut it.y } else { &mut it.x })
                .collect(),
            Plot::Scatter { x, y } | Plot::Heat { x, y, .. } => vec![if upright { y } else { x }],
            Plot::Ranking { x, .. } | Plot::Tornado { x, .. } if !upright => vec![x],
            _ => Vec::new(),
        }
    }

    pub(super) fn edited(&self) -> PolarsResult<(Self, Adjustments)> {
        let styling = &self.styling;
        let mut chart = self.clone();
        let mut adjustments = Adjustments {
            palette: styling.colours.clone(),
            ..Adjustments::default()
        };
        if !styling.series.is_empty() || !styling.order.is_empty() {
            chart.arrange(styling)?;
        }
        for note in &styling.notes {
            match chart.place(note) {
                Ok(at) => adjustments.notes.push((note.panel, at, note.text.clone())),
                Err(why) => adjustments
                    .misfits
                    .push(format!("the note “{}” has no place: {why}", note.text)),
            }
        }
        for choice in &styling.axes {
            let refusal = chart.set_axis(choice, &mut adjustments).err();
            let panel = if choice.panel == 0 {
                String::new()
            } else {
                (choice.panel + 1).to_string()
            };
            let axis = if choice.upright { "y" } else { "x" };
            adjustments
                .misfits
                .extend(refusal.map(|why| format!("`{axis}{panel}` cannot be set: {why}")));
        }
        if !styling.series.is_empty() {
            let name = |old: &str| {
                styling
                    .says(old, |it| it.name.clone())
                    .map_or(old.into(), |it| marked(old, &it))
            };
            let coloured = |old: String| Some((name(&old), styling.says(&old, |it| it.colour)?));
            adjustments.colours = chart.series().into_iter().filter_map(coloured).collect();
            chart
                .other_names()
                .into_iter()
                .for_each(|old| *old = name(old));
            if let Some(column) = chart.series_column() {
                let names: Vec<_> = chart
                    .frame
                    .texts(column)?
                    .iter()
                    .map(|old| name(old))
                    .collect();
                chart.frame.with_column(Column::new(column.into(), names))?;
            }
        }
        Ok((chart, adjustments))
    }

    /// Drops series, and puts the rest in order.
    fn arrange(&mut self, styling: &Styling) -> PolarsResult<()> {
        let wanted = |name: &str| styling.says(name, |it| it.wanted).unwrap_or(true);
        let rank = |name: &str| {
            styling
                .order
                .iter()
                .position(|it| Styling::means(it, name))
                .unwrap_or(usize::MAX)
        };
        let sorted = |names: &[String]| {
            let mut rows: Vec<_> = (0..names.len())
                .filter(|&row| wanted(&names[row]))
                .collect();
            rows.sort_by_key(|&row| rank(&names[row]));
            IdxCa::from_vec(
                "".into(),
                rows.into_iter().map(|row| row as IdxSize).collect(),
            )
        };
        if let Some(column) = self.series_column() {
            let names = self.frame.texts(column)?;
            // Two series stay two, even if the author gives them one name.
            if !self.frame.schema().contains("key") {
                self.frame.with_column(Column::new("key".into(), &names))?;
            }
            self.frame = self.frame.take(&sorted(&names))?;
        }
        match &mut self.plot {
            Plot::Heat { x, y, .. } => {
                for (column, axis) in [("y", y), ("x", x)] {
                    let Scale::Names(names) = &axis.scale else {
                        continue;
                    };
                    let name = |at: f64| names.get(at as usize).cloned().unwrap_or_default();
                    let names: Vec<_> = self.frame.numbers(column)?.into_iter().map(name).collect();
                    self.frame = self.frame.take(&sorted(&names))?;
                }
            }
            Plot::Drawing { shapes, legend, .. } => {
                for (swatch, _) in legend.extract_if(.., |(_, name)| !wanted(name)) {
                    shapes.retain(|shape| !swatch.stands_for(shape));
                }
                legend.sort_by_key(|(_, name)| rank(name));
            }
            _ => {}
        }
        Ok(())
    }

    fn set_axis(
        &mut self,
        choice: &AxisChoice,
        adjustments: &mut Adjustments,
    ) -> Result<(), String> {
        let mut axes = self.axes(choice.upright);
        let own = axes
            .get(choice.panel)
            .map(|axis| (**axis).clone())
            .ok_or("the figure has no such axis")?;
        let ends = choice
            .range
            .as_ref()
            .map(|ends| ends.each_ref().map(|end| position(&own.scale, end)));
        let range = match ends {
            Some(_) if matches!(own.scale, Scale::Names(_)) => {
                return Err(
                    "it holds names, which have no range; drop some under `series`".to_owned(),
                );
            }
            Some([low, high]) => Some((low?, high?)),
            None => None,
        };
        if range.is_some_and(|(low, high)| high - low <= 1e-6 * high.abs().max(1.0)) {
            return Err("its range must run from the lower end to the higher".to_owned());
        }
        // Panels that share the axis across keep sharing it.
        for (panel, axis) in axes.iter_mut().enumerate() {
            if panel == choice.panel || (!choice.upright && **axis == own) {
                adjustments.ranges.extend(range.map(|ends| AxisRange {
                    upright: choice.upright,
                    panel,
                    ends,
                }));
                axis.label = choice
                    .label
                    .as_ref()
                    .map_or(own.label.clone(), |it| marked(&own.label, it));
            }
        }
        Ok(())
    }

    fn place(&mut self, Note { at, panel, .. }: &Note) -> Result<(f64, f64), String> {
        let mut scale = |upright| {
            self.axes(upright)
                .get(*panel)
                .map(|axis| axis.scale.clone())
        };
        let (across, up) = match (scale(false), scale(true), &self.plot) {
            (Some(across), up, _) => (across, up.unwrap_or_else(|| Scale::Names(self.series()))),
            (.., Plot::Drawing { shapes, .. }) if *panel == 0 => {
                let tags = shapes.iter().filter_map(|it| match it {
                    Shape::Tags { names, .. } => Some(names),
                    _ => None,
                });
                if let ([typed], places @ [_, ..]) =
                    (&at[..], &tags.flatten().collect::<Vec<_>>()[..])
                {
                    let found = places.iter().find(|(_, name)| Styling::means(typed, name));
                    return found
                        .map(|(at, _)| *at)
                        .ok_or(format!("the map has no hex `{typed}`"));
                }
                (Scale::Number, Scale::Number)
            }
            _ => return Err(format!("the figure has no panel {}", panel + 1)),
        };
        let [x, y] = &at[..] else {
            return Err("`at` needs two values, across and up".to_owned());
        };
        Ok((position(&across, x)?, position(&up, y)?))
    }
}

/// A new name keeps the dagger of an assumed number.
fn marked(old: &str, new: &str) -> String {
    if old.contains('†') && !new.contains('†') {
        format!("{new}†")
    } else {
        new.to_owned()
    }
}

fn position(scale: &Scale, typed: &str) -> Result<f64, String> {
    let number = |text: &str| {
        let number = text
            .trim()
            .replace('−', "-")
            .parse::<f64>()
            .ok()
            .filter(|it| it.abs() < 1e12);
        number.ok_or(format!("`{typed}` is not a number"))
    };
    match scale {
        Scale::Number | Scale::Whole => number(typed),
        Scale::Date => calendar::parse(typed)
            .map(|day| day as f64)
            .ok_or(format!("`{typed}` is not a date like \"20 July\"")),
        Scale::Names(names) => {
            let place = names.iter().position(|name| Styling::means(typed, name));
            place
                .map(|place| place as f64)
                .ok_or(format!("it has no `{typed}`; {}", suggest(typed, names)))
        }
        Scale::Share | Scale::Percent => match number(typed.trim_end_matches('%'))? {
            small if small > 0.0 && small <= 1.0 && !typed.ends_with('%') => Err(format!(
                "`{typed}` could mean \"{typed}%\" or \"{}%\"; write one of those",
                (small * 1e6).round() / 1e4
            )),
            percent => Ok(percent / if *scale == Scale::Share { 100.0 } else { 1.0 }),
        },
    }
}
