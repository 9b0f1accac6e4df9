//! Tiled and LDtk levels. The classes that hold one are in `choque._level`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use choque_assets::{Finding, Hitbox, Ids, Layer, Level, LevelOptions, Property, Tile};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyMapping, PyString};

use crate::body::Body;
use crate::errors::{OrRaise, wrong_type};
use crate::reader::load_with;
use crate::rect_tuple::rect_object;
use crate::tiles::Tiles;
use crate::values::{self, Arg, Given, Object};
use crate::words::Word;
use crate::world::World;

/// A dict of the named values.
macro_rules! fields {
    ($py:expr, $($name:literal: $value:expr),* $(,)?) => {{
        let fields = PyDict::new($py);
        $(fields.set_item($name, $value)?;)*
        Ok(fields)
    }};
}

/// The arguments of `load_level`, by name.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options<'py> {
    solid: Object<'py>,
    hitbox: Object<'py>,
    bounds: bool,
    one_way: Object<'py>,
    sensors: Object<'py>,
    exclude: Object<'py>,
    project: Option<PathBuf>,
    level: Option<String>,
}

impl Options<'_> {
    fn read(self) -> PyResult<LevelOptions> {
        let options = LevelOptions::new().hitbox(Hitbox::read(&self.hitbox, "hitbox")?).bounds(self.bounds);
        let options = match self.solid.cast::<PyBool>() {
            Ok(flag) if !flag.is_true() => options.no_solids(),
            _ => options.solid(names(&self.solid, "solid")?),
        };
        let options = match self.sensors.cast::<PyMapping>() {
            Ok(bits) => options.sensors_with_layers(names_with_bits(bits)?),
            Err(_) => options.sensors(names(&self.sensors, "sensors")?),
        };
        let options =
            options.one_way(names(&self.one_way, "one_way")?).exclude(names(&self.exclude, "exclude")?);
        let options = self.project.into_iter().fold(options, LevelOptions::project);
        Ok(self.level.into_iter().fold(options, LevelOptions::level))
    }
}

fn names(given: Arg<'_, '_>, option: &str) -> PyResult<Vec<String>> {
    if given.is_none() {
        Ok(Vec::new())
    } else if given.is_instance_of::<PyString>() {
        Ok(vec![given.extract()?])
    } else {
        values::list(given, option, |name, place| {
            name.extract().map_err(|_| wrong_type(place, "a layer's name", name))
        })
    }
}

fn names_with_bits(sensors: &Bound<'_, PyMapping>) -> PyResult<Vec<(String, u32)>> {
    let entries = sensors.items()?.into_iter().map(|entry| {
        let (name, bits): (Object<'_>, Object<'_>) = entry.extract()?;
        let name: String =
            name.extract().map_err(|_| wrong_type("a key of sensors", "a layer's name", &name))?;
        let bits = values::layer_bits(Some(&bits), &format!("sensors[{name:?}]"))?;
        Ok((name, bits.unwrap_or_default()))
    });
    entries.collect()
}

/// The work of `load_level`: the fields of a level, with its parts as dicts too.
#[pyfunction]
#[pyo3(signature = (path, options, read))]
pub(crate) fn _load_level<'py>(
    py: Python<'py>,
    path: Arg<'_, 'py>,
    options: Options<'py>,
    read: Given<'_, '_>,
) -> PyResult<Bound<'py, PyDict>> {
    let options = options.read()?;
    let level = if let Some(read) = read {
        let path: &str = path.extract()?;
        load_with(read, |read| choque_assets::load_level_with(path, &options, read))?
    } else {
        let path: PathBuf = path.extract()?;
        py.detach(|| choque_assets::load_level(&path, &options)).or_raise()?
    };
    let findings = level.report.findings.iter().map(|found| finding(py, found));
    let layers = level.layers.iter().map(|(name, found)| Ok((name, layer(py, found, &level)?)));
    fields! { py,
        "findings": findings.collect::<PyResult<Vec<_>>>()?,
        "warnings": &level.report.warnings,
        "left_out": &level.report.left_out,
        "text": level.report.to_string(),
        "objects": level.objects.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?,
        "layers": layers.collect::<PyResult<BTreeMap<_, _>>>()?,
        "tiles": tiles(py, level.tiles())?,
        "size": level.size,
        "origin": level.origin,
        "tile_size": level.tile_size,
        "spawn": level.spawn.map(|rect| rect_object(py, rect)).transpose()?,
        "levels": &level.levels,
        "position": level.position,
        "world": tagged_world(py, level),
    }
}

/// The work of `Layer.ids`.
#[pyfunction]
pub(crate) fn _layer_ids<'py>(
    tiles: &Bound<'py, Tiles>,
    area: [i32; 4],
) -> PyResult<Bound<'py, PyArray2<u32>>> {
    let ids = Ids::new(tiles.get().tiles.clone(), area.into());
    let cells = tiles.py().detach(|| ids.to_vec()).or_raise()?;
    cells.into_pyarray(tiles.py()).reshape([ids.area.h, ids.area.w].map(|side| side.max(0) as usize))
}

/// Its `tiles` are `None` where they are the level's.
fn layer<'py>(py: Python<'py>, layer: &Layer, level: &Level) -> PyResult<Bound<'py, PyDict>> {
    let own_tiles = Some(layer.tiles()).filter(|tiles| !std::ptr::eq(*tiles, level.tiles()));
    fields! { py,
        "class_": &layer.class,
        "properties": properties(py, &layer.properties)?,
        "body": layer.body.map(Body),
        "sensors": layer.sensors.iter().copied().map(Body).collect::<Vec<_>>(),
        "_cells": layer.ids.as_ref().map(|ids| (Tiles::from(ids.tiles.clone()), <[i32; 4]>::from(ids.area))),
        "tiles": own_tiles.map(|table| tiles(py, table)).transpose()?,
    }
}

fn tiles<'py>(py: Python<'py>, table: &BTreeMap<u32, Tile>) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    table
        .iter()
        .try_for_each(|(id, tile)| dict.set_item(id, (&tile.class, properties(py, &tile.properties)?)))?;
    Ok(dict)
}

fn tagged_world(py: Python<'_>, mut level: Level) -> World {
    let name = |body| level.name(level.world.tag(body).ok()?);
    let tags = level.world.bodies().filter_map(|body| Some((body, PyString::new(py, name(body)?).into())));
    let tags = tags.collect();
    // Hits compare these numbers, which a saved world replaces by the names.
    level.world.copy().bodies().for_each(|body| _ = level.world.set_tag(body, 0));
    World::of(level.world, tags)
}

fn finding<'py>(py: Python<'py>, finding: &Finding) -> PyResult<Bound<'py, PyDict>> {
    fields! { py,
        "layer": &finding.layer,
        "rule": &finding.rule,
        "one_way": finding.one_way,
        "sensor": finding.sensor,
        "tiles": finding.tiles,
        "objects": finding.objects,
    }
}

fn object<'py>(py: Python<'py>, object: &choque_assets::Object) -> PyResult<Bound<'py, PyDict>> {
    fields! { py,
        "id": object.id,
        "name": &object.name,
        "class_": &object.class,
        "layer": &object.layer,
        "rect": rect_object(py, object.rect)?,
        "properties": properties(py, &object.properties)?,
        "body": object.body.map(Body),
        "points": &object.points,
        "rotation": object.rotation,
        "tile": object.tile,
        "iid": &object.iid,
    }
}

fn properties<'py>(py: Python<'py>, members: &BTreeMap<String, Property>) -> PyResult<Object<'py>> {
    let dict = PyDict::new(py);
    members.iter().try_for_each(|(name, value)| dict.set_item(name, property(py, value)?))?;
    Ok(dict.into_any())
}

fn property<'py>(py: Python<'py>, value: &Property) -> PyResult<Object<'py>> {
    match value {
        Property::Bool(value) => value.into_bound_py_any(py),
        Property::Int(value) => value.into_bound_py_any(py),
        Property::Float(value) => value.into_bound_py_any(py),
        Property::Text(value) => value.into_bound_py_any(py),
        Property::Object(id) => id.into_bound_py_any(py),
        Property::Class(members) => properties(py, members),
        Property::List(items) => {
            items.iter().map(|item| property(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        _ => Ok(py.None().into_bound(py)),
    }
}
