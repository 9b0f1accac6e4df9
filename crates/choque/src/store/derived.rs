//! What readers have worked out from the solids, kept until one of those changes.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};

use super::Store;
use crate::body::{Body, Kind};
use crate::exact::Bounds;

trait Value: Any + Send + Sync + RefUnwindSafe {}

impl<T: Any + Send + Sync + RefUnwindSafe> Value for T {}

/// It is no part of a world's state: it is never saved or counted. Copies share it for as long as they share solids.
#[derive(Clone, Default)]
pub(super) struct Derived(OnceLock<Arc<dyn Value>>);

impl Store {
    /// The value that is kept for the solids as they are now. It must always be asked for as the same type.
    pub(crate) fn derived<T: Any + Default + Send + Sync + RefUnwindSafe>(&self) -> &T {
        let value: &dyn Any = &**self.derived.0.get_or_init(|| Arc::new(T::default()));
        value.downcast_ref().expect("only one type is kept")
    }

    /// Must come with each change to a body that may be a solid.
    #[inline(always)]
    pub(super) fn outdate(&mut self, body: Body) {
        if self.derived.0.get().is_some() && self[body].kind == Kind::Solid {
            self.derived = Derived::default();
        }
    }

    /// As [`outdate`](Self::outdate), before a body is placed. Games also move the doors that are at rest.
    #[inline(always)]
    pub(super) fn outdate_if_moved(&mut self, body: Body, bounds: Bounds) {
        if self.derived.0.get().is_some() && self[body].bounds() != bounds {
            self.outdate(body);
        }
    }
}
