//! A game knows no frames, and hands over its figures as plain lists.

use super::{Chart, Plot};
use crate::frame::{Frame, Table, files::Reader};
use crate::row;
use engine::estimate::Unit;
use engine::figure::{self, Curves, Drawing, Figure, Recast, Series};

impl From<&Figure> for Chart {
    fn from(figure: &Figure) -> Self {
        let chart = match figure.plot.clone() {
            figure::Plot::Curves(panels) => curves(panels),
            figure::Plot::Recast(Recast { drawn, filed, .. }) => Self {
                filed: Some(curves(filed).into()),
                ..curves(drawn)
            },
            figure::Plot::Drawing(Drawing {
                width,
                height,
                shapes,
                legend,
                data,
            }) => {
                let frame = Table::from(&data)
                    .data(Reader::Spreadsheet)
                    .expect("its columns are of one length");
                Self::new(
                    frame,
                    Plot::Drawing {
                        width,
                        height,
                        shapes,
                        legend,
                    },
                )
            }
        };
        chart.titled(&figure.name, &figure.title, &figure.caption)
    }
}

fn curves(mut panels: Vec<Curves>) -> Chart {
    let mut rows = Vec::new();
    for (panel, curves) in panels.iter_mut().enumerate() {
        for (key, Series { name, points }) in curves.series.drain(..).enumerate() {
            rows.extend(
                points
                    .iter()
                    .map(|&(x, y)| row![panel, key, &name, x, (y, Unit::Plain)]),
            );
            rows.extend(points.is_empty().then(|| row![panel, key, name]));
        }
    }
    Chart::new(
        Frame::for_chart(&["panel", "key", "series", "x", "mean"], rows),
        Plot::Curves(panels),
    )
}
