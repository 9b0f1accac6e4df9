//! Tilesets: one picture cut into a grid, or a picture for each tile.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use choque::Rect;

use super::Label;
use super::library::Library;
use super::object::MapObject;
use crate::affine::Point;
use crate::document::Node;
use crate::error::{Outcome, quoted, refuse};
use crate::files;

/// A picture file, and the colour that is see-through in it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Image {
    pub(crate) path: PathBuf,
    pub(crate) transparent: Option<[u8; 3]>,
}

impl Image {
    /// The picture of a tileset, a tile or an image layer that stands in `file`.
    pub(super) fn of(owner: &Node<'_>, file: &Path) -> Option<Image> {
        let image = owner.child("image")?;
        let transparent = image.colour("trans").map(|[r, g, b, _]| [r, g, b]);
        Some(Image { path: files::resolve(file, image.filled("source")?), transparent })
    }
}

/// What a tileset says about one of its tiles.
pub(super) struct Description {
    pub(super) label: Label,
    pub(super) shapes: Vec<MapObject>,
    pub(super) image: Option<Image>,
    /// The part of `image` that is the tile, if it is not the whole.
    pub(super) part: Option<Rect<i32>>,
    pub(super) size: Option<Point>,
    #[cfg(feature = "draw")]
    pub(super) first_frame: Option<u32>,
}

pub(super) struct Tileset {
    pub(super) name: String,
    pub(super) tile_size: [u32; 2],
    pub(super) margin: u32,
    pub(super) spacing: u32,
    /// How many tiles `image` has. Old files that state neither this nor the picture's size have no bound.
    pub(super) count: u64,
    pub(super) image: Option<Image>,
    pub(super) tiles: BTreeMap<u32, Description>,
    pub(super) offset: Point,
    /// The point of a tile object that its position gives, as a fraction of its size.
    pub(super) anchor: Point,
    pub(super) fits_grid: bool,
    pub(super) keeps_aspect: bool,
}

impl Tileset {
    pub(super) fn read(node: &Node<'_>, file: &Path, library: &mut Library<'_>) -> Outcome<Tileset> {
        let mut tileset = Tileset {
            name: node.get("name").unwrap_or_default().to_owned(),
            tile_size: [node.count("tilewidth")?.unwrap_or(0), node.count("tileheight")?.unwrap_or(0)],
            margin: node.count("margin")?.unwrap_or(0),
            spacing: node.count("spacing")?.unwrap_or(0),
            count: 0,
            image: Image::of(node, file),
            tiles: BTreeMap::new(),
            offset: node
                .child("tileoffset")
                .map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"], [0.0; 2]))?,
            anchor: anchor(node.filled("objectalignment").unwrap_or("unspecified"))?,
            fits_grid: node.get("tilerendersize") == Some("grid"),
            keeps_aspect: node.get("fillmode") == Some("preserve-aspect-fit"),
        };
        for tile in node.all("tile") {
            let id = tile.required("id")?;
            let description =
                describe(tile, file, library).map_err(|fault| fault.at(format_args!("tile {id}")))?;
            tileset.tiles.insert(id, description);
        }
        if node.child("image").is_some() || tileset.tiles.values().all(|tile| tile.image.is_none()) {
            tileset.count = tileset.grid_count(node)?;
        }
        Ok(tileset)
    }

    fn grid_count(&self, node: &Node<'_>) -> Outcome<u64> {
        let stated = node.count("tilecount")?.map(u64::from);
        let Some(image) = node.child("image") else { return Ok(stated.unwrap_or(0)) };
        if self.tile_size.contains(&0) {
            refuse!("its tilewidth and tileheight must be at least 1");
        }
        let measured = stated_size(image, ["width", "height"])?.map(|size| self.grid(size).iter().product());
        Ok(stated.max(measured).unwrap_or(u64::MAX))
    }

    /// The columns and rows in a picture of this size. As in Tiled, the far margin may be missing.
    pub(super) fn grid(&self, picture: [u32; 2]) -> [u64; 2] {
        let (margin, spacing) = (u64::from(self.margin), u64::from(self.spacing));
        [0, 1].map(|axis| {
            let step = u64::from(self.tile_size[axis]) + spacing;
            (u64::from(picture[axis]) + spacing).saturating_sub(margin) / step.max(1)
        })
    }
}

fn stated_size(node: &Node<'_>, names: [&str; 2]) -> Outcome<Option<[u32; 2]>> {
    let size = node.count(names[0])?.zip(node.count(names[1])?);
    Ok(size.map(<[u32; 2]>::from).filter(|size| !size.contains(&0)))
}

fn describe(tile: &Node<'_>, file: &Path, library: &mut Library<'_>) -> Outcome<Description> {
    let image = Image::of(tile, file);
    let part = stated_size(tile, ["width", "height"])?.filter(|_| image.is_some());
    let whole = tile.child("image").map_or(Ok(None), |image| stated_size(image, ["width", "height"]))?;
    let size = part.or(whole).or_else(|| library.picture_size(image.as_ref()?));
    let [x, y] = tile.pair(["x", "y"], [0.0; 2])?;
    let objects = tile.all("objectgroup").flat_map(|group| group.all("object"));
    let mut shapes: Vec<_> =
        objects.map(|node| MapObject::read(node, file, None, library)).collect::<Outcome<_>>()?;
    shapes.retain(|shape| shape.outline().has_extent());
    Ok(Description {
        label: Label::default().amend(tile),
        shapes,
        part: part.map(|[w, h]| Rect::new(x as i32, y as i32, w as i32, h as i32)),
        size: size.filter(|_| image.is_some()).map(|size| size.map(f64::from)),
        image,
        // JSON has no element for the animation: its frames are in the tile itself.
        #[cfg(feature = "draw")]
        first_frame: tile
            .child("animation")
            .unwrap_or(tile)
            .child("frame")
            .and_then(|frame| frame.count("tileid").ok()?),
    })
}

fn anchor(alignment: &str) -> Outcome<Point> {
    Ok(match alignment {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" | "unspecified" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        other => refuse!("objectalignment is {}, which is not one of Tiled's", quoted(other)),
    })
}
