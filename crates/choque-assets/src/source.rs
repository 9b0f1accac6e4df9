//! Where a level's or a sheet's files come from: the disk, or a caller's function.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use crate::budget::Budget;
use crate::error::{Fault, Outcome};
use crate::files;

type Pending<'a> = Pin<Box<dyn Future<Output = ()> + 'a>>;

pub(crate) trait Source {
    /// Hears of all the files of a round before any is read. Only an asynchronous source waits here.
    fn prefetch(&mut self, _paths: Vec<PathBuf>) -> Pending<'_> {
        Box::pin(async {})
    }

    /// The bytes, and the path at which they were found.
    fn read(&mut self, path: &Path) -> Outcome<(Vec<u8>, PathBuf)>;

    /// The nearest file with this ending, in the folder of `from` or above, if this source can search.
    fn nearest(&self, _from: &Path, _ending: &str) -> Option<PathBuf> {
        None
    }

    /// The names of the files in the folder of `from`, if this source can list them.
    fn beside(&self, _from: &Path) -> Option<Vec<String>> {
        None
    }
}

/// Runs a load whose source never waits.
pub(crate) fn at_once<T>(load: impl Future<Output = T>) -> T {
    match pin!(load).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(loaded) => loaded,
        Poll::Pending => unreachable!("only an asynchronous source waits"),
    }
}

pub(crate) struct Disk;

impl Source for Disk {
    fn read(&mut self, path: &Path) -> Outcome<(Vec<u8>, PathBuf)> {
        let found = files::in_any_case(path);
        Ok((files::read(&found).map_err(|fault| fault.reading(path))?, found))
    }

    fn nearest(&self, from: &Path, ending: &str) -> Option<PathBuf> {
        files::nearest(&files::in_any_case(from), ending)
    }

    fn beside(&self, from: &Path) -> Option<Vec<String>> {
        files::beside(&files::in_any_case(from))
    }
}

/// A path as a caller's function gets it: the map's as it was given, and any other with `/`.
fn spelt(path: &Path, map: &str) -> String {
    if path.as_os_str() == map { map.to_owned() } else { path.to_string_lossy().replace(MAIN_SEPARATOR, "/") }
}

/// A function's answer. Errors and the list of files name the file just as the function was asked for it.
fn answered(asked: String, answer: io::Result<Vec<u8>>) -> Outcome<(Vec<u8>, PathBuf)> {
    Ok((answer.map_err(|error| Fault::from(error).reading(asked.as_ref()))?, asked.into()))
}

pub(crate) struct Function<'a, F> {
    pub(crate) map: &'a str,
    pub(crate) read: F,
}

impl<F: FnMut(&str) -> io::Result<Vec<u8>>> Source for Function<'_, F> {
    fn read(&mut self, path: &Path) -> Outcome<(Vec<u8>, PathBuf)> {
        let asked = spelt(path, self.map);
        let answer = (self.read)(&asked);
        answered(asked, answer)
    }
}

pub(crate) struct AsyncFunction<'a, F> {
    pub(crate) map: &'a str,
    pub(crate) read: F,
    pub(crate) fetched: BTreeMap<PathBuf, io::Result<Vec<u8>>>,
}

impl<F: AsyncFnMut(Vec<String>) -> Vec<io::Result<Vec<u8>>>> Source for AsyncFunction<'_, F> {
    fn prefetch(&mut self, paths: Vec<PathBuf>) -> Pending<'_> {
        Box::pin(async move {
            let answers = (self.read)(paths.iter().map(|path| spelt(path, self.map)).collect()).await;
            self.fetched = paths.into_iter().zip(answers).collect();
        })
    }

    fn read(&mut self, path: &Path) -> Outcome<(Vec<u8>, PathBuf)> {
        let answer = self.fetched.remove(path).unwrap_or_else(|| Err(io::ErrorKind::NotFound.into()));
        answered(spelt(path, self.map), answer)
    }
}

/// A source, with the load's budget and a list of what was read.
pub(crate) struct Files<'a> {
    pub(crate) source: &'a mut dyn Source,
    pub(crate) budget: &'a Budget,
    pub(crate) paths: Vec<PathBuf>,
}

impl Files<'_> {
    /// Must be told of a file before it is read.
    pub(crate) async fn prefetch(&mut self, paths: impl IntoIterator<Item = &PathBuf>) {
        let paths = BTreeSet::from_iter(paths);
        if !paths.is_empty() {
            self.source.prefetch(paths.into_iter().cloned().collect()).await;
        }
    }

    pub(crate) fn read(&mut self, path: &Path) -> Outcome<Vec<u8>> {
        // Looking for a file takes time, even if it is not there.
        self.budget.charge(16 << 10)?;
        let (bytes, found) = self.source.read(path)?;
        files::check(&bytes)?;
        self.budget.charge(bytes.len())?;
        self.paths.push(found);
        Ok(bytes)
    }

    /// Reads the only file of a round.
    pub(crate) async fn fetch(&mut self, path: &Path) -> Outcome<Vec<u8>> {
        self.prefetch([&path.to_owned()]).await;
        self.read(path)
    }
}
