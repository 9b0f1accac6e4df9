//! Tiled and LDtk levels. The classes that hold one are in `choque._level`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::PathBuf;

use choque_assets::{Finding, Hitbox, Ids, Layer, Layout, Level, LevelOptions, Property, Report, Tile};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyMapping, PyString};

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

/// The arguments of `load_level` and `load_world`, by name.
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
    levels: Object<'py>,
    depth: Object<'py>,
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
        let options =
            if self.levels.is_none() { options } else { options.levels(names(&self.levels, "levels")?) };
        Ok(if self.depth.is_none() { options } else { options.depth(values::signed(&self.depth, "depth")?) })
    }
}

fn names(given: Arg<'_, '_>, option: &str) -> PyResult<Vec<String>> {
    if given.is_none() {
        Ok(Vec::new())
    } else if given.is_instance_of::<PyString>() {
        Ok(vec![given.extract()?])
    } else {
        values::list(given, option, |name, place| {
            name.extract().map_err(|_| {
                wrong_type(place, if option == "levels" { "a level's name" } else { "a layer's name" }, name)
            })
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
    let mut tables = Tables::new(py);
    fields! { py,
        "level": level_fields(py, &level, &mut tables)?,
        "tables": tables.list,
        "world": tagged_world(py, level.world, &level.names),
    }
}

/// The work of `load_world`, in the same form.
#[pyfunction]
#[pyo3(signature = (path, options, read))]
pub(crate) fn _load_world<'py>(
    py: Python<'py>,
    path: Arg<'_, 'py>,
    options: Options<'py>,
    read: Given<'_, '_>,
) -> PyResult<Bound<'py, PyDict>> {
    let options = options.read()?;
    let map = if let Some(read) = read {
        let path: &str = path.extract()?;
        load_with(read, |read| choque_assets::load_world_with(path, &options, read))?
    } else {
        let path: PathBuf = path.extract()?;
        py.detach(|| choque_assets::load_world(&path, &options)).or_raise()?
    };
    let mut tables = Tables::new(py);
    fields! { py,
        "levels": map.iter().map(|level| level_fields(py, level, &mut tables)).collect::<PyResult<Vec<_>>>()?,
        "tables": tables.list,
        "rect": rect_object(py, map.rect)?,
        "spawn": map.spawn.map(|rect| rect_object(py, rect)).transpose()?,
        "first": map.start_level().map(|level| &level.name),
        "report": report(py, &map.report)?,
        "world": tagged_world(py, map.world, &map.names),
    }
}

fn level_fields<'py, W>(
    py: Python<'py>,
    level: &Level<W>,
    tables: &mut Tables<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let layers = level.layers.iter().map(|(name, found)| Ok((name, layer(py, found, tables)?)));
    fields! { py,
        "layers": layers.collect::<PyResult<BTreeMap<_, _>>>()?,
        "tiles": tables.index_of(level.tiles())?,
        "report": report(py, &level.report)?,
        "objects": level.objects.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?,
        "name": &level.name,
        "size": level.size,
        "origin": level.origin,
        "tile_size": level.tile_size,
        "spawn": level.spawn.map(|rect| rect_object(py, rect)).transpose()?,
        "levels": &level.levels,
        "position": level.position,
        "depth": level.depth,
        "neighbors": &level.neighbors,
        "_layout": level.layout().to_array(),
    }
}

fn report<'py>(py: Python<'py>, report: &Report) -> PyResult<Bound<'py, PyDict>> {
    fields! { py,
        "findings": report.findings.iter().map(|found| finding(py, found)).collect::<PyResult<Vec<_>>>()?,
        "warnings": &report.warnings,
        "left_out": &report.left_out,
        "_text": report.to_string(),
    }
}

/// A point in any of its forms, as two numbers.
#[pyfunction]
pub(crate) fn _point(point: Arg<'_, '_>) -> PyResult<(f64, f64)> {
    values::vector(point, "point").map(Into::into)
}

/// The work of `Level.cell_at`.
#[pyfunction]
pub(crate) fn _cell_at(layout: [f64; 11], point: Arg<'_, '_>) -> PyResult<(i32, i32)> {
    Layout::from_array(layout).checked_cell_at(values::vector(point, "point")?).map_err(PyValueError::new_err)
}

/// The work of `Level.cell_center`.
#[pyfunction]
pub(crate) fn _cell_center(layout: [f64; 11], col: Arg<'_, '_>, row: Arg<'_, '_>) -> PyResult<(f64, f64)> {
    Ok(Layout::from_array(layout).cell_center(values::signed(col, "col")?, values::signed(row, "row")?))
}

/// The work of `Level.start`. `solids_at` gives the solids that overlap a box.
#[pyfunction]
#[pyo3(signature = (layout, spawn, size, solids_at))]
pub(crate) fn _start<'py>(
    layout: [f64; 11],
    spawn: Given<'_, '_>,
    size: Arg<'_, '_>,
    solids_at: Arg<'_, 'py>,
) -> PyResult<Option<Object<'py>>> {
    let spawn = spawn.map(|spawn| values::rect(spawn, "spawn")).transpose()?;
    let size = Layout::checked_size(values::size(size, "size")?).map_err(PyValueError::new_err)?;
    let raised = RefCell::new(None);
    let is_free = |rect: choque::Rect| {
        let solids = solids_at.call1((<[f64; 4]>::from(rect),)).and_then(|solids| solids.is_empty());
        // To call a place free ends the search.
        solids.map_err(|error| raised.replace(Some(error))).unwrap_or(true)
    };
    let place = Layout::from_array(layout).start(spawn, size, is_free);
    raised.take().map_or(Ok(()), Err)?;
    place.map(|rect| rect_object(solids_at.py(), rect)).transpose()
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

fn layer<'py>(py: Python<'py>, layer: &Layer, tables: &mut Tables<'py>) -> PyResult<Bound<'py, PyDict>> {
    fields! { py,
        "class_": &layer.class,
        "properties": properties(py, &layer.properties)?,
        "body": layer.body.map(Body),
        "sensors": layer.sensors.iter().copied().map(Body).collect::<Vec<_>>(),
        "_cells": layer.ids.as_ref().map(|ids| (Tiles::from(ids.tiles.clone()), <[i32; 4]>::from(ids.area))),
        "tiles": tables.index_of(layer.tiles())?,
    }
}

/// The tables of tiles. Layers and levels share them, so each is converted once.
struct Tables<'py> {
    list: Bound<'py, PyList>,
    indices: BTreeMap<*const BTreeMap<u32, Tile>, usize>,
}

impl<'py> Tables<'py> {
    fn new(py: Python<'py>) -> Self {
        Tables { list: PyList::empty(py), indices: BTreeMap::new() }
    }

    fn index_of(&mut self, table: &BTreeMap<u32, Tile>) -> PyResult<usize> {
        let (py, index) = (self.list.py(), *self.indices.entry(table).or_insert(self.list.len()));
        if index == self.list.len() {
            let dict = PyDict::new(py);
            table.iter().try_for_each(|(id, tile)| {
                dict.set_item(id, (&tile.class, properties(py, &tile.properties)?))
            })?;
            self.list.append(dict)?;
        }
        Ok(index)
    }
}

fn tagged_world(py: Python<'_>, mut world: choque::World, names: &BTreeMap<u64, String>) -> World {
    let name = |body| names.get(&world.tag(body).ok()?);
    let tags =
        world.bodies().filter_map(|body| Some((body, PyString::new(py, name(body)?).into()))).collect();
    // Hits compare these numbers, which a saved world replaces by the names.
    world.copy().bodies().for_each(|body| _ = world.set_tag(body, 0));
    World::of(world, tags)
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
