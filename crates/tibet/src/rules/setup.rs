//! Everything that is settled before the first die: read from the parameters and checked once.

use super::charts::Charts;
use super::forces::{self, Profile};
use super::ground::Ground;
use super::house::{self, House};
use super::plan::Plan;
use super::{Rules, Side, deploy, facts, kinds, situation, warnings};
use engine::Result;
use engine::house::{Counter, Modified, Modifiers, Occasions, Score};
use engine::params::Reader;

/// What is settled as the table is set up, so that no modifier can change it.
const FIXED: [&str; 14] = [
    "table.width",
    "table.depth",
    "table.setup",
    "terrain.*",
    "bases.width",
    "bases.ranks",
    "bases.open_spacing",
    "forces.*",
    "units.*",
    "lamas.*_on",
    "victory.turns",
    "rulings.indian_rifles",
    "british.*",
    "tibetan.*",
];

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
    pub(crate) house: House,
    pub(crate) modifiers: Modifiers,
    /// All that is above, under each set of modifiers.
    modified: Modified<Self>,
    pub(crate) scoring: Option<Score>,
    /// Whether any house rule acts during a battle.
    pub(crate) has_house_rules: bool,
}

impl Setup {
    pub(crate) fn read(reader: &Reader) -> Result<Self> {
        let mut setup = Self::read_once(reader)?;
        let Self {
            ground,
            rules,
            units,
            house: House {
                events, arrivals, ..
            },
            ..
        } = &setup;
        let facts = situation::facts(ground, rules.turns, &events.counters, (0.0, 0.0));
        let modifiers = Modifiers::read(reader, &facts, situation::TURN, &FIXED)?;
        let modified = modifiers.each_set(reader, Self::read_once)?;

        let occasions = Occasions {
            members: units.len() as u32,
            times: &|_| rules.turns,
        };
        let counters = events.counters_at_the_end(
            &Vec::from_iter(modified.iter().map(|it| &it.house.events)),
            &occasions,
        );
        let facts = |least, most| situation::facts(ground, rules.turns, &counters, (least, most));
        let score = || {
            Score::read(
                reader,
                engine::house::UsualScore {
                    name: "victory_points",
                    formula: "0",
                    win: "field_won",
                },
                facts,
                situation::END,
                (0.0, 0.0),
            )
        };
        let scoring = (!reader.keys("scoring").is_empty())
            .then(score)
            .transpose()?;
        setup.has_house_rules =
            !(events.all.is_empty() && arrivals.is_empty() && modifiers.is_empty());
        setup.house.events.counters = counters;
        Ok(Self {
            modifiers,
            modified,
            scoring,
            ..setup
        })
    }

    /// The rules while that `set` of modifiers holds.
    pub(crate) fn under(&self, set: usize) -> &Self {
        self.modified.under(set).unwrap_or(self)
    }

    fn read_once(reader: &Reader) -> Result<Self> {
        let ground = Ground::read(reader)?;
        let rules = Rules::read(reader)?;
        let charts = Charts::read(reader)?;
        let kinds = kinds::read(reader, &charts, rules.rulings.indian_rifles)?;
        let known = [
            facts::facts(rules.turns),
            situation::facts(&ground, rules.turns, &[], (0.0, 0.0)),
        ];
        let counters = Counter::read_all(reader, known.iter().flatten())?;
        let [seen, known] = known.map(|facts| {
            Vec::from_iter(facts.into_iter().chain(counters.iter().map(Counter::fact)))
        });
        let mut knobs = Vec::new();
        let (mut units, mut fielded, mut lama_hosts) = (Vec::new(), Vec::new(), [0; 3]);
        let mut most_figures = [0, lama_hosts.len()];
        for side in Side::BOTH {
            let listed = forces::listed(reader, side, &kinds)?;
            knobs.push(reader.knobs(&format!("{}.knobs", side.key()))?);
            let plan = Plan::read(
                reader,
                side,
                &kinds,
                &ground,
                (&seen, &knobs[side as usize]),
            )?;
            let (mut army, forgone) =
                forces::muster(reader, &listed, &kinds, &plan, &ground, &charts)?;
            most_figures[side as usize] += army
                .iter()
                .map(|unit| unit.figures.total() as usize)
                .sum::<usize>()
                + forgone;
            if side == Side::Tibetan {
                let hosts = forces::hosts(&plan, "lamas", &army)?;
                lama_hosts = [0, 1, 2].map(|nth| units.len() + hosts[nth % hosts.len()]);
            }
            forces::finish(&mut army, &charts, &rules.moving);
            house::hold_back(reader, &kinds, &mut army)?;
            deploy::deploy(reader, &mut army, &ground, &rules)?;
            warnings::orders(reader, &plan, &army);
            units.append(&mut army);
            fielded.extend(listed);
        }
        warnings::rules(reader, (&rules, &charts, &ground), &kinds, &fielded, &units);
        let house = House::read(
            reader,
            (&known, &counters),
            (&kinds, &units),
            (&knobs, rules.turns),
        )?;
        let (modifiers, modified, scoring, has_house_rules) = Default::default();
        Ok(Self {
            rules,
            charts,
            ground,
            units,
            lama_hosts,
            most_figures,
            house,
            modifiers,
            modified,
            scoring,
            has_house_rules,
        })
    }
}
