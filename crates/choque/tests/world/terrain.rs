//! An actor on any floor that is not too steep keeps its pace and its footing, however the floor is built.

use choque::{Actor, Polygon, Rect, Shape, Side, Solid, Tiles, Walk, World};
use fastrand::Rng;

const UNIT: f64 = 1.0 / 256.0;
const DEEP: f64 = 2000.0;

type Profile = Vec<(f64, f64)>;

/// Flats, ramps in a row, peaks and valleys, a point every `step`.
fn profile(rng: &mut Rng, step: f64, max_slope: f64) -> Profile {
    let (mut y, mut rise) = (0.0, 0.0);
    let points = (0..30).map(|index| {
        let steepest = (step * max_slope / UNIT).floor();
        rise = match rng.u8(..6) {
            0 => 0.0,
            1 => rise,
            2 => steepest.copysign(rng.f64() - 0.5) * UNIT,
            _ => ((rng.f64() * 2.0 - 1.0) * steepest).trunc() * UNIT,
        };
        y += rise;
        (f64::from(index) * step, y)
    });
    points.collect()
}

fn build(ground: &Profile, style: u8) -> Vec<Solid> {
    let polygon = |points: &[(f64, f64)]| Polygon::new(points.iter().copied()).unwrap();
    let column = |pair: &[(f64, f64)]| polygon(&[pair[0], pair[1], (pair[1].0, DEEP), (pair[0].0, DEEP)]);
    let whole = || polygon(&[&ground[..], &[(ground[ground.len() - 1].0, DEEP), (0.0, DEEP)]].concat());
    let pairs = ground.windows(2);
    match style {
        0 => vec![whole().into()],
        1 => vec![Solid::new(whole()).one_way(Side::Top)],
        2 => pairs.map(|pair| column(pair).into()).collect(),
        3 => pairs.rev().map(|pair| Solid::new(column(pair)).one_way(Side::Top)).collect(),
        4 => pairs.map(|pair| polygon(pair).into()).collect(),
        5 => pairs.map(|pair| Solid::new(polygon(pair)).one_way(Side::Top)).collect(),
        _ => {
            // A triangle on a box, as ramp tiles are.
            let row: Vec<u32> = (1..ground.len() as u32).collect();
            let tiles =
                pairs.zip(1..).fold(Tiles::new(&[row], (ground[1].0, 16.0)).unwrap(), |tiles, (pair, id)| {
                    let (low, width) = (pair[0].1.max(pair[1].1), ground[1].0);
                    let ramp = polygon(&[(0.0, pair[0].1), (width, pair[1].1), (width, low), (0.0, low)]);
                    tiles.shapes(id, [Shape::from(ramp), Rect::new(0.0, low, width, 16.0).into()]).unwrap()
                });
            vec![tiles.into()]
        }
    }
}

/// The highest ground under a box.
fn top_under(ground: &Profile, rect: Rect) -> f64 {
    let tops = ground.windows(2).flat_map(|pair| {
        let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
        let (left, right) = (rect.x.max(x0), (rect.x + rect.w).min(x1));
        [left, right]
            .into_iter()
            .filter(move |_| left <= right)
            .map(move |x| y0 + (y1 - y0) * (x - x0) / (x1 - x0))
    });
    tops.fold(f64::INFINITY, f64::min)
}

#[test]
fn a_walker_always_arrives_without_losing_pace() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let (max_slope, step) =
            ([0.25, 1.0, 1.0, 3.0][rng.usize(..4)], [2.0, 8.0, 16.0, 13.37109375][rng.usize(..4)]);
        let ground = profile(&mut rng, step, max_slope);
        let mut world = World::new();
        build(&ground, rng.u8(..7)).into_iter().for_each(|solid| _ = world.add_solid(solid).unwrap());
        let mut length = |most: u32| {
            if seed % 2 == 0 {
                f64::from(rng.u32(1..=most))
            } else {
                f64::from(rng.u32(64..=most * 256)) * UNIT
            }
        };
        let (width, speed, gravity) =
            (length(16), length(if seed % 5 == 0 { 40 } else { 4 }), length(9) * f64::from(seed % 3 != 0));
        let (last, rightward, snaps) = (ground[ground.len() - 1].0 - width, rng.bool(), rng.bool());
        let start = Rect::new(if rightward { 0.0 } else { last }, -3000.0, width, 12.0);
        let hero = world.add_actor(Actor::new(start).max_slope(max_slope)).unwrap();
        let mut rect = world.walk(hero, (0.0, 9000.0), Walk::new()).unwrap().rect();
        let (dx, options) = (
            if rightward { speed } else { -speed },
            Walk::new().snap_down(if snaps { speed * max_slope } else { 0.0 }),
        );
        while (0.0..=last).contains(&(rect.x + dx)) {
            let moved = world.walk(hero, (dx, gravity), options).unwrap();
            let gap = top_under(&ground, moved.rect()) - (moved.rect().y + 12.0);
            assert_eq!(
                (moved.rect().x, moved.deflect((dx, gravity)).0),
                (rect.x + dx, dx),
                "seed {seed}: from {rect}: {moved:?}"
            );
            assert!(
                gap > -1e-9 && !moved.on_wall() && !moved.on_ceiling(),
                "seed {seed}: from {rect}: {gap} {moved:?}"
            );
            assert!(
                !snaps || (gap <= 2.0 * UNIT && moved.on_floor()),
                "seed {seed}: from {rect}: {gap} {moved:?}"
            );
            rect = moved.rect();
        }
    }
}
