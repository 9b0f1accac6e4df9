//! Tiled maps. The classes that hold one are in `choque._level`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use choque_assets::{Finding, Hitbox, Level, LevelOptions, Property};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::body::Body;
use crate::errors::{OrRaise, wrong_type};
use crate::values::{self, Arg, Object, rect_object};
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

/// The work of `load_level`: the fields of a level, with its objects and findings as dicts too.
#[pyfunction]
pub(crate) fn _load_level<'py>(
    py: Python<'py>,
    path: PathBuf,
    solid: Option<Arg<'_, 'py>>,
    hitbox: Arg<'_, 'py>,
    bounds: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let options =
        LevelOptions::new().solid(read_names(solid)?).hitbox(Hitbox::read(hitbox, "hitbox")?).bounds(bounds);
    let level = py.detach(|| choque_assets::load_level(&path, &options)).or_raise()?;
    let findings = level.report.findings.iter().map(|found| finding(py, found));
    fields! { py,
        "findings": findings.collect::<PyResult<Vec<_>>>()?,
        "warnings": &level.report.warnings,
        "text": level.report.to_string(),
        "objects": level.objects.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?,
        "size": level.size,
        "origin": level.origin,
        "tile_size": level.tile_size,
        "spawn": level.spawn.map(|rect| rect_object(py, rect)).transpose()?,
        "world": tagged_world(py, level),
    }
}

fn read_names(solid: Option<Arg<'_, '_>>) -> PyResult<Vec<String>> {
    match solid {
        None => Ok(Vec::new()),
        Some(name) if name.is_instance_of::<PyString>() => Ok(vec![name.extract()?]),
        Some(names) => values::list(names, "solid", |name, place| {
            name.extract().map_err(|_| wrong_type(place, "a layer's name", name))
        }),
    }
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
