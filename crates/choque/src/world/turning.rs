//! Turning a solid or a sensor along its arc.

use std::collections::BTreeMap;

use super::{Shoved, SolidsOptions, World};
use crate::angle::Angle;
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE, REACH};
use crate::exact::{Bounds, Collider, Point};
use crate::motion::{self, MovingSolids, Queue, Shoves, Swing};
use crate::paged::unshared;
use crate::store::{Pose, Record, Store};

/// Ten whole turns.
const MOST_DEGREES: f64 = 3600.0;

impl World {
    /// Turns a solid or a sensor clockwise along the true arc, with the sensors that ride on it.
    ///
    /// It turns `about` a point, or else about the centre of its box as it was added, which moves with it. For a riding
    /// sensor that point is given from its host's corner. A solid pushes, carries and crushes as in
    /// [`move_solids`](Self::move_solids), and a sensor gives the events of all that it passed.
    ///
    /// Turns add up no rounding, and [`set_shape`](Self::set_shape) starts afresh. Tiles and masks are refused, and so
    /// are more than ten whole turns.
    ///
    /// ```
    /// use choque::{Rect, World};
    ///
    /// let mut world = World::new();
    /// let seesaw = world.add_solid(Rect::new(-100, 0, 200, 8))?;
    /// let hero = world.add_actor(Rect::new(80, -12, 8, 12))?;
    /// assert_eq!(world.turn(seesaw, -6.0, None)?.carried(), [hero]);
    /// assert!(world.on_floor(hero)? && world.rect(hero)?.bottom() < -8.0);
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn turn(&mut self, body: Body, degrees: f64, about: Option<(f64, f64)>) -> Result<Shoved> {
        self.turn_with(body, degrees, about, SolidsOptions::new())
    }

    /// As [`turn`](Self::turn), with options.
    pub fn turn_with(
        &mut self,
        body: Body,
        degrees: f64,
        about: Option<(f64, f64)>,
        options: SolidsOptions,
    ) -> Result<Shoved> {
        let mut turn = Turn::new(&self.store, body, degrees, about)?;
        let (end, mut shoves, mut now) = (turn.shapes_after(turn.swing.steps)?, Shoves::default(), 0);
        while let Some(step) = turn.watched.values().copied().min().filter(|&step| step < turn.swing.steps) {
            // A step whose rounded outline is too tangled to repair is taken from the shape before it.
            if let Some(shapes) = (step != now).then(|| turn.shapes_after(step).ok()).flatten() {
                turn.put(self.store_mut(), shapes);
            }
            let close = turn.close_pairs(&self.store, step);
            now = step;
            if let Some(shapes) = (!close.is_empty()).then(|| turn.shapes_after(step + 1).ok()).flatten() {
                now += 1;
                let shoved = self.take_step(&turn, &close, shapes, options);
                turn.follow(&self.store, &shoved, now);
                shoves.add(shoved);
            }
        }
        if now != turn.swing.steps && degrees != 0.0 {
            turn.put(self.store_mut(), end);
        }
        Ok(Shoved::new(shoves))
    }

    /// Gives the parts their next shapes, with what that does to the bodies that are `close` to them.
    fn take_step(
        &mut self,
        turn: &Turn,
        close: &[[Body; 2]],
        next: Shapes,
        options: SolidsOptions,
    ) -> Shoves {
        let (swing, store) = (turn.swing, &self.store);
        let (blocked, sensed): (Vec<[Body; 2]>, _) =
            close.iter().partition(|it| store[it[0]].kind == Kind::Solid);
        let before: Vec<_> = sensed.iter().map(|it| store[it[0]].clone()).collect();
        let shoves = match blocked.is_empty() {
            true => Shoves::default(),
            false => self.shove_round(swing, &blocked, &next[0].0, options),
        };
        let store = self.store_mut();
        turn.put(store, next);
        for ([part, other], before) in sensed.into_iter().zip(before) {
            let (way, _) = swing.step_near([&before, &store[part]], outline(&store[other]));
            store.sense_passing(part, other, way);
        }
        shoves
    }

    /// Moves the actors that a solid carries or meets as it takes its `next` shape.
    fn shove_round(
        &mut self,
        swing: Swing,
        close: &[[Body; 2]],
        next: &Record,
        options: SolidsOptions,
    ) -> Shoves {
        let (solid, mut buffers) = (close[0][0], self.buffers.take().unwrap_or_default());
        let riders = match options.carry {
            true => motion::riders_round(&self.store, solid, |foot| swing.way_of(foot), &mut buffers),
            false => Vec::new(),
        };
        let mut queue = Queue::of(close.iter().map(|it| it[1]), &riders, (options.push, options.carry));
        let (store, ways) = (unshared(&mut self.store), &mut self.ways);
        let before = store[solid].clone();
        ways.begin(store.has_riding_sensors());
        while let Some(actor) = queue.next_actor() {
            let (way, velocity) = swing.step_near([&before, next], store[actor].collider());
            store.reshape(solid, next.clone(), -way);
            queue.set_solids(MovingSolids::one(store, solid, way), velocity);
            let arrival = queue.plan_next(store, &mut buffers);
            arrival.inspect(|&arrival| buffers.commit_shove(store, ways, actor, arrival));
        }
        store.reshape(solid, next.clone(), Point::ZERO);
        let mut shoves = queue.shoves;
        // A floor that tilts also pushes its riders, or draws away from them, by a hair.
        shoves.pushed.retain(|&actor| riders.iter().all(|rider| rider.body != actor));
        for rider in riders.iter().map(|rider| rider.body).filter(|rider| !shoves.crushed.contains(rider)) {
            let arrival = motion::settle(store, rider, motion::slack(store[rider].bounds()), &mut buffers);
            arrival.inspect(|&arrival| buffers.commit_shove(store, ways, rider, arrival));
        }
        store.sweep(ways, None);
        self.buffers = Some(buffers);
        shoves
    }
}

/// The shape and the pose of each part of a turn.
type Shapes = Vec<(Record, Pose)>;

/// One call's turn.
struct Turn {
    swing: Swing,
    /// The body and then the sensors on it, each with the corner and the pose that it starts from.
    parts: Vec<(Body, Point, Pose)>,
    /// Each part with each body that it may meet, and the step before which they can't touch.
    watched: BTreeMap<[Body; 2], u32>,
}

impl Turn {
    fn new(store: &Store, body: Body, degrees: f64, about: Option<(f64, f64)>) -> Result<Self> {
        let bodies = [body].into_iter().chain(store.record(body).map(|_| store.sensors_on(body))?);
        let parts = bodies.map(|part| Ok((part, store[part].bounds().min, store.pose(part)?)));
        let parts = parts.collect::<Result<Vec<_>>>()?;
        Angle::checked(degrees)?;
        if degrees.abs() > MOST_DEGREES {
            return Err(Error::invalid(
                "the angle",
                format_args!("{degrees:?}° is more than ten whole turns"),
            ));
        }
        let origin = store[body].host().map_or((0.0, 0.0), |host| store[host].bounds().min.to_pixels());
        let pivot = about.map_or(parts[0].2.center(parts[0].1), |(x, y)| (origin.0 + x, origin.1 + y));
        units::within(
            "the centre of turning",
            Bounds::at(units::point("the centre of turning", pivot)?),
            REACH,
        )?;
        let (mut swing, mut watched) = (Swing { pivot, degrees, steps: 1 }, BTreeMap::new());
        for &(part, ..) in parts.iter().filter(|_| degrees != 0.0) {
            let area =
                units::within(format_args!("the turn of {part}"), swing.area(store[part].extent()), RANGE)?;
            store.scan_affected(part, area, |other| _ = watched.insert([part, other], 0));
        }
        watched.keys().for_each(|&[_, other]| swing.refine_for(store[other].extent()));
        Ok(Self { swing, parts, watched })
    }

    fn shapes_after(&self, steps: u32) -> Result<Shapes> {
        let (degrees, pivot) = (self.swing.degrees_after(steps), self.swing.pivot);
        self.parts.iter().map(|(_, corner, pose)| pose.turned(*corner, degrees, pivot)).collect()
    }

    fn put(&self, store: &mut Store, shapes: Shapes) {
        for (&(part, ..), (shape, pose)) in self.parts.iter().zip(shapes) {
            store.reshape(part, shape, Point::ZERO);
            store.set_pose(part, Some(pose));
        }
        self.parts.iter().for_each(|&(part, ..)| store.finish_reshape(part));
    }

    /// The pairs that may touch in a step. The others that were due are put off for as long as they can't.
    fn close_pairs(&mut self, store: &Store, step: u32) -> Vec<[Body; 2]> {
        let due = self.watched.iter_mut().filter(|(_, due)| **due == step);
        let close = due.filter_map(|(&[part, other], due)| {
            let free = self.swing.free_steps(&store[part], outline(&store[other]));
            *due += free.clamp(1, self.swing.steps);
            (free == 0).then_some([part, other])
        });
        close.collect()
    }

    /// Looks again at the actors that a step has moved, and at their sensors. One that is crushed is left where it is.
    fn follow(&mut self, store: &Store, shoves: &Shoves, next_step: u32) {
        for &actor in shoves.carried.iter().chain(&shoves.pushed) {
            for other in store.sensors_on(actor).into_iter().chain([actor]) {
                for &(part, ..) in self.parts.iter().filter(|part| store.affects(part.0, other)) {
                    let due = self.watched.entry([part, other]).or_default();
                    *due = if *due == CRUSHED { CRUSHED } else { next_step };
                }
            }
        }
        self.watched.extend(shoves.crushed.iter().map(|&actor| ([self.parts[0].0, actor], CRUSHED)));
    }
}

/// The step at which a crushed actor is due, which never comes.
const CRUSHED: u32 = u32::MAX;

/// An actor, or the box around a sensor.
fn outline(record: &Record) -> Collider {
    if record.compound.is_none() { record.collider() } else { record.extent().into() }
}
