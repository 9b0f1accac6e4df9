/// A result whose error is the game's.
pub type Result<T> = std::result::Result<T, Error>;

/// Why the game can't start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The map could not be loaded.
    #[error(transparent)]
    Map(#[from] choque_assets::Error),
    /// The library refused a call.
    #[error(transparent)]
    Collision(#[from] choque::Error),
    /// The orc fits nowhere on the map.
    #[error("there is no free ground to stand on; pick other solids with --solid")]
    NoRoom,
    /// A word in a list of key presses can't be read.
    #[error("{0:?} is no key press; write L, R, U or D and a frame from 1 to 4294967295, as in \"L1 D49\"")]
    Key(String),
}
