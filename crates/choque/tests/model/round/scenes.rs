//! Random scenes in which things must move, since a library that moved nothing would keep every promise.

use choque::{
    Actor, Body, Mask, MoveOptions, Polygon, Rect, Response, Shape, Side, Solid, Tiles, Walk, World,
};
use fastrand::Rng;

use super::convex::{PX, Xy, add, corner, direction, distance, dot, floats, length, pixels, sub};
use super::dice::LIMIT;
use super::shapes::{capsule, circle};

/// A world whose lengths are in units from an origin, which is often by a limit of the coordinates.
struct Scene {
    rng: Rng,
    world: World,
    origin: Xy,
}

/// Plays a scene for each seed, and names the seeds that fail.
fn for_seeds(count: u64, play: impl Fn(&mut Scene) + std::panic::RefUnwindSafe) {
    let fails = |&seed: &u64| {
        let mut rng = Rng::with_seed(seed);
        let origin = [(); 2].map(|()| [0, 4096 * PX - LIMIT, LIMIT - 4096 * PX][rng.usize(..3)]);
        let play = || play(&mut Scene { rng, world: World::new(), origin });
        std::panic::catch_unwind(play).is_err()
    };
    let times = std::env::var("CHOQUE_MOVES").map_or(1, |moves| moves.parse::<u64>().unwrap() / 10_000_000);
    assert_eq!((0..count * times.clamp(1, 10)).filter(fails).collect::<Vec<_>>(), [0; 0]);
}

impl Scene {
    fn solid(&mut self, solid: impl Into<Solid>) -> Body {
        self.world.add_solid(solid.into().at(pixels(self.origin))).unwrap()
    }

    fn ball(&mut self, centre: Xy, radius: i64) -> Body {
        self.world.add_actor(Actor::circle(circle(add(self.origin, centre), radius)).blocks(true)).unwrap()
    }

    fn centre(&self, ball: Body) -> Xy {
        let rect = self.world.rect(ball).unwrap();
        sub(corner(Rect::new(rect.x + rect.w / 2.0, rect.y + rect.h / 2.0, 0.0, 0.0)), self.origin)
    }

    /// From `low` to `high`, with each tenfold range as likely.
    fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        low * (high / low).powf(self.rng.f64())
    }

    fn drop_onto_ground(&mut self, ball: Body) {
        assert!(!self.world.move_with(ball, (0.0, 2000.0), Response::Stop).unwrap().hits().is_empty());
    }

    /// A straight slope through the origin, of 200 steps each way, built in one of five ways.
    fn slope(&mut self, step: Xy) {
        let point = |at: i64| step.map(|part| part * at);
        let under = |from: i64, to: i64| {
            let depth = point(from)[1].max(point(to)[1]) + PX;
            Polygon::new([point(from), point(to), [point(to)[0], depth], [point(from)[0], depth]].map(pixels))
                .unwrap()
        };
        let (way, one_way) = (self.rng.u8(..5), self.rng.u8(..3) == 0);
        let parts = (-200..200).map(|at| match way {
            1 => Shape::from(under(at, at + 1)),
            2 => capsule(point(at), point(at + 1), 0).into(),
            _ => capsule(point(at), point(at + 1), PX).into(),
        });
        let shapes = match way {
            0 => vec![under(-200, 200).into()],
            4 => vec![Shape::group(parts)],
            _ => parts.collect(),
        };
        for solid in shapes.into_iter().map(Solid::new) {
            self.solid(if one_way { solid.one_way(Side::Top) } else { solid });
        }
    }
}

#[test]
fn a_ball_falls_through_a_field_of_pegs() {
    for_seeds(40, |scene| {
        let (radius, peg) = (scene.rng.i64(PX..8 * PX), scene.rng.i64(1..8 * PX));
        let pitch = 2 * (radius + peg) + scene.magnitude(8.0, 2000.0) as i64;
        for (col, row) in (-8..=8).flat_map(|col| (0..6).map(move |row| (col, row))) {
            scene.solid(circle([col * pitch + row % 2 * pitch / 2, row * pitch], peg));
        }
        let (x, speed) = (scene.rng.i64(1..radius), scene.magnitude(0.2, 30.0));
        let (ball, mut hits) = (scene.ball([x, -pitch], radius), 0);
        while scene.centre(ball)[1] < 6 * pitch {
            // Dead centre on a peg it is balanced, and needs a tap.
            let before = scene.centre(ball);
            let moved = scene.world.move_by(ball, (0.0, speed)).unwrap();
            if moved.hits().iter().any(|hit| hit.normal() == (0.0, -1.0)) {
                scene.world.move_by(ball, pixels([1, 0])).unwrap();
            }
            hits += moved.hits().len();
            assert!(
                hits < 20_000,
                "at {before:?}, with radii {radius} and {peg}, pitch {pitch}, speed {speed}"
            );
        }
        assert!(hits > 0);
    });
}

#[test]
fn a_ball_keeps_its_pace_along_any_slope_and_over_its_seams() {
    for_seeds(120, |scene| {
        let (run, rise) = (scene.rng.i64(PX..4 * PX), scene.magnitude(8.0, 1000.0) as i64);
        let step = [run, if scene.rng.bool() { rise } else { -rise }];
        scene.slope(step);
        let (radius, along) = (scene.magnitude(4.0, 4000.0) as i64, direction(floats(step)));
        let ball = scene.ball([0, -400 * PX], radius);
        scene.drop_onto_ground(ball);
        // Gravity, and perhaps a push along the slope.
        let (gravity, push) =
            (scene.magnitude(0.002, 0.5), scene.rng.i8(-1..=1) as f64 * scene.magnitude(0.002, 0.3));
        let (delta, start) = ([along[0] * push, along[1] * push + gravity], scene.centre(ball));
        for _ in 0..200 {
            for hit in scene.world.move_by(ball, <(f64, f64)>::from(delta)).unwrap().hits() {
                assert!(distance(hit.normal().into(), [along[1], -along[0]]) < 1e-15, "{hit:?} on {step:?}");
            }
        }
        let (gone, wanted) =
            (dot(floats(sub(scene.centre(ball), start)), along), dot(delta, along) * (200 * PX) as f64);
        assert!(
            (gone - wanted).abs() <= 4.0 + 0.01 * wanted.abs(),
            "{gone} of {wanted} on {step:?} by {delta:?}"
        );
    });
}

#[test]
fn a_ball_keeps_its_pace_round_a_curve_however_slow() {
    for_seeds(40, |scene| {
        let (radius, peg) = (scene.rng.i64(PX..8 * PX), scene.rng.i64(10 * PX..40 * PX));
        scene.solid(circle([0; 2], peg));
        let (x, speed) = (scene.rng.i64(peg / 10..peg / 3), scene.magnitude(0.001, 0.02));
        let ball = scene.ball([x, -60 * PX], radius);
        scene.drop_onto_ground(ball);
        let angle = |[x, y]: [f64; 2]| x.atan2(-y);
        let (start, reach) = (angle(floats(scene.centre(ball))), (radius + peg) as f64);
        let mut wanted = start;
        for _ in 0..400 {
            scene.world.move_by(ball, (0.0, speed)).unwrap();
            wanted += speed * PX as f64 * wanted.sin() / reach;
        }
        let [gone, wanted] = [angle(floats(scene.centre(ball))), wanted].map(|angle| (angle - start) * reach);
        assert!((gone - wanted).abs() <= 4.0 + 0.01 * wanted, "{gone} of {wanted} at a speed of {speed}");
    });
}

#[test]
fn a_ball_gets_through_a_slanted_or_curved_gap_with_two_units_to_spare() {
    for_seeds(200, |scene| {
        let (radius, wall) = (scene.rng.i64(PX / 2..6 * PX), scene.rng.i64(0..6 * PX));
        let [x, y] = direction([scene.rng.f64() * 2.0 - 1.0, 1.0]);
        // The least whole offset across the gap that leaves so much.
        let mut apart =
            (0..).map(|more| [y, -x].map(|part| (part * (2 * (radius + wall) + more) as f64) as i64));
        let apart = apart.find(|&it| dot(floats(it), [y, -x]) >= (2 * (radius + wall)) as f64 + 2.1).unwrap();
        let along = [x, y].map(|part| (part * (20 * PX) as f64) as i64);
        let along = if scene.rng.bool() { along } else { [0; 2] };
        for start in [[0; 2], apart] {
            scene.solid(capsule(start, add(start, along), wall));
        }
        let (ball, speed) = (scene.ball([apart[0] / 2, -40 * PX], radius), scene.magnitude(0.1, 10.0));
        for _ in 0..(400.0 / speed) as usize + 200 {
            if scene.world.move_by(ball, (0.0, speed)).unwrap().rect().y > pixels(scene.origin).1 + 40.0 {
                return;
            }
        }
        panic!("at {:?}, radii {radius} {wall}, {apart:?} {along:?}, speed {speed}", scene.centre(ball));
    });
}

#[test]
fn a_ball_rolls_over_level_ground_of_any_make() {
    for_seeds(60, |scene| {
        let ground = match scene.rng.u8(..4) {
            0 => Shape::from(Mask::from_fn(400, 3, |_, _| true).unwrap()),
            1 => Tiles::new(&[[1; 50]; 2], (8.0, 8.0)).unwrap().into(),
            2 => Shape::group((0..50).map(|at| capsule([at * 8 * PX, PX], [(at + 1) * 8 * PX, PX], PX))),
            _ => Shape::group(
                (0..50).map(|at| Polygon::from_rect(Rect::new(f64::from(at * 8), 0.0, 8.0, 8.0)).unwrap()),
            ),
        };
        let ground = Solid::new(ground);
        let ground = if scene.rng.bool() { ground.one_way(Side::Top) } else { ground };
        scene.solid(ground);
        let (radius, delta) =
            (scene.magnitude(1.0, 9000.0) as i64, [scene.rng.i64(1..3 * PX), scene.rng.i64(1..30 * PX)]);
        let ball = scene.ball([0, -radius], radius);
        for frame in 1..=100 {
            let moved = scene.world.move_by(ball, pixels(delta)).unwrap();
            assert!(
                moved.on_floor()
                    && !moved.on_wall()
                    && moved.hits().iter().all(|hit| hit.normal() == (0.0, -1.0))
            );
            assert_eq!(scene.centre(ball), [frame * delta[0], -radius]);
        }
    });
}

#[test]
fn a_ball_keeps_its_speed_through_many_bounces() {
    for_seeds(40, |scene| {
        let corners = [[-60, -50], [55, -60], [60, 60], [-50, 50]].map(|corner| corner.map(|at| at * PX));
        for at in 0..4 {
            scene.solid(capsule(corners[at], corners[(at + 1) % 4], at as i64 * 100));
            let (place, radius) = (corners[at].map(|at| at / 2), scene.rng.i64(1..8 * PX));
            scene.solid(circle(place, radius));
        }
        let (radius, speed) = (scene.rng.i64(1..5 * PX), scene.magnitude(0.5, 40.0));
        let heading = direction([scene.rng.f64() - 0.5, scene.rng.f64() - 0.5]);
        let (ball, mut velocity, mut hits) =
            (scene.ball([0; 2], radius), (heading[0] * speed, heading[1] * speed), 0);
        for _ in 0..400 {
            let moved = scene.world.move_with(ball, velocity, Response::Bounce).unwrap();
            (velocity, hits) = (moved.deflect(velocity), hits + moved.hits().len());
        }
        assert!((length(velocity.into()) / speed - 1.0).abs() < 1e-9, "{velocity:?} from {speed}");
        assert!(hits > 0 && scene.centre(ball).iter().all(|at| at.abs() < 60 * PX));
    });
}

#[test]
fn a_ball_lies_still_in_a_bowl() {
    for_seeds(150, |scene| {
        let radius = scene.rng.i64(PX..8 * PX);
        let [left, right] = [-1, 1].map(|side| [side * 40 * PX, -scene.rng.i64(4 * PX..120 * PX)]);
        let (way, thickness) = (scene.rng.u8(..4), scene.rng.i64(0..2 * PX));
        // Half a ring, whose lowest point is a vertex.
        let point = |at: i32| {
            let (sine, cosine) = (f64::from(at) * 0.25).sin_cos();
            [sine, cosine - 1.0].map(|part| (part * (40 * PX) as f64) as i64)
        };
        let peg = |side: i64| circle([side * (20 * PX + radius / 2), side * thickness], 20 * PX).into();
        let parts: Vec<Shape> = match way {
            0 => [left, right].map(|end| capsule(end, [0; 2], thickness).into()).into(),
            1 => vec![peg(-1), peg(1)],
            2 => vec![circle([-20 * PX, 0], 20 * PX).into(), capsule(right, [-PX, 0], 0).into()],
            _ => (-6..6).map(|at| capsule(point(at), point(at + 1), thickness).into()).collect(),
        };
        for part in parts {
            scene.solid(part);
        }
        let (x, speed) = (scene.rng.i64(-10 * PX..10 * PX), scene.magnitude(0.1, 20.0));
        let ball = scene.ball([x, -200 * PX], radius);
        scene.drop_onto_ground(ball);
        for _ in 0..(1500.0 / speed) as usize + 100 {
            scene.world.move_by(ball, (0.0, speed)).unwrap();
        }
        let rest = scene.centre(ball);
        for _ in 0..50 {
            let moved = scene.world.move_by(ball, (0.0, speed)).unwrap();
            assert_eq!(scene.centre(ball), rest, "in bowl {way}, at a speed of {speed}");
            assert!(moved.on_floor(), "in bowl {way}, at a speed of {speed}: {moved:?}");
        }
        // At the bottom, a drop to either side would meet something at once.
        let leans = |side: f64| {
            let mut world = scene.world.copy();
            let moved = world.move_with(ball, (side, 0.0), Response::Stop).unwrap();
            moved.hits().first().is_some_and(|hit| hit.time() < 0.25)
        };
        assert!(leans(-1.0) && leans(1.0), "in bowl {way} at {rest:?}, at a speed of {speed}");
    });
}

#[test]
fn a_ball_rides_a_lift_of_any_shape() {
    for_seeds(100, |scene| {
        let (rise, radius) = (scene.rng.i64(-10 * PX..10 * PX), scene.rng.i64(1..8 * PX));
        let lift = match scene.rng.u8(..4) {
            0 => Solid::new(Rect::new(-20.0, 0.0, 40.0, 4.0)),
            1 => Solid::new(circle([rise, 0], 30 * PX)),
            way => Solid::new(capsule([-20 * PX, rise], [20 * PX, -rise], i64::from(way - 2) * PX)),
        };
        let lift = if scene.rng.bool() { lift.one_way(Side::Top) } else { lift };
        let (lift, ball) = (scene.solid(lift), scene.ball([0, -60 * PX], radius));
        scene.drop_onto_ground(ball);
        for _ in 0..30 {
            let (start, most) = (scene.centre(ball), scene.magnitude(2.0, 20_000.0) as i64);
            let delta = [scene.rng.i64(1..=most), scene.rng.i64(-most..=most)];
            let shoved = scene.world.move_solids(&[lift], &[pixels(delta)]).unwrap();
            assert_eq!((shoved.carried(), shoved.crushed()), (&[ball][..], &[][..]));
            assert_eq!(scene.centre(ball), add(start, delta));
        }
    });
}

#[test]
fn a_solid_pushes_a_ball_aside_and_crushes_nothing_that_has_room() {
    for_seeds(200, |scene| {
        let (radius, size) = (scene.rng.i64(PX / 4..8 * PX), scene.rng.i64(1..20 * PX));
        // Over a floor, a solid that stays above the ball's centre can only squeeze it out sideways.
        let has_floor = scene.rng.bool();
        if has_floor {
            scene.solid(Rect::new(-3000.0, 0.0, 6000.0, 10.0));
        }
        let x = scene.rng.i64(radius / 8..radius);
        let press = match scene.rng.u8(..3) {
            0 => Shape::from(circle([x, -size - 2 * radius], size)),
            1 => Shape::from(Rect::new(0.0, -8.0, 8.0, 8.0)).at(pixels([x, -2 * radius])),
            _ => capsule([x, -size - 2 * radius], [x + 9 * PX, -size - 2 * radius - 5 * PX], size).into(),
        };
        let (press, ball, frames) =
            (scene.solid(press), scene.ball([0, -radius], radius), scene.rng.i64(1..20));
        let (step, mut is_pushed) =
            (if has_floor { radius / frames } else { scene.rng.i64(radius..90 * PX) }, false);
        for _ in 0..frames {
            let shoved = scene.world.move_solids(&[press], &[pixels([0, step])]).unwrap();
            assert_eq!(shoved.crushed(), []);
            assert_eq!(scene.world.overlapping(ball, choque::Filter::new()).unwrap(), []);
            is_pushed |= shoved.pushed() == [ball];
        }
        let [x, y] = scene.centre(ball);
        assert!(!is_pushed || (x < 0 && (!has_floor || y == -radius)), "{x} {y}");
        assert!(is_pushed || (x, y) == (0, -radius));
    });
}

#[test]
fn a_ball_pushes_a_row_of_balls_at_full_pace() {
    for_seeds(60, |scene| {
        let way = [[1, 0], [0, -1], [-1, 0], [1, 1], [-3, 4]][scene.rng.usize(..5)];
        let (radius, pace) = (scene.rng.i64(PX..6 * PX), scene.rng.i64(20..PX));
        let pitch = (2.0 * radius as f64 / length(floats(way))) as i64 + 1 + scene.rng.i64(0..3);
        let balls: Vec<_> = (0..scene.rng.i64(2..6))
            .map(|at| scene.ball(way.map(|part| part * pitch * at), radius))
            .collect();
        let delta = way.map(|part| part * pace);
        for frame in 1..=3 {
            let moved = scene.world.move_with(balls[0], pixels(delta), MoveOptions::new().push(1)).unwrap();
            assert_eq!((moved.pushed(), moved.hits()), (&balls[1..], &[][..]), "{way:?}");
            assert_eq!(scene.centre(balls[0]), delta.map(|part| part * frame));
        }
    });
}

#[test]
fn a_box_walks_over_a_round_hill_at_full_pace() {
    for_seeds(60, |scene| {
        let (radius, pace) = (scene.rng.i64(20 * PX..200 * PX), scene.rng.i64(PX / 8..3 * PX));
        let side = if scene.rng.bool() { 1 } else { -1 };
        scene.solid(Rect::new(-900.0, 0.0, 1800.0, 10.0));
        // It meets the floor at about 37°.
        scene.solid(circle([0, radius * 4 / 5], radius));
        let (x, y) = pixels(add(scene.origin, [-side * radius - 4 * PX, -12 * PX]));
        let hero = scene.world.add_actor(Rect::new(x, y, 8.0, 12.0)).unwrap();
        let (delta, walk) = ([side * pace, scene.rng.i64(1..2 * PX)], Walk::new().snap_down(4.0));
        for frame in 1..2 * radius / pace {
            let moved = scene.world.walk(hero, pixels(delta), walk).unwrap();
            assert_eq!(scene.centre(hero)[0], side * (frame * pace - radius), "{moved:?}");
            assert!(moved.on_floor(), "at {:?} by {delta:?} on {radius}: {moved:?}", scene.centre(hero));
        }
    });
}
