use choque_assets::Picture;

pub(crate) type Rgba = [u8; 4];

/// A picture in memory: a sprite, or a frame of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    size: (u32, u32),
    pixels: Vec<Rgba>,
}

impl Canvas {
    pub(crate) fn filled(size: (u32, u32), colour: Rgba) -> Self {
        Self { size, pixels: vec![colour; size.0 as usize * size.1 as usize] }
    }

    pub(crate) fn of(picture: &Picture) -> Self {
        Self { size: picture.size(), pixels: picture.to_rgba().as_chunks().0.to_vec() }
    }

    /// Width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Red, green, blue and alpha for each pixel, row after row. A frame is opaque.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    pub(crate) fn rgba_mut(&mut self) -> &mut [u8] {
        self.pixels.as_flattened_mut()
    }

    /// Lays a colour over one pixel, if the canvas has it.
    pub(crate) fn paint(&mut self, (x, y): (i32, i32), colour: Rgba) {
        let (width, height) = (self.size.0 as i32, self.size.1 as i32);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            let pixel = &mut self.pixels[(y * width + x) as usize];
            *pixel = over(colour, *pixel);
        }
    }

    /// Lays a sprite over the canvas, passing each of its pixels through `shade`.
    pub(crate) fn stamp(&mut self, sprite: &Canvas, (left, top): (i32, i32), shade: impl Fn(Rgba) -> Rgba) {
        for (y, row) in (top..).zip(sprite.pixels.chunks(sprite.size.0 as usize)) {
            for (x, &colour) in (left..).zip(row) {
                self.paint((x, y), shade(colour));
            }
        }
    }
}

/// `top` mixed into `below` by its alpha. The result keeps the alpha of `below`.
pub(crate) fn over(top: Rgba, below: Rgba) -> Rgba {
    let alpha = u32::from(top[3]);
    let mix =
        |i: usize| ((u32::from(top[i]) * alpha + u32::from(below[i]) * (255 - alpha) + 127) / 255) as u8;
    [mix(0), mix(1), mix(2), below[3]]
}
