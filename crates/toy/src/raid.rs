//! One side. Each man, on his own dice, must pass the hazards, the river and any looting:
//!
//! - survival = (1 - hazards) × (1 - drown) × (1 - 10% × the chance of looting), where `hazards`
//!   is the sum of the row, halved by `rulings.cover`, and `drown` is doubled by a high river
//!   and rises a point for each day after 15 July;
//! - face = men × survival + prize × the chance of looting - |pace - 4|;
//! - `officer_survives` is a yes or no with the same chance as survival.
//!
//! As printed that is 0.7 × 0.8 × 0.95 = 53.2%, and 5.32 + 1.5 - 2 = 4.82 face. `idle` does nothing.
//!
//! The hazards, the river and the looting take a day each, and a raid counts as won if the officer survives.

use super::{Playing, Rules, Toy};
use engine::Result;
use engine::dice::{Chance, Dice, Draw, Stream, Streams};
use engine::estimate::Estimate;
use engine::expr::{Condition, Fact, Scope};
use engine::figure::{Axis, Curves, Figure, Mark, Plot, Scale, Series, Style};
use engine::game::{Course, Edge, Firing, Game, Layout, Metric, Stake, Totals};
use engine::master::Dilemma;
use engine::params::Reader;
use std::sync::Arc;

const RULES: &str = r#"
title = "The raid"
men = 10 # article: Men in the party
start = "15 July" # article: Start date
prize = 3 # article: Face for looting
idle = 5 # assumed: A number that changes nothing

[hazards] # article: Hazards
air = 20 # Chance of aircraft
patrol = 10 # Chance of a patrol
tank = 0 # Chance of a tank

[river]
drown = 20 # assumed, plausible 10..30: Chance of drowning

[rulings] # ruling: Rulings
cover = false # Cover halves the hazards
river = "low" # State of the river
"#;

pub(super) const FILES: &[(&str, &str)] = &[
    ("scenarios/raid.toml", RULES),
    (
        "policies/raid/historical.toml",
        "knobs = { pace = 2, greed = 3 }\nwhen.loot = 'die <= greed'",
    ),
    (
        "policies/raid/careful.toml",
        "extends = 'historical'\nknobs.greed = 0",
    ),
    (
        "policies/raid/greedy.toml",
        "extends = 'historical'\nknobs.greed = 6",
    ),
];

const HAZARDS: [&str; 3] = ["hazards.air", "hazards.patrol", "hazards.tank"];

struct Raid {
    men: i64,
    prize: i64,
    /// The top of each hazard's band on one roll.
    bands: Vec<Chance>,
    drown: Chance,
}

struct Policy {
    loot: Condition,
    /// The face that its pace costs.
    dawdling: i64,
}

/// What the dice hold for one man.
struct Luck {
    hazard: Option<usize>,
    sinks: bool,
    is_caught_if_looting: bool,
}

/// The choice of the last day.
struct Looting<'l>(&'l Raid);

const DAYS: usize = 3;

pub(super) fn build(reader: &Reader) -> Result<Box<dyn Game>> {
    let men = reader.at("men").whole(1..=60)?;
    let late = reader.at("start").date()? - 196;
    let prize = reader.at("prize").whole(0..=20)?;
    reader.at("idle").whole(0..=10)?;
    let shelter = if reader.at("rulings.cover").switch()? {
        0.5
    } else {
        1.0
    };
    let mut total = 0.0;
    let mut bands = Vec::new();
    for key in HAZARDS {
        total += reader.at(key).percent(0.0..=100.0)?;
        bands.push(Chance::percent(total * shelter));
    }
    if total > 100.0 {
        return Err(reader
            .at("hazards")
            .problem(format!("the hazards come to {total}%, which is over 100%")));
    }
    let flood = reader
        .at("rulings.river")
        .choice(&[("low", 1.0), ("high", 2.0)])?;
    let drown =
        Chance::percent(reader.at("river.drown").percent(0.0..=100.0)? * flood + late as f64);
    let layout = Layout {
        metrics: vec![
            Metric::share("survival", "Men who arrive", men)
                .good(true)
                .main(),
            Metric {
                range: -20..=80,
                ..Metric::count("face", "Face", 0)
            }
            .good(true)
            .main(),
            Metric::count("drowned", "Men drowned", men)
                .good(false)
                .main(),
            Metric::share("officer_survives", "Officer survives", 1).good(true),
        ],
        counters: HAZARDS.len() + 61,
        score: 1,
        rank: 1,
        prices: vec!["prize".into()],
        history: Some(Mark {
            at: 0.48,
            label: "History".into(),
        }),
        noun: ("raid", "raids"),
        year: 1945,
        ..Layout::default()
    };
    Toy::build(
        layout,
        Raid {
            men,
            prize,
            bands,
            drown,
        },
        1,
        reader,
    )
}

impl Policy {
    fn loots(&self, dice: Dice) -> bool {
        let die = dice.stream(0, 0).die(6);
        self.loot.holds(|_| die.into())
    }
}

impl Raid {
    fn luck(&self, rolls: &mut Stream) -> Luck {
        let roll = rolls.draw();
        Luck {
            hazard: self.bands.iter().position(|band| band.covers(roll)),
            sinks: rolls.happens(self.drown),
            is_caught_if_looting: rolls.die(10) == 1,
        }
    }

    /// Whether the officer, who rolls first, would be lost on each day.
    fn officers_perils(&self, loots: bool, dice: Dice) -> [bool; DAYS] {
        let luck = self.luck(&mut dice.stream(1, 0));
        [
            luck.hazard.is_some(),
            luck.sinks,
            loots && luck.is_caught_if_looting,
        ]
    }
}

impl Dilemma for Looting<'_> {
    type Order = bool;

    fn orders(&self) -> &[bool] {
        &[false, true]
    }

    fn worth(&self, loots: bool, dice: Dice) -> f64 {
        let [.., is_caught] = self.0.officers_perils(loots, dice);
        (!is_caught).into()
    }
}

impl Rules for Raid {
    type Plan = Policy;

    fn read_plan(&self, _side: usize, reader: &Reader) -> Result<Policy> {
        let knobs = reader.knobs("policy.knobs")?;
        let scope = Scope {
            facts: &[Fact::whole("die", 1, 6, "a die")],
            knobs: &knobs,
            moment: 1,
        };
        let loot = reader.at("policy.when.loot").condition(&scope)?;
        let pace = reader.at("policy.knobs.pace");
        let dawdling = (pace.value()?.percent().unwrap_or(0.0) - 4.0)
            .abs()
            .min(20.0)
            .round() as i64;
        Ok(Policy { loot, dawdling })
    }

    fn play(
        &self,
        plans: &[Arc<Policy>],
        dice: Dice,
        row: &mut [i64],
        mut counts: Option<&mut [u64]>,
    ) {
        let policy = &plans[0];
        let loots = policy.loots(dice);
        let mut count = |cell: usize| counts.iter_mut().for_each(|counts| counts[cell] += 1);
        let mut rolls = dice.stream(1, 0);
        row.fill(0);
        for man in 0..self.men {
            let luck = self.luck(&mut rolls);
            if let Some(hazard) = luck.hazard {
                count(hazard);
            } else if luck.sinks {
                row[2] += 1;
            } else if !(loots && luck.is_caught_if_looting) {
                row[0] += 1;
                row[3] |= i64::from(man == 0);
            }
        }
        row[1] = row[0] + self.prize * i64::from(loots) - policy.dawdling;
        count(HAZARDS.len() + row[0] as usize);
    }

    fn course(&self, playing: Playing<Policy>) -> Option<Course> {
        let perils = |dice| self.officers_perils(playing.plans[0].loots(dice), dice);
        let wins_after = |days: usize| {
            let survives = |nth| !perils(playing.imagination.dice(nth))[days..].contains(&true);
            playing.playouts.wins(survives)
        };
        let fatal_day = perils(playing.dice).iter().position(|&is_lost| is_lost);
        Some(Course {
            period: "day".into(),
            wins: (0..=fatal_day.unwrap_or(DAYS - 1))
                .map(wins_after)
                .collect(),
            is_won: fatal_day.is_none(),
        })
    }

    fn stakes(&self, playing: Playing<Policy>) -> Vec<Stake> {
        if self.officers_perils(false, playing.dice).contains(&true) {
            return Vec::new();
        }
        vec![Stake {
            side: 0,
            kind: "whether to loot".into(),
            period: DAYS as u32,
            one_in: 1,
            edge: Some(Edge::of(
                &Looting(self),
                playing.imagination,
                playing.playouts.most,
            )),
        }]
    }

    fn figures(&self, totals: &Totals) -> Vec<Figure> {
        let cells = totals.counts[HAZARDS.len()..][..=self.men as usize]
            .iter()
            .zip(0..);
        let points =
            cells.map(|(&games, men)| (f64::from(men), Estimate::wilson(games, totals.games)));
        let series = vec![Series {
            name: "Raids".into(),
            points: points.collect(),
        }];
        let x = Axis::new("Men who arrive", Scale::Whole);
        let y = Axis::new("Raids", Scale::Share);
        let plot = Plot::Curves(vec![Curves::new(Style::Bars, x, y, series)]);
        vec![Figure {
            name: "arrivals".into(),
            title: "Arrivals".into(),
            caption: "Men home.".into(),
            plot,
        }]
    }

    fn firings(&self, counts: &[u64]) -> Vec<Firing> {
        let firing = |(key, &times): (&&str, &u64)| Firing {
            label: (*key).into(),
            keys: vec![(*key).into()],
            times,
        };
        HAZARDS.iter().zip(counts).map(firing).collect()
    }
}
