//! Letting other threads run during a long call, and surviving `fork`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Less work than this ends sooner than the GIL would be won back.
const LEAST_BULK: usize = 512;

static FORKS: AtomicU32 = AtomicU32::new(0);

/// How many forks lie between this process and the one that imported the package.
pub(crate) fn generation() -> u32 {
    FORKS.load(Ordering::Relaxed)
}

pub(crate) fn watch_forks(module: &Bound<'_, PyModule>) -> PyResult<()> {
    #[pyfunction]
    fn forked() {
        FORKS.fetch_add(1, Ordering::Relaxed);
    }

    let py = module.py();
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        register
            .call((), Some(&[("after_in_child", wrap_pyfunction!(forked, module)?)].into_py_dict(py)?))?;
    }
    Ok(())
}

/// Whether so many items are worth giving up the GIL for.
pub(crate) fn is_bulk(items: usize) -> bool {
    items >= LEAST_BULK
}

/// Runs a search for pairs, which may use rayon's threads and read a caller's array in place.
pub(crate) fn search<T: Send>(py: Python<'_>, boxes: usize, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = (is_bulk(boxes) && generation() > 0).then(pool_of_this_process).transpose()?;
    let work = || match pool {
        Some(pool) => pool.install(work),
        None => work(),
    };
    let work = || catch_unwind(AssertUnwindSafe(work));
    if is_bulk(boxes) { py.detach(work) } else { work() }
        .map_err(|_| PyRuntimeError::new_err("the search failed; did another thread write to the boxes?"))
}

/// A forked child inherits rayon's pool but none of its threads, and would wait for them forever.
fn pool_of_this_process() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut latest = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = latest.filter(|(made_in, _)| *made_in == generation()) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?;
    Ok(latest.insert((generation(), Box::leak(Box::new(pool)))).1)
}
