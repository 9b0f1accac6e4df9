//! A value that is brought up to date when it is next read, which may be through a shared reference.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

/// The value is in one of its two fields. It keeps its memory, so a refresh need allocate nothing.
pub(crate) struct Lazy<T> {
    fresh: OnceLock<T>,
    stale: Mutex<Option<T>>,
}

impl<T> Lazy<T> {
    #[inline(always)]
    pub(crate) fn get(&self, refresh: impl FnOnce(&mut T)) -> &T {
        self.fresh.get_or_init(|| {
            let mut value = self.lock().take().expect("it is stale");
            refresh(&mut value);
            value
        })
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, refresh: impl FnOnce(&mut T)) -> &mut T {
        self.get(refresh);
        self.fresh.get_mut().expect("it was just read")
    }

    /// The value as it is. Unless it is then [spoilt](Self::spoil), it counts as fresh.
    pub(crate) fn resume(&mut self) -> &mut T {
        self.get_mut(|_| ())
    }

    /// Makes the next read refresh the value.
    pub(crate) fn spoil(&mut self) {
        if let Some(value) = self.fresh.take() {
            *self.lock() = Some(value);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.stale.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> From<T> for Lazy<T> {
    fn from(value: T) -> Self {
        Self { fresh: value.into(), stale: None.into() }
    }
}

impl<T: Default> Default for Lazy<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T: Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        let stale = self.lock().clone();
        match stale {
            // Another thread may be refreshing it.
            None => self.fresh.wait().clone().into(),
            stale => Self { fresh: OnceLock::new(), stale: stale.into() },
        }
    }
}
