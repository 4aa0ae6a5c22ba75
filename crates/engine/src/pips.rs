//! A chance written as a roll of dice: `1 in 6`, `1/6`, `01-30`, `5+`, `1-2 on d6`, `8+ on 2d6`.

use crate::band::{Band, tidy};
use crate::dice::Chance;
use crate::throw::Throw;
use std::ops::Range;
use winnow::Parser;

const MOST_SIDES: u32 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Pips {
    throw: Throw,
    style: Style,
    /// Each total and the ways of rolling it, lowest first.
    ways: Vec<(u32, f64)>,
    /// The places in `ways` of those that succeed.
    hits: Range<usize>,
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

impl Pips {
    /// `Ok(None)` if `text` is none of the forms.
    pub fn read(text: &str) -> Result<Option<Self>, Slip> {
        let text = tidy(text);
        for between in [" in ", "/"] {
            let Some((hits, sides)) = text.split_once(between) else { continue };
            return match (hits.trim().parse::<u32>(), sides.trim().parse()) {
                (Ok(hits), Ok(sides @ 1..=MOST_SIDES)) if hits <= sides => {
                    let band = Band { low: None, high: Some(hits.into()) };
                    Ok(Self::new(Throw::die(sides), Style::OutOf(between), band))
                }
                (Ok(_), Ok(_)) => Err((
                    format!("`{text}` is not so many faces of a die with at most {MOST_SIDES}"),
                    "write it like \"1 in 6\", or as a percentage".to_owned(),
                )),
                _ => Ok(None),
            };
        }
        match text.split_once(" on ") {
            Some((band, dice)) => Self::on(band, dice.trim_start_matches("a ")),
            None => Band::parse(&text).map_or(Ok(None), |band| Self::bare(band, &text)),
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        Self::read(text).ok()?
    }

    /// Any chance on `dice`, such as `2d6`, from which to take its [`Self::scale`].
    pub fn on_dice(dice: &str) -> Option<Self> {
        let throw = Throw::read.parse(dice.trim()).ok().filter(|throw| throw.fault().is_none())?;
        Self::new(throw, Style::OrMore, Band { low: None, high: None })
    }

    fn new(throw: Throw, style: Style, band: Band) -> Option<Self> {
        let ways = throw.ways()?;
        let below = |end: i64| ways.partition_point(|&(total, _)| i64::from(total) < end);
        let hits = below(band.first())..below(band.last().saturating_add(1));
        Some(Self { throw, style, ways, hits })
    }

    fn on(band: &str, dice: &str) -> Result<Option<Self>, Slip> {
        let slip = |cause| Err((cause, "write it like \"1-2 on d6\" or \"8+ on 2d6\"".to_owned()));
        let (Some(band), Some(Self { throw, .. })) = (Band::parse(band), Self::on_dice(dice)) else {
            return slip(format!(
                "`{band} on {dice}` is not a run of totals on a plain sum of up to 10 dice"
            ));
        };
        let style = match (band.low, band.high) {
            (_, None) => Style::OrMore,
            (None, _) => Style::OrLess,
            _ => Style::Range,
        };
        let (least, most) = throw.ends();
        // One past the end is how "never" is written.
        let spare = i64::from(style != Style::Range);
        let fits = |end: i64| (i64::from(least.min(1)) - spare..=i64::from(most) + spare).contains(&end);
        if !band.low.into_iter().chain(band.high).all(fits) {
            return slip(format!("{throw} runs from {least} to {most}, so it cannot roll {band}"));
        }
        Ok(Self::new(throw, style, band))
    }

    fn bare(band: Band, text: &str) -> Result<Option<Self>, Slip> {
        match (band.low, band.high) {
            (Some(1..=6), None) => Ok(Self::new(Throw::die(6), Style::Bare, band)),
            (_, None) | (None, _) => Err((
                format!("`{text}` does not say which dice are rolled"),
                format!("name them, as in \"{band} on {}\"", if band.first() > 6 { "2d6" } else { "d6" }),
            )),
            _ if text.parse::<i64>().is_ok() => Ok(None),
            (Some(low @ 1..), Some(high @ ..=6)) if !text.starts_with('0') => Err((
                format!("`{text}` could be faces of a d6 or of percentile dice"),
                format!("write \"{low}-{high} on d6\", or \"{low:02}-{high:02}\" for {}%", high - low + 1),
            )),
            (Some(1..), Some(..=100)) => Ok(Self::new(Throw::die(100), Style::Percentile, band)),
            _ => Err((
                format!("`{text}` is not a run of percentile dice, which go from 01 to 00"),
                "write it like \"01-30\", or name the dice, as in \"1-3 on d10\"".to_owned(),
            )),
        }
    }

    /// A warning if `text` is read as percentile dice, but is as likely to mean smaller ones.
    pub(crate) fn doubt(&self, text: &str) -> Option<String> {
        let is_small =
            self.style == Style::Percentile && self.hits.end <= 20 && !text.trim().starts_with('0');
        (is_small && self.hits.start < 9).then(|| {
            let (percent, text) = (self.percent(), text.trim());
            format!("`{text}` is read on percentile dice, as {percent}%; write \"{self}\" to say so, or name the dice, as in \"{text} on d20\"")
        })
    }

    pub fn percent(&self) -> f64 {
        let ways = |ways: &[(u32, f64)]| ways.iter().map(|(_, ways)| ways).sum::<f64>();
        // Adding 0 turns the -0 of an empty sum into 0.
        100.0 * ways(&self.ways[self.hits.clone()]) / ways(&self.ways) + 0.0
    }

    pub fn has_dice_of(&self, other: &Self) -> bool {
        self.throw == other.throw
    }

    /// Every chance that these dice give, a pip apart and written alike, from never to always.
    pub fn scale(&self) -> Vec<Self> {
        let all = self.ways.len();
        let from_top = match self.style {
            Style::Bare | Style::OrMore => true,
            Style::Range => self.hits.end == all && self.hits.start > 0,
            _ => false,
        };
        let with = |pips: usize| {
            let start = if from_top { all - pips } else { self.hits.start.min(all - pips) };
            Self { hits: start..start + pips, ..self.clone() }
        };
        (0..=all).map(with).collect()
    }

    /// "4 on d6, needing 5+": a roll that succeeds just when `draw` does, and is as likely as on real dice.
    pub fn rolled(&self, draw: u32) -> String {
        let misses = (0..self.ways.len()).rev().filter(|place| !self.hits.contains(place));
        let (all, mut so_far) = (self.ways.iter().map(|(_, ways)| ways).sum::<f64>(), 0.0);
        let shown = self.hits.clone().chain(misses).map(|place| self.ways[place]).find(|(_, ways)| {
            so_far += ways;
            Chance::percent(100.0 * so_far / all).covers(draw)
        });
        let needs = self.band().map_or("more than it can roll".to_owned(), |band| band.to_string());
        format!("{} on {}, needing {needs}", shown.map_or(0, |(total, _)| total), self.throw)
    }

    fn band(&self) -> Option<Band> {
        let hits = &self.ways[self.hits.clone()];
        let [low, high] = [hits.first()?, hits.last()?].map(|&(total, _)| Some(i64::from(total)));
        Some(match self.style {
            Style::Bare | Style::OrMore => Band { low, high: None },
            Style::OrLess => Band { low: None, high },
            _ => Band { low, high },
        })
    }
}

impl std::fmt::Display for Pips {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (throw, (least, most)) = (self.throw, self.throw.ends());
        match (self.style, self.band()) {
            (Style::OutOf(between), _) => write!(f, "{}{between}{most}", self.hits.len()),
            (Style::Percentile, None) => f.write_str("0"),
            (Style::Percentile, Some(band)) => write!(f, "{:02}-{:02}", band.first(), band.last()),
            (Style::OrLess, None) => write!(f, "{} or less on {throw}", least - 1),
            (_, None) => write!(f, "{}+ on {throw}", most + 1),
            (Style::Bare, Some(band)) => write!(f, "{band}"),
            (_, Some(band)) => write!(f, "{band} on {throw}"),
        }
    }
}
