//! The many ways in which one map may be written.

use std::collections::BTreeMap;
use std::fs;

use choque_assets::{LevelOptions, Property, load_level_with};

use crate::{fixture, is_solid, layer, load, load_files, map, rect, saved, tileset};

#[test]
fn every_encoding_gives_the_same_cells() {
    let level = saved("encodings.tmx", &LevelOptions::new());
    assert_eq!(level.world.bodies().count(), 6);
    for body in level.world.bodies() {
        let ids: Vec<_> = (0..8).map(|at| level.world.tile(body, at % 4, at / 4).unwrap()).collect();
        assert_eq!(ids, [1, 0, 2, 3, 0, 0x8000_0001, 1, 1]);
    }
}

#[test]
fn csv_ids_of_every_length_and_spacing_are_read_exactly() {
    let mut seed = 1_u64;
    let mut random = |below: u64| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) % below
    };
    let (mut ids, mut csv) = (Vec::new(), String::new());
    for _ in 0..300 * 300 {
        let digits = 1 + random(4) as u32;
        let id = if random(99) == 0 { 0xe000_0001 + random(99_999) } else { random(10_u64.pow(digits) + 2) };
        csv += &format!("{id}{}", [",", ",", ",", ",", ", ", ",\r\n", " ,", "\n"][random(8) as usize]);
        ids.push(id as u32);
    }
    let set = r#"<tileset firstgid="1" tilecount="100000"/>"#;
    let level = load(&format!(
        r#"{set}<layer name="Solid" width="300" height="300"><data encoding="csv">{csv}</data></layer>"#
    ))
    .unwrap();
    let body = level.world.bodies().next().unwrap();
    assert!((0..).zip(&ids).all(|(at, &id)| level.world.tile(body, at % 300, at / 300) == Ok(id)));
    assert_eq!(level.report.findings[0].tiles, ids.iter().filter(|&&id| id != 0).count() as u64);
}

#[test]
fn a_map_too_large_to_keep_while_it_is_checked_gives_the_same_cells() {
    let chunks: String = (0..9000)
        .map(|at| {
            format!(r#"<chunk x="{}" y="{}" width="1" height="1">{}</chunk>"#, at % 100, at / 100, at % 3)
        })
        .collect();
    let level = load(&(tileset("") + &layer("Solid", "", &chunks))).unwrap();
    let body = level.world.bodies().next().unwrap();
    assert!((0..9000).all(|at| level.world.tile(body, at % 100, at / 100) == Ok(at as u32 % 3)));
}

#[test]
fn flags_on_an_empty_cell_and_the_hexagonal_flag_mean_nothing() {
    let level = load(&(tileset("") + &layer("Solid", "", "2147483648,268435457,0,1.0"))).unwrap();
    assert_eq!(crate::row(&level), ".#.#");
}

#[test]
fn tiled_s_json_export_gives_the_same_level() {
    for name in ["cave", "flips"] {
        let [xml, json] =
            ["tmx", "json"].map(|ending| saved(&format!("{name}.{ending}"), &LevelOptions::new()));
        assert_eq!(
            (xml.world.checksum(), xml.objects, xml.report),
            (json.world.checksum(), json.objects, json.report)
        );
    }
}

#[test]
fn json_from_before_tiled_1_0() {
    let level = saved("old.json", &LevelOptions::new());
    let probes = [(8.0, 4.0), (24.0, 4.0), (24.0, 12.0), (40.0, 12.0)].map(|(x, y)| is_solid(&level, x, y));
    assert_eq!(probes, [true, false, true, false]);
    assert_eq!(
        (level.objects[0].rect, &level.objects[0].properties["worth"]),
        (rect(32, 0, 16, 16), &Property::Int(2))
    );
}

#[test]
fn properties_keep_their_types_in_both_syntaxes() {
    let xml = map(r#"<objectgroup><object name="wall" width="1" height="1"><properties>
        <property name="note">two&#10;lines &amp; <![CDATA[<more>]]></property>
        <property name="to" type="object" value="7"/><property name="mass" type="float" value="2"/>
        <property name="odd" type="int" value="many"/>
        <property name="loot" type="class"><properties><property name="rare" type="bool" value="true"/></properties></property>
        <property name="path" type="list"><item type="int" value="-3"/><item value="up"/></property>
        </properties></object></objectgroup>"#);
    let json = r#"{"type": "map", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "objectgroup", "objects": [{"name": "wall", "width": 1, "height": 1, "properties": [
        {"name": "note", "type": "string", "value": "two\nlines & \u003cmore>"},
        {"name": "to", "type": "object", "value": 7}, {"name": "mass", "type": "float", "value": 2},
        {"name": "odd", "type": "int", "value": "many"}, {"name": "loot", "type": "class", "value": {"rare": true}},
        {"name": "path", "type": "list", "value": [{"type": "int", "value": -3}, {"type": "string", "value": "up"}]}]}]}]}"#;
    let expected = [
        ("note", Property::Text("two\nlines & <more>".into())),
        ("to", Property::Object(7)),
        ("mass", Property::Float(2.0)),
        ("odd", Property::Text("many".into())),
        ("loot", Property::Class([("rare".into(), Property::Bool(true))].into())),
        ("path", Property::List(vec![Property::Int(-3), Property::Text("up".into())])),
    ];
    let expected = BTreeMap::from(expected.map(|(name, value)| (name.to_owned(), value)));
    for text in [xml.as_str(), json] {
        assert_eq!(
            load_files(&[("map", text)], &LevelOptions::new()).unwrap().objects[0].properties,
            expected
        );
    }
}

#[test]
fn files_as_editors_save_them() {
    for name in ["cave.tmx", "cave.json"] {
        let text =
            fs::read_to_string(fixture("maps").join(name)).unwrap().replace("Exit", "Salida del cañón");
        let utf16 =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
        let mut forms = vec![
            format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
            text.replace(" type=\"platform", " mood='odd' class=\"platform")
                .replace("<point/>", "<point/><x><layer/></x>")
                .into_bytes(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        if name.ends_with("tmx") {
            forms.push(text.replace("UTF-8", "ISO-8859-1").chars().map(|letter| letter as u8).collect());
        }
        for bytes in forms {
            let read = |path: &str| {
                if path == name { Ok(bytes.clone()) } else { fs::read(fixture("maps").join(path)) }
            };
            let level = load_level_with(name, &LevelOptions::new(), read).unwrap();
            assert_eq!(level.objects[3].name, "Salida del cañón");
            assert_eq!(level.world.checksum(), saved(name, &LevelOptions::new()).world.checksum());
        }
    }
}
