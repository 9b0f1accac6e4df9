//! Queries with shapes, the nearest body, and many questions in one call.

use choque::{Body, Circle, Filter, Shape, World, overlaps};

use crate::scene::*;

fn crowded(dice: &mut fastrand::Rng) -> (World, Vec<(Body, Shape)>) {
    let mut world = World::new();
    let shapes = (0..12)
        .map(|_| any_shape(dice))
        .map(|shape| (world.add_solid(shape.clone()).unwrap(), shape))
        .collect();
    (world, shapes)
}

#[test]
fn queries_and_pairs_agree_with_overlaps_of_each_two() {
    let (mut dice, mut found) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..100 {
        let (world, shapes) = crowded(&mut dice);
        let pairs = world.pairs(!0, !0).unwrap();
        for (body, shape) in &shapes {
            let is_met = |(_, other): &&(Body, Shape)| overlaps(shape.clone(), other.clone()).unwrap();
            let mut expected: Vec<_> = shapes.iter().filter(is_met).map(|other| other.0).collect();
            assert_eq!(world.query(shape.clone(), Filter::new()).unwrap(), expected, "{shape:?}");
            expected.retain(|other| other != body);
            assert_eq!(world.overlapping(*body, Filter::new()).unwrap(), expected);
            assert!(expected.iter().all(|other| pairs.contains(&[*body.min(other), *body.max(other)])));
            found += expected.len();
        }
    }
    assert!(found > 1000);
}

#[test]
fn the_nearest_body_is_the_first_that_a_growing_circle_meets() {
    let mut dice = fastrand::Rng::with_seed(5);
    for _ in 0..600 {
        let (world, (x, y)) =
            (crowded(&mut dice).0, (f64::from(dice.i32(-200..260)), f64::from(dice.i32(-30..90))));
        let near = world.nearest((x, y), f64::INFINITY, Filter::new()).unwrap().unwrap();
        let within = |(x, y), r: f64| world.query(Circle::new(x, y, r).unwrap(), Filter::new()).unwrap();
        let distance = near.distance();
        assert!(
            within((x, y), distance + 0.01).contains(&near.body())
                && within(near.point(), 0.01).contains(&near.body())
        );
        assert!(((near.point().0 - x).hypot(near.point().1 - y) - distance).abs() < 1e-6);
        assert_eq!(world.nearest((x, y), distance + 1e-6, Filter::new()).unwrap(), Some(near));
        if distance > 0.02 {
            assert_eq!(within((x, y), distance - 0.01), []);
            assert_eq!(world.nearest((x, y), distance - 1e-6, Filter::new()).unwrap(), None);
        }
    }
}

#[test]
fn the_nearest_body_heeds_the_filter_and_ties_go_to_the_lowest_id() {
    let (world, hero) = boxes(&[[13, 0, 1, 9], [-8, 0, 1, 9]], [1, 1, 4, 4]);
    let near = world.nearest((3.0, 3.0), 10.0, Filter::new().ignore(&[hero])).unwrap().unwrap();
    assert_eq!((near.body(), near.point(), near.distance()), (solid(&world, 0), (13.0, 3.0), 10.0));
    assert_eq!(World::new().nearest((0.0, 0.0), f64::INFINITY, Filter::new()).unwrap(), None);
    assert!(world.nearest((0.0, 0.0), -1.0, Filter::new()).is_err());
}

#[test]
fn many_questions_get_the_answers_of_the_single_calls() {
    let mut dice = fastrand::Rng::with_seed(6);
    let (world, all) = (crowded(&mut dice).0, Filter::new());
    let mut points =
        || (0..300).map(|_| (dice.f64() * 90.0 - 15.0, dice.f64() * 90.0 - 15.0)).collect::<Vec<_>>();
    let (starts, ends) = (points(), points());
    let rects: Vec<_> = starts.iter().map(|&(x, y)| rect(x, y, 7, 5)).collect();
    let bodies = (0..).zip(&rects).flat_map(|(index, &rect)| {
        world.query(rect, all).unwrap().into_iter().map(move |body| (index, body))
    });
    let hits = (0..)
        .zip(starts.iter().zip(&ends))
        .filter_map(|(index, (&a, &b))| Some((index, world.raycast(a, b, all).unwrap()?)));
    let (bodies, hits): (Vec<_>, Vec<_>) = (bodies.collect(), hits.collect());
    assert!(bodies.len() > 50 && hits.len() > 50);
    assert_eq!(
        (world.query_many(&rects, all).unwrap(), world.raycast_many(&starts, &ends, all).unwrap()),
        (bodies, hits)
    );
    let error = world.query_many(&[rects[0], rect(0, 0, -1, 1)], all).unwrap_err();
    assert!(error.to_string().contains("box 1"), "{error}");
    assert!(world.raycast_many(&starts, &ends[1..], all).is_err());
}
