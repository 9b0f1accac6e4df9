//! What the move of one actor reports, and that of solids.

use smallvec::SmallVec;

use super::deflect::{STUCK, steps};
use crate::body::Body;
use crate::boxes::Rect;
use crate::coord::FloatCoord;
use crate::error::Result;
use crate::motion::{Arrival, Log, Press, Resting, Shoves};
use crate::query::{DeflectOptions, Deflection, Hit, Surface};
use crate::side::Side;
use crate::vector::Vector;

/// Where an actor ended, and what it met.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    rect: Rect,
    hits: SmallVec<[Hit; 4]>,
    crossed: SmallVec<[Body; 4]>,
    pushed: Vec<Body>,
    stuck: bool,
    walked: bool,
    resting: Resting,
}

impl Move {
    #[inline(always)]
    pub(super) fn new(arrival: &Arrival, walked: bool, log: &Log, pushed: Vec<Body>) -> Self {
        let (rect, Arrival { stuck, resting, .. }) = (arrival.rect(), *arrival);
        let with = |hits, crossed| Self { rect, hits, crossed, pushed, stuck, walked, resting };
        // The commonest are written in place, with no copy of the unused room.
        match (&log.hits[..], &log.crossed[..]) {
            ([], []) => with(SmallVec::new(), SmallVec::new()),
            (&[first, last], []) => {
                with(SmallVec::from_buf_and_len([first, last, last, last], 2), SmallVec::new())
            }
            (&[only], []) => with(SmallVec::from_buf_and_len([only; 4], 1), SmallVec::new()),
            (hits, crossed) => with(SmallVec::from_slice(hits), SmallVec::from_slice(crossed)),
        }
    }

    /// The actor's box now.
    #[inline]
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What blocked it, in order of time and then of id.
    #[inline]
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting.
    pub fn crossed(&self) -> &[Body] {
        &self.crossed
    }

    /// The actors that gave way to it, in order of id. Their riders are not listed.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// Whether it began inside a solid, with no free place near, and so stayed where it was.
    pub fn stuck(&self) -> bool {
        self.stuck
    }

    /// Whether it now rests on a surface no steeper than its `max_slope`, or between walls that hold it up.
    pub fn on_floor(&self) -> bool {
        self.resting.on(Side::Bottom)
    }

    /// Whether it now rests against a steeper surface, on either side.
    pub fn on_wall(&self) -> bool {
        self.resting.on_wall()
    }

    /// Whether it now rests against a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.resting.on(Side::Top)
    }

    /// A velocity after what the actor hit: slid, reflected or stopped as the move was.
    pub fn deflect<T>(&self, velocity: impl Vector<T>) -> (f64, f64) {
        self.deflections().fold(velocity.xy(), |velocity, step| step.apply(velocity))
    }

    /// As [`deflect`](Self::deflect), but it writes the result back, in the velocity's own type.
    pub fn deflect_in_place<T: FloatCoord, V: Vector<T>>(&self, velocity: &mut V) {
        *velocity = V::from_xy(self.deflect(*velocity));
    }

    /// As [`deflect`](Self::deflect), with a lossy bounce or friction.
    ///
    /// ```
    /// use choque::{Circle, DeflectOptions, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(-50, 0, 100, 8))?;
    /// let ball = world.add_actor(Circle::new(0.0, -6.0, 4.0)?)?;
    /// let (velocity, rubber) = ((4.0, 10.0), DeflectOptions::new().bounce(0.5).friction(0.25));
    /// assert_eq!(world.move_by(ball, velocity)?.deflect_with(velocity, rubber)?, (3.0, -5.0));
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn deflect_with<T: FloatCoord, V: Vector<T>>(
        &self,
        velocity: V,
        options: DeflectOptions,
    ) -> Result<V> {
        deflected(self.surfaces(), velocity, options)
    }

    /// The steps of [`deflect`](Self::deflect), in order.
    pub fn deflections(&self) -> impl Iterator<Item = Deflection> {
        self.surfaces().map(|surface| surface.deflection)
    }

    /// The surfaces of those steps.
    pub fn surfaces(&self) -> impl Iterator<Item = Surface> {
        steps(self.hits.iter().map(|hit| (hit, None)), self.walked.then_some(self.resting))
            .chain(self.stuck.then_some(STUCK))
    }
}

fn deflected<T: FloatCoord, V: Vector<T>>(
    surfaces: impl Iterator<Item = Surface>,
    velocity: V,
    options: DeflectOptions,
) -> Result<V> {
    let mut velocities = [velocity.xy()];
    options.apply(surfaces.map(|surface| (0, surface)), &mut velocities).map(|()| V::from_xy(velocities[0]))
}

/// The actors that moving or turning solids affected, each list in order of id.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shoved {
    carried: Vec<Body>,
    pushed: Vec<Body>,
    crushed: Vec<Body>,
    /// In order of id, and then of time.
    presses: Vec<Press>,
}

/// Its numbers are all finite.
impl Eq for Shoved {}

impl Shoved {
    pub(super) fn new(Shoves { carried, pushed, crushed, mut presses }: Shoves) -> Self {
        let [carried, pushed, crushed] = [carried, pushed, crushed].map(|mut list| {
            list.sort_unstable();
            list.dedup();
            list
        });
        tiny_sort::stable::sort_by_key(&mut presses, |press| press.actor);
        Self { carried, pushed, crushed, presses }
    }

    /// An actor's velocity after the surfaces that pushed or carried it, as a paddle or a flipper gives a ball its speed.
    ///
    /// A surface's own velocity is its move over the options' [`dt`](DeflectOptions::dt). An actor that nothing moved
    /// keeps its velocity.
    pub fn deflect<T: FloatCoord, V: Vector<T>>(
        &self,
        actor: Body,
        velocity: V,
        options: DeflectOptions,
    ) -> Result<V> {
        let from_first = &self.presses[self.presses.partition_point(|press| press.actor < actor)..];
        deflected(from_first.iter().take_while(|press| press.actor == actor).map(surface), velocity, options)
    }

    /// The surfaces of [`deflect`](Self::deflect), each with its actor, in order of id and then of time.
    pub fn surfaces(&self) -> impl ExactSizeIterator<Item = (Body, Surface)> {
        self.presses.iter().map(|press| (press.actor, surface(press)))
    }

    /// The actors that rode on a moving solid, or on an actor that was carried or pushed.
    pub fn carried(&self) -> &[Body] {
        &self.carried
    }

    /// The actors that a solid ran into, or that such an actor pushed in turn.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// The actors that had no room left. Each stays flush with the obstacle.
    pub fn crushed(&self) -> &[Body] {
        &self.crushed
    }
}

fn surface(&Press { normal, delta, .. }: &Press) -> Surface {
    Surface { delta, ..Surface::still(Deflection::Slide(normal), normal) }
}
