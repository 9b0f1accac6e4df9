//! Tags of every JSON type, as Python saved them: fourteen solids in a row, a removed sensor and an actor.

use choque::{Body, World};

use crate::{body, open, rect};

const SAVED: &[u8] = include_bytes!("v1-python-tags.choque");

#[test]
fn each_tag_has_its_text() {
    let (_, tags) = World::from_bytes_with_tags(SAVED).unwrap();
    let expected = [
        (1, r#""orc""#),
        (2, r#""\u00f1 \"\\\n\ud83d\ude00""#),
        (3, r#""""#),
        (4, "0"),
        (5, "18446744073709551615"),
        (6, "18446744073709551616"),
        (7, "-3"),
        (8, "1.5"),
        (9, "7.0"),
        (10, "true"),
        (11, "false"),
        // The twelfth was `None`, which is left out.
        (13, "[]"),
        (14, r#"{"bag":[1,null,{"a":false}],"name":"hero"}"#),
        (15, r#"{"worth":5}"#),
        (16, "7"),
    ];
    assert_eq!(tags, expected.map(|(slot, text)| (body(slot), text)));
}

/// Python escapes all but ASCII, and the other languages don't.
#[test]
fn a_tag_may_be_any_utf_8() {
    let (_, tags) = World::from_bytes_with_tags(include_bytes!("v1-ids.choque")).unwrap();
    assert_eq!(tags, [(body(5), r#""ñ😀""#)]);
}

#[test]
fn rust_reads_the_whole_numbers_and_plays_on() {
    let mut world = open(SAVED);
    let numbered = world.bodies().map(|body| (body, world.tag(body).unwrap())).filter(|&(_, tag)| tag != 0);
    assert_eq!(Vec::from_iter(numbered), [(body(5), u64::MAX), (body(16), 7)]);
    let exits =
        Vec::from_iter(world.events().iter().map(|it| (it.sensor(), it.sensor_tag(), it.actor_tag())));
    assert_eq!(exits, [(body(15), 0, 7)]);

    world.move_by(body(16), (41.0, 0.0)).unwrap();
    let fall = world.move_by(body(16), (0.0, 50.0)).unwrap();
    assert_eq!((fall.rect(), fall.hits()[0].tag()), (rect(41, 12, 8, 8), u64::MAX));
}

/// The text of each tag in a world's bytes.
fn texts(world: &World) -> Vec<(Body, String)> {
    let bytes = world.to_bytes();
    World::from_bytes_with_tags(&bytes)
        .unwrap()
        .1
        .into_iter()
        .map(|(body, text)| (body, text.into()))
        .collect()
}

#[test]
fn rust_saves_every_tag_again_as_it_came() {
    let (bare, saved) = World::from_bytes_with_tags(SAVED).unwrap();
    for world in [open(SAVED), open(SAVED).copy(), bare] {
        assert!(texts(&world).iter().map(|(body, text)| (*body, &**text)).eq(saved.iter().copied()));
    }
}

#[test]
fn a_loaded_tag_lasts_until_it_is_set_or_its_body_is_forgotten() {
    let mut world = open(SAVED);
    let before = world.copy();
    world.set_tag(body(1), 0).unwrap();
    world.set_tag(body(2), 9).unwrap();
    world.remove(body(14)).unwrap();
    let successor = world.add_solid(rect(0, 90, 1, 1)).unwrap();
    assert_eq!(world.tag_text(body(15)), Some(r#"{"worth":5}"#), "its exit is unread");
    world.events();
    assert_eq!([body(1), body(2), body(14), body(15), successor].map(|body| world.tag_text(body)), [None; 5]);
    assert_eq!(texts(&world)[..2], [(body(2), "9".into()), (body(3), r#""""#.into())]);
    assert_eq!(before.tag_text(body(1)), Some(r#""orc""#));
}
