//! Face, the win and the victory levels, as formulas over a finished game's totals.

use super::Rules;
use super::facts::{Facts, Most, facts, men};
use engine::Result;
use engine::expr::Fact;
use engine::house::{Counter, Score, points};
use engine::params::Reader;

facts! { enum Total, fn totals(rules: &Rules, most: &Most, least_face: f64, most_face: f64) {
    Men: Fact::whole("men", rules.men as i32, rules.men as i32, "the men who set out"),
    Arrived: men(rules, "arrived", "the men who arrived"),
    Killed: men(rules, "killed", "the men killed"),
    Suicides: men(rules, "suicides", "the stretcher cases who killed themselves"),
    Drowned: men(rules, "drowned", "the men drowned"),
    LeftWounded: men(rules, "left_wounded", "the stretcher cases left"),
    Starved: men(rules, "starved", "the collapsed men left"),
    Stranded: men(rules, "stranded", "the men still out at the end, stragglers too"),
    Stragglers: men(rules, "stragglers", "the men who dropped out in an event"),
    LeftBehind: men(rules, "left_behind", "the men left alive while the officer was there"),
    WoundedBroughtIn: men(rules, "wounded_brought_in", "the stretcher cases who arrived"),
    Survival: Fact::percent("survival", "the percentage of the men who arrived"),
    Burned: Fact::decimal("burned", 0.0, most.burned, "the points burned"),
    Deeds: Fact::whole("deeds", 0, rules.combat.armour.grenades as i32, "the vehicles knocked out"),
    FightsWon: Fact::whole("fights_won", 0, 3 * rules.calendar.days as i32, "the firefights won"),
    Days: Fact::whole("days", 1, rules.calendar.days as i32, "the day on which the game ended"),
    Crossed: Fact::truth("crossed", "whether the platoon reached the river"),
    LmgBroughtIn: Fact::truth("lmg_brought_in", "whether the LMG arrived"),
    LauncherBroughtIn: Fact::truth("launcher_brought_in", "whether the launcher arrived"),
    OfficerSurvives: Fact::truth("officer_survives", "whether the officer arrived"),
    OfficerKilled: Fact::truth("officer_killed", "whether he was killed"),
    OfficerSuicide: Fact::truth("officer_suicide", "whether he killed himself"),
    OfficerDrowned: Fact::truth("officer_drowned", "whether he drowned"),
    OfficerLeft: Fact::truth("officer_left", "whether he was left"),
    OfficerStranded: Fact::truth("officer_stranded", "whether he was still out at the end"),
    DiedInDeed: Fact::truth("died_in_deed", "whether he died knocking out armour"),
    MayWin: Fact::truth("may_win", "whether he arrived or died in a deed, or the ruling asks for neither"),
    Face: Fact::decimal("face", least_face, most_face, "the game's face, for the win to test")
        .only(Score::FOR_WIN),
}}

/// What the formulas can speak of.
pub(crate) fn words(rules: &Rules, facts: &Facts) -> Vec<Fact> {
    totals(rules, &facts.most, 0.0, 0.0)
}

/// The counters come after the totals. Events may add from `extra.0` to `extra.1`.
pub(crate) fn read(
    reader: &Reader,
    rules: &Rules,
    facts: &Facts,
    counters: &[Counter],
    extra: (f64, f64),
) -> Result<Score> {
    let counters = || counters.iter().map(Counter::fact);
    let known = |least, most| {
        totals(rules, &facts.most, least, most)
            .into_iter()
            .chain(counters())
            .collect()
    };
    Score::read(reader, ("face", ["0", "always"]), (known, 1), extra)
}

/// Whether a game whose face is below zero cannot be won.
pub(crate) fn needs_face(scoring: &Score) -> bool {
    !may_win_below(scoring, 0)
}

/// Whether a game can be won with less than `face`, in hundredths.
pub(crate) fn may_win_below(scoring: &Score, face: i64) -> bool {
    scoring
        .win
        .expression
        .may_hold_below(Total::Face as usize, points(2 * face - 1) / 2.0)
}
