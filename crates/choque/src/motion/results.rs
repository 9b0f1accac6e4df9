//! What moves and casts report.

use smallvec::SmallVec;

use crate::exact::{Bounds, Point};
use crate::{Body, Error, Rect, Result, Side, Vector};

/// One impact.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    body: Option<Body>,
    tag: u64,
    point: (f64, f64),
    normal: (f64, f64),
    time: f64,
    cell: Option<(i32, i32)>,
    reaction: Reaction,
}

/// What a hit did to the rest of the move, and so what it does to a velocity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reaction {
    Slide,
    Bounce,
    Stop,
    /// A walker loses only the part that leads into its floor, wall or ceiling.
    Walk(Side),
}

impl Hit {
    #[inline]
    pub(crate) fn new(
        body: Option<Body>,
        tag: u64,
        contact: Bounds,
        face: Point,
        time: f64,
        cell: Option<(i32, i32)>,
    ) -> Self {
        let (x, y) = contact.doubled_centre().to_pixels();
        Self {
            body,
            tag,
            point: (x / 2.0, y / 2.0),
            normal: face.direction(),
            time,
            cell,
            reaction: Reaction::Slide,
        }
    }

    pub(crate) fn with_point(self, point: (f64, f64)) -> Self {
        Self { point, ..self }
    }

    #[inline]
    pub(super) fn with_reaction(self, reaction: Reaction) -> Self {
        Self { reaction, ..self }
    }

    /// The body that was hit; `None` for the world's bounds.
    pub fn body(&self) -> Option<Body> {
        self.body
    }

    /// That body's tag; 0 for the bounds.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Where they touch. Where two faces meet, it is the middle of the stretch that they share.
    pub fn point(&self) -> (f64, f64) {
        self.point
    }

    /// The surface's unit normal, toward the mover.
    pub fn normal(&self) -> (f64, f64) {
        self.normal
    }

    /// When it happened, as a fraction of the whole move.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The column and row of the tile or pixel that was hit. Of several, it is the one with most contact.
    pub fn cell(&self) -> Option<(i32, i32)> {
        self.cell
    }
}

impl Reaction {
    const ALL: [Self; 7] = {
        use Side::{Bottom, Left, Right, Top};
        let walk = [Self::Walk(Top), Self::Walk(Bottom), Self::Walk(Left), Self::Walk(Right)];
        [Self::Slide, Self::Bounce, Self::Stop, walk[0], walk[1], walk[2], walk[3]]
    };

    fn step(self, (nx, ny): (f64, f64)) -> [f64; 3] {
        [Self::ALL.iter().take_while(|&&other| other != self).count() as f64, nx, ny]
    }

    fn deflect(self, (nx, ny): (f64, f64), (vx, vy): (f64, f64)) -> (f64, f64) {
        let inward = (vx * nx + vy * ny).min(0.0);
        match self {
            Self::Slide => (vx - inward * nx, vy - inward * ny),
            Self::Bounce => (vx - 2.0 * inward * nx, vy - 2.0 * inward * ny),
            Self::Stop => (0.0, 0.0),
            Self::Walk(Side::Bottom) => (vx, vy.min(0.0)),
            Self::Walk(Side::Top) => (vx, vy.max(0.0)),
            Self::Walk(Side::Left) => (vx.max(0.0), vy),
            Self::Walk(Side::Right) => (vx.min(0.0), vy),
        }
    }
}

/// Where an actor ended, and what it met.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    pub(super) rect: Rect,
    pub(super) hits: SmallVec<[Hit; 3]>,
    pub(super) crossed: SmallVec<[Body; 4]>,
    pub(super) stuck: bool,
    pub(super) walked: bool,
    /// By `Side`.
    pub(super) resting: [bool; 4],
}

impl Move {
    /// The actor's box now.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// What blocked it, in order of time and then of id.
    pub fn hits(&self) -> &[Hit] {
        &self.hits
    }

    /// The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting.
    pub fn crossed(&self) -> &[Body] {
        &self.crossed
    }

    /// Whether it began inside something, with no free place near, and so stayed where it was.
    pub fn stuck(&self) -> bool {
        self.stuck
    }

    /// Whether it now rests on a surface no steeper than its `max_slope`.
    pub fn on_floor(&self) -> bool {
        self.resting[Side::Bottom as usize]
    }

    /// Whether it now rests against a steeper surface, on either side.
    pub fn on_wall(&self) -> bool {
        self.resting[Side::Left as usize] || self.resting[Side::Right as usize]
    }

    /// Whether it now rests against a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.resting[Side::Top as usize]
    }

    /// A velocity after what the actor hit: slid, reflected or stopped as the move was.
    pub fn deflect(&self, velocity: impl Vector) -> (f64, f64) {
        self.reactions()
            .fold(velocity.xy(), |velocity, (reaction, normal)| reaction.deflect(normal, velocity))
    }

    fn reactions(&self) -> impl Iterator<Item = (Reaction, (f64, f64))> {
        let last = match (self.stuck, self.walked && self.on_floor()) {
            (true, _) => Some(Reaction::Stop),
            (false, true) => Some(Reaction::Walk(Side::Bottom)),
            (false, false) => None,
        };
        self.hits.iter().map(|hit| (hit.reaction, hit.normal)).chain(last.map(|last| (last, (0.0, 0.0))))
    }

    /// [`deflect`](Self::deflect) as plain numbers, for a binding that can't keep a `Move`. Not stable.
    #[doc(hidden)]
    pub fn deflection_steps(&self) -> impl Iterator<Item = [f64; 3]> {
        self.reactions().map(|(reaction, normal)| reaction.step(normal))
    }

    /// A velocity after one of [`deflection_steps`](Self::deflection_steps). Not stable.
    #[doc(hidden)]
    pub fn deflect_by_step([code, nx, ny]: [f64; 3], velocity: (f64, f64)) -> (f64, f64) {
        Reaction::ALL.get(code as usize).map_or(velocity, |reaction| reaction.deflect((nx, ny), velocity))
    }
}

/// The result of moving many actors. Each `u32` is an actor's index in the call.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moves {
    pub(super) rects: Vec<Rect>,
    pub(super) hits: Vec<(u32, Hit)>,
    pub(super) crossed: Vec<(u32, Body)>,
    pub(super) stuck: Vec<u32>,
}

impl Moves {
    /// Each actor's box after its move.
    pub fn rects(&self) -> &[Rect] {
        &self.rects
    }

    /// The [`Move::hits`] of each in turn.
    pub fn hits(&self) -> &[(u32, Hit)] {
        &self.hits
    }

    /// The [`Move::crossed`] of each in turn.
    pub fn crossed(&self) -> &[(u32, Body)] {
        &self.crossed
    }

    /// Those that were [stuck](Move::stuck).
    pub fn stuck(&self) -> &[u32] {
        &self.stuck
    }

    /// Each actor's velocity after what it hit, as [`Move::deflect`] gives it.
    pub fn deflect(&self, velocities: &[impl Vector]) -> Result<Vec<(f64, f64)>> {
        if velocities.len() != self.rects.len() {
            let problem =
                format!("there are {} for {} actors; give one for each", velocities.len(), self.rects.len());
            return Err(Error::invalid("the velocities", problem));
        }
        let mut after: Vec<_> = velocities.iter().map(|velocity| velocity.xy()).collect();
        for (index, reaction, normal) in self.reactions() {
            after[index as usize] = reaction.deflect(normal, after[index as usize]);
        }
        Ok(after)
    }

    fn reactions(&self) -> impl Iterator<Item = (u32, Reaction, (f64, f64))> {
        let hits = self.hits.iter().map(|(index, hit)| (*index, hit.reaction, hit.normal));
        hits.chain(self.stuck.iter().map(|&index| (index, Reaction::Stop, (0.0, 0.0))))
    }

    /// The [`Move::deflection_steps`] of each. Not stable.
    #[doc(hidden)]
    pub fn deflection_steps(&self) -> impl Iterator<Item = (u32, [f64; 3])> {
        self.reactions().map(|(index, reaction, normal)| (index, reaction.step(normal)))
    }

    /// Adds the next actor's move, for a binding that must make them one by one. Not stable.
    #[doc(hidden)]
    pub fn push(&mut self, moved: &Move) {
        self.add(moved.rect, moved.stuck, &moved.hits, &moved.crossed);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, rect: Rect, stuck: bool, hits: &[Hit], crossed: &[Body]) {
        let index = self.rects.len() as u32;
        self.rects.push(rect);
        hits.iter().for_each(|&hit| self.hits.push((index, hit)));
        crossed.iter().for_each(|&body| self.crossed.push((index, body)));
        if stuck {
            self.stuck.push(index);
        }
    }

    pub(super) fn clear(&mut self) {
        self.rects.clear();
        self.hits.clear();
        self.crossed.clear();
        self.stuck.clear();
    }
}
