//! What an impact does to a velocity.

use crate::coord::FloatCoord;
use crate::side::Side;
use crate::vector::Vector;

/// One step of [`Move::deflect`](crate::Move::deflect), for a game that wants to add friction or a softer
/// bounce to it. A velocity that already leads away from the surface is left as it is.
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
    /// The speed into another member of a crowd falls to that at which the member moves away, or else to 0.
    Follow {
        /// The unit normal of the member's surface.
        normal: (f64, f64),
        /// The member's index in the call.
        member: u32,
    },
    /// If the actor and another member of its crowd are closing, they trade their speeds along the normal.
    Trade {
        /// The unit normal of the member's surface.
        normal: (f64, f64),
        /// The member's index in the call.
        member: u32,
    },
}

impl Deflection {
    /// The velocity after this step. It takes a member of a crowd for a wall, unlike [`apply_in`](Self::apply_in).
    pub fn apply<T>(self, velocity: impl Vector<T>) -> (f64, f64) {
        let (vx, vy) = velocity.xy();
        let without = |times: f64, (nx, ny): (f64, f64)| {
            let inward = times * (vx * nx + vy * ny).min(0.0);
            (vx - inward * nx, vy - inward * ny)
        };
        match self {
            Self::Slide(normal) | Self::Follow { normal, .. } => without(1.0, normal),
            Self::Bounce(normal) | Self::Trade { normal, .. } => without(2.0, normal),
            Self::Stop => (0.0, 0.0),
            Self::Blocked(Side::Bottom) => (vx, vy.min(0.0)),
            Self::Blocked(Side::Top) => (vx, vy.max(0.0)),
            Self::Blocked(Side::Left) => (vx.max(0.0), vy),
            Self::Blocked(Side::Right) => (vx.min(0.0), vy),
        }
    }

    /// Takes this step for the actor at `index` among a crowd's velocities. It does nothing if one is missing.
    pub fn apply_in<T: FloatCoord, V: Vector<T>>(self, velocities: &mut [V], index: u32) {
        let other = self.member().unwrap_or(index) as usize;
        let (Some(ours), Some(theirs)) = (velocities.get(index as usize), velocities.get(other)) else {
            return;
        };
        let (ours, theirs) = (ours.xy(), theirs.xy());
        let after = match self {
            Self::Trade { normal, .. } if along(normal, ours) >= along(normal, theirs) => return,
            Self::Follow { normal, .. } => {
                let least = along(normal, theirs).min(0.0);
                if along(normal, ours) < least { with_speed(normal, ours, least) } else { ours }
            }
            Self::Trade { normal, .. } => {
                velocities[other] = V::from_xy(with_speed(normal, theirs, along(normal, ours)));
                with_speed(normal, ours, along(normal, theirs))
            }
            _ => self.apply(ours),
        };
        velocities[index as usize] = V::from_xy(after);
    }

    fn member(self) -> Option<u32> {
        if let Self::Follow { member, .. } | Self::Trade { member, .. } = self { Some(member) } else { None }
    }

    /// This step, where the surface is that of a member of the same crowd.
    pub(crate) fn against(self, member: u32) -> Self {
        match self {
            Self::Slide(normal) => Self::Follow { normal, member },
            Self::Bounce(normal) => Self::Trade { normal, member },
            Self::Blocked(side) => Self::Follow { normal: (-side.outward()).direction(), member },
            _ => self,
        }
    }
}

/// The speed along a unit normal.
fn along((nx, ny): (f64, f64), (vx, vy): (f64, f64)) -> f64 {
    vx * nx + vy * ny
}

/// A velocity with another speed along a unit normal.
fn with_speed(normal @ (nx, ny): (f64, f64), velocity @ (vx, vy): (f64, f64), speed: f64) -> (f64, f64) {
    let old = along(normal, velocity);
    (vx - old * nx + speed * nx, vy - old * ny + speed * ny)
}
