//! From maps to levels, in three steps that run one way:
//!
//! 1. `matching` finds the rules that each layer, tile and object matches: the table of habits, and the options.
//! 2. `decide` says from those what each is to be, and `bodies` makes it so.
//! 3. `report` says what was made and why, and where that is in doubt.

mod assemble;
mod bodies;
mod decide;
mod floors;
mod layout;
mod loaded;
mod matching;
mod parts;
mod report;
mod spawn;
mod words;
mod world_map;

pub use layout::Layout;
pub use loaded::Level;
pub use parts::{Ids, Layer, Object, Tile};
pub use report::{Finding, Report};
pub use world_map::WorldMap;

use crate::error::Outcome;
use crate::map::{Map, Pictures};
use crate::options::LevelOptions;
use crate::source::Files;

/// Makes one world of maps that are in their places. There must be at least one, and all must be of one editor.
pub(crate) async fn build(
    mut maps: Vec<Map>,
    options: &LevelOptions,
    pictures: &Pictures<'_>,
    files: &mut Files<'_>,
) -> Outcome<WorldMap> {
    let budget = files.budget;
    maps.iter_mut().try_for_each(|map| matching::fill_blanks(map, options, budget))?;
    let matched =
        matching::all(&maps, options, budget).map_err(|fault| report::with_missing(fault, &maps))?;
    let plan = decide::all(&matched, options);
    report::check(&plan)?;

    pictures.open(&bodies::images(&plan), files).await;
    let bodies = bodies::build(&plan, pictures, budget)?;
    #[cfg_attr(not(feature = "draw"), expect(unused_mut))]
    let mut levels = assemble::levels(&plan, &bodies, budget)?;
    #[cfg(feature = "draw")]
    if options.scenery {
        pictures.open(&Vec::from_iter(maps.iter().flat_map(crate::scenery::images)), files).await;
        for (level, map) in levels.iter_mut().zip(&maps) {
            level.scenery =
                Some(crate::scenery::gather(map, pictures, &mut |warning| level.report.warn(warning)));
        }
    }
    Ok(assemble::world_map(&plan, bodies, levels))
}
