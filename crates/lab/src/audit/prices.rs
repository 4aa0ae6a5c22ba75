//! Where the score comes from: each price is set to 0 in turn, and the score that goes is its part.

use super::finding::{Finding, Kind, Report, quoted};
use super::{Inquiry, Setup};
use crate::gap::{self, scaled};
use crate::search::{Setting, named};
use crate::wording;
use engine::estimate::{Estimate, Unit};
use engine::figure::{Figure, Mark, Plot, Ranking};
use engine::params::Param;
use engine::table::{Cell, Table};

/// A price dominates if it brings in more than this share of all that the best scorer earns.
const DOMINANT: f64 = 0.5;

impl Inquiry<'_> {
    /// Each price that is not 0, and the setting that would make it so.
    pub(super) fn prices(&self) -> Vec<(&Param, Setting)> {
        let prices = self.layout.prices.iter().filter_map(|key| self.built().params.get(key));
        let priced = prices.filter(|price| price.number().is_some_and(|number| number != 0.0));
        priced.map(|price| (price, (price.key.clone(), price.value_at(0.0)))).collect()
    }

    /// The setup with the best mean of `metric` for the first side.
    pub(super) fn best_at(&self, metric: usize) -> &Setup {
        let worth = |totals| gap::direction(&self.layout.metrics[metric], 0) * self.mean(totals, metric);
        let best = self.played.iter().rev().max_by(|a, b| worth(&a.1).total_cmp(&worth(&b.1)));
        best.expect("there is a setup").0
    }
}

/// The setup's score, and each price's part in it.
fn parts(inquiry: &Inquiry, setup: &Setup) -> Option<(Estimate, Vec<Option<Estimate>>)> {
    let score = inquiry.layout.score;
    let edits = [Vec::new()].into_iter().chain(inquiry.prices().into_iter().map(|(_, zero)| vec![zero]));
    let mut played =
        setup.versus(&inquiry.lab.confirming(), &edits.collect::<Vec<_>>(), inquiry.games).into_iter();
    let whole = played.next()??.metrics[score];
    Some((whole, played.map(|without| Some(scaled(without?.difference(score), -1.0))).collect()))
}

pub(super) fn examine(inquiry: &Inquiry) -> Report {
    let (layout, prices) = (inquiry.layout, inquiry.prices());
    let (score, best) = (&layout.metrics[layout.score], inquiry.best_at(layout.score));
    let mut setups = vec![best, inquiry.played[0].0];
    setups.dedup_by_key(|setup| setup.name());
    let measured: Option<Vec<_>> = setups.iter().map(|setup| parts(inquiry, setup)).collect();
    let Some(measured) = measured.filter(|_| !prices.is_empty()) else { return Report::default() };

    let title = format!("Where {} comes from", named(score));
    let mut table = Table::new("score", &title, &["Earned for", "Price"]);
    table.columns.extend(setups.iter().map(|setup| format!("With {}", setup.name())));
    let cell = |part: Option<Estimate>| part.map(|part| Cell::estimate(part, score.unit)).unwrap_or_default();
    for (place, (price, _)) in prices.iter().enumerate() {
        let parts = measured.iter().map(|(_, parts)| cell(parts[place]));
        table.rows.push([Cell::text(&price.description), price.cell()].into_iter().chain(parts).collect());
    }
    let wholes = measured.iter().map(|(whole, _)| cell(Some(*whole)));
    table.rows.push([Cell::text("In all"), Cell::default()].into_iter().chain(wholes).collect());

    let (whole, parts) = &measured[0];
    let mut ranked: Vec<(&Param, Estimate)> =
        prices.iter().zip(parts).filter_map(|((price, _), part)| Some((*price, (*part)?))).collect();
    ranked.sort_by(|a, b| b.1.mean.total_cmp(&a.1.mean));
    let lost: f64 = ranked.iter().map(|(_, part)| part.mean.min(0.0)).sum();
    let earned = ranked.iter().map(|(_, part)| part.mean.max(0.0)).sum::<f64>().max(whole.mean - lost);
    let dominant = ranked.first().filter(|(_, part)| part.low > DOMINANT * earned && part.low > 0.0);
    let finding = dominant.map(|(price, part)| {
        let text = format!(
            "{} dominates the score: with {}, the policy that scores best, it brings in {} a {}, which is {} of all the {} earned.",
            quoted(price),
            best.name(),
            part.show(score.unit),
            layout.noun.0,
            Unit::Share.show(part.mean / earned, 0),
            named(score)
        );
        Finding::new(Kind::DominatesScore, [&price.key], text).with(format!("{} from {}", score.label, quoted(price)), *part, score.unit)
    });
    let figure = Figure {
        name: "score".into(),
        title,
        caption: format!(
            "What each price adds to the average score of {}, the policy that scores best, found by setting it to 0 on the same dice. {}, seed {}; ranges are 95% intervals.",
            best.name(),
            wording::games(inquiry.games, layout),
            inquiry.lab.seed
        ),
        plot: Plot::Ranking(Ranking {
            x: gap::axis(score),
            rows: ranked.iter().map(|(price, part)| (price.description.clone(), *part)).collect(),
            marks: vec![Mark { at: 0.0, label: String::new() }],
        }),
    };
    let figures = (!ranked.is_empty()).then_some(figure).into_iter().collect();
    Report { findings: finding.into_iter().collect(), tables: vec![table], figures, ..Report::default() }
}
