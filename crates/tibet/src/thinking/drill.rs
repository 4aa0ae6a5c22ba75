//! The ways of drawing up an army among which a veteran chooses. They depend on the rules alone.

use crate::geometry::{Point, point};
use crate::plan::front::{Front, fronts};
use crate::rules::army::{Army, SetUp, SetUpOrder};
use crate::rules::{Role, Rulebook, Side};

pub(super) const MOST_SET_UPS: usize = 32;
/// The inches that a unit would go for cover when it is told to find some, and otherwise.
const SEEKING_COVER: f32 = 18.0;
const COVER_CLOSE_BY: f32 = 3.0;

/// A part of the side's ground: from -1 to 1 across its front, and from its back to its front.
#[derive(Clone, Copy)]
struct Stand {
    across: f32,
    forward: f32,
    cover: f32,
}

/// Where each part of an army goes: its guns and firearms, and by turns the rest.
#[derive(Clone, Copy)]
struct Disposition {
    front: usize,
    support: Stand,
    wings: [Stand; 2],
}

const fn stand(across: f32, forward: f32) -> Stand {
    Stand {
        across,
        forward,
        cover: COVER_CLOSE_BY,
    }
}

const fn in_cover(across: f32) -> Stand {
    Stand {
        cover: SEEKING_COVER,
        ..stand(across, 0.5)
    }
}

/// Every one that the side has room for. The first is in the middle of its ground, and in cover if there is any.
pub(super) fn set_ups(rulebook: &Rulebook, side: Side) -> Vec<Army> {
    let mut armies = Vec::new();
    let usual_fronts = [false, true].map(|is_late| fronts(rulebook, side, is_late));
    for (nth, disposition) in dispositions(rulebook, side).into_iter().enumerate() {
        let army = draw_up(rulebook, side, disposition, &usual_fronts, nth);
        armies.extend(army.filter(|army| !armies.contains(army)));
    }
    armies.truncate(MOST_SET_UPS);
    armies
}

fn dispositions(rulebook: &Rulebook, side: Side) -> Vec<Disposition> {
    let brief = &rulebook.briefs[side];
    let together = |stand| (stand, [stand; 2]);
    let mut shapes = Vec::new();
    let fronts = if brief.zone.is_some() {
        for across in [0.0, -0.9, 0.9, -0.45, 0.45] {
            let depths = [in_cover(across), stand(across, 1.0), stand(across, -1.0)];
            shapes.extend(depths.map(together));
        }
        for forward in [1.0, -1.0] {
            let [left, middle, right] = [-0.7, 0.0, 0.7].map(|across| stand(across, forward));
            let wings = [[middle; 2], [left; 2], [right; 2], [left, right]];
            shapes.extend(wings.map(|wings| (in_cover(0.0), wings)));
        }
        1
    } else {
        let at = |across| stand(across, 0.0);
        shapes.extend(
            [0.0, -1.0, 1.0, -0.5, 0.5, -0.25, 0.25, -0.75, 0.75]
                .map(at)
                .map(together),
        );
        for flank in [-0.9, 0.9] {
            shapes.push((at(0.0), [at(flank); 2]));
            shapes.push((at(flank), [at(0.0); 2]));
            shapes.push((at(flank), [at(flank), at(-flank)]));
        }
        brief.edges.len()
    };
    let on_each_front = |(support, wings)| {
        (0..fronts).map(move |front| Disposition {
            front,
            support,
            wings,
        })
    };
    shapes.into_iter().flat_map(on_each_front).collect()
}

/// The second of the `usual_fronts` are those of latecomers.
/// `variety` decides who joins whom, so that the set-ups differ in that too. `None` if there is no room.
fn draw_up(
    rulebook: &Rulebook,
    side: Side,
    disposition: Disposition,
    usual_fronts: &[Vec<Front>; 2],
    variety: usize,
) -> Option<Army> {
    let mut army = Army::new(rulebook, side);
    while let Some(question) = army.question(rulebook) {
        let orders = match question {
            SetUp::Sangar { .. } => {
                let jingal = variety.is_multiple_of(2);
                vec![
                    SetUpOrder::Garrison { jingal },
                    SetUpOrder::Garrison { jingal: !jingal },
                ]
            }
            SetUp::Jingal => joining(&army, |role| !role.is_shock()),
            SetUp::Commander | SetUp::Lama => joining(&army, Role::is_shock),
            SetUp::Place { unit } => {
                let fronts = &usual_fronts[usize::from(army.members[unit].is_late())];
                vec![place(
                    rulebook,
                    &army,
                    unit,
                    disposition,
                    fronts[unit % fronts.len()],
                )?]
            }
        };
        let mut orders = orders.into_iter();
        orders.find(|&order| army.apply(rulebook, order).is_ok())?;
    }
    Some(army)
}

/// An order to join each unit: those that are `preferred` first, and a different one each time.
fn joining(army: &Army, preferred: impl Fn(Role) -> bool) -> Vec<SetUpOrder> {
    let (mut units, others): (Vec<_>, Vec<_>) =
        (0..army.members.len()).partition(|&unit| preferred(army.members[unit].label.role));
    for mut some in [std::mem::take(&mut units), others] {
        let turn = army.questions_settled % some.len().max(1);
        some.rotate_left(turn);
        units.extend(some);
    }
    units
        .into_iter()
        .map(|unit| SetUpOrder::Join { unit })
        .collect()
}

fn place(
    rulebook: &Rulebook,
    army: &Army,
    unit: usize,
    disposition: Disposition,
    usual: Front,
) -> Option<SetUpOrder> {
    let member = &army.members[unit];
    let brief = &rulebook.briefs[army.side];
    let size = rulebook.ground.size;
    let profile = &rulebook.profiles[member.profile];
    let edges = brief.edges_for(member.is_late());
    let open = !edges.is_empty() && !profile.is_gun();
    let supports = profile.is_gun() || (edges.is_empty() && !profile.role.is_shock());
    let stand = if supports {
        disposition.support
    } else {
        disposition.wings[unit % 2]
    };
    let obstacles = army.obstacles(rulebook, unit);
    let room = army.room(rulebook, unit, &obstacles);
    let mut wanted = army.body(rulebook, unit, usual.anchor, open);
    let body = if let Some(at) = member.works {
        wanted.at = at;
        if brief.strip().is_none() {
            wanted.facing = (usual.threat - at).heading(wanted.facing).0;
        }
        room.in_works(wanted)
    } else if let Some(zone) = brief.zone.as_ref().filter(|_| edges.is_empty()) {
        let bounds = zone.shape.bounds;
        let (forward, _) = (usual.threat - usual.anchor).heading(wanted.facing);
        let furthest = |way: Point| way * point(way.x.abs(), way.y.abs()).dot(bounds.half);
        let aside = furthest(forward.right()) * stand.across;
        let front = Front {
            anchor: zone.shape.middle + aside + furthest(forward) * stand.forward,
            threat: usual.threat + aside * 0.8,
        };
        front.station(rulebook, army, unit, open, stand.cover)
    } else {
        let edge = edges[disposition.front % edges.len()];
        let along = edge.along(size) * (0.5 + 0.5 * stand.across);
        // Off the table, so that no other edge is as near.
        wanted.at = edge.place(along, -1.0, size);
        room.nearest(wanted)
    }?;
    Some(SetUpOrder::Place {
        at: body.at,
        facing: body.facing,
        open,
    })
}
