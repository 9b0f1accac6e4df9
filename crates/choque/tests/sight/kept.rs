//! What a search keeps changes no result: a world that has been asked much answers as a freshly loaded one does.

use choque::{Anchor, Body, Circle, Filter, Kind, PathOptions, Rect, World};

use crate::scenes::{Dice, seeds};

/// Changes a body in one of the ways that there are. A way that doesn't suit it is refused.
fn edit(world: &mut World, dice: &mut Dice, actors: &[Body]) {
    let others: Vec<_> = world.bodies().filter(|body| !actors.contains(body)).collect();
    let (Some(body), (x, y)) = (dice.rng.choice(others), dice.point()) else { return };
    let _ = match dice.rng.u32(..11) {
        0 => world.add_solid(dice.solid()).map(drop),
        1 => world.remove(body).map(drop),
        2 => world.move_to(body, (x, y)),
        3 => world.move_solids(&[body], &[(x / 4.0, -y / 4.0)]).map(drop),
        4 => world.set_layers(body, dice.rng.u32(..4)),
        5 => world.set_shape(body, Circle::new(x, y, 12.0).unwrap()),
        6 => world.resize(body, (x / 2.0, y / 2.0), Anchor::Center).map(drop),
        7 => world.paint(body, Circle::new(x, y, 30.0).unwrap(), dice.rng.u32(..2)).map(drop),
        8 => world.set_tile(body, dice.rng.i32(0..6), dice.rng.i32(0..6), dice.rng.u32(..4)),
        9 => world.turn(body, x, None).map(drop),
        _ => world.set_collides_with(actors[0], dice.rng.u32(1..4)),
    };
}

#[test]
fn a_used_world_answers_as_a_new_one_through_every_edit_and_copy() {
    let mut detours = 0;
    for seed in seeds(40) {
        let mut dice = Dice::new(seed);
        let (mut world, _) = dice.world(seed % 2 == 0);
        let actors = [(); 3].map(|()| world.add_actor(dice.actor()).unwrap());
        world.add_actor(Rect::new(30, 30, 20, 20)).unwrap();
        world.add_sensor(Rect::new(60, 30, 9, 40)).unwrap();
        let (mut other, mut goal) = (world.copy(), dice.point());
        for _ in 0..40 {
            match dice.rng.u32(..8) {
                0..3 => edit(&mut world, &mut dice, &actors),
                3 => other = world.copy(),
                4 => std::mem::swap(&mut world, &mut other),
                5 => goal = (goal.0 + 0.75, goal.1 - 0.25),
                _ => goal = dice.point(),
            }
            // A far start makes a search use a wider window.
            let far = if dice.one_in(8) { -500.0 } else { 0.0 };
            world.move_to(actors[dice.rng.usize(..3)], (dice.point().0 + far, dice.point().1)).unwrap();
            let ignored: Vec<_> = world.bodies().take(1).collect();
            let filter = match dice.rng.u32(..8) {
                0 | 1 => Filter::new().kinds(&[Kind::Solid, Kind::Actor, Kind::Sensor]),
                2 => Filter::new().layers(1),
                3 => Filter::new().ignore(&ignored),
                _ => Filter::new(),
            };
            let options = PathOptions::new().filter(filter);
            let options = if dice.one_in(8) { options.cell(5.0) } else { options };
            let (bytes, checksum) = (world.to_bytes(), world.checksum());
            let fresh = || World::from_bytes(&bytes).unwrap();
            let path = world.path(actors[0], goal, options);
            assert_eq!(path, fresh().path(actors[0], goal, options), "seed {seed}");
            let moves = world.steer(&actors, goal, 3.0, options);
            assert_eq!(moves, fresh().steer(&actors, goal, 3.0, options), "seed {seed}");
            assert_eq!((world.to_bytes(), world.checksum()), (bytes, checksum));
            detours += usize::from(path.unwrap().is_some_and(|it| it.len() > 1));
        }
    }
    assert!(detours > 200, "{detours}");
}

#[test]
fn a_swarm_of_more_sizes_than_are_kept_steers_as_each_would_alone() {
    let mut world = World::new();
    // The far solid gives each map so many places that few are kept.
    for solid in [Rect::new(40, -20, 8, 100), Rect::new(4000, 4000, 8, 8)] {
        world.add_solid(solid).unwrap();
    }
    let boxes = (0..40).map(|at| Rect::new(0.0, 0.0, 8.0 + f64::from(at) / 8.0, 8.0));
    let actors: Vec<_> = boxes.map(|rect| world.add_actor(rect).unwrap()).collect();
    let steer =
        |world: &World, actors: &[Body]| world.steer(actors, (88, 0), 2.0, PathOptions::new()).unwrap();
    let bytes = world.to_bytes();
    let alone: Vec<_> =
        actors.iter().map(|&it| steer(&World::from_bytes(&bytes).unwrap(), &[it])[0]).collect();
    assert!(alone.iter().all(|&(x, y)| x > 0.0 && y < 0.0), "{alone:?}");
    for _ in 0..2 {
        assert_eq!(steer(&world, &actors), alone);
    }
}
