//! Once its buffers have grown, a frame allocates nothing.

use choque::{Actor, Filter, PairFinder, Polygon, Rect, Response, Sensor, Tiles, Walk, World};

#[test]
fn ordinary_moves_and_reused_buffers_allocate_nothing() -> choque::Result<()> {
    let mut world = World::new();
    world.add_solid(Tiles::new(&[[1, 0, 0, 1], [1, 1, 1, 1]], (16.0, 16.0))?)?;
    world.add_solid(Polygon::new([(32.0, 16.0), (48.0, 8.0), (48.0, 16.0)])?)?;
    let cat = world.add_actor(Rect::new(24.0, 8.0, 4.0, 8.0))?;
    let hero = world.add_actor(Rect::new(16.0, 8.0, 8.0, 8.0))?;
    let [knight, squire] = [900.0, 920.0].map(|x| world.add_actor(Rect::new(x, 0.0, 8.0, 8.0)).unwrap());
    world.add_sensor(Sensor::new(Polygon::new([(8.0, 0.0), (16.0, 4.0), (8.0, 8.0)])?).on(knight))?;
    let queue =
        [0, 8, 16].map(|x| world.add_actor(Actor::new(Rect::new(x, -99, 8, 8)).blocks(true)).unwrap());
    let swarm: Vec<_> =
        (0..20).map(|_| world.add_actor(Actor::new(Rect::new(20, 4, 2, 2)).layers(2)).unwrap()).collect();
    let boxes: Vec<_> = (0..500).map(|at| [at * 7 % 200, at * 13 % 190, 9, 9]).collect();
    let (mut found, mut finder) = (Vec::new(), PairFinder::new());
    let mut frame = || {
        assert!(world.walk(hero, (30.0, 1.0), Walk::new().step_up(2.0).snap_down(4.0))?.on_wall());
        assert!(world.move_by(hero, (-9.0, 30.0))?.on_floor());
        assert!(!world.move_actors(&[hero], &[(-40.0, 30.0)], Response::Slide)?.hits().is_empty());
        world.move_by(knight, (0.0, 90.0))?;
        world.move_by(knight, (0.0, -45.0))?;
        world.move_by(knight, (0.0, -45.0))?;
        world.move_actors(&[knight, squire], &[(30.0, 0.0); 2], Response::Slide)?;
        assert!(world.move_actors(&[cat, hero], &[(0, 0), (9, 0)], Response::Slide)?.crossed().is_empty());
        world.move_by(hero, (-9, 0))?;
        for mut speeds in [[(2.0, 0.0); 3], [(-2.0, 0.0); 3]] {
            world.move_actors(&queue, &speeds, Response::Slide)?.deflect_in_place(&mut speeds)?;
        }
        assert!(!world.move_actors(&swarm, &[(-9, 0); 20], Response::Slide)?.hits().is_empty());
        world.move_actors(&swarm, &[(4, 0); 20], Response::Slide)?;
        world.query_into(Rect::new(0.0, 0.0, 64.0, 32.0), Filter::new(), &mut found)?;
        world.raycast((20.0, -9.0), (44.0, 30.0), Filter::new())?;
        finder.pairs(&boxes).map(drop)
    };
    frame()?;
    assert_eq!(allocation_counter::measure(|| frame().unwrap()).count_total, 0);
    Ok(())
}
