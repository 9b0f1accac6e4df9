//! A turn, against a twin in plain floats that turns the shape in tiny steps, and after each pushes a ball out of it.

use choque::{
    Actor, Body, Capsule, Circle, Filter, Kind, Polygon, Rect, Shape, Side, Solid, SolidsOptions, World,
};
use fastrand::Rng;

use crate::runner::{Tally, play_worlds};

type Point = (f64, f64);

/// The twin's step, in pixels at 40 px from the pivot.
const STEP: f64 = 1.0 / 8.0;
/// Whether a body is met is not judged within this many pixels.
const MARGIN: f64 = 0.25;
const HAIR: f64 = 1.0 / 32.0;

/// A capsule through its first two points if it has a radius, and else a polygon.
#[derive(Debug)]
struct Blade {
    points: Vec<Point>,
    radius: f64,
    pivot: Point,
    degrees: f64,
}

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    ((low + rng.f64() * (high - low)) * 64.0).round() / 64.0
}

impl Blade {
    fn new(rng: &mut Rng) -> Self {
        let (length, width) = (between(rng, 10.0, 40.0), between(rng, 0.25, 8.0));
        let (points, radius) = match rng.u8(..5) {
            0 => (vec![(0.0, 0.0), (length, width)], width / 2.0),
            1 => (vec![(-length, 0.0), (length, 0.0)], 0.0),
            2 => (vec![(0.0, -width), (length, 0.0), (0.0, width)], 0.0),
            3 => (vec![(0.0, 0.0), (length, 0.0), (length, length), (length - 2.0, 2.0), (0.0, 2.0)], 0.0),
            _ => (vec![(-length, 0.0), (length, 0.0), (length, width), (-length, width)], 0.0),
        };
        let most = [3.0, 30.0, 30.0, 120.0, 400.0][rng.usize(..5)];
        let pivot = if rng.bool() { (0.0, 0.0) } else { (between(rng, -9.0, 9.0), between(rng, -9.0, 9.0)) };
        let mut blade = Self { points, radius, pivot, degrees: between(rng, -most, most) };
        blade.points = blade.points_at(between(rng, 0.0, 360.0) * f64::from(rng.u8(..3).min(1)));
        blade
    }

    fn points_at(&self, degrees: f64) -> Vec<Point> {
        let ((sin, cos), (px, py)) = (degrees.to_radians().sin_cos(), self.pivot);
        let turned = self.points.iter().map(|&(x, y)| (x - px, y - py));
        turned.map(|(x, y)| (px + x * cos - y * sin, py + x * sin + y * cos)).collect()
    }

    fn at(&self, degrees: f64) -> Shape {
        let points = self.points_at(degrees);
        match self.radius {
            0.0 => Polygon::repaired(points).unwrap().into(),
            radius => Capsule::new(points[0], points[1], radius).unwrap().into(),
        }
    }

    fn tiny_steps(&self) -> impl Iterator<Item = f64> {
        let count = (self.degrees.to_radians().abs() * 40.0 / STEP).ceil().max(1.0);
        (1..=count as u32).map(move |step| self.degrees * f64::from(step) / count)
    }
}

/// An actor's shape, wider all round.
fn grown(rect: Rect, is_ball: bool, by: f64) -> Shape {
    let (x, y) = rect.center();
    match is_ball {
        true => Circle::new(x, y, rect.w / 2.0 + by).unwrap().into(),
        false => Rect::new(rect.x - by, rect.y - by, rect.w + 2.0 * by, rect.h + 2.0 * by).into(),
    }
}

fn add_actor(world: &mut World, rng: &mut Rng, is_ball: bool) -> Option<Body> {
    let (x, y, w, h) = (
        between(rng, -40.0, 40.0),
        between(rng, -40.0, 40.0),
        between(rng, 0.5, 7.0),
        between(rng, 0.5, 7.0),
    );
    let actor = if is_ball {
        Circle::new(x, y, w).unwrap().into()
    } else {
        Actor::new(Rect::new(x, y, 2.0 * w, 2.0 * h))
    };
    let down = [Side::Bottom, Side::Bottom, Side::Top, Side::Left][rng.usize(..4)];
    let actor = world.add_actor(actor.blocks(true).down(down)).unwrap();
    if !world.overlapping(actor, Filter::new()).unwrap().is_empty() {
        return world.remove(actor).ok().and(None);
    }
    Some(actor)
}

fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// Where the twin leaves a lone ball, and the length of its way there.
fn twin(blade: &Blade, (mut x, mut y): Point, radius: f64) -> (Point, f64) {
    let mut way = 0.0;
    for degrees in blade.tiny_steps() {
        let points = blade.points_at(degrees);
        // In a crook, leaving one edge may lead into the next.
        for _ in 0..8 {
            let offsets = (0..points.len()).map(|at| {
                let [(ax, ay), (bx, by)] = [at, at + 1].map(|at| points[at % points.len()]);
                let (dx, dy) = (bx - ax, by - ay);
                let share = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                let (off_x, off_y) = (x - ax - share * dx, y - ay - share * dy);
                ((off_x * off_x + off_y * off_y).sqrt(), off_x, off_y)
            });
            let (gap, off_x, off_y) = offsets.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            let depth = radius + blade.radius - gap;
            if depth < 1e-9 {
                break;
            }
            (x, y, way) = (x + off_x / gap * depth, y + off_y / gap * depth, way + depth);
        }
    }
    ((x, y), way)
}

/// A lone ball ends where the twin leaves it, give or take what a start a little aside, or a hair more radius, would change.
fn push_a_ball(rng: &mut Rng, tally: &mut Tally) {
    let (mut world, blade) = (World::new(), Blade::new(rng));
    let solid = world.add_solid(blade.at(0.0)).unwrap();
    let Some(ball) = add_actor(&mut world, rng, true) else { return };
    let (start, radius) = world.rect(ball).map(|rect| (rect.center(), rect.w / 2.0)).unwrap();
    let shoved =
        world.turn_with(solid, blade.degrees, Some(blade.pivot), SolidsOptions::new().carry(false)).unwrap();
    let (end, (expected, way)) = (world.rect(ball).unwrap().center(), twin(&blade, start, radius));
    assert!(
        shoved.crushed().is_empty() && (end == start || shoved.pushed() == [ball]),
        "{blade:?} {shoved:?}"
    );
    let off = distance(end, expected);
    tally.note("pushed a ball", way > 1.0);
    let leeway = MARGIN + way / 100.0;
    if off > leeway {
        let asides = [(leeway, 0.0), (-leeway, 0.0), (0.0, leeway), (0.0, -leeway)].map(|(x, y)| (x, y, 0.0));
        // One tip pushes every start out to the same circle, and a hair then decides whether the next tip catches it.
        let changes = asides.into_iter().chain([(0.0, 0.0, HAIR), (0.0, 0.0, -HAIR)]);
        let end_with = |(x, y, more)| twin(&blade, (start.0 + x, start.1 + y), radius + more).0;
        let spread: Vec<_> = changes.map(|change| distance(end_with(change), expected)).collect();
        assert!(
            spread.iter().any(|&it| off <= 2.0 * it),
            "{blade:?} {start:?}: {end:?}, not {expected:?} {spread:?}"
        );
        tally.note("unstable", true);
    }
}

/// Among walls and other actors, all that is in the way is moved or crushed, and nothing else is touched.
fn sweep_a_crowd(rng: &mut Rng, tally: &mut Tally) {
    let (mut world, blade) = (World::with_bounds(Rect::new(-48, -48, 104, 104)).unwrap(), Blade::new(rng));
    let solid = world.add_solid(Solid::new(blade.at(0.0)).layers(2)).unwrap();
    world.add_solid(Rect::new(between(rng, -40.0, 40.0), between(rng, -40.0, 40.0), 12.0, 3.0)).unwrap();
    let actors: Vec<_> =
        (0..6).filter_map(|at| Some((add_actor(&mut world, rng, at % 2 == 0)?, at % 2 == 0))).collect();
    for &(actor, _) in actors.iter().filter(|_| rng.bool()) {
        let fall = [(0, -99), (0, 99), (-99, 0)][world.down(actor).unwrap() as usize];
        world.move_with(actor, fall, choque::Response::Stop).unwrap();
    }
    let (before, options) = (world.copy(), SolidsOptions::new().push(u32::from(rng.u8(..4) > 0)));
    let shoved = world.turn_with(solid, blade.degrees, Some(blade.pivot), options).unwrap();
    let mut loaded = World::from_bytes(&before.to_bytes()).unwrap();
    assert_eq!(loaded.turn_with(solid, blade.degrees, Some(blade.pivot), options).unwrap(), shoved);
    assert_eq!(World::from_bytes(&loaded.to_bytes()).unwrap().checksum(), world.checksum());
    world.validate();
    let shapes: Vec<_> = blade.tiny_steps().map(|degrees| blade.at(degrees)).collect();
    for &(actor, is_ball) in &actors {
        let [start, end] = [&before, &world].map(|world| world.rect(actor).unwrap());
        let [carried, pushed, crushed] =
            [shoved.carried(), shoved.pushed(), shoved.crushed()].map(|it| it.contains(&actor));
        let core = grown(start, is_ball, -MARGIN);
        let is_in_the_way = shapes.iter().any(|shape| choque::overlaps(shape.clone(), core.clone()).unwrap());
        assert!(
            carried || pushed || crushed || (start == end && !is_in_the_way),
            "{blade:?} {start:?} {shoved:?}"
        );
        let inside = world.overlapping(actor, Filter::new()).unwrap();
        assert!(
            inside.is_empty() || (crushed && inside == [solid]),
            "{blade:?} {start:?} {inside:?} {shoved:?}"
        );
        [("carried", carried), ("pushed", pushed), ("crushed", crushed)]
            .into_iter()
            .for_each(|it| tally.note(it.0, it.1));
    }
}

/// A sensor gives events for just the actors that it passes.
fn swing_a_sword(rng: &mut Rng, tally: &mut Tally) {
    let (mut world, blade) = (World::new(), Blade::new(rng));
    let sword = world.add_sensor(blade.at(0.0)).unwrap();
    let actors: Vec<_> =
        (0..4).filter_map(|at| Some((add_actor(&mut world, rng, at % 2 == 0)?, at % 2 == 0))).collect();
    world.turn(sword, blade.degrees, Some(blade.pivot)).unwrap();
    let (events, shapes): (_, Vec<_>) =
        (world.events(), blade.tiny_steps().map(|degrees| blade.at(degrees)).collect());
    let inside = world.overlapping(sword, Filter::new().kinds(&[Kind::Actor])).unwrap();
    for (actor, is_ball) in actors {
        let [surely, perhaps] =
            [-MARGIN / 4.0, MARGIN].map(|by| grown(world.rect(actor).unwrap(), is_ball, by));
        let meets =
            |outline: Shape| shapes.iter().any(|it| choque::overlaps(it.clone(), outline.clone()).unwrap());
        let count = events.iter().filter(|event| event.actor() == actor).count();
        assert!(
            if count == 0 { !meets(surely) } else { meets(perhaps) },
            "{blade:?} {:?}",
            world.rect(actor)
        );
        assert_eq!(count == 1, inside.contains(&actor));
        tally.note("passed", count == 2);
    }
}

fn play(seed: u64) -> Tally {
    let (mut rng, mut tally) = (Rng::with_seed(seed), Tally::default());
    (0..8).for_each(|_| push_a_ball(&mut rng, &mut tally));
    [sweep_a_crowd, swing_a_sword][seed as usize % 2](&mut rng, &mut tally);
    // Each turn is many moves of a solid.
    tally.moves += 100;
    tally
}

#[test]
fn a_turn_agrees_with_a_twin_that_takes_tiny_steps() {
    let tally = play_worlds("turns", 100, play);
    tally.assert_reached(&["pushed a ball", "carried", "pushed", "crushed", "passed"]);
    assert!(tally.count("unstable") * 10 < tally.count("pushed a ball"), "so many can't all be unstable");
}
