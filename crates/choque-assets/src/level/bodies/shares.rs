//! Which body each of an item's shapes goes to.

use choque::Shape;

use super::shapes::Parts;
use crate::level::decide::{Decision, Role};

/// One of the bodies that a layer's tiles are shared out among.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Solid,
    /// The one-way shapes of tiles that have others too, since an id is one-way as a whole or not at all.
    Ledges,
    Sensor {
        name: String,
        layers: Option<u32>,
    },
}

/// An item's share of a body.
pub(super) struct Share {
    pub(super) target: Target,
    /// `None` stands for a whole cell.
    pub(super) shapes: Option<Vec<Shape>>,
    pub(super) one_way: bool,
}

impl Share {
    /// `parts` is `None` for a whole cell. No share is empty.
    pub(super) fn all(Decision { role, by }: Decision<'_>, parts: Option<Parts>) -> Vec<Share> {
        let share = |target, shapes, one_way| Share { target, shapes, one_way };
        let mut shares = match (role, parts) {
            (Role::Excluded, _) => Vec::new(),
            (Role::Sensor | Role::Ladder, parts) => {
                vec![share(
                    Target::Sensor { name: by.name.clone(), layers: by.layers },
                    parts.map(Parts::all),
                    false,
                )]
            }
            (Role::OneWayShapes, parts) => vec![share(Target::Solid, parts.map(|parts| parts.one_way), true)],
            (Role::Solid, Some(Parts { plain, one_way })) if !plain.is_empty() && !one_way.is_empty() => {
                vec![share(Target::Solid, Some(plain), false), share(Target::Ledges, Some(one_way), true)]
            }
            (role, parts) => vec![share(Target::Solid, parts.map(Parts::all), role == Role::OneWay)],
        };
        shares.retain(|share| share.shapes.as_ref().is_none_or(|shapes| !shapes.is_empty()));
        shares
    }
}
