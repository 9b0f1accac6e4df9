//! Ids and choices as JavaScript numbers. A choice is an index, and `ts/choices.ts` lists the same order.

use choque::{Anchor, Body, Deflection, Kind, Response, Side};

use crate::error::{Result, Thrown};

pub(crate) const KINDS: [Kind; 3] = [Kind::Solid, Kind::Actor, Kind::Sensor];
pub(crate) const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];
pub(crate) const RESPONSES: [Response; 5] =
    [Response::Slide, Response::Stop, Response::Bounce, Response::Cross, Response::Ignore];
pub(crate) const ANCHORS: [Anchor; 9] = {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight]
};

/// The lowest bit of an id is always set. Without it, the ids of this many slots fit a number's 53 bits.
const MAX_BODIES: u64 = (1 << 22) - 1;

pub(crate) fn id(body: Body) -> f64 {
    (body.to_bits() >> 1) as f64
}

/// `None` for a number that no world gives.
pub(crate) fn possible_body(id: f64) -> Option<Body> {
    let whole = id as u64;
    (whole as f64 == id && whole < 1 << 53).then(|| Body::from_bits(whole << 1 | 1))
}

pub(crate) fn body(id: f64) -> Result<Body> {
    possible_body(id).ok_or_else(|| Thrown::unknown_body(id))
}

pub(crate) fn bodies(ids: &[f64]) -> Result<Vec<Body>> {
    let mut bodies = Vec::with_capacity(ids.len());
    for &id in ids {
        bodies.push(body(id)?);
    }
    Ok(bodies)
}

/// Refuses an id that a number can't hold.
pub(crate) fn exact_id(body: Body) -> Result<f64> {
    if body.to_bits() >> 32 > MAX_BODIES {
        return Err(Thrown::new(&format!("a world holds at most {MAX_BODIES} bodies in JavaScript")));
    }
    Ok(id(body))
}

/// A step of `deflect` as three numbers.
pub(crate) fn encode(step: Deflection) -> [f64; 3] {
    match step {
        Deflection::Slide((x, y)) => [0.0, x, y],
        Deflection::Bounce((x, y)) => [1.0, x, y],
        Deflection::Blocked(side) => [2.0, index_of(&SIDES, side), 0.0],
        _ => [3.0, 0.0, 0.0],
    }
}

/// A step of a crowd's `deflect` as four numbers, the last of which is a member's index.
pub(crate) fn encode_in_crowd(step: Deflection) -> [f64; 4] {
    match (step, encode(step)) {
        (Deflection::Follow { normal: (x, y), member }, _) => [4.0, x, y, member.into()],
        (Deflection::Trade { normal: (x, y), member }, _) => [5.0, x, y, member.into()],
        (_, [code, x, y]) => [code, x, y, 0.0],
    }
}

pub(crate) fn decode([code, x, y, member]: [f64; 4]) -> Deflection {
    match code as u8 {
        0 => Deflection::Slide((x, y)),
        1 => Deflection::Bounce((x, y)),
        2 => Deflection::Blocked(SIDES[x as usize]),
        4 => Deflection::Follow { normal: (x, y), member: member as u32 },
        5 => Deflection::Trade { normal: (x, y), member: member as u32 },
        _ => Deflection::Stop,
    }
}

pub(crate) fn index_of<T: PartialEq>(choices: &[T], choice: T) -> f64 {
    choices.iter().take_while(|&other| *other != choice).count() as f64
}
