//! A load whose files JavaScript fetches.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use wasm_bindgen::prelude::*;

use crate::Result;

/// The files that a load is waiting for, and the answers so far.
#[derive(Default)]
pub(crate) struct Round {
    wanted: RefCell<Vec<String>>,
    answers: RefCell<BTreeMap<String, io::Result<Vec<u8>>>>,
}

impl Round {
    pub(crate) async fn read(&self, paths: Vec<String>) -> Vec<io::Result<Vec<u8>>> {
        self.wanted.replace(paths.clone());
        poll_fn(|_| if self.wanted.borrow().is_empty() { Poll::Ready(()) } else { Poll::Pending }).await;
        let mut answers = self.answers.take();
        paths.iter().map(|path| answers.remove(path).unwrap_or(Err(io::ErrorKind::NotFound.into()))).collect()
    }
}

/// A load, which stops for each round of files and goes on from there.
#[wasm_bindgen]
pub struct RawLoader {
    load: Pin<Box<dyn Future<Output = Result<JsValue>>>>,
    round: Rc<Round>,
}

impl RawLoader {
    pub(crate) fn new(load: impl AsyncFnOnce(Rc<Round>) -> Result<JsValue> + 'static) -> Self {
        let round = Rc::<Round>::default();
        Self { load: Box::pin(load(round.clone())), round }
    }
}

#[wasm_bindgen]
impl RawLoader {
    /// The rows of a level or a sheet, or nothing while files are [`wanted`](Self::wanted).
    pub fn load(&mut self) -> Result<JsValue> {
        match self.load.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(loaded) => loaded,
            Poll::Pending => Ok(JsValue::UNDEFINED),
        }
    }

    /// Each must be given or refused before the next `load`.
    pub fn wanted(&self) -> Vec<String> {
        self.round.wanted.take()
    }

    pub fn give(&self, path: String, bytes: Vec<u8>) {
        self.round.answers.borrow_mut().insert(path, Ok(bytes));
    }

    pub fn refuse(&self, path: String, cause: String) {
        self.round.answers.borrow_mut().insert(path, Err(io::Error::other(cause)));
    }
}
