//! Crowds on tile maps, beside rapier's character controller and a plain loop.

mod level;
mod ours;
mod plain;
mod rapier;
mod swarm;

use std::convert::identity;

use anyhow::{Result, ensure};
use choque::World;

use self::level::{Crowd, Gait, Level, Others, Rules};
use self::ours::Ours;
use self::plain::Plain;
use self::rapier::Rapier;
use self::swarm::Swarm;
use crate::Settings;
use crate::report::Measurement;
use crate::scenes::count_name;
use crate::timing::{race, timed};

const ACTORS: usize = 10_000;
/// Frames before the timing, in which the pressing crowd finds its walls.
const WARM_UP: usize = 30;
const FRAMES_A_TURN: u32 = 4;
/// Smaller crowds take turns until they have this many actors, or the branch predictor would learn them.
const LEAST_ACTORS: usize = 2_000;
const GAITS: [(&str, Gait); 2] = [("turning", Gait::Turning), ("pressing", Gait::Pressing)];
const BOXES: Rules = Rules { gait: Gait::Turning, others: Others::Block, is_round: false };

/// The time of one frame of one crowd, on each side.
fn duel(settings: &Settings, ours: &mut [impl Crowd], theirs: &mut [impl Crowd]) -> [f64; 2] {
    fn frames(crowds: &mut [impl Crowd]) -> std::time::Duration {
        let frames = FRAMES_A_TURN * crowds.len() as u32;
        timed(|| (0..FRAMES_A_TURN).for_each(|_| crowds.iter_mut().for_each(Crowd::frame))) / frames
    }

    for _ in 0..WARM_UP {
        ours.iter_mut().for_each(Crowd::frame);
        theirs.iter_mut().for_each(Crowd::frame);
    }
    race(settings, [&mut || frames(ours), &mut || frames(theirs)])
}

/// No two ways to move agree exactly. Ours must end free, and the two must have gone about as far.
fn check(name: &str, levels: &[Level], ours: &[Ours], theirs: &[impl Crowd]) -> Result<()> {
    fn distance(levels: &[Level], crowds: &[impl Crowd]) -> f64 {
        let ways =
            levels.iter().zip(crowds).flat_map(|(level, crowd)| level.corners.iter().zip(crowd.corners()));
        ways.map(|(from, to)| (from[0] - to[0]).hypot(from[1] - to[1])).sum()
    }

    let (our_way, their_way) = (distance(levels, ours), distance(levels, theirs));
    eprintln!("  {name}: {our_way:.0} px travelled, and {their_way:.0} by the peer");
    ensure!(ours.iter().all(|ours| ours.overlapping() == 0), "an actor ends inside something when {name}");
    // The controller loses pace on a slope, where a walk keeps it.
    let leeway = if levels[0].floors.is_empty() { 0.15 } else { 0.25 };
    ensure!((their_way / our_way - 1.0).abs() < leeway, "the crowds disagree when {name}");
    Ok(())
}

fn beside_rapier(settings: &Settings, name: &str, level: Level, rules: Rules) -> Result<[f64; 2]> {
    let (mut ours, mut theirs) = ([Ours::new(&level, rules)?], [Rapier::new(&level, rules)]);
    let times = duel(settings, &mut ours, &mut theirs);
    check(name, &[level], &ours, &theirs).map(|()| times)
}

fn in_maze(settings: &Settings, row: &str, is_round: bool, target: f64) -> Result<Vec<Measurement>> {
    let scene = |(name, gait): (&str, Gait)| {
        let times = beside_rapier(settings, name, Level::maze(ACTORS, 1), Rules { gait, is_round, ..BOXES })?;
        Ok(Measurement::new(row, name, "rapier2d", times, target))
    };
    GAITS.into_iter().map(scene).collect()
}

pub fn movers(settings: &Settings) -> Result<Vec<Measurement>> {
    in_maze(settings, "movers", false, 50.0)
}

pub fn round(settings: &Settings) -> Result<Vec<Measurement>> {
    in_maze(settings, "movers-round", true, 10.0)
}

pub fn walkers(settings: &Settings) -> Result<Vec<Measurement>> {
    let rules = Rules { gait: Gait::Walking, others: Others::AreIgnored, ..BOXES };
    let times = beside_rapier(settings, "walking", Level::hills(ACTORS), rules)?;
    Ok(vec![Measurement::new("walkers", "10k, on hills", "rapier2d", times, 15.0)])
}

/// Each size of crowd with each gait, named.
fn scenes(others: Others) -> impl Iterator<Item = (String, Vec<Level>, Rules)> {
    [100, 1_000, ACTORS].into_iter().flat_map(move |actors| {
        let levels: Vec<_> =
            (1..=LEAST_ACTORS.div_ceil(actors)).map(|seed| Level::maze(actors, seed as u64)).collect();
        GAITS.map(|(name, gait)| {
            (format!("{}, {name}", count_name(actors)), levels.clone(), Rules { gait, others, ..BOXES })
        })
    })
}

fn ours(levels: &[Level], rules: Rules) -> Result<Vec<Ours>> {
    levels.iter().map(|level| Ours::new(level, rules)).collect()
}

fn beside_plain(
    settings: &Settings,
    (row, target): (&str, f64),
    others: Others,
    calls: fn(Ours) -> Ours,
) -> Result<Vec<Measurement>> {
    let scene = |(name, levels, rules): (String, Vec<Level>, Rules)| {
        let mut theirs: Vec<_> = levels.iter().map(|level| Plain::new(level, rules)).collect();
        let mut ours: Vec<_> = ours(&levels, rules)?.into_iter().map(calls).collect();
        let times = duel(settings, &mut ours, &mut theirs);
        check(&name, &levels, &ours, &theirs)?;
        Ok(Measurement::new(row, name, "a plain loop", times, target))
    };
    scenes(others).map(scene).collect()
}

pub fn blocking(settings: &Settings) -> Result<Vec<Measurement>> {
    beside_plain(settings, ("movers-plain", 0.55), Others::Block, identity)
}

pub fn on_tiles(settings: &Settings) -> Result<Vec<Measurement>> {
    beside_plain(settings, ("movers-tiles", 0.35), Others::AreIgnored, identity)
}

pub fn singly(settings: &Settings) -> Result<Vec<Measurement>> {
    beside_plain(settings, ("move-one", 0.35), Others::Block, Ours::singly)
}

pub fn swarm(settings: &Settings) -> Result<Vec<Measurement>> {
    let is_turning = |scene: &(String, Vec<Level>, Rules)| scene.2.gait == Gait::Turning;
    let scene = |(_, levels, rules): (String, Vec<Level>, Rules)| {
        let mut swarms: Vec<_> = levels.iter().map(Swarm::new).collect::<Result<_>>()?;
        let times = duel(settings, &mut swarms, &mut ours(&levels, rules)?);
        ensure!(swarms.iter().all(Swarm::is_free), "a member ends inside a tile");
        let name = count_name(levels[0].corners.len());
        Ok(Measurement::new("swarm", name, "our own movers-tiles, turning", times, 0.25))
    };
    scenes(Others::AreIgnored).filter(is_turning).map(scene).collect()
}

pub fn real(settings: &Settings) -> Result<Vec<Measurement>> {
    let (level, rules) =
        (Level::maze(ACTORS, 1), Rules { gait: Gait::Bouncing, others: Others::AreCrossed, ..BOXES });
    let times = duel(
        settings,
        &mut [Ours::new(&level.clone().furnished(), rules)?],
        &mut [Ours::new(&level, BOXES)?],
    );
    Ok(vec![Measurement::new("movers-real", "10k, bouncing", "our own movers, turning", times, 0.6)])
}

pub fn rollback(settings: &Settings) -> Result<Vec<Measurement>> {
    let mut ours = Ours::new(&Level::maze(ACTORS, 1), BOXES)?;
    let copy_and_frame = |ours: &mut Ours| {
        let copy = ours.world.copy();
        ours.frame();
        copy
    };
    (0..WARM_UP).for_each(|_| ours.frame());
    ensure!(ours.world.checksum() == copy_and_frame(&mut ours).checksum(), "the copy differs");
    // A copy shares its memory, so its cost is what it adds to the frame after it.
    let ours = std::cell::RefCell::new(ours);
    let [both, frame] = race(
        settings,
        [&mut || timed(|| drop(copy_and_frame(&mut ours.borrow_mut()))), &mut || {
            timed(|| ours.borrow_mut().frame())
        }],
    );
    Ok(vec![Measurement::new(
        "rollback",
        "copy the movers' world",
        "our own frame",
        [both - frame, frame],
        1.0,
    )])
}

pub fn save(settings: &Settings) -> Result<Vec<Measurement>> {
    let level = Level::maze(ACTORS, 1);
    let (mut ours, mut theirs) = (Ours::new(&level, BOXES)?, Rapier::new(&level, BOXES));
    ours.frame();
    theirs.frame();
    let (ours, theirs) = (ours.world, theirs.world);
    let (our_bytes, their_bytes) = (ours.to_bytes(), bincode::serialize(&theirs)?);
    let load = || bincode::deserialize::<rapier2d::prelude::PhysicsWorld>(&their_bytes);
    ensure!(World::from_bytes(&our_bytes)?.checksum() == ours.checksum(), "our world changed");
    ensure!(load()?.colliders.len() == theirs.colliders.len(), "rapier's world changed");
    let saving =
        race(settings, [&mut || timed(|| ours.to_bytes()), &mut || timed(|| bincode::serialize(&theirs))]);
    let loading = race(settings, [&mut || timed(|| World::from_bytes(&our_bytes)), &mut || timed(load)]);
    let sizes = [our_bytes.len() as f64, their_bytes.len() as f64];
    Ok(vec![
        Measurement::new("save", "to_bytes", "rapier2d", saving, 2.0),
        Measurement::new("save", "from_bytes", "rapier2d", loading, 2.0),
        Measurement::new("save", "size", "rapier2d", sizes, 1.0).in_bytes(),
    ])
}
