//! Which levels of a world border on one another.

use choque::Rect;

use crate::budget::Budget;
use crate::error::Outcome;

/// The names of those `others` that share a stretch of an edge with `area`, or overlap it. A corner is not enough.
pub(crate) fn neighbors<'a>(
    area: Rect,
    others: impl Iterator<Item = (&'a str, Rect)>,
    budget: &Budget,
) -> Outcome<Vec<String>> {
    let mut names = Vec::new();
    for (name, other) in others {
        let across = area.right().min(other.right()) - area.x.max(other.x);
        let down = area.bottom().min(other.bottom()) - area.y.max(other.y);
        budget.charge(1)?;
        if across.min(down) >= 0.0 && across.max(down) > 0.0 {
            budget.charge(128 + 2 * name.len())?;
            names.push(name.to_owned());
        }
    }
    Ok(names)
}
