//! Isometric, staggered and hexagonal maps, beside what Tiled's own `tmxrasterizer` draws.

use std::fs;
use std::path::Path;

use choque::{Circle, Filter, Rect, Response, Walk};
use choque_assets::{Level, LevelOptions, load_level};
use fastrand::Rng;
use image::{Rgba, RgbaImage};

use crate::drawing::{draw, rasterize};
use crate::{at, is_solid, layer, load_files, rect, tileset};

const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="32" tileheight="16""#;
const STAGGERED: &str =
    r#"orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="32" tileheight="16""#;
const HEXAGONAL: &str = r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd" tilewidth="16" tileheight="16""#;

fn open(head: &str, [w, h]: [usize; 2], inside: &str) -> Level {
    load_files(
        &[("map", &format!(r#"<map width="{w}" height="{h}" {head}>{inside}</map>"#))],
        &LevelOptions::new(),
    )
    .unwrap()
}

fn cells(head: &str, size: [usize; 2], is_solid: impl Fn(usize, usize) -> bool) -> Level {
    let ids = (0..size[0] * size[1]).map(|at| if is_solid(at % size[0], at / size[0]) { "1" } else { "0" });
    open(head, size, &(tileset("") + &layer("Collision", "", &Vec::from_iter(ids).join(","))))
}

#[test]
fn a_cell_is_its_diamond_or_its_hexagon() {
    let mut level = cells(ISOMETRIC, [2, 2], |col, row| col + row == 0);
    assert_eq!(at(&level.world, [(32, 8), (18, 2), (32, 24)]), "#..");
    assert_eq!(
        (level.cell_at((32, 24)), level.cell_center(1, 0), level.size),
        ((1, 1), (48.0, 16.0), (64.0, 32.0))
    );
    assert_eq!(level.layers["Collision"].ids.as_ref().unwrap().to_vec().unwrap(), [1, 0, 0, 0]);
    let refusal = level.world.set_tile(level.layers["Collision"].body.unwrap(), 0, 0, 0).unwrap_err();
    assert!(refusal.to_string().contains("it has no cells"), "{refusal}");
    let level = cells(HEXAGONAL, [2, 2], |col, row| (col, row) == (0, 1));
    assert_eq!(at(&level.world, [(16, 20), (9, 13), (8, 8)]), "#..");
}

#[test]
fn a_staggered_maps_objects_are_plain_pixels() {
    let diamond = r#"<objectgroup name="Collision"><object x="16"><polygon points="0,0 16,8 0,16 -16,8"/></object></objectgroup>"#;
    assert_eq!(at(&open(STAGGERED, [2, 2], diamond).world, [(16, 8), (2, 2)]), "#.");
}

#[test]
fn an_isometric_tilesets_shapes_lie_on_its_grid() {
    let set = r#"<tileset tilewidth="32" tileheight="48" tilecount="1"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object width="8" height="16"/></objectgroup></tile></tileset>"#;
    let level = open(ISOMETRIC, [1, 1], &(set.to_owned() + &layer("Walls", "", "1")));
    let pieces = level.world.pieces(level.layers["Walls"].body.unwrap(), rect(-99, -99, 200, 200)).unwrap();
    assert_eq!(pieces[0].points(), [(0.0, 8.0), (16.0, 0.0), (24.0, 4.0), (8.0, 12.0)]);
}

#[test]
fn a_box_and_a_ball_slide_along_a_wall_of_diamonds() {
    let walls =
        [cells(ISOMETRIC, [40, 3], |_, row| row == 1), cells(STAGGERED, [21, 40], |col, row| col == row / 2)];
    for (level, row) in walls.into_iter().zip([1, 2]) {
        let ((x, y), mut world) = (level.cell_center(1, row), level.world);
        let movers = [
            world.add_actor(Rect::new(x, y - 30.0, 6.0, 6.0)),
            world.add_actor(Circle::new(x, y - 40.0, 3.0).unwrap()),
        ];
        for mover in movers.map(Result::unwrap) {
            world.move_with(mover, (0, 60), Response::Stop).unwrap();
            // Down the wall and up again, pressed against it: (2, 1) is the part of (1, 3) that runs along it.
            for (push, along) in [((1, 3), 2.0), ((-3, 1), -2.0)] {
                for _ in 0..200 {
                    let before = world.rect(mover).unwrap();
                    let after = world.move_by(mover, push).unwrap().rect();
                    assert!((after.x - before.x - along).abs() < 0.02, "from {before} to {after}");
                }
            }
        }
    }
}

#[test]
fn a_hero_walks_over_the_seams_of_diamonds_and_hexagons() {
    let flat_topped = HEXAGONAL.replace("\"y\"", "\"x\"").replace("tilewidth=\"16\"", "tilewidth=\"28\"");
    for head in [STAGGERED, HEXAGONAL, &flat_topped] {
        let mut level = cells(head, [40, 5], |_, row| row >= 2);
        let hero = level.world.add_actor(rect(20, -20, 3, 9)).unwrap();
        level.world.walk(hero, (0, 200), Walk::new()).unwrap();
        for dx in [[1.5; 350], [-1.5; 350]].concat() {
            let before = level.world.rect(hero).unwrap();
            let step = level.world.walk(hero, (dx, 1.0), Walk::new()).unwrap();
            assert!(
                step.on_floor() && step.rect().x == before.x + dx,
                "{head}: from {before} to {}",
                step.rect()
            );
        }
    }
}

/// A map of random sizes.
struct Sample {
    head: String,
    /// The corners of a cell in its box.
    footprint: Vec<[f64; 2]>,
    cell: [u32; 2],
    size: [u32; 2],
    /// The first row of its chunks, if it is infinite.
    top: i32,
    is_infinite: bool,
}

impl Sample {
    fn new(kind: &str, rng: &mut Rng) -> Sample {
        let (cell, mut size) = ([(); 2].map(|()| 2 * rng.u32(5..16)), [(); 2].map(|()| rng.u32(2..9)));
        let (along_x, is_infinite) = (rng.bool(), rng.u8(..4) == 0);
        // Tiled 1.8 frames an infinite isometric map rightly only if its chunks are its own rows.
        let top = if kind == "isometric" { 0 } else { -16 };
        size[1] = if is_infinite { 16 } else { size[1] };
        let side = if kind == "hexagonal" { 2 * rng.u32(1..5) } else { 0 };
        let [w, h, s] = [cell[0], cell[1], side].map(f64::from);
        let footprint = match (kind, along_x) {
            ("orthogonal", _) => vec![[0.0, 0.0], [w, 0.0], [w, h], [0.0, h]],
            (_, true) => vec![
                [0.0, h / 2.0],
                [(w - s) / 2.0, 0.0],
                [(w + s) / 2.0, 0.0],
                [w, h / 2.0],
                [(w + s) / 2.0, h],
                [(w - s) / 2.0, h],
            ],
            (_, false) => vec![
                [w / 2.0, 0.0],
                [w, (h - s) / 2.0],
                [w, (h + s) / 2.0],
                [w / 2.0, h],
                [0.0, (h + s) / 2.0],
                [0.0, (h - s) / 2.0],
            ],
        };
        let (axis, index) = (if along_x { "x" } else { "y" }, if rng.bool() { "odd" } else { "even" });
        let head = format!(
            r#"orientation="{kind}" width="{}" height="{}" tilewidth="{w}" tileheight="{h}" infinite="{}"
            staggeraxis="{axis}" staggerindex="{index}" hexsidelength="{side}""#,
            size[0],
            size[1],
            u8::from(is_infinite)
        );
        Sample { head, footprint, cell, size, top, is_infinite }
    }

    /// How far inside a cell a point of its box is.
    fn depth(&self, [x, y]: [f64; 2]) -> f64 {
        let edges = self.footprint.iter().zip(self.footprint.iter().cycle().skip(1)).filter(|(a, b)| a != b);
        let depths = edges.map(|(a, b)| {
            ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / (b[0] - a[0]).hypot(b[1] - a[1])
        });
        depths.fold(f64::INFINITY, f64::min)
    }

    fn layer(&self, mut id: impl FnMut() -> u32) -> String {
        let mut csv = |count: u32| Vec::from_iter((0..count).map(|_| id().to_string())).join(",");
        let chunk = |x: i32, csv: String| {
            format!(r#"<chunk x="{x}" y="{}" width="16" height="16">{csv}</chunk>"#, self.top)
        };
        let data = if self.is_infinite {
            chunk(-16, csv(256)) + &chunk(0, csv(256))
        } else {
            csv(self.size[0] * self.size[1])
        };
        layer("Walls", "", &data)
            .replace("<layer", &format!(r#"<layer width="{}" height="{}""#, self.size[0], self.size[1]))
    }

    /// The level with a tileset of one tile, and Tiled's picture of it.
    fn load(&self, folder: &Path, tile: &RgbaImage, inside: &str) -> (Level, RgbaImage) {
        let (path, (w, h)) = (folder.join("map.tmx"), tile.dimensions());
        tile.save(folder.join("tile.png")).unwrap();
        let set = format!(
            r#"<tileset firstgid="1" name="a" tilewidth="{w}" tileheight="{h}"><image source="tile.png"/></tileset>"#
        );
        fs::write(&path, format!("<map {}>{set}{inside}</map>", self.head)).unwrap();
        let (level, theirs) =
            (load_level(&path, &LevelOptions::new().scenery(true)).unwrap(), rasterize(&path, &[]));
        assert_eq!(level.size, (theirs.width().into(), theirs.height().into()), "{}", self.head);
        (level, theirs)
    }
}

fn for_samples(seed: u64, mut check: impl FnMut(Sample, &Path, &mut Rng)) {
    let (mut rng, folder) = (Rng::with_seed(seed), tempfile::tempdir().unwrap());
    for kind in ["orthogonal", "isometric", "staggered", "hexagonal"].repeat(12) {
        check(Sample::new(kind, &mut rng), folder.path(), &mut rng);
    }
}

fn middle(level: &Level, x: u32, y: u32) -> (f64, f64) {
    (level.origin.0 + f64::from(x) + 0.5, level.origin.1 + f64::from(y) + 0.5)
}

#[test]
fn random_cells_are_solid_where_tiled_draws_them() {
    const INSIDE: Rgba<u8> = Rgba([255, 0, 0, 255]);
    let mut compared = 0;
    for_samples(1, |sample, folder, rng| {
        // A pixel whose middle is on a cell's very edge gets a colour of its own, and is passed over.
        let tile = RgbaImage::from_fn(sample.cell[0], sample.cell[1], |x, y| {
            match sample.depth([x, y].map(|at| f64::from(at) + 0.5)) {
                0.01.. => INSIDE,
                -0.01.. => Rgba([0, 0, 255, 255]),
                _ => Rgba([0; 4]),
            }
        });
        let (level, theirs) = sample.load(folder, &tile, &sample.layer(|| rng.u8(..3).min(1).into()));
        let ids = level.layers["Walls"].ids.as_ref().unwrap();
        for (x, y, pixel) in theirs.enumerate_pixels().filter(|(_, _, pixel)| pixel[2] == 0) {
            let (point, is_drawn) = (middle(&level, x, y), *pixel == INSIDE);
            let (col, row) = level.cell_at(point);
            let found = [is_solid(&level, point.0, point.1), ids.tiles.get(col, row).is_ok_and(|id| id != 0)];
            assert_eq!(found, [is_drawn; 2], "{point:?} of {}", sample.head);
            assert_eq!(level.cell_at(level.cell_center(col, row)), (col, row));
            compared += usize::from(is_drawn);
        }
    });
    assert!(compared > 500_000, "{compared}");
}

#[test]
fn random_art_is_drawn_as_tiled_draws_it() {
    for_samples(2, |sample, folder, rng| {
        // Tiles are taller and wider than their cells, so the order of drawing shows.
        let [w, h] = sample.cell.map(|side| side + 2 * rng.u32(..5));
        let tile = RgbaImage::from_fn(w, h, |x, y| {
            Rgba([(x / 4 * 30) as u8, (y / 4 * 25) as u8, 99, 255 * u8::from(x + y > 5)])
        });
        let (has_turns, step) = (rng.bool(), 4 * sample.cell[1]);
        let flips = if has_turns { 4 } else { 2 };
        let mut inside =
            sample.layer(|| if rng.u8(..4) == 0 { 0 } else { 1 | rng.u32(..1 << flips) << (32 - flips) });
        if !sample.is_infinite {
            let [x, y] = [(); 2].map(|()| step / 4 * rng.u32(1..3));
            inside += &format!(
                r#"<objectgroup><object gid="2147483649" x="{x}" y="{y}" width="{w}" height="{h}"/></objectgroup>"#
            );
        }
        let (level, theirs) = sample.load(folder, &tile, &inside);
        let ours = draw(&level, level.rect(), theirs.dimensions());
        let differing = ours.pixels().zip(theirs.pixels()).filter(|(a, b)| a != b).count();
        // Where art is turned by sixths, a pixel's middle may be rounded onto either of two source pixels.
        let is_turned = has_turns && sample.head.contains("hexagonal");
        assert!(
            differing <= if is_turned { ours.len() / 4 / 50 } else { 0 },
            "{differing} of {}",
            sample.head
        );
    });
}

#[test]
fn random_objects_are_solid_where_tiled_draws_them() {
    let mut compared = 0;
    for_samples(3, |mut sample, folder, rng| {
        sample.head = sample.head.replace(r#"infinite="1""#, "");
        let [x, y, w, h] = [(); 4].map(|()| rng.u32(12..40));
        let (turn, shape) =
            (rng.i32(-40..40), ["", r#"<polygon points="0,0 30,4 12,12 6,28"/>"#][rng.usize(..2)]);
        let object =
            format!(r#"<object x="{x}" y="{y}" width="{w}" height="{h}" rotation="{turn}">{shape}</object>"#);
        let (level, theirs) = sample.load(
            folder,
            &RgbaImage::new(2, 2),
            &format!(r#"<objectgroup name="Walls">{object}</objectgroup>"#),
        );
        for (x, y, pixel) in theirs.enumerate_pixels() {
            // Tiled draws a line around an object, with a shadow, and a dot on a polygon's first point.
            let (x, y) = middle(&level, x, y);
            let is_near =
                !level.world.query(Rect::centered((x, y), (16, 16)), Filter::new()).unwrap().is_empty();
            assert!(
                if pixel[3] > 0 { is_near } else { !is_solid(&level, x, y) },
                "{x}, {y} of {object} in {}",
                sample.head
            );
            compared += usize::from(is_solid(&level, x, y));
        }
    });
    assert!(compared > 10_000, "{compared}");
}
