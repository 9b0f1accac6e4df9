//! Gravity on any side, balls that walk, and the floor that carries an actor.

use choque::{Actor, Anchor, Circle, MoveOptions, Polygon, Rect, Side, Solid, Tiles, Walk, World};

use crate::scene::*;

fn turned(quarters: usize, point: (f64, f64)) -> (f64, f64) {
    (0..quarters).fold(point, |(x, y), _| (-y, x))
}

#[test]
fn a_walker_keeps_its_pace_over_a_hill_and_a_step_whichever_way_is_down() {
    for (quarters, down) in [Side::Bottom, Side::Left, Side::Top, Side::Right].into_iter().enumerate() {
        let ground =
            [(-20, 0), (20, 0), (60, -20), (100, 0), (130, 0), (130, -2), (300, -2), (300, 40), (-20, 40)];
        let place = |x: f64, y: f64| {
            let (w, h) = turned(quarters, (12.0, 16.0));
            let (x, y) = turned(quarters, (x + 6.0, y + 8.0));
            Rect::new(x - w.abs() / 2.0, y - h.abs() / 2.0, w.abs(), h.abs())
        };
        let mut world = World::new();
        world
            .add_solid(Polygon::new(ground.map(|(x, y)| turned(quarters, (x.into(), y.into())))).unwrap())
            .unwrap();
        let hero = world.add_actor(Actor::new(place(0.0, -16.0)).down(down)).unwrap();
        for _ in 0..80 {
            let moved = world.walk(hero, turned(quarters, (2.0, 0.4)), Walk::new().step_up(3.0)).unwrap();
            assert!(moved.on_floor());
            assert_eq!(moved.deflect(turned(quarters, (2.0, 0.4))), turned(quarters, (2.0, 0.0)));
        }
        assert_eq!(world.rect(hero), Ok(place(160.0, -18.0)));
    }
}

#[test]
fn gravity_flips_and_the_ceiling_carries() {
    let (mut world, hero) = boxes(&[[0, 0, 40, 8]], [10, 30, 12, 16]);
    let (lift, upright) = (solid(&world, 0), world.checksum());
    world.set_down(hero, Side::Top).unwrap();
    assert_ne!(world.checksum(), upright);
    assert!(world.walk(hero, (0, -50), Walk::new()).unwrap().on_floor());
    assert_eq!(world.touching(hero, Side::Top).unwrap()[0].normal(), (0.0, 1.0));
    assert_eq!(world.move_solids(&[lift], &[(5, 0)]).unwrap().carried(), [hero]);
    assert_eq!(world.resize(hero, (12, 8), Anchor::default()), Ok(true));
    assert_eq!(world.rect(hero), Ok(rect(15, 8, 12, 8)));
    assert_eq!(World::from_bytes(&world.to_bytes()).unwrap().down(hero), Ok(Side::Top));
    assert!(world.set_down(lift, Side::Top).is_err());
}

#[test]
fn it_drops_through_what_is_one_way_toward_its_head() {
    let (mut world, hero) = with([Solid::new(rect(0, 0, 40, 8)).one_way(Side::Bottom)], [10, 8, 12, 16]);
    world.set_down(hero, Side::Top).unwrap();
    assert_eq!(world.walk(hero, (0, -5), Walk::new()).unwrap().rect().y, 8.0);
    assert_eq!(world.walk(hero, (0, -5), Walk::new().drop_through(true)).unwrap().rect().y, 3.0);
}

#[test]
fn a_crate_with_another_down_is_pushed_as_in_a_plain_move() {
    let crate_after = |down, walks| {
        let (mut world, hero) = with([polygon(&[(-20, 0), (20, 0), (60, 20), (-20, 20)])], [0, -8, 8, 8]);
        let block = world.add_actor(Actor::new(rect(8, -8, 8, 8)).blocks(true).down(down)).unwrap();
        match walks {
            true => world.walk(hero, (20, 0), Walk::new().push(1)).unwrap(),
            false => world.move_with(hero, (20, 0), MoveOptions::new().push(1)).unwrap(),
        };
        at(&world, block)
    };
    assert_eq!(crate_after(Side::Bottom, true), (28.0, -4.0));
    assert_eq!([crate_after(Side::Top, true), crate_after(Side::Bottom, false)], [(28.0, -8.0); 2]);
}

#[test]
fn a_ball_walks_over_a_hill_and_does_not_creep_on_it() {
    let mut world = World::new();
    world
        .add_solid(polygon(&[(-20, 0), (20, 0), (60, -20), (100, 0), (300, 0), (300, 40), (-20, 40)]))
        .unwrap();
    let ball = world.add_actor(Circle::new(0.0, -6.0, 6.0).unwrap()).unwrap();
    for (frames, dx, end) in [(20, 2.0, 40.0), (50, 0.0, 40.0), (50, 2.0, 140.0)] {
        assert!((0..frames).all(|_| world.walk(ball, (dx, 0.4), Walk::new()).unwrap().on_floor()));
        assert_eq!(world.rect(ball).unwrap().center().0, end);
    }
}

#[test]
fn a_ball_climbs_the_steps_that_a_box_does_at_any_pace() {
    for (radius, pace, height) in [2.0, 6.0, 10.0].into_iter().flat_map(|radius| {
        [0.25, 1.0, 5.0].into_iter().flat_map(move |pace| [3, 4, 5].map(|height| (radius, pace, height)))
    }) {
        let mut world = World::new();
        world.add_solid(rect(-50, 0, 200, 8)).unwrap();
        world.add_solid(rect(20, -height, 100, height)).unwrap();
        let ball = world.add_actor(Circle::new(0.0, -radius, radius).unwrap()).unwrap();
        for _ in 0..(40.0 / pace) as u32 {
            assert!(world.walk(ball, (pace, 0.4), Walk::new().step_up(4.0)).unwrap().on_floor());
        }
        let (x, y) = world.rect(ball).unwrap().center();
        let ended = if height <= 4 {
            (x, y + f64::from(height)) == (40.0, -radius)
        } else {
            x < 20.0 && y == -radius
        };
        assert!(ended, "radius {radius}, pace {pace}, height {height}: {x}, {y}");
    }
}

#[test]
fn the_floor_is_what_most_of_the_actor_stands_on() {
    let (mut world, hero) =
        with([1, 2].map(|tag| Solid::new(rect(20 * tag - 20, 0, 20, 8)).tag(tag as u64)), [19, -16, 12, 16]);
    let floor = world.floor(hero).unwrap().unwrap();
    assert_eq!((floor.tag(), floor.normal()), (2, UP));
    world.move_by(hero, (0, -1)).unwrap();
    assert_eq!(world.floor(hero), Ok(None));

    let (world, hero) = with([Tiles::new(&[[1, 2]], (16, 16)).unwrap()], [13, -16, 12, 16]);
    assert_eq!(world.floor(hero).unwrap().unwrap().cell(), Some((1, 0)));
}
