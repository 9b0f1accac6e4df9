//! The triangles of a frame that was packed as a polygon. Its rectangle may hold parts of other frames.

use choque::{Mask, Rect};

type Point = [f64; 2];

/// In the page's pixels.
pub(super) struct Mesh(Vec<[Point; 3]>);

impl Mesh {
    /// `None` if a triangle names a vertex that is not there, or if the mesh lies elsewhere than `area`.
    pub(super) fn new(
        vertices: &[Point],
        triangles: impl Iterator<Item = [usize; 3]>,
        area: Rect<i32>,
    ) -> Option<Mesh> {
        let corners = |[a, b, c]: [usize; 3]| Some([*vertices.get(a)?, *vertices.get(b)?, *vertices.get(c)?]);
        let mesh = Mesh(triangles.map(corners).collect::<Option<_>>()?);
        let all = mesh.0.iter().map(|triangle| bounds(triangle, area)).reduce(Rect::union)?;
        (2 * all.w >= area.w && 2 * all.h >= area.h).then_some(mesh)
    }

    /// The pixels that [`coverage`](Self::coverage) visits.
    pub(super) fn cost(&self, area: Rect<i32>) -> usize {
        let boxes = self.0.iter().map(|triangle| bounds(triangle, area)).chain([area]);
        boxes.fold(0, |sum, Rect { w, h, .. }| sum.saturating_add((w * h) as usize))
    }

    /// The pixels of `area` whose centres are in a triangle, which are those that a game draws.
    pub(super) fn coverage(&self, area: Rect<i32>) -> Mask {
        let mut covered = vec![false; (area.w * area.h) as usize];
        for triangle in &self.0 {
            let Rect { x, y, w, h } = bounds(triangle, area);
            for (x, y) in (y..y + h).flat_map(|y| (x..x + w).map(move |x| (x, y))) {
                covered[((y - area.y) * area.w + x - area.x) as usize] |=
                    holds(triangle, [x, y].map(|at| f64::from(at) + 0.5));
            }
        }
        let (w, h) = (area.w as u32, area.h as u32);
        Mask::from_fn(w, h, |x, y| covered[(y * w + x) as usize])
            .expect("a region is no larger than a mask may be")
    }
}

/// The pixels of `area` that a triangle's box reaches.
fn bounds(triangle: &[Point; 3], area: Rect<i32>) -> Rect<i32> {
    let [(x, w), (y, h)] = [(0, area.x, area.w), (1, area.y, area.h)].map(|(axis, start, length)| {
        let [a, b, c] = triangle.map(|corner| corner[axis].clamp(start.into(), (start + length).into()));
        let (first, end) = (a.min(b).min(c).floor() as i32, a.max(b).max(c).ceil() as i32);
        (first, end - first)
    });
    Rect::new(x, y, w, h)
}

/// Edges count, and the triangle may run either way round.
fn holds(&[a, b, c]: &[Point; 3], [x, y]: Point) -> bool {
    let sides = [(a, b), (b, c), (c, a)]
        .map(|(from, to)| (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
    sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
}
