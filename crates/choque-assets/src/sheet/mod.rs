//! Sprite sheets: grids, animated pictures, Aseprite files and atlases, as frames with masks.

mod frame;
mod grid;
mod lanes;
mod load;
mod model;
mod options;
mod packed;
mod pages;

pub use self::frame::Frame;
pub use self::load::{load_sheet, load_sheet_async, load_sheet_with};
pub use self::model::Sheet;
pub use self::options::SheetOptions;
