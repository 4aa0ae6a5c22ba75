//! Everything that is settled before the first die: read from the parameters and checked once.

use super::charts::Charts;
use super::forces::{self, Profile};
use super::ground::Ground;
use super::plan::Plan;
use super::{Rules, Side, deploy, kinds, warnings};
use engine::Result;
use engine::params::Reader;

pub(crate) struct Setup {
    pub(crate) rules: Rules,
    pub(crate) charts: Charts,
    pub(crate) ground: Ground,
    /// A unit's number is its place here, the British first.
    pub(crate) units: Vec<Profile>,
    /// The units that the first, second and third lama join.
    pub(crate) lama_hosts: [usize; 3],
    /// The most figures that each side can begin with, whatever the plans.
    pub(crate) most_figures: [usize; 2],
}

impl Setup {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let ground = Ground::read(reader)?;
        let rules = Rules::read(reader)?;
        let charts = Charts::read(reader)?;
        let kinds = kinds::read(reader, &charts, rules.rulings.indian_rifles)?;
        let (mut units, mut fielded, mut lama_hosts) = (Vec::new(), Vec::new(), [0; 3]);
        let mut most_figures = [0, lama_hosts.len()];
        for side in Side::BOTH {
            let listed = forces::listed(reader, side, &kinds)?;
            let plan = Plan::read(reader, side, &kinds, &ground, rules.turns)?;
            let (mut army, forgone) = forces::muster(reader, &listed, &kinds, &plan, &ground, &charts)?;
            most_figures[side as usize] +=
                army.iter().map(|unit| unit.figures.total() as usize).sum::<usize>() + forgone;
            if side == Side::Tibetan {
                let hosts = forces::hosts(&plan, "lamas", &army)?;
                lama_hosts = [0, 1, 2].map(|nth| units.len() + hosts[nth % hosts.len()]);
            }
            forces::finish(&mut army, &charts, &rules.moving);
            deploy::deploy(reader, &mut army, &ground, &rules)?;
            warnings::orders(reader, &plan, &army);
            units.append(&mut army);
            fielded.extend(listed);
        }
        warnings::rules(reader, (&rules, &charts, &ground), &kinds, &fielded, &units);
        Ok(Self { rules, charts, ground, units, lama_hosts, most_figures })
    }
}
