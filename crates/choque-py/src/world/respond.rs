//! The argument `response`: a word, or a Python function.

use choque::{Responder, Response};
use pyo3::prelude::*;

use super::World;
use crate::errors::bad_value;
use crate::results::Other;
use crate::threads;
use crate::values::Arg;
use crate::words::Word;

pub(super) enum Responses<'a> {
    Always(Response),
    Ask(&'a World, &'a Py<PyAny>),
}

/// A refusal by the library, or what the function raised.
pub(super) struct Raised(PyErr);

impl From<choque::Error> for Raised {
    fn from(error: choque::Error) -> Self {
        Self(bad_value(error))
    }
}

impl Responder for Responses<'_> {
    type Error = Raised;

    fn respond(&mut self, other: choque::Other) -> Result<Response, Raised> {
        match *self {
            Self::Always(response) => Ok(response),
            Self::Ask(world, function) => Python::attach(|py| {
                let tag = world.tags().get(py, Some(other.body()));
                Response::read(
                    &function.bind(py).call1((Other { other, tag },))?,
                    "the response function's result",
                )
            })
            .map_err(Raised),
        }
    }

    fn respond_in(&mut self, now: &choque::World, other: choque::Other) -> Result<Response, Raised> {
        match *self {
            Self::Always(response) => Ok(response),
            Self::Ask(world, _) => world.shared.lend(now, || self.respond(other)),
        }
    }

    fn always(&self) -> Option<Response> {
        if let Self::Always(response) = *self { Some(response) } else { None }
    }
}

impl World {
    /// Makes a call that moves `count` bodies.
    #[inline]
    pub(super) fn moving<T: Send>(
        &self,
        py: Python<'_>,
        count: usize,
        response: Option<Arg<'_, '_>>,
        call: impl FnOnce(&mut choque::World, Responses<'_>) -> Result<T, Raised> + Send,
    ) -> PyResult<T> {
        let moved = if let Some(function) = response.filter(|response| response.is_callable()) {
            self.shared.check_out(py, |world| call(world, Responses::Ask(self, function.as_unbound())))
        } else {
            let responses = Responses::Always(Response::read_or_default(response, "response")?);
            if threads::is_bulk(count) {
                self.shared.check_out(py, |world| py.detach(|| call(world, responses)))
            } else {
                self.shared.edit(py, |world| call(world, responses))
            }
        };
        moved?.map_err(|Raised(error)| error)
    }
}
