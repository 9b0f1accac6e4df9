//! A sheet, as the user gets it.

use std::path::PathBuf;

use choque::Rect;

use super::frame::Frame;

/// The frames of a sprite, and its animations.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    /// In the file's order. A grid's go row after row.
    pub frames: Vec<Frame>,
    /// Each name, with the indices of its frames. They come from tags, whatever their direction, or else from an
    /// atlas's names that differ only in a final number, in the order of that number.
    pub animations: Vec<(String, Vec<usize>)>,
    /// What was in doubt, in words.
    pub warnings: Vec<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

impl Sheet {
    /// The first frame of this name.
    pub fn frame(&self, name: &str) -> Option<&Frame> {
        self.frames.iter().find(|frame| frame.name() == name)
    }

    /// The indices of an animation's frames.
    pub fn animation(&self, name: &str) -> Option<&[usize]> {
        self.animations.iter().find(|animation| animation.0 == name).map(|animation| &animation.1[..])
    }

    /// The tight box around all frames. `None` if nothing is solid.
    pub fn hitbox(&self) -> Option<Rect<i32>> {
        self.frames.iter().filter_map(Frame::hitbox).reduce(Rect::union)
    }

    /// The tight box around an animation's frames. `None` if nothing in them is solid, or if there is no such
    /// [`animation`](Self::animation).
    ///
    /// ```
    /// use choque::{ImageOptions, Mask, Pixels, Rect};
    /// use choque_assets::{SheetOptions, load_sheet_with};
    ///
    /// let atlas = r#"<TextureAtlas>
    ///     <SubTexture name="duck1" x="0" y="0" width="3" height="1"/>
    ///     <SubTexture name="duck2" x="0" y="0" width="2" height="2"/>
    ///     <SubTexture name="stand" x="0" y="0" width="4" height="4"/>
    /// </TextureAtlas>"#;
    /// let pixels = [[255_u8; 4]; 16];
    /// let options = ImageOptions::new().background(choque::Background::None);
    /// let solid = Mask::from_image(Pixels::new(pixels.as_flattened(), 4, 4, 4)?, &options)?;
    /// let sheet = load_sheet_with("hero.xml", &SheetOptions::new().picture_mask(solid), |_| Ok(atlas.into()))?;
    /// assert_eq!((sheet.hitbox_of("duck"), sheet.hitbox_of("fly")), (Some(Rect::new(0, 0, 3, 2)), None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hitbox_of(&self, animation: &str) -> Option<Rect<i32>> {
        let frames = self.animation(animation)?.iter().filter_map(|&index| self.frames.get(index));
        frames.filter_map(Frame::hitbox).reduce(Rect::union)
    }
}
