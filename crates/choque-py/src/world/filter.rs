//! Which bodies a question sees.

use choque::{Filter, Kind};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::body::Body;
use crate::values::{self, Given, layer_bits};
use crate::words::Word;

/// The arguments `layers`, `kinds` and `ignore`. The last two take one item or a list.
pub(super) struct Choice {
    filter: Filter<'static>,
    ignore: Vec<choque::Body>,
}

impl Choice {
    pub(super) fn read(layers: Given<'_, '_>, kinds: Given<'_, '_>, ignore: Given<'_, '_>) -> PyResult<Self> {
        let filter =
            layer_bits(layers, "layers")?.map_or(Filter::new(), |layers| Filter::new().layers(layers));
        let filter = match kinds {
            None => filter,
            Some(kind) if kind.is_instance_of::<PyString>() => filter.kinds(&[Kind::read(kind, "kinds")?]),
            Some(kinds) => filter.kinds(&values::list(kinds, "kinds", Kind::read)?),
        };
        let ignore = match ignore {
            None => Vec::new(),
            Some(body) if body.is_instance_of::<Body>() => vec![Body::read(body, "ignore")?],
            Some(bodies) => Body::read_all(bodies, "ignore")?,
        };
        Ok(Self { filter, ignore })
    }

    pub(super) fn filter(&self) -> Filter<'_> {
        self.filter.ignore(&self.ignore)
    }
}
