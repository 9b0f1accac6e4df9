//! The nearest wall in each direction of one quarter of the view.

use super::vec2::Vec2;

/// A straight line, by the vector whose product with each of its points is 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line(pub(super) Vec2);

impl Line {
    const NOTHING: Self = Self(Vec2(0.0, 0.0));
    /// A wall right at the eye.
    pub(super) const DARK: Self = Self(Vec2(1e30, 0.0));

    /// The inverse of its depth in the direction with this slope.
    #[inline(always)]
    pub(super) fn nearness(self, slope: f64) -> f64 {
        self.0.0 + self.0.1 * slope
    }
}

/// A line, and the slope up to which it is the nearest.
#[derive(Clone, Copy)]
struct Piece {
    line: Line,
    end: f64,
}

/// Pieces that cover the slopes from -1 to 1, in order.
pub(super) struct Envelope {
    pieces: Vec<Piece>,
    /// Room for the pieces that replace some others.
    new: Vec<Piece>,
}

impl Envelope {
    pub(super) fn new() -> Self {
        let mut pieces = Vec::with_capacity(64);
        pieces.push(Piece { line: Line::NOTHING, end: 1.0 });
        Self { pieces, new: Vec::with_capacity(32) }
    }

    /// Each line, with the slopes between which it is the nearest.
    #[inline(always)]
    pub(super) fn pieces(&self) -> impl Iterator<Item = (Line, [f64; 2])> {
        let mut start = -1.0;
        self.pieces.iter().map(move |it| (it.line, [std::mem::replace(&mut start, it.end), it.end]))
    }

    /// The least and the greatest slope of the pieces that have an end of which something is true.
    #[inline(always)]
    pub(super) fn range_where(&self, holds: impl Fn(Line, f64) -> bool) -> Option<[f64; 2]> {
        let mut range = None;
        for (line, [start, end]) in self.pieces() {
            if holds(line, start) || holds(line, end) {
                range = Some([range.map_or(start, |[first, _]: [f64; 2]| first), end]);
            }
        }
        range
    }

    /// Adds the wall between two points.
    pub(super) fn add_wall(&mut self, a: Vec2, b: Vec2) {
        if let Some((line, slopes)) = wall(a, b) {
            self.add(line, slopes);
        }
    }

    /// Whether all of the wall between two points is behind others.
    pub(super) fn hides(&self, a: Vec2, b: Vec2) -> bool {
        wall(a, b).is_none_or(|(line, slopes)| self.first_behind(line, slopes).is_none())
    }

    /// The first piece that a line is in front of, somewhere between two slopes.
    #[inline(always)]
    fn first_behind(&self, line: Line, [mut start, end]: [f64; 2]) -> Option<usize> {
        let pieces = &self.pieces[..];
        let mut at = pieces.partition_point(
            #[inline(always)]
            |piece| piece.end <= start,
        );
        while start < end {
            let piece = pieces[at];
            let [first, last] = leads(line, piece.line, [start, least(piece.end, end)]);
            if first > 0.0 || last > 0.0 {
                return Some(at);
            }
            (start, at) = (piece.end, at + 1);
        }
        None
    }

    /// Adds a line between two slopes, wherever it is the nearest.
    pub(super) fn add(&mut self, line: Line, slopes @ [from, to]: [f64; 2]) {
        let Some(first) = self.first_behind(line, slopes) else { return };
        // The neighbours are written again too, so that pieces of one line are joined.
        let first = first.saturating_sub(1);
        let (mut start, mut at) = (if first == 0 { -1.0 } else { self.pieces[first - 1].end }, first);
        self.new.clear();
        while at < self.pieces.len() && start <= to {
            let old = self.pieces[at];
            let (low, high) = (if from > start { from } else { start }, least(old.end, to));
            let [before, after] = if low < high { leads(line, old.line, [low, high]) } else { [0.0; 2] };
            let mut done = start;
            if before > 0.0 || after > 0.0 {
                let crossing = || least(low + (high - low) * (before / (before - after)), high);
                let low = if before < 0.0 { crossing() } else { low };
                done = if after < 0.0 { crossing() } else { high };
                self.push(old.line, start, low);
                self.push(line, low, done);
            }
            self.push(old.line, done, old.end);
            (start, at) = (old.end, at + 1);
        }
        let (count, end) = (self.pieces.len(), first + self.new.len());
        if end > at {
            self.pieces.extend_from_slice(&self.new[..end - at]);
        }
        self.pieces.copy_within(at..count, end);
        self.pieces.truncate(end + count - at);
        self.pieces[first..end].copy_from_slice(&self.new);
    }

    #[inline(always)]
    fn push(&mut self, line: Line, start: f64, end: f64) {
        match self.new.last_mut() {
            _ if start >= end => {}
            Some(last) if last.line == line => last.end = end,
            _ => self.new.push(Piece { line, end }),
        }
    }
}

/// `f64::min` is a library call in WebAssembly.
#[inline(always)]
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// How much nearer one line is than another, at two slopes. What may be rounding is 0.
#[inline(always)]
fn leads(Line(ours): Line, Line(theirs): Line, [start, end]: [f64; 2]) -> [f64; 2] {
    let noise = 1e-14 * (ours.0.abs() + ours.1.abs() + theirs.0.abs() + theirs.1.abs());
    let (first, last) = (Line(ours - theirs).nearness(start), Line(ours - theirs).nearness(end));
    [if first.abs() > noise { first } else { 0.0 }, if last.abs() > noise { last } else { 0.0 }]
}

/// The line through two points, and the slopes of the quarter that lie between them, if there are any.
#[inline(always)]
fn wall(a: Vec2, b: Vec2) -> Option<(Line, [f64; 2])> {
    let (a, b) = if a.cross(b) < 0.0 { (b, a) } else { (a, b) };
    let slope = |end: Vec2, limit: f64| match end.1.abs() <= end.0 {
        true => Some(end.1 / end.0),
        false => (a.cross(Vec2(1.0, limit)) >= 0.0 && b.cross(Vec2(1.0, limit)) <= 0.0).then_some(limit),
    };
    let (area, start, end) = (a.cross(b), slope(a, -1.0)?, slope(b, 1.0)?);
    (area > 0.0 && start < end).then(|| (Line(Vec2((b.1 - a.1) / area, (a.0 - b.0) / area)), [start, end]))
}
