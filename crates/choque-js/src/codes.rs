//! Ids and choices as JavaScript numbers. A choice is an index, and `ts/choices.ts` lists the same order.

use choque::{Anchor, Body, Deflection, Kind, Response, Side, Surface};

use crate::error::{Result, Thrown};

pub(crate) const KINDS: [Kind; 3] = [Kind::Solid, Kind::Actor, Kind::Sensor];
pub(crate) const SIDES: [Side; 4] = [Side::Top, Side::Bottom, Side::Left, Side::Right];
pub(crate) const RESPONSES: [Response; 5] =
    [Response::Slide, Response::Stop, Response::Bounce, Response::Cross, Response::Ignore];
pub(crate) const ANCHORS: [Anchor; 10] = {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight, Down]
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

/// What a surface does, and its normal.
#[inline]
pub(crate) fn encode(Surface { deflection, normal: (x, y), .. }: Surface) -> [f64; 3] {
    let code = match deflection {
        Deflection::Blocked(side) => index_of(&SIDES, side),
        Deflection::Slide(_) => 4.0,
        Deflection::Bounce(_) => 5.0,
        _ => 6.0,
    };
    [code, x, y]
}

#[inline(always)]
pub(crate) fn decode([code, x, y]: [f64; 3]) -> Surface {
    let deflection = match code as usize {
        side @ ..4 => Deflection::Blocked(SIDES[side]),
        4 => Deflection::Slide((x, y)),
        5 => Deflection::Bounce((x, y)),
        _ => Deflection::Stop,
    };
    Surface { deflection, normal: (x, y), delta: (0.0, 0.0), member: None }
}

pub(crate) fn index_of<T: PartialEq>(choices: &[T], choice: T) -> f64 {
    choices.iter().take_while(|&other| *other != choice).count() as f64
}
