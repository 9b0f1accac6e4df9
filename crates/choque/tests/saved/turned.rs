//! What version 2 added for gravity and turns.

use choque::Side::{Bottom, Left, Right, Top};

use crate::{open, rect};

/// Each solid was turned by 30°: a box about its middle, with a sensor on it, and a circle and a triangle about (0, 0).
#[test]
fn actors_keep_their_down_and_turns_go_on_from_the_first_shape() {
    let mut world = open(include_bytes!("v2-turned.choque"));
    let find = |tag| world.bodies().find(|&body| world.tag(body) == Ok(tag)).unwrap();
    assert_eq!([1, 2, 3, 4].map(|tag| world.down(find(tag)).unwrap()), [Bottom, Left, Top, Right]);
    let [plank, tip, circle, triangle] = [5, 6, 7, 8].map(find);
    world.turn(plank, 60.0, None).unwrap();
    for body in [circle, triangle] {
        world.turn(body, -30.0, Some((0.0, 0.0))).unwrap();
    }
    let expected = [rect(118, -18, 4, 40), rect(118, 20, 4, 2), rect(45, -5, 10, 10), rect(0, 0, 20, 10)];
    assert_eq!(world.rects(&[plank, tip, circle, triangle]).unwrap(), expected);
    assert_eq!(world.shape(plank).unwrap().to_rect(), Some(expected[0]));
}
