//! One plain change to a written policy, such as another route or a fixed answer.

use super::Policy;
use crate::rules::Setup;
use crate::rules::decisions::{Decision, Share};
use crate::rules::route::{ROUTES, RouteChoice, straight};
use engine::expr::Condition;

/// On a taller map, rows are tried at even intervals.
const MOST_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Amendment {
    Offer {
        event: usize,
        take: bool,
    },
    Answer {
        decision: Decision,
        yes: bool,
    },
    Share(Share),
    /// By its place among [`ROUTES`].
    NamedRoute(usize),
    /// Due east along a row, counted from 1.
    Row(usize),
}

impl Policy {
    /// Every amendment that might make it play in another way.
    pub(crate) fn amendments(&self, setup: &Setup) -> Vec<Amendment> {
        let others = |condition: &Condition| {
            let fixed = condition.constant();
            [true, false]
                .into_iter()
                .filter(move |&yes| fixed != Some(yes))
        };
        let mut all = Vec::new();
        for (event, answer) in self.answers.iter().enumerate() {
            let answers = answer.iter().flat_map(others);
            all.extend(answers.map(|take| Amendment::Offer { event, take }));
        }
        for decision in Decision::ALL {
            all.extend(others(self.when(decision)).map(|yes| Amendment::Answer { decision, yes }));
        }
        let shares = Share::ALL.into_iter().filter(|&share| share != self.share);
        all.extend(shares.map(Amendment::Share));
        let routes = (0..ROUTES.len()).filter(|&route| ROUTES[route].means != self.routes[0]);
        all.extend(routes.map(Amendment::NamedRoute));
        let map = &setup.rules.map;
        let rows = (1..=map.rows).step_by(map.rows.div_ceil(MOST_ROWS));
        let rows = rows.filter(|&row| straight(map, row).is_some());
        all.extend(rows.map(Amendment::Row));
        all
    }

    /// The `amendment` must be one of [`Self::amendments`]. Switches stay as they are.
    pub(crate) fn amended(&self, amendment: Amendment, setup: &Setup) -> Self {
        let mut policy = self.clone();
        policy.adopted.push(amendment);
        match amendment {
            Amendment::Offer { event, take } => {
                policy.answers[event] = Some(Condition::fixed(take))
            }
            Amendment::Answer { decision, yes } => {
                policy.when[decision as usize] = Condition::fixed(yes);
                policy.plain_burn.take_if(|_| decision == Decision::Burn);
            }
            Amendment::Share(share) => policy.share = share,
            Amendment::NamedRoute(route) => policy.routes[0] = ROUTES[route].means.clone(),
            Amendment::Row(row) => {
                let route = RouteChoice::row(&setup.rules.map, row);
                policy.routes[0] = route.expect("the row runs to the river");
            }
        }
        policy
    }
}
