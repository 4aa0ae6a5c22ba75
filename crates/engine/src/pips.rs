//! A chance written as a roll of dice: `1 in 6`, `1/6`, `01-30`, `5+`, `1-2 on d6`, `8+ on 2d6`, `d6 + 1 >= 5`.

use crate::band::{Band, tidy};
use crate::dice::Chance;
use crate::expr::{Clause, Expected, Formula, Parsed, Rolled, Scope, Writer};
use crate::throw::Throw;
use std::ops::Range;
use std::sync::Arc;

const MOST_SIDES: u32 = 1000;
const MOST_TOTALS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Pips {
    dice: Arc<Outcomes>,
    style: Style,
    /// The places, among the totals, of those that succeed.
    hits: Range<usize>,
    /// How many pips beyond always (above 0) or never (below) it was written, as `1+ on 2d6` is by one.
    spare: i64,
}

/// All that some dice can come to, with anything that is added to them.
#[derive(Debug, PartialEq)]
struct Outcomes {
    name: String,
    sides: u32,
    has_pips: bool,
    /// Lowest first.
    totals: Vec<Total>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Total {
    total: i64,
    /// In proportion to its chance.
    ways: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Style {
    /// With what stands between the numbers.
    OutOf(&'static str),
    Percentile,
    /// `5+`, with no die named.
    Bare,
    OrMore,
    OrLess,
    Range,
}

/// What is wrong with something that was meant as such a chance, and the fix.
type Slip = (String, String);

impl Outcomes {
    fn die(sides: u32) -> Self {
        let totals = (1..=sides.into())
            .map(|total| Total { total, ways: 1.0 })
            .collect();
        Self {
            name: Throw::die(sides).to_string(),
            sides,
            has_pips: true,
            totals,
        }
    }

    /// `None` unless `text` is dice and numbers alone, with few enough whole totals to list.
    fn parse(text: &str) -> Option<Self> {
        let parsed = Parsed::new(text, &Scope::NOTHING, Expected::Number, Writer::Rule).ok()?;
        let sides = parsed.handfuls.sides().filter(|_| !parsed.node.is_test())?;
        let name = parsed
            .handfuls
            .alone(&parsed.node)
            .map_or(text.trim().to_owned(), Throw::to_string);
        let has_pips = parsed.handfuls.have_pips();
        let totals = Rolled::new(text, parsed, Formula::new).totals(|_| 0.0)?;
        if totals.len() > MOST_TOTALS || totals.iter().any(|total| total.value.fract() != 0.0) {
            return None;
        }
        // Counted in whole ways where that can be done, a third of a d6 is the same number however it is written.
        let rarest = totals.iter().map(|total| total.chance).fold(1.0, f64::min);
        let ways = |chance: f64| match chance / rarest {
            ways if (ways - ways.round()).abs() < 1e-9 * ways => ways.round(),
            ways => ways,
        };
        let totals = totals
            .iter()
            .map(|it| Total {
                total: it.value as i64,
                ways: ways(it.chance),
            })
            .collect();
        Some(Self {
            name,
            sides,
            has_pips,
            totals,
        })
    }

    fn least(&self) -> i64 {
        self.totals[0].total
    }

    fn most(&self) -> i64 {
        self.totals[self.totals.len() - 1].total
    }
}

impl Pips {
    /// `Ok(None)` if `text` is none of the forms.
    pub fn read(text: &str) -> Result<Option<Self>, Slip> {
        let text = tidy(text);
        if let Some(pips) = Self::out_of(&text)? {
            return Ok(Some(pips));
        }
        if let Some((band, dice)) = text.split_once(" on ") {
            let dice = dice.trim_start_matches("a ");
            return Band::parse(band).map_or(Ok(None), |band| Self::on(band, dice));
        }
        if let Some(band) = Band::parse(&text) {
            return Self::bare(band, &text);
        }
        let test = equal_to_a_band(&text).or_else(|| Clause::band_of(&text));
        test.map_or(Ok(None), |(dice, band)| Self::on(band, &dice))
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::read(text).ok()?
    }

    /// Any chance on `dice`, such as `2d6`, from which to take its [`Self::scale`].
    pub fn on_dice(dice: &str) -> Option<Self> {
        Some(Self::new(
            Outcomes::parse(dice)?,
            Style::OrMore,
            Band {
                low: None,
                high: None,
            },
        ))
    }

    fn new(dice: Outcomes, style: Style, band: Band) -> Self {
        let below = |end: i64| dice.totals.partition_point(|it| it.total < end);
        let hits = below(band.first())..below(band.last().saturating_add(1));
        let spare = match (band.low, band.high) {
            (Some(low), None) => low.clamp(dice.least(), dice.most() + 1) - low,
            (None, Some(high)) => high - high.clamp(dice.least() - 1, dice.most()),
            _ => 0,
        };
        Self {
            dice: dice.into(),
            style,
            hits,
            spare,
        }
    }

    fn out_of(text: &str) -> Result<Option<Self>, Slip> {
        for between in [" in ", "/"] {
            let Some((hits, sides)) = text.split_once(between) else {
                continue;
            };
            let (Ok(hits), Ok(sides)) = (hits.trim().parse::<u32>(), sides.trim().parse()) else {
                continue;
            };
            if !(1..=MOST_SIDES).contains(&sides) || hits > sides {
                return Err((
                    format!("`{text}` is not so many faces of a die with at most {MOST_SIDES}"),
                    "write it like \"1 in 6\", or as a percentage".to_owned(),
                ));
            }
            let band = Band {
                low: None,
                high: Some(hits.into()),
            };
            return Ok(Some(Self::new(
                Outcomes::die(sides),
                Style::OutOf(between),
                band,
            )));
        }
        Ok(None)
    }

    fn on(band: Band, dice: &str) -> Result<Option<Self>, Slip> {
        let Some(dice) = Outcomes::parse(dice) else {
            return Ok(None);
        };
        let style = match (band.low, band.high) {
            (_, None) => Style::OrMore,
            (None, _) => Style::OrLess,
            _ => Style::Range,
        };
        let least = dice.least();
        let most = dice.most();
        // One past the end is how "never" is written.
        let spare = i64::from(style != Style::Range);
        let fits = |end: i64| (least.min(1) - spare..=most + spare).contains(&end);
        if !band.low.into_iter().chain(band.high).all(fits) {
            return Err((
                format!(
                    "{} runs from {least} to {most}, so it cannot roll {band}",
                    dice.name
                ),
                "write it like \"1-2 on d6\" or \"8+ on 2d6\"".to_owned(),
            ));
        }
        Ok(Some(Self::new(dice, style, band)))
    }

    fn bare(band: Band, text: &str) -> Result<Option<Self>, Slip> {
        let could_be_on = |sides: u32, low: i64, high: i64| {
            Err((
                format!("`{text}` could be faces of a d{sides} or of percentile dice"),
                format!(
                    "write \"{low}-{high} on d{sides}\", or \"{low:02}-{high:02}\" for {}%",
                    high - low + 1
                ),
            ))
        };
        let is_two_digits = text.starts_with('0');
        match (band.low, band.high) {
            (Some(1..=6), None) => Ok(Some(Self::new(Outcomes::die(6), Style::Bare, band))),
            (_, None) | (None, _) => Err((
                format!("`{text}` does not say which dice are rolled"),
                format!(
                    "name them, as in \"{band} on {}\"",
                    if band.first() > 6 { "2d6" } else { "d6" }
                ),
            )),
            _ if text != "00" && text.parse::<i64>().is_ok() => Ok(None),
            (Some(low @ 1..), Some(high @ ..=6)) if !is_two_digits => could_be_on(6, low, high),
            (Some(low @ 1..), Some(high @ ..=9)) if !is_two_digits => could_be_on(10, low, high),
            // On a d20, 1-20 would be no chance but a certainty.
            (Some(low @ 1..=9), Some(high @ ..=20)) if !is_two_digits && high - low < 19 => {
                could_be_on(20, low, high)
            }
            (Some(1..), Some(..=100)) => {
                Ok(Some(Self::new(Outcomes::die(100), Style::Percentile, band)))
            }
            _ => Err((
                format!("`{text}` is not a run of percentile dice, which go from 01 to 00"),
                "write it like \"01-30\", or name the dice, as in \"1-3 on d10\"".to_owned(),
            )),
        }
    }

    pub fn percent(&self) -> f64 {
        let ways = |totals: &[Total]| totals.iter().map(|total| total.ways).sum::<f64>();
        // Adding 0 turns the -0 of an empty sum into 0.
        100.0 * ways(&self.dice.totals[self.hits.clone()]) / ways(&self.dice.totals) + 0.0
    }

    pub fn has_dice_of(&self, other: &Self) -> bool {
        self.dice.name == other.dice.name
    }

    /// The sides of its largest die.
    pub(crate) fn sides(&self) -> u32 {
        self.dice.sides
    }

    /// Whether it is plain what adding 1 to its roll means.
    pub(crate) fn has_pips(&self) -> bool {
        self.dice.has_pips
    }

    /// Every chance that these dice give, a pip apart and written alike, from never to always.
    pub fn scale(&self) -> Vec<Self> {
        (0..=self.dice.totals.len())
            .map(|pips| self.with_hits(pips))
            .collect()
    }

    /// `5+` made easier by one pip is `4+`, and by -1, `6+`.
    pub(crate) fn eased_by(&self, pips: i64) -> Self {
        let hits = self.hits.len() as i64 + self.spare + pips;
        self.with_hits(hits.clamp(0, self.dice.totals.len() as i64) as usize)
    }

    fn with_hits(&self, hits: usize) -> Self {
        if hits == self.hits.len() {
            return self.clone();
        }
        let all = self.dice.totals.len();
        let from_top = match self.style {
            Style::Bare | Style::OrMore => true,
            Style::Range => self.hits.end == all && self.hits.start > 0,
            _ => false,
        };
        let start = if from_top {
            all - hits
        } else {
            self.hits.start.min(all - hits)
        };
        Self {
            hits: start..start + hits,
            spare: 0,
            ..self.clone()
        }
    }

    /// "4 on d6, needing 5+": a roll that succeeds just when `draw` does, and is as likely as on real dice.
    pub fn rolled(&self, draw: u32) -> String {
        let totals = &self.dice.totals;
        let misses = (0..totals.len())
            .rev()
            .filter(|place| !self.hits.contains(place));
        let all: f64 = totals.iter().map(|total| total.ways).sum();
        let mut so_far = 0.0;
        let shown = self
            .hits
            .clone()
            .chain(misses)
            .map(|place| totals[place])
            .find(|total| {
                so_far += total.ways;
                Chance::percent(100.0 * so_far / all).covers(draw)
            });
        let needs = self
            .band()
            .map_or("more than it can roll".to_owned(), |band| band.to_string());
        format!(
            "{} on {}, needing {needs}",
            shown.map_or(0, |it| it.total),
            self.dice.name
        )
    }

    /// Its dice and the totals that succeed, "2d6" and "8+", unless it was written as odds.
    pub(crate) fn as_a_roll(&self) -> Option<(String, String)> {
        let totals = match self.style {
            Style::OutOf(_) => return None,
            Style::Percentile => self.to_string().replace('-', "–"),
            _ => self.band()?.printed(),
        };
        Some((self.dice.name.clone(), totals))
    }

    fn band(&self) -> Option<Band> {
        let hits = &self.dice.totals[self.hits.clone()];
        let [low, high] = [hits.first()?, hits.last()?].map(|it| Some(it.total));
        Some(match self.style {
            Style::Bare | Style::OrMore => Band { low, high: None },
            Style::OrLess => Band { low: None, high },
            _ => Band { low, high },
        })
    }
}

/// The dice and the band of `d6 = 5+`, which is a chance but no expression.
fn equal_to_a_band(text: &str) -> Option<(String, Band)> {
    let bracketed = text.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let text = bracketed.unwrap_or(text);
    let (left, right) = text.split_once("==").or(text.split_once('='))?;
    if left.ends_with(['<', '>', '!']) {
        return None;
    }
    match Band::parse(right) {
        Some(band) => Some((left.to_owned(), band)),
        None => Some((right.to_owned(), Band::parse(left)?)),
    }
}

impl std::fmt::Display for Pips {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let dice = &self.dice.name;
        match (self.style, self.band()) {
            (Style::OutOf(between), _) => {
                write!(f, "{}{between}{}", self.hits.len(), self.dice.most())
            }
            (Style::Percentile, None) => f.write_str("0"),
            (Style::Percentile, Some(band)) if band.first() == 100 => f.write_str("00"),
            (Style::Percentile, Some(band)) => write!(f, "{:02}-{:02}", band.first(), band.last()),
            (Style::OrLess, None) => write!(f, "{} or less on {dice}", self.dice.least() - 1),
            (_, None) => write!(f, "{}+ on {dice}", self.dice.most() + 1),
            (Style::Bare, Some(band)) => write!(f, "{band}"),
            (_, Some(band)) => write!(f, "{band} on {dice}"),
        }
    }
}
