//! Pushes among boxes, balls and walls that lean end as they do in a twin that takes tiny steps in floats, and a row
//! of any of them is walked over hills at full pace.

use choque::{Actor, Body, Circle, MoveOptions, Polygon, Rect, Walk, World};
use fastrand::Rng;

use crate::runner::{Tally, play_worlds};

const CRATES: u32 = 2;
const STEPS: usize = 64;
/// How far the twin's places may be from the library's, as a share of the longest move, which is 1 px or more.
const TOLERANCE: f64 = 1.0 / 8.0;

type Xy = (f64, f64);

/// A convex outline, clockwise, with a radius.
#[derive(Clone, Debug)]
struct Solid {
    points: Vec<Xy>,
    radius: f64,
}

impl Solid {
    fn of(rect: Rect, is_ball: bool) -> Self {
        let Rect { x, y, w, h } = rect;
        match is_ball {
            true => Self { points: vec![(x + w / 2.0, y + h / 2.0)], radius: w / 2.0 },
            false => Self { points: vec![(x, y), (x + w, y), (x + w, y + h), (x, y + h)], radius: 0.0 },
        }
    }

    fn edges(&self) -> impl Iterator<Item = (Xy, Xy)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    /// The gap to another, which is negative if they overlap, and the direction toward that one.
    fn gap(&self, other: &Self) -> (f64, Xy) {
        let one_way = |from: &Self, to: &Self| {
            let gaps = from.edges().map(|(a, b)| {
                let (along, length) = ((b.0 - a.0, b.1 - a.1), (b.0 - a.0).hypot(b.1 - a.1).max(1e-9));
                if to.radius == 0.0 {
                    let normal = (along.1 / length, -along.0 / length);
                    let heights = to.points.iter().map(|p| (p.0 - a.0) * normal.0 + (p.1 - a.1) * normal.1);
                    return (heights.fold(f64::MAX, f64::min), normal);
                }
                let p = to.points[0];
                let share =
                    (((p.0 - a.0) * along.0 + (p.1 - a.1) * along.1) / length.powi(2)).clamp(0.0, 1.0);
                let (x, y) = (p.0 - a.0 - share * along.0, p.1 - a.1 - share * along.1);
                (x.hypot(y) - from.radius - to.radius, (x / x.hypot(y), y / x.hypot(y)))
            });
            let by_gap = |a: &(f64, Xy), b: &(f64, Xy)| a.0.total_cmp(&b.0);
            if to.radius == 0.0 { gaps.max_by(by_gap) } else { gaps.min_by(by_gap) }.unwrap()
        };
        let back = || (one_way(other, self).0, (-one_way(other, self).1.0, -one_way(other, self).1.1));
        match (self.radius > 0.0, other.radius > 0.0) {
            (_, true) => one_way(self, other),
            (true, false) => back(),
            _ => std::cmp::max_by(one_way(self, other), back(), |a, b| a.0.total_cmp(&b.0)),
        }
    }

    fn shift(&mut self, (x, y): Xy, times: f64) {
        self.points.iter_mut().for_each(|point| *point = (point.0 + x * times, point.1 + y * times));
    }
}

#[derive(Clone, Debug)]
struct Twin {
    /// The pusher, the crates, and then the walls.
    solids: Vec<Solid>,
    actors: usize,
    /// Each pair that has pressed, with the direction in which it first did.
    pressed: Vec<([usize; 2], Xy)>,
}

impl Twin {
    /// Moves an actor, slides it out of the walls, and pushes on whatever it then overlaps. `None` if anything jams
    /// or is driven at a wall that is within 37° of square, or a contact turns, since the result then depends on the step's size.
    fn shove(&mut self, chain: &[usize], way: Xy, length: f64) -> Option<()> {
        let actor = chain[chain.len() - 1];
        self.solids[actor].shift(way, length);
        for other in (0..self.solids.len()).rev().filter(|other| !chain.contains(other)) {
            for tries in 0.. {
                let (gap, toward) = self.solids[actor].gap(&self.solids[other]);
                if other >= self.actors
                    && actor > 0
                    && gap < 0.25
                    && way.0 * toward.0 + way.1 * toward.1 > 0.8
                {
                    return None;
                }
                if gap > -1e-5 {
                    break;
                }
                let first = self.pressed.iter().find(|it| it.0 == [actor, other]).map_or(toward, |it| it.1);
                self.pressed.push(([actor, other], first));
                if tries > 24 || first.0 * toward.0 + first.1 * toward.1 < 0.995 {
                    return None;
                }
                match other < self.actors {
                    true => self.shove(&[chain, &[other]].concat(), toward, -gap)?,
                    false => self.solids[actor].shift(toward, gap),
                }
            }
        }
        self.solids[self.actors..].iter().all(|wall| self.solids[actor].gap(wall).0 > -1e-4).then_some(())
    }

    /// Whether all that has pressed is still in contact. It must also form no ring, in which two could share the
    /// work of pushing a third either way.
    fn is_steady(&self) -> bool {
        let gap = |[a, b]: [usize; 2]| self.solids[a].gap(&self.solids[b]);
        let holds = |&(pair, first): &([usize; 2], Xy)| {
            gap(pair).0 < 1e-3 && first.0 * gap(pair).1.0 + first.1 * gap(pair).1.1 > 0.995
        };
        let moved = || (0..self.actors).filter(|&at| at == 0 || self.pressed.iter().any(|it| it.0[1] == at));
        let links = moved().flat_map(|a| moved().filter(move |&b| a < b && gap([a, b]).0 < 1.0));
        links.count() < moved().count() && self.pressed.iter().all(holds) && self.worst_overlap() < 1e-3
    }

    /// Whether it can go on by the tolerance. If not, a jam is too near to say on which side of it the move ends.
    fn has_room(&mut self, delta: Xy) -> bool {
        (0..(STEPS as f64 * TOLERANCE) as usize)
            .all(|_| self.shove(&[0], delta, 1.0 / STEPS as f64).is_some())
    }

    fn worst_overlap(&self) -> f64 {
        let pairs = (0..self.actors).flat_map(|a| (a + 1..self.solids.len()).map(move |b| (a, b)));
        pairs.map(|(a, b)| -self.solids[a].gap(&self.solids[b]).0).fold(0.0, f64::max)
    }
}

fn length(rng: &mut Rng, range: std::ops::Range<i32>) -> f64 {
    f64::from(rng.i32(range.start * 8..range.end * 8)) / 8.0
}

fn add(world: &mut World, rect: Rect, is_ball: bool) -> Body {
    let ball = Circle::new(rect.x + rect.w / 2.0, rect.y + rect.w / 2.0, rect.w / 2.0).unwrap();
    let actor = if is_ball { Actor::from(ball) } else { Actor::from(rect) };
    world.add_actor(actor.blocks(true).layers(CRATES)).unwrap()
}

/// Things lie in a funnel, and the first is driven down it.
fn play_yard(seed: u64) -> Tally {
    let (mut rng, mut tally, mut world) = (Rng::with_seed(seed), Tally::default(), World::new());
    let [top, bottom] =
        [-1.0, 1.0].map(|side| [length(&mut rng, 14..26) * side, length(&mut rng, -14..30) * side]);
    let walls = [
        vec![(-20.0, top[0]), (40.0, -99.0), (100.0, top[1])],
        vec![(-20.0, bottom[0]), (100.0, bottom[1]), (40.0, 99.0)],
    ]
    .map(|points| Solid { points, radius: 0.0 });
    walls.iter().for_each(|wall| _ = world.add_solid(Polygon::new(wall.points.clone()).unwrap()).unwrap());
    let mut actors = Vec::<(Body, bool)>::new();
    for x in 0..5 {
        let (is_ball, w, h) = (rng.bool(), length(&mut rng, 8..16), length(&mut rng, 8..16));
        let rect =
            Rect::new(f64::from(x) * 16.0 - 10.0, length(&mut rng, -12..2), w, if is_ball { w } else { h });
        let solid = Solid::of(rect, is_ball);
        let is_between = Solid::of(rect, false);
        if walls.iter().all(|wall| is_between.gap(wall).0 > 0.0 && solid.gap(wall).0 > 0.0) {
            actors.push((add(&mut world, rect, is_ball), is_ball));
        }
    }
    let now = |world: &World| {
        let solids = actors.iter().map(|&(body, is_ball)| Solid::of(world.rect(body).unwrap(), is_ball));
        Twin { solids: solids.chain(walls.clone()).collect(), actors: actors.len(), pressed: Vec::new() }
    };
    for _ in 0..if actors.is_empty() { 0 } else { 40 } {
        let (delta, start) = ((1.0, f64::from(rng.i32(-2..=2)) / 8.0), now(&world));
        let moved = world.move_with(actors[0].0, delta, MoveOptions::new().push(CRATES)).unwrap();
        let (end, mut twin) = (now(&world), start.clone());
        let story = || format!("{delta:?} from {start:?} to {end:?}: {moved:?}");
        assert!(end.worst_overlap() < 1e-9, "{}", story());
        let has_moved = |&at: &usize| start.solids[at].points != end.solids[at].points;
        assert!(
            (1..actors.len()).filter(has_moved).all(|at| moved.pushed().contains(&actors[at].0)),
            "{}",
            story()
        );
        let is_compared = (0..STEPS).all(|_| twin.shove(&[0], delta, 1.0 / STEPS as f64).is_some())
            && twin.is_steady()
            && twin.clone().has_room(delta);
        if is_compared {
            let apart = |(a, b): (&Solid, &Solid)| {
                (a.points[0].0 - b.points[0].0).hypot(a.points[0].1 - b.points[0].1)
            };
            let furthest = twin.solids.iter().zip(&end.solids).map(apart).fold(0.0, f64::max);
            let longest = twin.solids.iter().zip(&start.solids).map(apart).fold(1.0, f64::max);
            assert!(furthest <= TOLERANCE * longest, "{furthest} from {:?}: {}", twin.solids, story());
        }
        let pressed = |holds: &dyn Fn(usize, usize) -> bool| {
            is_compared && twin.pressed.iter().any(|it| holds(it.0[0], it.0[1]))
        };
        tally.note("compared", pressed(&|_, b| b < actors.len()));
        tally.note("a crate along a wall", pressed(&|a, b| a > 0 && b >= actors.len() && !actors[a].1));
        tally.note("a ball along a wall", pressed(&|a, b| a > 0 && b >= actors.len() && actors[a].1));
        tally.note("a mixed chain", pressed(&|a, b| a > 0 && b < actors.len() && actors[a].1 != actors[b].1));
        tally.note("jammed or turning", !is_compared);
        tally.moves += 1;
    }
    tally
}

/// Hills rise by up to 1 in 2, and the things are nearly of one size, so none can get over or under another.
fn play_hills(seed: u64) -> Tally {
    let (mut rng, mut tally, mut world) = (Rng::with_seed(seed), Tally::default(), World::new());
    let mut ground = vec![(-50.0, 0.0), (90.0, 0.0)];
    while let Some(&(x, y)) = ground.last().filter(|last| last.0 < 500.0) {
        let run = length(&mut rng, 24..60);
        ground.push((x + run, y + run * f64::from(rng.i32(-4..=4)) / 8.0));
    }
    let way = if rng.bool() { 1.0 } else { -1.0 };
    let outline = ground.iter().copied().chain([(600.0, 999.0), (-50.0, 999.0)]);
    world.add_solid(Polygon::new(outline.map(|(x, y)| (x * way, y))).unwrap()).unwrap();
    let row: Vec<_> = (0..rng.u8(2..6))
        .map(|at| {
            let side = length(&mut rng, 14..16);
            let rect = Rect::new(f64::from(at) * 17.0 * way - side / 2.0, -side, side, side);
            add(&mut world, rect, at > 0 && rng.bool())
        })
        .collect();
    let (pace, start) = (length(&mut rng, 1..3) * way, world.rect(row[0]).unwrap().x);
    for frame in 1..=100 {
        let moved = world.walk(row[0], (pace, 1.0), Walk::new().snap_down(3.0).push(CRATES)).unwrap();
        assert_eq!(moved.rect().x, start + pace * f64::from(frame), "{moved:?} by {:?}", world.rects(&row));
        assert!(world.pairs(!0, !0).unwrap().is_empty());
        assert!(world.rects(&row).unwrap().is_sorted_by(|a, b| a.x * way < b.x * way));
        tally.note(
            "a row on a slope",
            moved.pushed().len() > 2 && moved.hits().iter().any(|it| it.normal().0 != 0.0),
        );
        tally.moves += 1;
    }
    tally
}

#[test]
fn pushes_of_any_shapes_agree_with_tiny_steps() {
    let tally = play_worlds("pushes", 3, play_yard);
    tally.assert_reached(&[
        "a crate along a wall",
        "a ball along a wall",
        "a mixed chain",
        "jammed or turning",
    ]);
    assert!(tally.count("compared") > tally.count("jammed or turning"));
}

#[test]
fn a_row_of_any_shapes_is_walked_over_hills_at_full_pace() {
    play_worlds("hills", 3, play_hills).assert_reached(&["a row on a slope"]);
}
