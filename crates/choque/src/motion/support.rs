//! What an actor stands on.

use smallvec::SmallVec;

use super::mover::{Lists, Mover};
use super::moving_solids::MovingSolids;
use super::resting::Touch;
use super::scene::{Draft, Scene};
use super::surroundings::Rules;
use crate::body::{Body, Kind};
use crate::exact::units::RANGE;
use crate::exact::{Point, Units};
use crate::side::Side;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Support {
    /// All the solids that make this move, which act as one. The bounds make none.
    Solids(Point),
    Actor(Body),
}

/// What is under most of an actor's width. Of equals, moving solids win, and then the left one.
/// A ball has no width on anything, and takes its most level floor.
pub(super) fn of(
    scene: Scene<'_>,
    draft: &mut Draft,
    actor: Body,
    moving: Option<&MovingSolids>,
    lists: &mut Lists,
) -> Option<Support> {
    let mut mover = Mover::new(scene, draft, actor, Rules::SLIDE, lists);
    let is_ball = mover.near.actor.is_circle;
    let (rect, mut stretches) = (mover.rect, SmallVec::<[(Support, Units, Units); 8]>::new());
    let floors = mover.feel().iter().filter(|touch| touch.side == Side::Bottom);
    let steepness =
        |touch: &Touch| (touch.contact.normal().x.abs() as f64 / touch.contact.normal().length()).to_bits();
    let least = floors.clone().map(steepness).min();
    for touch in floors.filter(|touch| !is_ball || Some(steepness(touch)) == least) {
        let support = match touch.contact.obstacle.body {
            Some(body) if scene.store[body].kind == Kind::Actor => Support::Actor(body),
            body => Support::Solids(
                body.zip(moving).and_then(|(body, moving)| moving.delta_of(body)).unwrap_or_default(),
            ),
        };
        let stretch = touch.contact.obstacle.primitive.contact(rect, touch.contact.normal());
        stretches.push((support, stretch.min.x, stretch.max.x));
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
