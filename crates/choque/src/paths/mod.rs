//! Ways through the solids, for games seen from above.
//!
//! A search goes by `places` on a lattice. Each `chunk` of those knows the steps that an actor can make between
//! neighbours. A shortest way needs to turn only at few places, the corners, so the `graph` links just those, as in a
//! subgoal graph, and a `search` runs on that. `route` finds one way and makes it `taut`, and `steer` follows the ways of many.
//!
//! A position is always that of the top left corner of the actor's box. All that is `kept` is filled in on demand,
//! and no result may depend on what is there already: ties go by place, and never by a node's number.

mod chunk;
mod glance;
mod graph;
mod kept;
mod places;
mod route;
mod search;
mod space;
mod steer;
mod taut;

pub(crate) use route::route;
pub(crate) use space::Rules;
pub(crate) use steer::steer;
