//! What is seen from a point, and how an actor gets to one.

use super::World;
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::{self, PIXEL, RANGE, REACH};
use crate::exact::{Bounds, Point};
use crate::paths::{self, Rules};
use crate::query::Filter;
use crate::shape::Polygon;
use crate::sight::{Cone, View};
use crate::vector::Vector;

/// The options of [`World::visible`]. By default it looks all round, and only solids are in the way.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SightOptions<'a> {
    facing: Option<(f64, f64)>,
    angle: Option<f64>,
    filter: Filter<'a>,
}

impl<'a> SightOptions<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The direction of the middle of the cone, of any length.
    pub fn facing<T>(self, direction: impl Vector<T>) -> Self {
        Self { facing: Some(direction.xy()), ..self }
    }

    /// The cone's whole width in degrees. Less than 360 needs [`facing`](Self::facing).
    pub fn angle(self, degrees: f64) -> Self {
        Self { angle: Some(degrees), ..self }
    }

    /// Which bodies are in the way. They are solids, unless the filter names kinds.
    pub fn filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }

    fn cone(&self) -> Result<Option<Cone>> {
        let facing = self.facing.map(|facing| units::finite("facing", facing)).transpose()?;
        match (self.angle.unwrap_or(360.0), facing) {
            (angle, _) if !(angle.is_finite() && angle >= 0.0) => Err(Error::invalid(
                "the angle",
                format_args!("{angle:?} is not a finite number of degrees from 0 up"),
            )),
            (360.0.., _) => Ok(None),
            (_, None | Some((0.0, 0.0))) => {
                Err(Error::invalid("facing", "an angle below 360 needs a direction, other than (0, 0)"))
            }
            (angle, Some(facing)) => Ok(Some(Cone::new(facing, angle))),
        }
    }
}

/// The options of [`World::path`] and [`World::steer`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct PathOptions<'a> {
    cell: Option<f64>,
    filter: Filter<'a>,
}

impl<'a> PathOptions<'a> {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// How far apart the places are that a search goes by. The default is half a tile, in line with the tiles, or with
    /// no tiles half the actor's shorter side.
    pub fn cell(self, cell: f64) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// Which of the bodies that an actor notices are in its way. They are solids, unless the filter names kinds.
    pub fn filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }
}

impl World {
    /// All that [rays](Self::raycast) from a point reach within `radius`. `None` if that has no area, as from inside a
    /// solid.
    ///
    /// It is true to 2/256 px, and its rim is within a quarter of a pixel of the circle. An outline of more than
    /// [`Polygon::MAX_POINTS`] is simplified, to within 1/500 of the radius.
    ///
    /// ```
    /// use choque::{Filter, Kind, Rect, SightOptions, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(40, -10, 20, 20))?;
    /// let _hidden = world.add_actor(Rect::new(80, 0, 4, 4))?;
    /// let exposed = world.add_actor(Rect::new(80, 30, 4, 4))?;
    /// let cone = world.visible((0, 0), 100.0, SightOptions::new().facing((1, 0)).angle(90.0))?.unwrap();
    /// assert_eq!(world.query(cone, Filter::new().kinds(&[Kind::Actor]))?, [exposed]);
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn visible<T>(
        &self,
        point: impl Vector<T>,
        radius: f64,
        options: SightOptions<'_>,
    ) -> Result<Option<Polygon>> {
        let eye = units::within("the point", Bounds::at(units::point("the point", point)?), RANGE)?.min;
        let (radius, cone) = (units::distance("the radius", radius)?, options.cone()?);
        let view =
            View { store: &self.store, filter: options.filter.or_kinds(&[Kind::Solid]), eye, radius, cone };
        Ok((radius > 0).then(|| view.polygon()).flatten())
    }

    /// For a game seen from above: the points for an actor's centre to go through, the goal last. `None` if there is
    /// no way, or the actor is in a solid.
    ///
    /// Each leg is a move that hits no solid. A goal where the actor doesn't fit stands for the nearest place that it
    /// does, within its longer side. A search that would pass 2^24 places is an error.
    ///
    /// ```
    /// use choque::{PathOptions, Rect, World};
    ///
    /// let mut world = World::new();
    /// world.add_solid(Rect::new(40, -20, 8, 100))?;
    /// let hero = world.add_actor(Rect::new(-4, -4, 8, 8))?;
    /// let path = world.path(hero, (88, 0), PathOptions::new())?;
    /// assert_eq!(path, Some(vec![(36.0, -24.0), (52.0, -24.0), (88.0, 0.0)]));
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn path<T>(
        &self,
        actor: Body,
        goal: impl Vector<T>,
        options: PathOptions<'_>,
    ) -> Result<Option<Vec<(f64, f64)>>> {
        let (record, members) = (self.store.record_of_kind(actor, Kind::Actor)?, [actor]);
        let points = paths::route(Rules { members: &members, ..self.rules(goal.xy(), options)? }, record)?;
        let center = |corner: Point| Bounds::sized(corner, record.bounds().size()).centre_in_pixels();
        Ok(points.map(|points| points.iter().copied().map(center).collect()))
    }

    /// For each actor, its next move along a [`path`](Self::path) to the goal, no longer than `speed`. It is (0, 0)
    /// with no way.
    ///
    /// One search serves all the actors of one shape, size and `collides_with`. It is kept while the solids and the
    /// goal's cell stay the same.
    pub fn steer<T>(
        &self,
        actors: &[Body],
        goal: impl Vector<T>,
        speed: f64,
        options: PathOptions<'_>,
    ) -> Result<Vec<(f64, f64)>> {
        actors.iter().try_for_each(|&actor| self.store.record_of_kind(actor, Kind::Actor).map(drop))?;
        units::distance("the speed", speed)?;
        let rules = self.rules(goal.xy(), options)?;
        let mut members = if rules.sees_others() { actors.to_vec() } else { Vec::new() };
        members.sort_unstable();
        let moves = paths::steer(Rules { members: &members, ..rules }, actors, speed * PIXEL as f64)?;
        Ok(moves.iter().map(|delta| delta.to_pixels()).collect())
    }

    fn rules<'a>(
        &'a self,
        goal: (f64, f64),
        PathOptions { cell, filter }: PathOptions<'a>,
    ) -> Result<Rules<'a>> {
        units::within("the goal", Bounds::at(units::point("the goal", goal)?), REACH)?;
        let checked = |pixels: f64| match units::distance("the cell", pixels)? {
            0 => Err(Error::invalid(
                "the cell",
                format_args!("it is {pixels:?} px, but must be at least 1/256"),
            )),
            cell => Ok(cell),
        };
        let (filter, cell) = (filter.or_kinds(&[Kind::Solid]), cell.map(checked).transpose()?);
        Ok(Rules { store: &self.store, filter, goal, cell, members: &[] })
    }
}
