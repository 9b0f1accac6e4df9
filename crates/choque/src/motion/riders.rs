//! Who rides on what: an actor goes with whatever is under most of its width.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::log::Log;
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

/// An actor that rides.
#[derive(Clone, Copy)]
pub(crate) struct Rider {
    pub(crate) body: Body,
    /// The move of the body at the bottom of its stack.
    pub(crate) ride: Point,
    /// The normal of its floor.
    pub(crate) normal: Point,
    /// The point at which its stack is carried: where the lowest actor stands, or that one's centre if it is a ball.
    pub(crate) foot: (f64, f64),
}

/// The actors that ride on some bodies, or on their riders, in no promised order. `move_of` knows the moving solids.
pub(super) fn riders(
    scene: Scene<'_>,
    carriers: Vec<(Body, Point)>,
    move_of: &dyn Fn(Body) -> Option<Point>,
    (found, log): (&mut Found, &mut Log),
) -> Vec<Rider> {
    let support = |body: Option<Body>| match body {
        Some(body) if scene.store[body].kind == Kind::Actor => (true, Support::Actor(body)),
        body => {
            let delta = body.and_then(move_of).unwrap_or_default();
            (delta == Point::ZERO, Support::Solids(delta))
        }
    };
    let mut carriers: Vec<_> = carriers.into_iter().map(|(body, ride)| (body, ride, None)).collect();
    let (mut riders, mut floors) = (Vec::new(), FxHashMap::default());
    while let Some((id, ride, foot)) = carriers.pop() {
        let (carrier, own) = (scene.body(id), support(Some(id)).1);
        // Two with opposite downs may each be the other's floor.
        floors.extend((carrier.kind == Kind::Actor).then_some((id, None)));
        scene.scan(&mut Region::still(carrier.extent().grown(MARGIN)), of_kind(Kind::Actor), |_, other| {
            // To be higher at the foot also keeps two that lean on each other from both riding.
            let frame = scene.store.frame(other.id);
            let is_higher = || frame.local(other.bounds()).max.y < frame.local(carrier.bounds()).max.y;
            if !other.is_blocked_by(carrier) || (carrier.kind == Kind::Actor && !is_higher()) {
                return;
            }
            let floor = floors.entry(other.id).or_insert_with(|| {
                let mut nearby = Nearby::new(scene, other.id, Policy::SLIDE, found);
                let mover = &mut Mover::new(&mut nearby, log);
                let (support, floor) = main_floor(mover, support)?;
                let stretch = floor.obstacle.primitive.contact(mover.collider, floor.normal());
                let foot = if other.is_circle { other.bounds() } else { frame.screen(stretch) };
                Some((support, frame.screen(floor.normal()), foot.centre_in_pixels()))
            });
            if let Some((_, normal, own_foot)) = floor.take_if(|floor| floor.0 == own) {
                let foot = foot.unwrap_or(own_foot);
                riders.push(Rider { body: other.id, ride, normal, foot });
                carriers.extend(other.blocks.then_some((other.id, ride, Some(foot))));
            }
        });
    }
    riders
}

/// The floor that is under most of an actor's width, where those whose bodies have one `key` count together. Of equals,
/// the key's flag decides, and then the left one wins. A ball has no width on anything, and takes its most level floor.
pub(super) fn main_floor<K: Copy + Ord>(
    mover: &mut Mover<'_, '_>,
    key: impl Fn(Option<Body>) -> (bool, K),
) -> Option<(K, Contact)> {
    let (mut floors, collider) = (on_side(mover, Side::Bottom), mover.collider);
    // Walls that close in carry it only if no true floor does.
    let is_true = |floor: &Contact| mover.nearby.actor.max_slope.side_facing(floor.normal()) == Side::Bottom;
    if floors.iter().any(is_true) {
        floors.retain(|floor| is_true(floor));
    }
    if let [only] = &floors[..] {
        return Some((key(only.obstacle.body).1, *only));
    }
    let steepness = |floor: &Contact| (floor.normal().x.abs() as f64 / floor.normal().length()).to_bits();
    let (least, mut stretches) = (floors.iter().map(steepness).min(), SmallVec::<[_; 8]>::new());
    for floor in floors.iter().filter(|floor| !collider.is_round() || Some(steepness(floor)) == least) {
        let own = key(floor.obstacle.body);
        stretches.extend(mover.nearby.stretches(collider, floor).map(|it| (own, it.min.x, it.max.x)));
    }
    tiny_sort::unstable::sort(&mut stretches);
    let ranks = stretches.chunk_by(|a, b| a.0 == b.0).map(|stretches| {
        let add = |(width, reached): (Units, Units), &(_, start, end): &(_, Units, Units)| {
            (width + (end - start.max(reached)).max(0), reached.max(end))
        };
        let (width, ((flag, own), left, _)) = (stretches.iter().fold((0, RANGE.min.x), add).0, stretches[0]);
        (-width, flag, left, own)
    });
    let widest = ranks.min()?.3;
    let own = floors.into_iter().filter(|floor| key(floor.obstacle.body).1 == widest);
    Some((widest, own.min_by_key(steepness)?))
}
