//! From a game's data to the library's types.

use super::library::{
    Actor, Anchor, Body, Filter, Kind, Mask, Other, Polygon, Rect, Response, Result, Sensor, Shape, Side,
    Solid, Tiles, Walk, World,
};
use crate::call;

pub fn body(id: &call::Id) -> Body {
    Body::from_bits(*id)
}

pub fn bodies(ids: &[call::Id]) -> Vec<Body> {
    ids.iter().map(body).collect()
}

pub fn side(side: call::Side) -> Side {
    [Side::Top, Side::Bottom, Side::Left, Side::Right][side as usize]
}

pub fn anchor(index: usize) -> Anchor {
    use Anchor::*;
    [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight][index]
}

pub fn response(response: call::Response) -> Response {
    [Response::Slide, Response::Stop, Response::Bounce, Response::Cross, Response::Ignore][response as usize]
}

pub fn function(table: [call::Response; 5]) -> impl FnMut(Other) -> Response {
    move |other| {
        let pick = other.body().to_bits() ^ other.tag() ^ u64::from(other.layers());
        response(table[(pick % 5) as usize])
    }
}

pub fn walk(walk: call::Walk) -> Walk {
    let call::Walk { step_up, snap_down, corner_nudge, drop_through } = walk;
    Walk::new().step_up(step_up).snap_down(snap_down).corner_nudge(corner_nudge).drop_through(drop_through)
}

/// A filter borrows its list of bodies, so it is lent to `ask`.
pub fn filtered<T>(given: &call::Filter, ask: impl FnOnce(Filter<'_>) -> T) -> T {
    let kind = |&kind: &call::Kind| [Kind::Solid, Kind::Actor, Kind::Sensor][kind as usize];
    let ignored = bodies(&given.ignore);
    let mut filter = Filter::new().ignore(&ignored);
    if let Some(layers) = given.layers {
        filter = filter.layers(layers);
    }
    if let Some(kinds) = &given.kinds {
        filter = filter.kinds(&kinds.iter().map(kind).collect::<Vec<_>>());
    }
    ask(filter)
}

pub fn add(world: &mut World, body: &call::Body, layers: u32, tag: u64) -> Result<Body> {
    match body {
        call::Body::Solid { shape: given, at, one_way } => {
            let solid = Solid::new(shape(given)?).at(*at).layers(layers).tag(tag);
            world.add_solid(one_way.map(side).into_iter().fold(solid, Solid::one_way))
        }
        call::Body::Sensor { shape: given, at } => {
            world.add_sensor(Sensor::new(shape(given)?).at(*at).layers(layers).tag(tag))
        }
        &call::Body::Actor { rect, blocks, collides_with, max_slope } => {
            let actor = Actor::new(rect.into()).blocks(blocks).collides_with(collides_with);
            world.add_actor(actor.max_slope(max_slope).layers(layers).tag(tag))
        }
    }
}

fn shape(given: &call::Shape) -> Result<Shape> {
    Ok(match given {
        call::Shape::Box(area) => Rect::from(*area).into(),
        call::Shape::Polygon(points) => Polygon::new(points.iter().copied())?.into(),
        call::Shape::Mask(rows) => {
            let is_solid = |x, y| rows[y as usize].as_bytes()[x as usize] == b'#';
            Mask::from_fn(rows[0].len() as u32, rows.len() as u32, is_solid)?.into()
        }
        call::Shape::Tiles(given) => tiles(given)?.into(),
        call::Shape::Group(children) => {
            let children = children.iter().map(|(child, at)| Ok(shape(child)?.at(*at)));
            Shape::group(children.collect::<Result<Vec<_>>>()?)
        }
    })
}

fn tiles(given: &call::Tiles) -> Result<Tiles> {
    let (width, height) = (given.rows[0].len(), given.rows.len());
    let mut tiles = match given.first {
        None => Tiles::new(&given.rows, given.size)?,
        Some((col, row)) => {
            let mut tiles = Tiles::empty(Rect::new(col, row, width as i32, height as i32), given.size)?;
            tiles.fill(col, row, width, &given.rows.concat())?;
            tiles
        }
    };
    for (id, shapes) in &given.shapes {
        tiles = tiles.shapes(*id, shapes.iter().map(shape).collect::<Result<Vec<_>>>()?)?;
    }
    Ok(given.one_way.iter().fold(tiles, |tiles, &(id, face)| tiles.one_way(id, side(face))))
}
