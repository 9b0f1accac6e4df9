//! Calls take other crates' vectors, and boxes of any number type, as they are.

use choque::{
    Actor, Circle, Filter, Mask, MoveOptions, Polygon, Rect, Response, Result, Shape, Solid, Tiles, Walk,
    World, overlaps,
};
use glam::{DVec2, IVec2, Vec2, dvec2, ivec2, vec2};

#[test]
fn every_kind_of_vector_makes_the_same_move() -> Result<()> {
    let mut world = World::new();
    world.add_solid(Tiles::new(&[[0, 1]], IVec2::splat(16))?)?;
    let hero = world.add_actor(Rect::new(0, 0, 8, 8))?;
    let expected = world.clone().move_by(hero, (20.0, 3.0))?;
    assert_eq!(expected.rect(), Rect::new(8.0, 3.0, 8.0, 8.0));
    let moves = [
        world.clone().move_by(hero, vec2(20.0, 3.0))?,
        world.clone().move_by(hero, dvec2(20.0, 3.0))?,
        world.clone().move_by(hero, ivec2(20, 3))?,
        world.clone().move_by(hero, (20, 3))?,
        world.clone().move_by(hero, [20f32, 3.0])?,
    ];
    assert!(moves.iter().all(|moved| *moved == expected));
    assert_eq!(
        world.clone().move_actors(&[hero], &[vec2(20.0, 3.0)], Response::Slide)?.rects(),
        [expected.rect()]
    );
    let hit = world.raycast(vec2(0.0, 12.0), (32, 12), Filter::new())?;
    assert_eq!(hit.map(|hit| hit.time()), Some(0.5));
    let dot = Mask::from_fn(1, 1, |_, _| true)?;
    assert!(dot.overlaps(&dot, IVec2::ZERO) && !dot.overlaps(&dot, IVec2::X));
    Ok(())
}

#[test]
fn a_float_literal_is_not_narrowed() {
    assert_eq!(Shape::from(Rect::new(0.1, 0.0, 1.0, 1.0)).to_rect().unwrap().x, 0.1);
    assert_eq!(Shape::from(Rect::new(0, 0, 1, 1)).at((0.1, 0.0)).offset(), (0.1, 0.0));
}

#[test]
fn a_velocity_is_deflected_in_its_own_type() -> Result<()> {
    let mut world = World::with_bounds(Rect::new(0, 0, 16, 99))?;
    let ball = world.add_actor(Rect::new(0, 0, 8, 8))?;
    let mut velocity = vec2(10.5, 3.0);
    world.clone().move_with(ball, velocity, Response::Bounce)?.deflect_in_place(&mut velocity);
    assert_eq!(velocity, vec2(-10.5, 3.0));

    let mut velocities = [dvec2(10.5, 3.0), dvec2(-1.0, 0.1)];
    let moves = world.move_actors(&[ball; 2], &velocities, Response::Slide)?;
    assert!(moves.deflect_in_place(&mut [Vec2::ONE]).is_err());
    moves.deflect_in_place(&mut velocities)?;
    assert_eq!(velocities, [3.0 * DVec2::Y, dvec2(-1.0, 0.1)]);
    Ok(())
}

#[test]
fn a_box_of_any_number_goes_wherever_a_box_does() -> Result<()> {
    let mut world = World::with_bounds(Rect::<f32>::new(0.0, 0.0, 99.0, 99.0))?;
    let wall = world.add_solid([20, 0, 4, 40])?;
    let coin = world.add_sensor(Rect::new(50, 0, 4, 4))?;
    world.set_shape(coin, Rect::<f32>::new(60.5, 0.0, 4.0, 4.0))?;
    assert_eq!(world.query(Rect::new(0, 0, 61, 1), Filter::new())?, [wall, coin]);
    assert_eq!(world.query_many(&[[0, 0, 1, 1], [60, 0, 1, 1]], Filter::new())?, [(1, coin)]);
    assert_eq!(world.cast(Rect::new(0, 0, 4, 4), (32, 0), Filter::new())?[0].time(), 0.5);
    assert_eq!(world.grid(Rect::new(0, 0, 40, 20), (20, 20), None, Filter::new())?, [[false, true]]);
    assert_eq!(world.pieces(wall, Rect::new(0, 0, 99, 99))?.len(), 1);
    assert_eq!(Polygon::from_rect(Rect::new(0, 0, 2, 2))?.points().count(), 4);
    Ok(())
}

#[test]
fn two_boxes_are_compared_each_in_its_own_number_type() -> Result<()> {
    let (left, right) = (Rect::<f32>::new(0.1, 0.0, 0.4, 1.0), Rect::<f32>::new(0.5, 0.0, 1.0, 1.0));
    assert!(left.to_f64().overlaps(right.to_f64()) && !overlaps(left, right)?);
    assert!(overlaps(Rect::new(i32::MAX, 0, 9, 9), Rect::new(f64::from(i32::MAX) + 8.5, 0.0, 1.0, 1.0))?);
    assert!(overlaps(left, Circle::new(0.0, 0.0, 1.0)?)?);
    assert!(overlaps(Shape::from(Circle::new(0.0, 0.0, 1.0)?).at((f64::NAN, 0.0)), left).is_err());
    Ok(())
}

#[test]
fn a_box_has_a_center_and_far_edges() {
    let rect = Rect::centered(vec2(5.5, 10.0), (3, 4));
    assert_eq!((rect, rect.center()), (Rect::new(4.0, 8.0, 3.0, 4.0), (5.5, 10.0)));
    assert_eq!((rect.right(), rect.bottom()), (7.0, 12.0));
    let far = Rect::new(i32::MAX, 1, 2, 3);
    assert_eq!((far.right(), far.bottom(), far.center().1), (i32::MAX, 4, 2.5));
}

#[test]
fn a_closure_in_the_options_needs_no_annotation() -> Result<()> {
    let mut world = World::new();
    let grass = world.add_solid(Solid::new(Rect::new(10, 0, 4, 8)).tag(1))?;
    let hero = world.add_actor(Actor::new(Rect::new(0, 0, 8, 8)))?;
    let choose = |tag| if tag == 1 { Response::Cross } else { Response::Stop };
    let options = MoveOptions::new().respond(|other| choose(other.tag()));
    assert_eq!(world.move_with(hero, (20, 0), options)?.crossed(), [grass]);
    assert_eq!(
        world.walk(hero, (-20, 0), Walk::new().respond(|other| choose(other.tag())))?.crossed(),
        [grass]
    );
    Ok(())
}

#[test]
fn a_crowds_result_is_not_changed_by_the_next_call() -> Result<()> {
    let mut world = World::new();
    let hero = world.add_actor(Rect::new(0, 0, 8, 8))?;
    let mut step = || world.move_actors(&[hero], &[(1, 0)], Response::Slide);
    drop(step()?);
    let kept = [step()?, step()?];
    assert_eq!(kept.map(|moves| moves.rects().iter().map(|rect| rect.x).collect::<Vec<_>>()), [[2.0], [3.0]]);
    Ok(())
}
