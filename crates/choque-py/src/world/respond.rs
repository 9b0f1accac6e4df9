//! The argument `response`: a word, or a Python function.

use choque::{Responder, Response, Responses};
use pyo3::prelude::*;

use super::World;
use crate::errors::bad_value;
use crate::results::Other;
use crate::threads;
use crate::values::Arg;
use crate::words::Word;

/// A Python function that chooses responses, and the world that it may read meanwhile.
pub(super) struct Function<'a> {
    world: &'a World,
    function: &'a Py<PyAny>,
}

/// A refusal by the library, or what the function raised.
pub(super) struct Raised(PyErr);

impl From<choque::Error> for Raised {
    fn from(error: choque::Error) -> Self {
        Self(bad_value(error))
    }
}

impl Responder for Function<'_> {
    type Error = Raised;

    fn respond(&mut self, now: &choque::World, other: choque::Other) -> Result<Response, Raised> {
        let ask = |py: Python<'_>| {
            let tag = self.world.tags().get(py, other.body());
            let answer = self.function.bind(py).call1((Other { other, tag },))?;
            Response::read(&answer, "the response function's result")
        };
        self.world.shared.lend(now, || Python::attach(ask).map_err(Raised))
    }
}

impl World {
    /// Makes a call that moves `count` bodies.
    #[inline(always)]
    pub(super) fn moving<T: Send>(
        &self,
        py: Python<'_>,
        count: usize,
        response: Option<Arg<'_, '_>>,
        call: impl FnOnce(&mut choque::World, Responses<Function<'_>>) -> Result<T, Raised> + Send,
    ) -> PyResult<T> {
        let moved = if let Some(function) = response.filter(|response| response.is_callable()) {
            let function = Function { world: self, function: function.as_unbound() };
            self.shared.check_out(py, |world| call(world, Responses::Ask(function)))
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
