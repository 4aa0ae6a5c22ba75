//! How many games each command plays unless it is told. The benchmarks play the same.

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// In all, shared among the arms, the points or the sets of guesses.
    pub compare: u64,
    pub sweep: u64,
    pub assumed: u64,
    /// For each setting.
    pub sensitivity: u64,
    /// For each experiment.
    pub audit: u64,
    /// To confirm an edit, or the edges of levels.
    pub confirm_rules: u64,
    /// To confirm a policy.
    pub confirm_policy: u64,
    /// For the searches themselves.
    pub tune: u64,
    pub optimise: u64,
}

const SITTANG: Budget = Budget {
    compare: 1_750_000,
    sweep: 2_000_000,
    assumed: 2_500_000,
    sensitivity: 50_000,
    audit: 50_000,
    confirm_rules: 100_000,
    confirm_policy: 50_000,
    tune: 5_000_000,
    optimise: 5_000_000,
};

const TIBET: Budget = Budget {
    compare: 87_500,
    sweep: 100_000,
    assumed: 125_000,
    sensitivity: 2_500,
    audit: 10_000,
    confirm_rules: 30_000,
    confirm_policy: 15_000,
    tune: 1_000_000,
    optimise: 600_000,
};

impl Budget {
    /// A battle takes many times as long as a breakout.
    pub fn of(ruleset: &str) -> Self {
        if ruleset == "sittang" { SITTANG } else { TIBET }
    }
}
