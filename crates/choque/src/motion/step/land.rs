//! Landing on a free point of the grid, since an impact seldom falls on one.

use crate::exact::{Collider, Point, Time};
use crate::motion::nearby::{Nearby, Obstacle, TOUCH};

/// How far a mover gets along a leg that ends at `impact`: to a free grid point beside the exact place, the one
/// toward its start if that will do. In the tip of a narrow wedge none is free, and it stays further back.
#[inline]
pub(super) fn land(
    nearby: &mut Nearby<'_>,
    mover: Collider,
    leg: Point,
    impact: Time,
    is_round: bool,
) -> Point {
    if impact == Time::START {
        return Point::ZERO;
    }
    let (axis, impact) = (leg.major_axis(), if is_round { impact.ceiling() } else { impact });
    let reached = impact.of(leg);
    let mut free_place = |time: Time| {
        let short = if time == impact { reached } else { time.of(leg) };
        let beside = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|(x, y)| match x | y {
            0 => short,
            _ => short + (time.at_least_of(leg) - short).zip(Point::new(x, y), |more, wanted| more * wanted),
        });
        if is_round {
            // Where a curve is met, the points beside the place may all be inside it or in the shadow of another.
            nearby.look_along(mover, reached, TOUCH + 2);
            return beside.chain(around(leg, time)).find(|&place| nearby.is_clear(mover, place));
        }
        let obstacles = nearby.look(mover, leg);
        beside
            .into_iter()
            .find(|&place| !obstacles.iter().any(|it| is_rounded_into(it, mover, leg, time, place)))
    };
    free_place(impact).unwrap_or_else(|| {
        // Points that lie exactly on the way are always free, and in a gap that it just fits no others are.
        let (length, gone) = (leg[axis].abs(), reached[axis].abs());
        let on_the_way = leg.reduced() * ((gone - i64::from(is_round)).max(0) / leg.reduced()[axis].abs());
        let earlier = (1..).map(|doublings| gone + 1 - (1 << doublings)).take_while(|&gone| gone > 0);
        let place = earlier.filter_map(|gone| free_place(Time::new(gone, length))).next();
        place.filter(|place| place[axis].abs() >= on_the_way[axis].abs()).unwrap_or(on_the_way)
    })
}

/// The grid points within [`TOUCH`] of where a leg is at `time`.
fn around(leg: Point, time: Time) -> impl Iterator<Item = Point> {
    let steps = || [0, 1, -1, 2, -2].into_iter();
    let offsets = steps().flat_map(move |x| steps().map(move |y| Point::new(x, y)));
    let forward = leg.map(|length| if length < 0 { -1 } else { 1 });
    offsets.map(move |offset| time.of(leg) + offset.zip(forward, |by, sign| by * sign)).filter(move |place| {
        let [x, y] =
            [(place.x, leg.x), (place.y, leg.y)].map(|(at, whole)| at as f64 - whole as f64 * time.to_f64());
        x * x + y * y <= (TOUCH * TOUCH) as f64
    })
}

/// Whether rounding the place at `time` to `place` takes the mover into an obstacle. It can't into a box, whose
/// faces lie on the grid.
#[inline]
fn is_rounded_into(
    Obstacle { primitive, .. }: &Obstacle,
    mover: Collider,
    leg: Point,
    time: Time,
    place: Point,
) -> bool {
    if primitive.is_round_with(mover) {
        return primitive.overlaps(mover.shifted(place)) && primitive.impact(mover, place).is_some();
    }
    let Some(normal) = primitive.slant().filter(|_| primitive.overlaps(mover.shifted(place))) else {
        return false;
    };
    let Some(side) = primitive.one_way else { return !primitive.overlaps(mover) };
    let front = if normal.dot(side.outward()) > 0 { normal } else { -normal };
    let (gap, rate) = (primitive.gap(mover, front), front.dot(leg));
    match rate.signum() {
        1 => time >= Time::new(-gap, rate),
        -1 => time <= Time::new(gap, -rate),
        _ => gap >= 0,
    }
}
