//! The memory that a finder keeps from call to call.

use super::groups::StripGroups;
use super::search::Worker;

#[derive(Default)]
pub(super) struct Buffers<F> {
    pub(super) groups: StripGroups<F>,
    /// The calling thread's buffers.
    pub(super) worker: Worker<F>,
}

/// Buffers for either float type.
#[derive(Default)]
pub(super) struct AllBuffers {
    pub(super) single: Buffers<f32>,
    pub(super) double: Buffers<f64>,
}
