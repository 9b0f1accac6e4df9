//! Picture files. Those in tests/pictures were written by Pillow and ImageMagick, and hold one sprite.

use std::fs;
use std::io::{Cursor, ErrorKind};

use choque::{Background, ImageOptions, Rect};
use choque_assets::{Picture, load_hitbox, load_mask};

use crate::fixture;

const SPRITE: Option<Rect<i32>> = Some(Rect { x: 5, y: 3, w: 12, h: 14 });

fn sprites() -> Vec<String> {
    let names = fs::read_dir(fixture("pictures"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name != "landscape.png").collect()
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(fixture("pictures").join(name)).unwrap()
}

fn hitbox(name: &str, options: ImageOptions) -> Option<Rect<i32>> {
    load_hitbox(&[fixture("pictures").join(name)], &options).unwrap()
}

fn refusal(bytes: &[u8]) -> String {
    Picture::decode("orc.png", bytes).unwrap_err().to_string()
}

#[test]
fn every_format_gives_the_sprite_s_box_and_pixels() {
    assert!(sprites().len() > 20);
    for name in sprites() {
        assert_eq!(hitbox(&name, ImageOptions::new()), SPRITE, "{name}");
        let pixels = if name.starts_with("walk") { 6 * 7 } else { 12 * 10 + 4 * 4 };
        assert_eq!(
            load_mask(fixture("pictures").join(&name), &ImageOptions::new()).unwrap().count(),
            pixels,
            "{name}"
        );
    }
}

#[test]
fn sixteen_bits_are_rounded_alike_for_a_mask_and_for_rgba() {
    let levels = image::ImageBuffer::from_fn(256, 256, |x, y| image::Rgba([(256 * y + x) as u16; 4]));
    let mut png = Cursor::new(Vec::new());
    levels.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let picture = Picture::decode("levels.png", png.get_ref()).unwrap();
    let mask = picture.mask(&ImageOptions::new()).unwrap();
    for (level, pixel) in (0..).zip(picture.to_rgba().chunks(4)) {
        let nearest = (f64::from(level) * 255.0 / 65_535.0).round() as u8;
        assert_eq!(
            (pixel, mask.get(level % 256, level / 256)),
            (&[nearest; 4][..], nearest >= 128),
            "{level}"
        );
    }
}

#[test]
fn options_reach_the_library() {
    assert_eq!(hitbox("rgba.png", ImageOptions::new().threshold(1)), Some(Rect::new(5, 1, 18, 16)));
    assert_eq!(
        hitbox("magenta.bmp", ImageOptions::new().background(Background::None)),
        Some(Rect::new(0, 0, 24, 20))
    );
    let white = ImageOptions::new().background(Background::Color([255; 3]));
    assert_eq!(hitbox("landscape.png", white), Some(Rect::new(0, 3, 24, 17)));
}

#[test]
fn frames_and_colours() {
    for name in ["walk.gif", "walk.png", "walk.webp"] {
        let picture = Picture::decode(name, &bytes(name)).unwrap();
        let alphas: Vec<_> = picture.rgba_frames().map(|rgba| rgba[4 * (24 * 4 + 15) + 3]).collect();
        assert_eq!(
            (picture.size(), picture.frames().len(), alphas),
            ((24, 20), 3, vec![0, 255, 0]),
            "{name}"
        );
    }
    for name in ["rgba16.png", "palette.bmp", "opaque.gif"] {
        assert_eq!(
            Picture::decode(name, &bytes(name)).unwrap().to_rgba()[4 * (24 * 3 + 5)..][..4],
            [30, 120, 50, 255]
        );
    }
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let missing = Picture::open("no/orc.png").unwrap_err();
    assert_eq!(
        (missing.to_string().as_str(), missing.io_kind()),
        ("no/orc.png: no such file", Some(ErrorKind::NotFound))
    );
    assert!(
        Picture::open(fixture("pictures")).unwrap_err().to_string().ends_with("it is a folder, not a file")
    );
    assert_eq!(refusal(b""), "orc.png: the file is empty");
    assert_eq!(refusal(b"<html>"), "orc.png: this is not a PNG, GIF, BMP, JPEG or WebP picture");
    assert!(refusal(b"II*\0 and so on").contains("looks like a TIFF"));
    let unknown = load_mask(fixture("pictures/landscape.png"), &ImageOptions::new()).unwrap_err().to_string();
    assert!(unknown.contains("landscape.png: ") && unknown.contains("background="), "{unknown}");
}

#[test]
fn a_file_cut_short_is_refused_unless_all_its_pixels_are_there() {
    for name in sprites() {
        let bytes = bytes(&name);
        let whole: Vec<_> = Picture::decode(&name, &bytes).unwrap().rgba_frames().collect();
        for length in (0..bytes.len()).step_by(3) {
            if let Ok(cut) = Picture::decode(&name, &bytes[..length]) {
                assert!(cut.rgba_frames().eq(whole.iter().cloned()), "{name} at {length}");
            }
        }
        assert!(
            refusal(&bytes[..bytes.len() * 3 / 4]).contains("cut short"),
            "{name}: {}",
            refusal(&bytes[..bytes.len() * 3 / 4])
        );
    }
}

#[test]
fn a_side_above_the_limit_is_refused_from_the_header() {
    let mut gif = bytes("transparent.gif");
    gif[6..8].copy_from_slice(&16_385_u16.to_le_bytes());
    let mut bmp = bytes("magenta.bmp");
    bmp[18..22].copy_from_slice(&16_385_u32.to_le_bytes());
    let mut png = bytes("rgba.png");
    png[16..20].copy_from_slice(&16_385_u32.to_be_bytes());
    let mut sum = flate2::Crc::new();
    sum.update(&png[12..29]);
    png[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    let mut jpeg = bytes("white.jpg");
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 7..frame + 9].copy_from_slice(&16_385_u16.to_be_bytes());
    for bytes in [gif, bmp, png, jpeg] {
        assert_eq!(
            refusal(&bytes),
            "orc.png: the picture is 16385 x 20 px, and the limit is 16384 px a side"
        );
    }
}
