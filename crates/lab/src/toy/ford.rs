//! One side, whose best policy needs a condition. The water's `depth` is a d6 and one day in two is
//! `dry`; a second d6, `omen`, means nothing. The ferry gets across with the chance `ferry`. Wading
//! does with the chance `wading`, less 10 points for each depth over 1, and less 40 more in the rain.

use super::{Rules, Toy};
use engine::Result;
use engine::dice::{Chance, Dice, Draw, Streams};
use engine::expr::{Condition, Fact, Scope};
use engine::game::{Game, Layout, Metric};
use engine::moves::Decision;
use engine::params::{Params, Reader};
use std::sync::Arc;

const RULES: &str = "ferry = 70 # assumed, plausible 68..72: The ferry gets across
wading = 100 # article: Wading gets across";

pub(super) const FILES: &[(&str, &str)] = &[
    ("scenarios/ford.toml", RULES),
    ("policies/ford/historical.toml", "when.wade = 'never'"),
];

const WADE: &str = "policy.when.wade";

struct Ford {
    ferry: f64,
    wading: f64,
}

fn waded(wading: f64, depth: u32, dry: bool) -> f64 {
    (wading - 10.0 * f64::from(depth - 1) - if dry { 0.0 } else { 40.0 }).max(0.0)
}

/// What the best policy gives, by enumeration.
pub(crate) fn best(ferry: f64, wading: f64) -> f64 {
    (1..=6)
        .flat_map(|depth| [true, false].map(|dry| waded(wading, depth, dry).max(ferry)))
        .sum::<f64>()
        / 1200.0
}

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let ferry = reader.at("ferry").percent(0.0..=100.0)?;
    let wading = reader.at("wading").percent(0.0..=100.0)?;
    let metrics = vec![Metric::share("crossed", "Crossings", 1).good(true).main()];
    let layout = Layout {
        metrics,
        noun: ("crossing", "crossings"),
        ..Layout::default()
    };
    Toy::build(layout, Ford { ferry, wading }, 1, reader)
}

impl Rules for Ford {
    /// When to wade.
    type Plan = Condition;

    fn read_plan(&self, _side: usize, reader: &Reader) -> Result<Condition> {
        let facts = [
            Fact::whole("depth", 1, 6, ""),
            Fact::truth("dry", ""),
            Fact::whole("omen", 1, 6, ""),
        ];
        reader.at(WADE).condition(&Scope {
            facts: &facts,
            knobs: &reader.knobs("policy.knobs")?,
            moment: 1,
        })
    }

    fn play(&self, plans: &[Arc<Condition>], dice: Dice, row: &mut [i64], _: Option<&mut [u64]>) {
        let mut dice = dice.stream(0, 0);
        let facts = [dice.die(6), dice.die(2) - 1, dice.die(6)];
        let wades = plans[0].holds(|fact| facts[fact].into());
        let chance = if wades {
            waded(self.wading, facts[0], facts[1] == 1)
        } else {
            self.ferry
        };
        row[0] = dice.happens(Chance::percent(chance)).into();
    }

    // The best depth is not among them, so the search must move the number.
    fn decisions(&self, params: &Params) -> Vec<Decision> {
        let tests = ["omen <= 3", "depth <= 1", "dry"].map(str::to_owned).into();
        vec![Decision {
            key: WADE.into(),
            now: params.spelt_out(WADE).unwrap_or_default(),
            tests,
            with: Vec::new(),
        }]
    }
}
