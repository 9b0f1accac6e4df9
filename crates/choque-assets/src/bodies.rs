//! Fills a world with a map's layers and objects.

use std::collections::BTreeMap;

use choque::{Body, Rect, Sensor, Shape, Side, Solid, Tiles, World};

use crate::affine::Affine;
use crate::error::Outcome;
use crate::level::Object;
use crate::outline::{Outline, check_reach};
use crate::report::Report;
use crate::rules::{Judge, Rule, Thing, Verdict, things};
use crate::tile_shapes::TileShapes;
use crate::tiled::{Layer, Map, MapObject, Tile};

pub(crate) struct Bodies<'a, 'b> {
    pub(crate) world: World,
    pub(crate) objects: Vec<Object>,
    /// Bodies with one name share a tag. None is 0, the tag of a body that was given none.
    pub(crate) tags: BTreeMap<String, u64>,
    pub(crate) report: Report,
    pub(crate) tile_shapes: TileShapes<'a, 'b>,
}

impl Bodies<'_, '_> {
    pub(crate) fn add(&mut self, map: &Map<'_>, rule: &Rule) -> Outcome<()> {
        let judges: Vec<_> = map.layers.iter().map(|layer| rule.judge(layer)).collect();
        // Every picture is asked for before one that is missing can end the work.
        for (layer, judge) in map.layers.iter().zip(&judges) {
            let bodily = things(layer)
                .filter(|&thing| matches!(thing, Thing::Object(_)) || judge.verdict(thing).is_some());
            bodily.filter_map(Thing::tile).for_each(|tile| self.tile_shapes.prepare(tile));
        }
        for (layer, judge) in map.layers.iter().zip(&judges) {
            self.add_tiles(map, layer, judge).map_err(|fault| fault.at(layer.place()))?;
            for object in layer.objects() {
                let added = self.add_object(object, layer, judge);
                self.objects.push(added.map_err(|fault| fault.at(object.place()).at(layer.place()))?);
            }
        }
        Ok(())
    }

    fn tag(&mut self, name: &str) -> u64 {
        let next = self.tags.len() as u64 + 1;
        *self.tags.entry(name.to_owned()).or_insert(next)
    }

    fn add_tiles(&mut self, map: &Map<'_>, layer: &Layer<'_>, judge: &Judge<'_>) -> Outcome<()> {
        let verdicts: Vec<_> =
            layer.used().iter().map(|usage| judge.verdict(Thing::Tile(&usage.tile))).collect();
        if verdicts.iter().all(Option::is_none) {
            return Ok(());
        }
        let mut tiles = layer.tiles(map.tile_size)?;
        for (usage, verdict) in layer.used().iter().zip(&verdicts) {
            let shapes = self.cell_shapes(map, &usage.tile, verdict.as_ref())?;
            if let Some(verdict) =
                verdict.as_ref().filter(|_| shapes.as_ref().is_none_or(|shapes| !shapes.is_empty()))
            {
                self.report.finding(layer.name(), verdict).tiles += usage.cells;
            }
            tiles = define(tiles, usage.gid, shapes, verdict.as_ref())?;
        }
        tiles = self.define_spares(tiles, map, layer, judge)?;
        let tag = self.tag(layer.name());
        self.world.add_solid(Solid::new(tiles).at(layer.offset).tag(tag))?;
        Ok(())
    }

    /// Gives their rule to tiles that the layer does not use yet, for a game that opens a door by `set_tile`.
    fn define_spares(
        &mut self,
        mut tiles: Tiles,
        map: &Map<'_>,
        layer: &Layer<'_>,
        judge: &Judge<'_>,
    ) -> Outcome<Tiles> {
        let warnings = self.report.warnings.len();
        for (gid, tile) in map.catalogue.described() {
            let verdict = judge.verdict(Thing::Tile(&tile));
            let is_used = layer.used().binary_search_by_key(&gid, |usage| usage.gid).is_ok();
            // A tile that sticks out of its cell would widen every search of the layer.
            let is_large = [0, 1].iter().any(|&axis| tile.size()[axis] > map.tile_size[axis]);
            if is_used || verdict.is_some() && (is_large || self.tile_shapes.needs_pixels(&tile)) {
                continue;
            }
            if let Ok(shapes) = self.cell_shapes(map, &tile, verdict.as_ref()) {
                tiles = define(tiles, gid, shapes, verdict.as_ref())?;
            }
        }
        self.report.warnings.truncate(warnings);
        Ok(tiles)
    }

    /// `None` stands for the whole cell.
    fn cell_shapes(
        &mut self,
        map: &Map<'_>,
        tile: &Tile,
        verdict: Option<&Verdict>,
    ) -> Outcome<Option<Vec<Shape>>> {
        if verdict.is_none() {
            return Ok(Some(Vec::new()));
        }
        let place = tile.in_cell(map.tile_size);
        let ([tile_w, tile_h], [w, h]) = (tile.size(), map.tile_size);
        let is_plain = tile.shapes().is_empty() && !self.tile_shapes.needs_pixels(tile);
        if is_plain && place.cover(Rect::new(0.0, 0.0, tile_w, tile_h)) == Rect::new(0.0, 0.0, w, h) {
            return Ok(None);
        }
        let mut warn = |warning| self.report.warn(format!("{}: {warning}", tile.place()));
        self.tile_shapes.of(tile, place, &mut warn).map(Some).map_err(|fault| fault.at(tile.place()))
    }

    fn add_object(&mut self, object: &MapObject, layer: &Layer<'_>, judge: &Judge<'_>) -> Outcome<Object> {
        let outline = object.outline().placed(Affine::shift(layer.offset));
        check_reach(outline.bounds())?;
        let body = self.add_body(object, &outline, layer, judge.verdict(Thing::Object(object)))?;
        Ok(Object {
            id: object.id,
            name: object.label.name.clone(),
            class: object.class().to_owned(),
            layer: layer.name().to_owned(),
            rect: outline.bounds(),
            properties: object.properties(),
            body,
        })
    }

    fn add_body(
        &mut self,
        object: &MapObject,
        outline: &Outline,
        layer: &Layer<'_>,
        verdict: Option<Verdict>,
    ) -> Outcome<Option<Body>> {
        if verdict.is_none() && !outline.has_area() {
            return Ok(None);
        }
        let mut warn =
            |warning| self.report.warn(format!("{}: {}: {warning}", layer.place(), object.place()));
        let mut shapes = match object.placed_tile() {
            Some((tile, place)) => {
                self.tile_shapes.of(tile, place.then(Affine::shift(layer.offset)), &mut warn)?
            }
            None => outline.shapes(&mut warn)?,
        };
        let shape = match shapes.len() {
            0 => return Ok(None),
            1 => shapes.remove(0),
            _ => Shape::group(shapes),
        };
        let names = [&object.label.name, object.class()];
        let tag = self.tag(names.into_iter().find(|name| !name.is_empty()).unwrap_or(layer.name()));
        let Some(verdict) = verdict else {
            return Ok(Some(self.world.add_sensor(Sensor::new(shape).tag(tag))?));
        };
        self.report.finding(layer.name(), &verdict).objects += 1;
        let solid = Solid::new(shape).tag(tag);
        Ok(Some(self.world.add_solid(if verdict.one_way { solid.one_way(Side::Top) } else { solid })?))
    }
}

fn define(tiles: Tiles, gid: u32, shapes: Option<Vec<Shape>>, verdict: Option<&Verdict>) -> Outcome<Tiles> {
    let tiles = match shapes {
        Some(shapes) => tiles.shapes(gid, shapes)?,
        None => tiles,
    };
    Ok(if verdict.is_some_and(|verdict| verdict.one_way) { tiles.one_way(gid, Side::Top) } else { tiles })
}
