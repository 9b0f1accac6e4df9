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
use crate::frames::UNKNOWN_BACKGROUND;

/// The rows of a level or a sheet, or why there are none.
type Loaded = Result<JsValue, Box<dyn std::error::Error>>;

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
    load: Pin<Box<dyn Future<Output = Loaded>>>,
    round: Rc<Round>,
    unread: Option<String>,
}

impl RawLoader {
    pub(crate) fn new(load: impl AsyncFnOnce(Rc<Round>) -> Loaded + 'static) -> Self {
        let round = Rc::<Round>::default();
        Self { load: Box::pin(load(round.clone())), round, unread: None }
    }
}

#[wasm_bindgen]
impl RawLoader {
    /// The rows of a level or a sheet, or nothing while files are [`wanted`](Self::wanted).
    pub fn load(&mut self) -> Result<JsValue> {
        match self.load.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(loaded) => loaded.map_err(|error| {
                let unread = error.downcast_ref().and_then(choque_assets::Error::io_path);
                self.unread = unread.map(|path| path.to_string_lossy().into());
                let advice = choque::Error::UnknownBackground.to_string();
                JsError::new(&error.to_string().replace(&advice, UNKNOWN_BACKGROUND))
            }),
            Poll::Pending => Ok(JsValue::UNDEFINED),
        }
    }

    /// The file that made the load fail, if it could not be read.
    pub fn unread(&self) -> Option<String> {
        self.unread.clone()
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
