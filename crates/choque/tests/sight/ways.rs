//! `path` and `steer` beside a brute force that only calls `move_by`, in random worlds.

use std::collections::VecDeque;

use choque::{Body, Filter, Kind, PathOptions, Rect, World};

use crate::scenes::{Dice, SIDE, Xy, center, distance, follow, put, seeds};

struct Brute {
    world: World,
    actor: Body,
    cell: f64,
    /// The free places.
    places: Vec<Xy>,
    /// For each of those, the neighbours that it can go to.
    steps: Vec<Vec<usize>>,
}

impl Brute {
    fn new(world: World, actor: Body, cell: f64) -> Self {
        let mut brute = Self { world, actor, cell, places: Vec::new(), steps: Vec::new() };
        let line = || (0..=(SIDE / cell) as i32).map(|at| f64::from(at) * cell);
        let all = line().flat_map(|y| line().map(move |x| (x, y)));
        let places: Vec<_> = all.filter(|&place| brute.fits(place)).collect();
        for &from in &places {
            let steps = (0..places.len()).filter(|&to| distance(from, places[to]) < 1.5 * cell);
            let steps = steps.filter(|&to| brute.is_free(from, places[to])).collect();
            brute.steps.push(steps);
        }
        Self { places, ..brute }
    }

    /// A move from inside something is slow, so most such places are told by a cast.
    fn fits(&mut self, place: Xy) -> bool {
        put(&mut self.world, self.actor, place);
        let (shape, solids) = (self.world.shape(self.actor).unwrap(), Filter::new().kinds(&[Kind::Solid]));
        let inside = match shape.to_circle() {
            Some(ball) => self.world.cast(ball, (0, 0), solids),
            None => self.world.cast(shape.to_rect().unwrap(), (0, 0), solids),
        };
        inside.unwrap().is_empty() && self.is_free(place, place)
    }

    fn is_free(&mut self, from: Xy, to: Xy) -> bool {
        put(&mut self.world, self.actor, from);
        let moved = self.world.move_by(self.actor, (to.0 - from.0, to.1 - from.1)).unwrap();
        moved.hits().is_empty() && !moved.stuck() && center(&self.world, self.actor) == to
    }

    /// The places that an end is joined to: those less than a cell away on each axis, or failing those two.
    fn gates(&mut self, end: Xy, is_start: bool) -> Vec<usize> {
        let (cell, places) = (self.cell, self.places.clone());
        let rings = [0.0, 1.0].map(|ring| {
            let is_near = |place: f64, end: f64| (place - end).abs() < (1.0 + ring) * cell;
            let near =
                (0..places.len()).filter(|&at| is_near(places[at].0, end.0) && is_near(places[at].1, end.1));
            let leg = |at: usize| if is_start { (end, places[at]) } else { (places[at], end) };
            near.filter(|&at| self.is_free(leg(at).0, leg(at).1)).collect::<Vec<_>>()
        });
        rings.into_iter().find(|gates| !gates.is_empty()).unwrap_or_default()
    }

    /// The length of the shortest way by steps.
    fn shortest_by_steps(&mut self, start: Xy, goal: Xy) -> f64 {
        let (mut lengths, mut open) =
            (vec![f64::INFINITY; self.places.len()], VecDeque::from(self.gates(start, true)));
        open.iter().for_each(|&at| lengths[at] = distance(start, self.places[at]));
        while let Some(at) = open.pop_front() {
            for &next in &self.steps[at] {
                let length = lengths[at] + distance(self.places[at], self.places[next]);
                if length < lengths[next] - 1e-9 {
                    lengths[next] = length;
                    open.push_back(next);
                }
            }
        }
        let lasts = self.gates(goal, false);
        lasts.iter().map(|&at| lengths[at] + distance(self.places[at], goal)).fold(f64::INFINITY, f64::min)
    }

    /// The length of the shortest way through the places with legs of any length and direction, unless that is above
    /// `at_most`. Such a leg may slip through a gap that no step passes.
    fn shortest_by_legs(&mut self, start: Xy, goal: Xy, at_most: f64) -> f64 {
        let (mut best, mut left) =
            (at_most, Vec::from_iter(self.places.iter().map(|&it| (it, f64::INFINITY))));
        left.push((start, 0.0));
        let estimate = |&(point, length): &(Xy, f64)| length + distance(point, goal);
        while let Some(next) =
            (0..left.len()).min_by(|&a, &b| estimate(&left[a]).total_cmp(&estimate(&left[b])))
            && estimate(&left[next]) < best
        {
            let (from, so_far) = left.swap_remove(next);
            if self.is_free(from, goal) {
                best = estimate(&(from, so_far));
            }
            for (to, known) in &mut left {
                let length = so_far + distance(from, *to);
                if length < *known && estimate(&(*to, length)) < best && self.is_free(from, *to) {
                    *known = length;
                }
            }
        }
        best
    }
}

/// Steers an actor until it stops, and gives the length. No move may hit anything, or be too long.
fn steered(world: &mut World, actor: Body, goal: Xy, speed: f64, options: PathOptions<'_>) -> f64 {
    let mut length = 0.0;
    for _ in 0..3000 {
        let (at, step) = (center(world, actor), world.steer(&[actor], goal, speed, options).unwrap()[0]);
        if step == (0.0, 0.0) {
            assert!(at == goal || length == 0.0, "it gives up at {at:?}");
            return if at == goal { length } else { f64::INFINITY };
        }
        assert!(distance(step, (0.0, 0.0)) <= speed + 1e-9);
        length += follow(world, actor, &[(at.0 + step.0, at.1 + step.1)]);
    }
    panic!("it goes round in circles at {:?}", center(world, actor));
}

#[test]
fn there_is_a_way_just_when_a_flood_finds_one_and_it_is_short() {
    let (mut shut, mut detours, mut outdone) = (0, 0, [0; 2]);
    for seed in seeds(120) {
        let mut dice = Dice::new(seed);
        let (mut world, has_tiles) = dice.world(true);
        let actor = world.add_actor(dice.actor()).unwrap();
        let Rect { w, h, .. } = world.rect(actor).unwrap();
        let (cell, options) = match if has_tiles { 8.0 } else { w.min(h) / 2.0 } {
            cell @ 4.0.. if !dice.one_in(4) => (cell, PathOptions::new()),
            _ => (6.0, PathOptions::new().cell(6.0)),
        };
        let mut brute = Brute::new(world.clone(), actor, cell);
        for _ in 0..16 {
            let (start, goal, speed) = (dice.point(), dice.point(), 0.5 + 4.0 * dice.rng.f64());
            if !brute.fits(start) || !brute.fits(goal) {
                continue;
            }
            let (scene, is_straight) =
                (format!("seed {seed}, from {start:?} to {goal:?}"), brute.is_free(start, goal));
            let shortest =
                if is_straight { distance(start, goal) } else { brute.shortest_by_steps(start, goal) };
            put(&mut world, actor, start);
            let path = world.path(actor, goal, options).unwrap();
            assert_eq!(path.is_some(), shortest.is_finite(), "{scene}");
            assert_eq!(path == Some(vec![goal]), is_straight, "{scene}");
            let by_steering = steered(&mut world.clone(), actor, goal, speed, options);
            shut += usize::from(path.is_none());
            let Some(path) = path else { continue };
            assert_eq!(path.last(), Some(&goal), "{scene}");
            let lengths = [follow(&mut world, actor, &path), by_steering];
            assert!(
                lengths.iter().all(|&length| length <= 1.05 * shortest),
                "{scene}: {lengths:?}, {shortest}"
            );
            if !is_straight {
                let by_legs = brute.shortest_by_legs(start, goal, lengths[0].max(lengths[1]));
                (0..2).for_each(|at| outdone[at] += usize::from(lengths[at] > 1.05 * by_legs));
                detours += 1;
            }
        }
    }
    println!("{shut} shut; of {detours} detours, legs in any direction outdo {outdone:?} by 5%");
    assert!(shut > 20 && detours > 150 && outdone.iter().all(|&count| count * 25 < detours));
}
