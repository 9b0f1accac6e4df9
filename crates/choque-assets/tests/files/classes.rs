//! The classes of a Tiled project, as Tiled's own source resolves them.

use std::collections::BTreeMap;

use choque::Kind;
use choque_assets::{Level, LevelOptions, Property};
use serde_json::{Value, json};

use crate::rules::{object, objects};
use crate::{load_files, map, tileset};

fn class(name: &str, used_as: &[&str], members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": used_as, "members": members })
}

fn solid(value: bool) -> Value {
    json!([{ "name": "solid", "type": "bool", "value": value }])
}

fn open(text: &str, project: Value, types: &str) -> Level {
    let files = [("map", text), ("art/game", &project.to_string()), ("art/types", types)];
    load_files(&files, &LevelOptions::new().project("art/game")).unwrap()
}

/// An object's properties, and the kind of its body.
fn first(item: String, tile: &str, project: Value, types: &str) -> (BTreeMap<String, Property>, Kind) {
    let text = map(&(tileset(tile) + &objects("Things", &[item, object(3, r#"name="wall""#, "")])));
    let level = open(&text, project, types);
    (level.objects[0].properties.clone(), level.world.kind(level.objects[0].body.unwrap()).unwrap())
}

fn solidity(is_solid: bool) -> (BTreeMap<String, Property>, Kind) {
    ([("solid".into(), Property::Bool(is_solid))].into(), if is_solid { Kind::Solid } else { Kind::Sensor })
}

#[test]
fn an_objects_own_class_outranks_its_tiles() {
    let types = ["Door", "OpenDoor"].map(|name| class(name, &["object", "tile"], solid(name == "Door")));
    let (item, tile) = (object(0, r#"gid="1" type="OpenDoor""#, ""), r#"<tile id="0" type="Door"/>"#);
    assert_eq!(first(item, tile, json!({ "propertyTypes": types }), ""), solidity(false));
}

#[test]
fn a_class_from_the_tile_is_looked_up_for_objects() {
    let project = json!({ "propertyTypes": [class("Crate", &["object"], solid(true))] });
    assert_eq!(
        first(object(0, r#"gid="1""#, ""), r#"<tile id="0" type="Crate"/>"#, project, ""),
        solidity(true)
    );
}

#[test]
fn an_older_projects_object_types() {
    let xml = r#"<objecttypes><objecttype name="Crate"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let project = |file: &str| json!({ "propertyTypes": [], "objectTypesFile": file });
    for types in [xml, &json!([{ "name": "Crate", "properties": solid(true) }]).to_string()] {
        assert_eq!(first(object(0, r#"type="Crate""#, ""), "", project("types"), types), solidity(true));
    }
    let without = open(&map(&objects("Walls", &[object(0, "", "")])), project("lost.xml"), "");
    assert!(without.report.warnings[0].contains("lost.xml: no such file"), "{}", without.report);
}

#[test]
fn items_of_a_list_get_their_defaults_and_members_their_types() {
    let member = |name, kind, value: Value| json!({ "name": name, "type": kind, "value": value });
    let members = [
        member("what", "string", json!("")),
        member("count", "int", json!(1)),
        member("weight", "float", json!(0)),
        member("owner", "object", json!(0)),
    ];
    let project = json!({ "propertyTypes": [class("Drop", &["property"], json!(members))] });
    let xml = r#"<properties><property name="loot" type="list"><item type="class" propertytype="Drop"><properties>
        <property name="what" value="key"/><property name="weight" type="float" value="2"/>
        <property name="owner" type="object" value="7.0"/></properties></item></property></properties>"#;
    let item = json!({ "type": "class", "propertytype": "Drop", "value": { "what": "key", "weight": 2, "owner": 7 } });
    let wall = json!({ "name": "wall", "width": 8, "height": 8, "properties": [member("loot", "list", json!([item]))] });
    let json = json!({ "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [{ "type": "objectgroup", "objects": [wall] }] });
    let drop = [
        ("what".into(), Property::Text("key".into())),
        ("count".into(), Property::Int(1)),
        ("weight".into(), Property::Float(2.0)),
        ("owner".into(), Property::Object(7)),
    ];
    for text in [map(&objects("Walls", &[object(0, "", xml)])), json.to_string()] {
        let loot = &open(&text, project.clone(), "").objects[0].properties["loot"];
        assert_eq!(*loot, Property::List(vec![Property::Class(drop.clone().into())]));
    }
}
