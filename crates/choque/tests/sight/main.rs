//! `visible`, `path` and `steer`. `CHOQUE_WORLDS` sets how many random worlds each brute-force test tries.

mod kept;
mod paths;
mod rays;
mod scenes;
mod views;
mod ways;
