//! What a hit must say of where it is and which way it faces.

use choque::Hit;

use crate::Model;
use crate::geometry::{Convex, PX, Xy, add, pixels, sub};
use crate::twin::{Cell, Piece};

/// A contact with a slanted edge is rounded by less than this many units.
pub(crate) const ROUNDING: i64 = 3;

/// Where a box touches or overlaps a piece that is a box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    piece: Piece,
    stretch: Convex,
}

impl Contact {
    pub(crate) fn new(piece: &Piece, rect: &Convex) -> Self {
        let Convex { min, max, .. } = piece.convex;
        let [low, high] =
            [rect.min, rect.max].map(|at| [0, 1].map(|axis| at[axis].clamp(min[axis], max[axis])));
        Self { piece: *piece, stretch: Convex::rect(low, sub(high, low)) }
    }

    fn length(&self) -> i64 {
        self.stretch.size().iter().sum()
    }

    /// Whether a hit is at this point, given in half units, and names the cell there.
    fn is_hit_at(&self, doubled: Xy, hit: &Hit) -> bool {
        let Convex { min, max, .. } = self.piece.convex;
        let cell = self.piece.cell.map(|cell| match cell {
            Cell::Tile(cell) => cell,
            Cell::Run(first) => add(first, [((doubled[0] >> 1).min(max[0] - 1) - min[0]) / PX, 0]),
        });
        (hit.point().0 * 2.0, hit.point().1 * 2.0) == pixels(doubled) && named_cell(hit) == cell
    }
}

fn named_cell(hit: &Hit) -> Option<Xy> {
    hit.cell().map(|(col, row)| [col.into(), row.into()])
}

/// Whether a hit has the middle and the cell of the longest contact, or of one that ties with it.
pub(crate) fn is_at_longest(hit: &Hit, contacts: &[Contact]) -> bool {
    let longest = contacts.iter().map(Contact::length).max();
    contacts.iter().any(|contact| {
        Some(contact.length()) == longest
            && contact.is_hit_at(add(contact.stretch.min, contact.stretch.max), hit)
    })
}

/// Whether a hit's normal is the unit vector in this direction, or is zero as it is.
pub(crate) fn faces(hit: &Hit, [x, y]: Xy) -> bool {
    let length = (x as f64).hypot(y as f64).max(1.0);
    is_close(hit.normal(), (x as f64 / length, y as f64 / length), 1e-12)
}

pub(crate) fn is_close(a: (f64, f64), b: (f64, f64), tolerance: f64) -> bool {
    (a.0 - b.0).abs() <= tolerance && (a.1 - b.1).abs() <= tolerance
}

/// The square that reaches `margin` units from a hit's point.
pub(crate) fn surroundings(hit: &Hit, margin: i64) -> Convex {
    let (x, y) = hit.point();
    Convex::rect([x, y].map(|at| (at * 256.0).round() as i64), [0, 0]).grown([margin; 2])
}

impl Model {
    /// Checks what holds of any hit with a normal: it is on its body, and in the cell that it names.
    pub(crate) fn check_surface(&self, hit: &Hit) {
        assert!((hit.normal().0.hypot(hit.normal().1) - 1.0).abs() < 1e-12, "{hit:?}");
        let Some(twin) = hit.body().map(|body| &self.twins[&body]) else {
            return assert_eq!((hit.tag(), hit.cell()), (0, None));
        };
        let around = surroundings(hit, ROUNDING);
        let is_named = |piece: &Piece| match (piece.cell, named_cell(hit)) {
            (None, None) => true,
            (Some(Cell::Tile(cell)), Some(named)) => cell == named,
            (Some(Cell::Run([first, row])), Some(named)) => {
                let pixel = Convex::rect(add(piece.convex.min, [(named[0] - first) * PX, 0]), [PX; 2]);
                named[1] == row && piece.convex.holds(&pixel) && pixel.overlaps(&around)
            }
            _ => false,
        };
        assert!(
            twin.pieces_near(around).any(|piece| is_named(&piece) && piece.convex.overlaps(&around)),
            "{hit:?} {:?}",
            Vec::from_iter(twin.pieces_near(around.grown([PX; 2])))
        );
        assert_eq!(hit.tag(), twin.tag);
    }
}
