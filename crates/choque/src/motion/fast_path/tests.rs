//! The fast path equals the general one wherever it answers, and it answers each kind of move.

use std::collections::BTreeMap;

use fastrand::Rng;
use fearless_simd::{Level, dispatch};

use super::{Batch, FastPath, Lists};
use crate::body::{Body, Kind};
use crate::boxes::Rect;
use crate::exact::units::{PIXEL, RANGE, Remainder};
use crate::exact::{Bounds, Point, Region};
use crate::motion::{Answers, Arrival, Buffers, MoveKind, Policy, Response, Traits, WalkOptions, plan};
use crate::shape::{Circle, Compound, Polygon, Shape, Tiles};
use crate::side::Side;
use crate::store::{MaxSlope, Record, Store};

fn record(kind: Kind, shape: impl Into<Shape>) -> Record {
    let (bounds, is_circle, compound) = Compound::of(shape.into()).unwrap();
    Record { edges: bounds.packed(), is_circle, compound, ..Record::new(kind) }
}

/// Whole pixels make ties, and the rest make rounding.
fn length(rng: &mut Rng, most: i64) -> f64 {
    if rng.bool() {
        rng.i64(-most..=most) as f64
    } else {
        rng.i64(-most * PIXEL..=most * PIXEL) as f64 / PIXEL as f64
    }
}

fn tiles(rng: &mut Rng) -> Shape {
    let (side, kinds) = (f64::from(rng.u8(3..9)), rng.u32(1..6));
    let mut id = || if rng.u8(..5) == 0 { rng.u32(1..=kinds) } else { 0 };
    let grid: Vec<Vec<u32>> = (0..40).map(|_| (0..40).map(|_| id()).collect()).collect();
    let mut tiles = Tiles::new(&grid, (side, side + f64::from(rng.u8(..2)))).unwrap();
    if kinds > 2 {
        let ramp = Polygon::new([(0.0, side), (side, 0.0), (side, side)]).unwrap();
        tiles = tiles.one_way(3, Side::ALL[rng.usize(..4)]).shapes(5, [ramp]).unwrap();
        tiles = tiles.shapes(4, [Rect::new(-1.0, 1.0, side, 2.0)]).unwrap();
    }
    // The scene lies over a corner where four chunks meet.
    Shape::from(tiles).at((-32.0 * side, -32.0 * side))
}

/// Ground from side to side, as tiles or as one outline, with slopes of several kinds.
fn hills(rng: &mut Rng) -> Shape {
    let (width, rise) = (f64::from(rng.u8(4..13)), f64::from(rng.u8(2..9)));
    let (mut levels, mut grid) = (vec![3usize], vec![vec![0; 20]; 8]);
    for col in 0..20 {
        let (level, next) = (levels[col], (levels[col] + rng.usize(..3)).clamp(2, 7) - 1);
        grid.iter_mut().skip(level.max(next)).for_each(|row| row[col] = 1);
        if next != level {
            grid[level.min(next)][col] = 2 + u32::from(next > level);
        }
        levels.push(next);
    }
    let ramp = |top: f64| Polygon::new([(0.0, rise), (top, 0.0), (width, rise)]).unwrap();
    let outline = levels.iter().zip(0..).map(|(&level, col)| (f64::from(col) * width, level as f64 * rise));
    let ground: Shape = match rng.bool() {
        true => Polygon::new(outline.chain([(20.0 * width, 99.0), (0.0, 99.0)])).unwrap().into(),
        false => {
            let tiles = Tiles::new(&grid, (width, rise)).unwrap().shapes(2, [ramp(width)]).unwrap();
            tiles.shapes(3, [ramp(0.0)]).unwrap().into()
        }
    };
    ground.at((-10.0 * width, -2.0 * rise))
}

fn scene(rng: &mut Rng) -> (Store, Vec<Body>) {
    let (mut store, mut actors) = (Store::new(RANGE), Vec::new());
    store.add(record(Kind::Solid, if rng.bool() { tiles(rng) } else { hills(rng) }), 1);
    for tag in 2..16 {
        let (x, y, kind) = (length(rng, 24), length(rng, 24), Kind::ALL[[0, 1, 1, 2][rng.usize(..4)]]);
        let [w, h] = [(); 2].map(|()| 1.0 + length(rng, 6).abs());
        let mut body = match rng.u8(..5) {
            4 if kind != Kind::Actor => {
                let corners = [(x, y), (x + w, y + length(rng, 6)), (x + length(rng, 2), y + h)];
                record(kind, Polygon::repaired(corners[..rng.usize(2..4)].iter().copied()).unwrap())
            }
            0 => record(kind, Circle::new(x, y, w / 2.0).unwrap()),
            _ => record(kind, Rect::new(x, y, w, h)),
        };
        body.layers = rng.u32(1..4);
        match kind {
            Kind::Solid => body.one_way = Side::ALL.get(rng.usize(..12)).copied(),
            Kind::Actor => {
                (body.blocks, body.max_slope) = (rng.bool(), MaxSlope::new(f64::from(rng.u8(..3))).unwrap())
            }
            Kind::Sensor => {}
        }
        let body = store.add(body, tag);
        actors.extend((kind == Kind::Actor).then_some(body));
    }
    (store, actors)
}

fn options(rng: &mut Rng) -> (MoveKind, Response, [u32; 2]) {
    let mut aid = || if rng.u8(..3) == 0 { 3 * PIXEL } else { 0 };
    let (drop_through, leaves_crests) = (aid() > 0, aid() > 0);
    let walk =
        WalkOptions { step_up: aid(), snap_down: aid(), corner_nudge: aid(), drop_through, leaves_crests };
    let response = [Response::Slide, Response::Slide, Response::Stop, Response::Bounce][rng.usize(..4)];
    let kind = match rng.u8(..8) {
        0..3 if response != Response::Bounce => MoveKind::Walk(walk),
        choice => MoveKind::Plain { corner_nudge: PIXEL * i64::from(choice == 7) },
    };
    (kind, response, [(); 2].map(|()| if rng.u8(..12) == 0 { 2 } else { 0 }))
}

#[test]
fn it_equals_the_general_path() {
    let (mut rng, mut answered) = (Rng::with_seed(1), BTreeMap::<&str, u32>::new());
    let (mut ours, mut theirs) = (Lists::default(), Buffers::default());
    let mut batch = Batch::default();
    let scenes = std::env::var("CHOQUE_MOVES").map_or(2_000, |moves| moves.parse::<u64>().unwrap() / 150);
    for _ in 0..scenes {
        let (mut store, actors) = scene(&mut rng);
        let mut deltas = vec![(0.0, 0.0); actors.len()];
        for (at, &actor) in actors.iter().enumerate().cycle().take(150) {
            if deltas[at] == (0.0, 0.0) || rng.u8(..3) == 0 {
                let most = [1, 3, 3, 12][rng.usize(..4)];
                deltas[at] = (length(&mut rng, most) / [1.0, 3.0][rng.usize(..2)], length(&mut rng, most));
            }
            let delta = deltas[at];
            let (kind, response, [stop_at, push]) = options(&mut rng);
            let policy = Policy::new(Answers::Always(response), stop_at, push, None);
            let arrival = plan(&store, actor, delta, kind, policy, &mut theirs);
            let (expected, rect) = (&theirs.log, Bounds::unpack(arrival.edges));
            let fast = FastPath::new(kind, Some(response), stop_at | push, None).unwrap();
            let level = if rng.bool() { Level::new() } else { Level::baseline() };
            if let Some(end) =
                dispatch!(level, simd => fast.plan(simd, &store, store.body(actor), delta, &mut ours))
            {
                assert_eq!(
                    (end, &ours.log.hits, &ours.log.crossed, &ours.log.sensors),
                    (arrival, &expected.hits, &expected.crossed, &expected.sensors),
                    "by {delta:?} from {:?}",
                    store[actor].bounds()
                );
                let mut is_on_tip = false;
                store.records().next().unwrap().1.primitives(&mut Region::still(rect.grown(1)), |_, it| {
                    is_on_tip |= it.slant().is_some() && it.overlaps(rect.grown(1).into());
                });
                let name = match (kind, response) {
                    _ if is_on_tip => "a crest",
                    _ if !expected.crossed.is_empty() => "a crossing",
                    _ if expected.hits.is_empty() => "a free move",
                    (MoveKind::Walk(_), _) => "a walk",
                    (_, Response::Bounce) => "a bounce",
                    (_, Response::Stop) => "a stop",
                    _ if expected.hits.len() > 1 => "two hits",
                    _ => "a slide",
                };
                *answered.entry(name).or_default() += 1;
            }
            let ground = fast.ground(&store, actor);
            let doubts = fast.doubts(&store, actor, &ground, Traits::OF_NONE.with(&store[actor]));
            (batch.edges[0], batch.remainders[0]) = (store[actor].edges, store[actor].remainder);
            let stands = dispatch!(level, simd => {
                batch.plan(simd, (&store, &ground), [0, 1], &[delta.into(); _]);
                batch.next_failed(0) > 0
                    && doubts.is_none_or(|it| batch.confirm(simd, (&store, &ground, &it), (0, actor), &mut ours.near))
            });
            if stands {
                let (edges, remainder, resting, mut hits) =
                    (batch.edges[0], batch.remainders[0], batch.resting[0], Vec::new());
                ground.hits(batch.traces(), &mut hits, |_, _| u32::MAX);
                let hits: Vec<_> = hits.into_iter().map(|it| it.1).collect();
                assert_eq!(
                    (Arrival { edges, remainder, resting, stuck: false }, &hits),
                    (arrival, &expected.hits)
                );
                assert!(expected.crossed.is_empty() && expected.sensors.is_empty());
                *answered
                    .entry(if hits.is_empty() { "a free lane" } else { "a lane that hit" })
                    .or_default() += 1;
            }
            let is_lost = arrival.stuck || !Bounds::at(Point::ZERO).grown(32 * PIXEL).contains(rect);
            let anywhere = Point::new(rng.i64(-24..24), rng.i64(-24..24)) * PIXEL;
            match is_lost {
                true => store.place(actor, Bounds::sized(anywhere, rect.size()), Remainder::default()),
                false => store.place(actor, rect, arrival.remainder),
            }
        }
    }
    assert!(answered.len() == 10 && answered.values().all(|&count| count > 100), "{answered:?}");
}
