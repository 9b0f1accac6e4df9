//! Tilesets, in a map or in files of their own.

use std::path::Path;
use std::rc::Rc;

use choque::Rect;

use super::library::is_built_in;
use super::reader::Reader;
use super::schema::{self, Document, point};
use crate::affine::{Affine, Point};
use crate::error::{Outcome, quoted, refuse};
use crate::map::{Catalogue, CollisionShape, Description, Lattice, Owner, Tileset};

impl Reader<'_, '_, '_> {
    /// Maps with the same tilesets share one catalogue, and so all that is made from it.
    pub(super) fn map_catalogue(&mut self, map: &schema::Map<'_>, file: &Path) -> Outcome<Rc<Catalogue>> {
        let is_hexagonal = map.orientation.as_deref() == Some("hexagonal");
        let catalogue = Catalogue { is_hexagonal, ..self.catalogue(&map.tilesets, file)? };
        let sets = catalogue.sets.iter().map(|(first, set)| (*first, Rc::as_ptr(set))).collect();
        Ok(self.cache.catalogues.entry((is_hexagonal, sets)).or_insert_with(|| Rc::new(catalogue)).clone())
    }

    /// The tilesets of a map or a template.
    pub(super) fn catalogue(&mut self, records: &[schema::Tileset], file: &Path) -> Outcome<Catalogue> {
        let mut catalogue = Catalogue::default();
        for record in records {
            catalogue.sets.push((record.firstgid.unwrap_or(1), self.tileset(record, file)?));
        }
        catalogue.sets.sort_by_key(|(first, _)| *first);
        Ok(catalogue)
    }

    fn tileset(&mut self, record: &schema::Tileset, file: &Path) -> Outcome<Rc<Tileset>> {
        let Some(source) = &record.source else {
            let name = quoted(record.name.as_deref().unwrap_or_default());
            return self
                .define(record, file)
                .map(Rc::new)
                .map_err(|fault| fault.at(format!("tileset {name}")));
        };
        if is_built_in(source) {
            return Ok(Rc::new(Tileset { fits_grid: true, ..Tileset::of_values(source, [32.0; 2]) }));
        }
        let path = self.resolve(file, source)?;
        if !self.cache.tilesets.contains_key(&path) {
            let tileset = self.within(&path, "tileset", |reader, document| match document {
                Document::Tileset(record) => reader.tileset(record, &path),
                other => Err(other.is_not("tileset")),
            });
            let tileset = match tileset {
                Err(fault) if fault.is_unreadable() => Rc::new(Tileset::lost(fault)),
                other => other?,
            };
            self.cache.tilesets.insert(path.clone(), tileset);
        }
        Ok(self.cache.tilesets[&path].clone())
    }

    fn define(&mut self, record: &schema::Tileset, file: &Path) -> Outcome<Tileset> {
        let mut tileset = Tileset {
            name: record.name.clone().unwrap_or_default(),
            tile_size: [record.tilewidth, record.tileheight].map(Option::unwrap_or_default),
            margin: record.margin.unwrap_or(0),
            spacing: record.spacing.unwrap_or(0),
            image: self.image(&record.image, &record.embedded, &record.transparentcolor, file)?,
            offset: point(record.tileoffset.x, record.tileoffset.y),
            anchor: anchor(record.objectalignment.as_deref())?,
            fits_grid: record.tilerendersize.as_deref() == Some("grid"),
            keeps_aspect: record.fillmode.as_deref() == Some("preserve-aspect-fit"),
            ..Tileset::default()
        };
        for tile in &record.tiles {
            let Some(id) = tile.id else { refuse!("a tile has no id") };
            let description =
                self.describe(tile, record, file).map_err(|fault| fault.at(format_args!("tile {id}")))?;
            tileset.tiles.insert(id, description);
        }
        for (&id, custom) in &record.tileproperties {
            let Description { label, own_label, .. } = tileset.tiles.entry(id).or_default();
            own_label.iter_mut().chain([label]).try_for_each(|label| self.amend(label, custom))?;
        }
        tileset.stated_count = stated_count(record, &tileset)?;
        Ok(tileset)
    }

    fn describe(
        &mut self,
        record: &schema::Tile,
        set: &schema::Tileset,
        file: &Path,
    ) -> Outcome<Description> {
        let image = self.image(&record.image, &record.embedded, &record.transparentcolor, file)?;
        let ([x, y], part) = (point(record.x, record.y), size(record.width, record.height));
        let mut tile = Description {
            part: image.as_ref().and(part).map(|[w, h]| Rect::new(x as i32, y as i32, w as i32, h as i32)),
            stated_size: size(record.imagewidth, record.imageheight),
            first_frame: record.animation.first().and_then(|frame| frame.tileid),
            image,
            ..Description::default()
        };
        if tile.part.is_none() && tile.stated_size.is_none() {
            self.unmeasured.extend(tile.image.clone());
        }
        tile.label.class = record.class.clone().or(record.r#type.clone()).unwrap_or_default();
        self.amend(&mut tile.label, &record.properties)?;
        if self.has_defaults(&tile.label.class, Owner::Tile) {
            self.budget.charge(tile.label.cost())?;
            tile.own_label = Some(tile.label.clone());
            self.add_defaults(&mut tile.label, None)?;
        }
        let height = part.or(tile.stated_size).map(|size| size[1]).or(set.tileheight);
        let projection = shape_projection(&set.grid, height.unwrap_or(0));
        self.amend(&mut tile.shapes_label, &record.objectgroup.properties)?;
        for shape in &record.objectgroup.objects {
            let (mut shape, missing) = self.object(shape, file, None)?;
            missing.map_or(Ok(()), Err)?;
            projection.into_iter().for_each(|projection| shape.project(projection));
            let outline = shape.outline();
            if outline.has_extent() {
                tile.shapes.push(CollisionShape { label: shape.label, outline });
            }
        }
        Ok(tile)
    }
}

/// In an isometric tileset, shapes are drawn on one cell at the bottom left of their tile.
fn shape_projection(grid: &schema::ShapeGrid, tile_height: u32) -> Option<Affine> {
    let is_isometric = grid.orientation.as_deref() == Some("isometric");
    let cell = size(grid.width, grid.height).filter(|_| is_isometric)?.map(f64::from);
    Some(
        Lattice::isometric(cell, 1)
            .projection()?
            .then(Affine::shift([0.0, f64::from(tile_height) - cell[1]])),
    )
}

/// Old files that state neither a count nor their picture's size have no bound.
fn stated_count(record: &schema::Tileset, tileset: &Tileset) -> Outcome<u64> {
    let (stated, picture) = (record.tilecount.map(u64::from), size(record.imagewidth, record.imageheight));
    if tileset.image.is_none() && picture.is_none() {
        let is_collection = tileset.tiles.values().any(|tile| tile.image.is_some());
        return Ok(stated.filter(|_| !is_collection).unwrap_or(0));
    }
    if tileset.tile_size.contains(&0) {
        refuse!("its tilewidth and tileheight must be at least 1");
    }
    Ok(stated.max(picture.map(|size| tileset.grid(size).iter().product())).unwrap_or(u64::MAX))
}

fn size(width: Option<u32>, height: Option<u32>) -> Option<[u32; 2]> {
    Some([width?, height?]).filter(|size| !size.contains(&0))
}

fn anchor(alignment: Option<&str>) -> Outcome<Option<Point>> {
    Ok(Some(match alignment.unwrap_or("unspecified") {
        "unspecified" => return Ok(None),
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        other => refuse!("objectalignment is {}, which is not one of Tiled's", quoted(other)),
    }))
}
