//! Mixing colours. Every blend mode gives the same alpha, so all are mixed as the normal one.

/// The product of two shares of 255, rounded.
pub(super) fn scaled(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// In whole numbers, as Aseprite does it: one step of alpha can decide whether a pixel is solid.
pub(super) fn blend(under: &mut [u8; 4], [r, g, b, alpha]: [u8; 4], opacity: u8) {
    let over = [r, g, b, scaled(alpha, opacity)];
    if over[3] == 255 {
        *under = over;
    } else if over[3] > 0 {
        let alpha = over[3] + (under[3] - scaled(under[3], over[3]));
        let mixed = |channel: usize| {
            let (old, new) = (i32::from(under[channel]), i32::from(over[channel]));
            (old + (new - old) * i32::from(over[3]) / i32::from(alpha)) as u8
        };
        *under = [mixed(0), mixed(1), mixed(2), alpha];
    }
}
