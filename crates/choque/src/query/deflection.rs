//! What an impact does to a velocity.

use crate::coord::FloatCoord;
use crate::error::{Error, Result};
use crate::side::Side;
use crate::vector::Vector;

type Velocity = (f64, f64);

/// One step of [`Move::deflect`](crate::Move::deflect). A velocity that already leads away from the surface is left
/// as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deflection {
    /// The part of the velocity that leads into the surface with this unit normal is lost.
    Slide((f64, f64)),
    /// The part of the velocity that leads into the surface with this unit normal is reversed.
    Bounce((f64, f64)),
    /// The velocity becomes zero.
    Stop,
    /// The part of the velocity toward this side of a walker is lost, however the surface there slants.
    Blocked(Side),
}

impl Deflection {
    /// The velocity after this step.
    pub fn apply<T>(self, velocity: impl Vector<T>) -> (f64, f64) {
        let (vx, vy) = velocity.xy();
        let without = |times: f64, (nx, ny): (f64, f64)| {
            let inward = times * (vx * nx + vy * ny).min(0.0);
            (vx - inward * nx, vy - inward * ny)
        };
        match self {
            Self::Slide(normal) => without(1.0, normal),
            Self::Bounce(normal) => without(2.0, normal),
            Self::Stop => (0.0, 0.0),
            Self::Blocked(Side::Bottom) => (vx, vy.min(0.0)),
            Self::Blocked(Side::Top) => (vx, vy.max(0.0)),
            Self::Blocked(Side::Left) => (vx.max(0.0), vy),
            Self::Blocked(Side::Right) => (vx.min(0.0), vy),
        }
    }
}

/// A surface that an actor met, as plain data that [`DeflectOptions::apply`] takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// What it does to a velocity when no bounce is given.
    pub deflection: Deflection,
    /// Its unit normal, toward the actor. It is (0, 0) for a start inside.
    pub normal: (f64, f64),
    /// Its own move, if it is a moving solid's.
    pub delta: (f64, f64),
    /// The index in the call of the member of a crowd that it belongs to.
    pub member: Option<u32>,
}

/// How much of its speed an actor keeps when it meets a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct DeflectOptions {
    bounce: Option<f64>,
    friction: f64,
    dt: f64,
}

impl DeflectOptions {
    /// Each hit does what its response did, with no friction.
    pub fn new() -> Self {
        Self { bounce: None, friction: 0.0, dt: 1.0 }
    }

    /// Makes each hit reflect the speed into its surface and keep this share of it, whatever the response was.
    /// Above 1 the surface is a bumper.
    pub fn bounce(self, share: f64) -> Self {
        Self { bounce: Some(share), ..self }
    }

    /// From the speed along a surface, a hit takes this share of that speed or of the speed into it, whichever is
    /// less. It is from 0, the default, to 1.
    pub fn friction(self, share: f64) -> Self {
        Self { friction: share, ..self }
    }

    /// How long a move of solids took, in the time unit of the velocity. The default is 1.
    pub fn dt(self, dt: f64) -> Self {
        Self { dt, ..self }
    }

    /// Deflects velocities by each surface in turn, which comes with the index of the actor that met it. It skips
    /// an index that is out of range. The results' own `deflect` calls do this for you.
    pub fn apply<T: FloatCoord, V: Vector<T>>(
        self,
        surfaces: impl IntoIterator<Item = (u32, Surface)>,
        velocities: &mut [V],
    ) -> Result<()> {
        self.check()?;
        surfaces.into_iter().for_each(|(index, surface)| {
            let Some(ours) = velocities.get(index as usize).map(|it| it.xy()) else { return };
            let member = surface.member.and_then(|member| velocities.get_mut(member as usize));
            velocities[index as usize] = V::from_xy(match member {
                Some(member) => {
                    let [ours, theirs] = self.between(surface, ours, member.xy());
                    *member = V::from_xy(theirs);
                    ours
                }
                None => self.against(surface, ours),
            });
        });
        Ok(())
    }

    fn check(self) -> Result<()> {
        let bounce = self.bounce.unwrap_or_default();
        let checks = [
            ("bounce", bounce, bounce >= 0.0, "a finite number from 0 up"),
            ("friction", self.friction, (0.0..=1.0).contains(&self.friction), "a number from 0 to 1"),
            ("dt", self.dt, self.dt > 0.0, "a finite number above 0"),
        ];
        match checks.into_iter().find(|&(_, value, holds, _)| !(holds && value.is_finite())) {
            Some((name, value, _, range)) => {
                Err(Error::invalid(name, format_args!("{value:?} is not {range}")))
            }
            None => Ok(()),
        }
    }

    /// The velocity after a surface that doesn't yield.
    #[inline]
    fn against(self, surface: Surface, velocity: Velocity) -> Velocity {
        if (self.bounce, self.friction, surface.delta) == (None, 0.0, (0.0, 0.0)) {
            return surface.deflection.apply(velocity);
        }
        let (normal, own) = (self.normal(surface), (surface.delta.0 / self.dt, surface.delta.1 / self.dt));
        let relative = plus(velocity, -1.0, own);
        let rubbed = plus(relative, -1.0, self.loss(normal, relative));
        let after = match self.bounce.filter(|_| normal != (0.0, 0.0)) {
            Some(bounce) => plus(rubbed, -(1.0 + bounce) * along(normal, relative).min(0.0), normal),
            None => surface.deflection.apply(rubbed),
        };
        plus(after, 1.0, own)
    }

    /// The velocities of two members of a crowd, after the first has hit the second.
    fn between(self, surface: Surface, ours: Velocity, theirs: Velocity) -> [Velocity; 2] {
        let normal = self.normal(surface);
        let (loss, [a, b]) =
            (self.loss(normal, plus(ours, -1.0, theirs)), [ours, theirs].map(|it| along(normal, it)));
        let (ours, theirs) = (plus(ours, -0.5, loss), plus(theirs, 0.5, loss));
        let with_speed = |velocity, old: f64, new: f64| plus(plus(velocity, -old, normal), new, normal);
        let bounces = matches!(surface.deflection, Deflection::Bounce(_));
        match self.bounce.filter(|_| normal != (0.0, 0.0)).or(bounces.then_some(1.0)) {
            // Equal masses keep the mean of their speeds.
            Some(bounce) if a < b => {
                let (kept, traded) = ((1.0 - bounce) / 2.0, (1.0 + bounce) / 2.0);
                [with_speed(ours, a, kept * a + traded * b), with_speed(theirs, b, kept * b + traded * a)]
            }
            None if surface.deflection == Deflection::Stop => [(0.0, 0.0), theirs],
            None if a < b.min(0.0) => [with_speed(ours, a, b.min(0.0)), theirs],
            _ => [ours, theirs],
        }
    }

    /// To a walker that doesn't bounce, each surface is level or upright.
    fn normal(self, surface: Surface) -> (f64, f64) {
        match (surface.deflection, self.bounce) {
            (Deflection::Blocked(side), None) => (-side.outward()).direction(),
            _ => surface.normal,
        }
    }

    /// What friction takes from a velocity that is measured from the surface.
    fn loss(self, normal: (f64, f64), velocity: Velocity) -> Velocity {
        let (tangent, into) = ((normal.1, -normal.0), (-along(normal, velocity)).max(0.0));
        plus((0.0, 0.0), self.friction * along(tangent, velocity).max(-into).min(into), tangent)
    }
}

impl Default for DeflectOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Surface {
    /// A surface that stands still, and belongs to no member.
    #[inline]
    pub(crate) fn still(deflection: Deflection, normal: (f64, f64)) -> Self {
        Self { deflection, normal, delta: (0.0, 0.0), member: None }
    }
}

/// The speed along a unit vector.
fn along((nx, ny): (f64, f64), (vx, vy): Velocity) -> f64 {
    vx * nx + vy * ny
}

fn plus((x, y): Velocity, times: f64, (dx, dy): Velocity) -> Velocity {
    (x + times * dx, y + times * dy)
}
