//! Calls that ask what is where.

use choque::{Body, Filter, Kind, World};

use crate::Model;
use crate::geometry::{Convex, LIMIT, PX, add, pixels, sub};
use crate::twin::Twin;

const KINDS: [Kind; 3] = [Kind::Sensor, Kind::Solid, Kind::Actor];

/// What a [`Filter`] is made from.
pub(crate) struct Choice {
    layers: Option<u32>,
    kinds: Option<&'static [Kind]>,
    pub(crate) ignore: Vec<Body>,
}

impl Choice {
    pub(crate) fn filter(&self) -> Filter<'_> {
        let filter = self.layers.into_iter().fold(Filter::new(), Filter::layers);
        self.kinds.into_iter().fold(filter, Filter::kinds).ignore(&self.ignore)
    }

    pub(crate) fn sees(&self, body: Body, twin: &Twin, default_kinds: &[Kind]) -> bool {
        self.layers.is_none_or(|layers| twin.layers & layers != 0)
            && self.kinds.unwrap_or(default_kinds).contains(&twin.kind)
            && !self.ignore.contains(&body)
    }
}

impl Model {
    pub(crate) fn random_filter(&mut self) -> Choice {
        Choice {
            layers: self.dice.rng.bool().then(|| self.dice.layers()),
            kinds: self.dice.rng.bool().then(|| &KINDS[self.dice.rng.usize(..3)..]),
            ignore: self.dice.rng.bool().then(|| self.pick(|_| true)).flatten().into_iter().collect(),
        }
    }

    pub(crate) fn query(&mut self) {
        let (choice, point) = (self.random_filter(), self.spot());
        let rect = if self.dice.one_in(3) {
            let most = self.dice.one_of(&[self.dice.side() / 8, self.dice.side(), LIMIT]);
            let size = [(); 2].map(|()| self.dice.length(1, most));
            Convex::rect(sub(point, size.map(|size| self.dice.length(0, size))), size)
        } else {
            Convex::rect(self.spot(), self.dice.size())
        };
        let expected = |area: Convex| {
            let found = self
                .twins
                .iter()
                .filter(|&(&body, twin)| twin.overlaps(&area) && choice.sees(body, twin, &KINDS));
            Ok(found.map(|(&body, _)| body).collect())
        };
        assert_eq!(self.world.query(rect.pixels(), choice.filter()), expected(rect));
        assert_eq!(
            self.world.query_point(pixels(point), choice.filter()),
            expected(Convex::rect(point, [1, 1]))
        );
    }

    pub(crate) fn pairs(&mut self) {
        let (first, second) = (self.dice.layers(), self.dice.layers());
        let on = |layers: u32| self.twins.iter().filter(move |(_, twin)| twin.layers & layers != 0);
        let (seconds, mut expected) = (on(second).collect::<Vec<_>>(), Vec::new());
        for (&a, one) in on(first) {
            let area = one.rect.grown([one.overhang; 2]);
            for &(&b, other) in seconds.iter().filter(|(_, other)| other.is_near(&area)) {
                let fits_reversed = other.layers & first != 0 && one.layers & second != 0;
                if (a < b || !fits_reversed)
                    && other
                        .pieces_near(area)
                        .any(|piece| one.pieces.iter().any(|ours| ours.overlaps(&piece)))
                {
                    expected.push([a, b]);
                }
            }
        }
        assert_eq!(self.world.pairs(first, second), Ok(expected));
    }

    /// Checks that the world gives back what a body was given.
    pub(crate) fn read_back(&self, body: Body) {
        let (world, twin) = (&self.world, &self.twins[&body]);
        assert_eq!(
            (world.rect(body), world.kind(body), world.layers(body), world.tag(body)),
            (Ok(twin.rect.pixels()), Ok(twin.kind), Ok(twin.layers), Ok(twin.tag))
        );
        assert_eq!(world.one_way(body), Ok(twin.one_way));
        if twin.kind == Kind::Actor {
            assert_eq!(world.owner(body), Ok(twin.owner));
            assert_eq!(
                (world.collides_with(body), world.blocks(body), world.max_slope(body)),
                (Ok(twin.collides_with), Ok(twin.blocks), Ok(twin.max_slope))
            );
        }
    }

    /// A body's shape, added to an empty world, covers what the twin does.
    pub(crate) fn read_shape(&mut self) -> Option<()> {
        let wants_box = self.dice.one_in(4);
        let (body, mut other) = (self.pick(|twin| twin.is_box == wants_box)?, World::new());
        let (copy, twin) = (other.add_solid(self.world.shape(body).unwrap()).unwrap(), &self.twins[&body]);
        assert_eq!(other.rect(copy), Ok(twin.rect.pixels()));
        for _ in 0..8 {
            let near = self.dice.rng.choice(&twin.pieces)?.convex.centre();
            let probe = Convex::rect(add(near, self.dice.offset(4 * PX)), [self.dice.grain; 2]);
            assert_eq!(other.query(probe.pixels(), Filter::new()).unwrap() == [copy], twin.overlaps(&probe));
        }
        Some(())
    }
}
