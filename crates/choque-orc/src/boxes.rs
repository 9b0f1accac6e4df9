//! Drawing what collides over the picture.

use choque::{Body, Filter, Kind, World};
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Stroke, Transform};

use crate::view::View;
use crate::{Canvas, Result};

const SOLID: [u8; 3] = [255, 32, 96];
const ONE_WAY: [u8; 3] = [255, 160, 0];
const ORC: [u8; 3] = [32, 80, 255];
const FILL_ALPHA: u8 = 40;

pub(crate) fn draw(canvas: &mut Canvas, view: View, world: &World, orc: Body) -> Result<()> {
    let solids = world.query(view.area, Filter::new().kinds(&[Kind::Solid]))?;
    let pieces: Vec<_> =
        solids.iter().map(|&body| world.pieces(body, view.area)).collect::<choque::Result<_>>()?;
    for (one_way, colour) in [(false, SOLID), (true, ONE_WAY)] {
        let chosen = pieces.iter().flatten().filter(|piece| piece.one_way().is_some() == one_way);
        outline(canvas, chosen.filter_map(|piece| path(piece.points(), view)), colour);
    }
    let rect = world.rect(orc)?;
    let (right, bottom) = (rect.right(), rect.bottom());
    outline(canvas, path(&[(rect.x, rect.y), (right, rect.y), (right, bottom), (rect.x, bottom)], view), ORC);
    Ok(())
}

/// The area that a piece covers on screen. A segment has none, so it gets a pixel's width.
fn path(points: &[(f64, f64)], view: View) -> Option<Path> {
    let mut corners = points.iter().map(|&point| view.point(point)).map(|(x, y)| (x as f32, y as f32));
    let mut path = PathBuilder::new();
    let (x, y) = corners.next()?;
    path.move_to(x, y);
    corners.for_each(|(x, y)| path.line_to(x, y));
    if points.len() == 2 { path.finish()?.stroke(&Stroke::default(), 1.0) } else { path.finish() }
}

/// Tints what the paths cover and draws one line around it all, so that seams don't show.
fn outline(canvas: &mut Canvas, paths: impl IntoIterator<Item = Path>, [red, green, blue]: [u8; 3]) {
    let (width, height) = canvas.size();
    let Some(mut mask) = Mask::new(width, height) else { return };
    for path in paths {
        mask.fill_path(&path, FillRule::Winding, false, Transform::identity());
    }
    let (cover, width, height) = (mask.data(), width as i32, height as i32);
    let covered =
        |x: i32, y: i32| x >= 0 && x < width && y >= 0 && y < height && cover[(y * width + x) as usize] != 0;
    for y in 0..height {
        for x in (0..width).filter(|&x| covered(x, y)) {
            let inner = covered(x - 1, y) && covered(x + 1, y) && covered(x, y - 1) && covered(x, y + 1);
            canvas.paint((x, y), [red, green, blue, if inner { FILL_ALPHA } else { 255 }]);
        }
    }
}
