//! Holding today's code to the release. compat/README.md describes each part.

mod exempt;
mod games;
mod listings;
mod released;
mod suites;

use crate::Step;

#[rustfmt::skip]
pub(crate) const PARTS: &[Step] = &[
    ("api", "the four API listings have only grown", listings::check),
    ("games", "the same random games on both builds of the library", games::play),
    ("rust", "the released tests of the library, the assets, the orc and the program", suites::rust),
    ("python", "the released tests of the Python package", suites::python),
    ("js", "the released tests of the npm package", suites::js),
];
