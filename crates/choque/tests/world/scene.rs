//! Short ways to set a scene.

use choque::{Body, Move, Polygon, Rect, Side, Solid, World};

pub(crate) fn rect(x: impl Into<f64>, y: impl Into<f64>, w: impl Into<f64>, h: impl Into<f64>) -> Rect {
    Rect::new(x.into(), y.into(), w.into(), h.into())
}

pub(crate) fn polygon(points: &[(i32, i32)]) -> Polygon {
    Polygon::new(points.iter().map(|&(x, y)| (f64::from(x), f64::from(y)))).unwrap()
}

/// From 1/256 px.
pub(crate) fn fine(points: &[(i32, i32)]) -> Polygon {
    Polygon::new(points.iter().map(|&(x, y)| (f64::from(x) / 256.0, f64::from(y) / 256.0))).unwrap()
}

pub(crate) fn ledge(rect: Rect) -> Solid {
    Solid::new(rect).one_way(Side::Top)
}

/// A world of boxes, and its one actor.
pub(crate) fn boxes(solids: &[[i32; 4]], actor: [i32; 4]) -> (World, Body) {
    with(solids.iter().map(|&solid| Rect::from(solid.map(f64::from))), actor)
}

pub(crate) fn with(solids: impl IntoIterator<Item = impl Into<Solid>>, actor: [i32; 4]) -> (World, Body) {
    let mut world = World::new();
    for solid in solids {
        world.add_solid(solid).unwrap();
    }
    let actor = world.add_actor(Rect::from(actor.map(f64::from))).unwrap();
    (world, actor)
}

pub(crate) fn solid(world: &World, index: usize) -> Body {
    world.bodies().nth(index).unwrap()
}

pub(crate) fn at(world: &World, body: Body) -> (f64, f64) {
    let rect = world.rect(body).unwrap();
    (rect.x, rect.y)
}

/// Where a move ended, and the normals of its hits.
pub(crate) fn outcome(moved: &Move) -> ((f64, f64), Vec<(f64, f64)>) {
    ((moved.rect().x, moved.rect().y), moved.hits().iter().map(|hit| hit.normal()).collect())
}

pub(crate) const UP: (f64, f64) = (0.0, -1.0);
pub(crate) const LEFT: (f64, f64) = (-1.0, 0.0);

/// A shape of any kind but tiles, on a grid of quarter pixels, within about 70 px of the origin.
pub(crate) fn any_shape(dice: &mut fastrand::Rng) -> choque::Shape {
    let mut point = || (f64::from(dice.i32(-40..240)) / 4.0, f64::from(dice.i32(-40..240)) / 4.0);
    let (a, b, c, r) = (point(), point(), point(), f64::from(dice.i32(1..60)) / 4.0);
    match dice.u8(..6) {
        0 => rect(a.0, a.1, r, f64::from(dice.i32(1..60)) / 4.0).into(),
        1 => choque::Circle::new(a.0, a.1, r).unwrap().into(),
        2 => choque::Capsule::new(a, b, r / 2.0).unwrap().into(),
        3 => Polygon::repaired([a, b, c]).unwrap().into(),
        4 => choque::Shape::from(choque::Mask::from_fn(9, 7, |_, _| dice.bool()).unwrap()).at(a),
        _ => choque::Shape::group([rect(a.0, a.1, r, 2), rect(b.0, b.1, 3, r)]),
    }
}
