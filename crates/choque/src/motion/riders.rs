//! Who rides on what: an actor goes with whatever is under most of its width.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::log::Log;
use super::moving_solids::MovingSolids;
use super::nearby::{Contact, Found, MARGIN, Nearby};
use super::response::Policy;
use super::resting::on_side;
use super::scene::Scene;
use super::step::Mover;
use crate::body::{Body, Kind};
use crate::exact::units::RANGE;
use crate::exact::{Point, Region, Units};
use crate::side::Side;
use crate::store::of_kind;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Support {
    /// All the solids that make this move, which act as one. The bounds make none.
    Solids(Point),
    Actor(Body),
}

/// The actors that ride on some bodies, or on their riders, each with the move of the body at the bottom.
pub(super) fn riders(
    scene: Scene<'_>,
    mut carriers: Vec<(Body, Point)>,
    moving: Option<&MovingSolids>,
    (found, log): (&mut Found, &mut Log),
) -> Vec<(Body, Point)> {
    let (mut riders, mut supports) = (Vec::new(), FxHashMap::default());
    while let Some((id, delta)) = carriers.pop() {
        let carrier = scene.body(id);
        let own = if carrier.kind == Kind::Actor { Support::Actor(id) } else { Support::Solids(delta) };
        scene.scan(&mut Region::still(carrier.extent().grown(MARGIN)), of_kind(Kind::Actor), |_, other| {
            // To be higher at the foot also keeps two that lean on each other from both riding.
            if other.is_blocked_by(carrier)
                && (carrier.kind == Kind::Solid || other.bounds().max.y < carrier.bounds().max.y)
            {
                let support = supports.entry(other.id).or_insert_with(|| {
                    support(
                        &mut Mover::new(&mut Nearby::new(scene, other.id, Policy::SLIDE, found), log),
                        moving,
                    )
                });
                if support.take_if(|support| *support == own).is_some() {
                    riders.push((other.id, delta));
                    carriers.extend(other.blocks.then_some((other.id, delta)));
                }
            }
        });
    }
    riders
}

/// What is under most of an actor's width. Of equals, moving solids win, and then the left one.
/// A ball has no width on anything, and takes its most level floor.
fn support(mover: &mut Mover<'_, '_>, moving: Option<&MovingSolids>) -> Option<Support> {
    let (mut floors, collider, store) =
        (on_side(mover, Side::Bottom), mover.collider, mover.nearby.scene.store);
    // Walls that close in carry it only if no true floor does.
    let is_true = |floor: &Contact| mover.nearby.actor.max_slope.side_facing(floor.normal()) == Side::Bottom;
    if floors.iter().any(is_true) {
        floors.retain(|floor| is_true(floor));
    }
    let steepness = |floor: &Contact| (floor.normal().x.abs() as f64 / floor.normal().length()).to_bits();
    let (least, mut stretches) =
        (floors.iter().map(steepness).min(), SmallVec::<[(Support, Units, Units); 8]>::new());
    for floor in floors.iter().filter(|floor| !collider.is_round() || Some(steepness(floor)) == least) {
        let support = match floor.obstacle.body {
            Some(body) if store[body].kind == Kind::Actor => Support::Actor(body),
            body => {
                Support::Solids(body.zip(moving).and_then(|(body, it)| it.delta_of(body)).unwrap_or_default())
            }
        };
        stretches.extend(mover.nearby.stretches(collider, floor).map(|it| (support, it.min.x, it.max.x)));
    }
    stretches.sort_unstable();
    let ranks = stretches.chunk_by(|a, b| a.0 == b.0).map(|stretches| {
        let add = |(width, reached): (Units, Units), &(_, start, end): &(_, Units, Units)| {
            (width + (end - start.max(reached)).max(0), reached.max(end))
        };
        let (width, (support, left, _)) = (stretches.iter().fold((0, RANGE.min.x), add).0, stretches[0]);
        let moves = matches!(support, Support::Solids(delta) if delta != Point::ZERO);
        (-width, !moves, left, support)
    });
    Some(ranks.min()?.3)
}
