//! Entities, as objects and as art.

use std::rc::Rc;

use choque::Rect;
use serde_json::Value;

use super::definitions::{Definitions, entity_label};
use super::schema::{Entity, EntityDefinition, Field};
use crate::affine::{Affine, Point};
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::json;
use crate::map::{Label, Layer, Object, Stamp};
use crate::property::Property;

pub(super) fn fill(layer: &mut Layer, entities: &[Entity<'_>], definitions: &Definitions<'_>) -> Outcome<()> {
    let mut stamps = Vec::new();
    for entity in entities {
        let locate = |fault: Fault| fault.at(format_args!("entity {}", quoted(&entity.identifier)));
        let Some(def) = definitions.entities.get(&entity.def_uid) else {
            return Err(locate(Fault::new(format!("no definition has its defUid, {}", entity.def_uid))));
        };
        let pivot = entity.pivot.unwrap_or([def.pivot_x, def.pivot_y]);
        let object = object(entity, def, pivot, definitions.budget).map_err(locate)?;
        stamps.extend(stamp(entity, def, &object, pivot, definitions));
        layer.objects.push(object);
    }
    layer.stamps = Some(stamps);
    Ok(())
}

fn object(entity: &Entity<'_>, def: &EntityDefinition, pivot: Point, budget: &Budget) -> Outcome<Object> {
    let Some(px) = entity.px.or(entity.x.zip(entity.y).map(Point::from)) else { refuse!("it has no px") };
    let size = [entity.width.unwrap_or(def.width), entity.height.unwrap_or(def.height)];
    let mut label = entity_label(&entity.identifier, &def.tags);
    budget.charge(512 + label.cost())?;
    for field in &entity.field_instances {
        add_field(&mut label, field, budget)
            .map_err(|fault| fault.at(format_args!("field {}", quoted(&field.identifier))))?;
    }
    Ok(Object {
        iid: entity.iid.clone(),
        label: Rc::new(label),
        position: [0, 1].map(|axis| px[axis] - pivot[axis] * size[axis]),
        size,
        ..Object::default()
    })
}

fn add_field(label: &mut Label, field: &Field<'_>, budget: &Budget) -> Outcome<()> {
    budget.charge(512)?;
    let value = field.value.map_or(Ok(Value::Null), |value| json::value(value.get(), budget))?;
    // A whole float is written without its point.
    let is_float = matches!(field.kind.as_str(), "Float" | "Array<Float>");
    label.properties.insert(field.identifier.clone(), if is_float { float(&value) } else { plain(&value) });
    // Fields have types, so only a Bool says yes or no.
    if !value.is_boolean() {
        label.undecided.insert(field.identifier.clone());
    }
    Ok(())
}

fn plain(value: &Value) -> Property {
    json::property(value, plain)
}

fn float(value: &Value) -> Property {
    value.as_f64().map_or_else(|| json::property(value, float), Property::Float)
}

/// Its tile, which is stretched over it unless its definition asks for the tile's own size or shape.
fn stamp(
    entity: &Entity<'_>,
    def: &EntityDefinition,
    object: &Object,
    pivot: Point,
    definitions: &Definitions<'_>,
) -> Option<Stamp> {
    let tile = entity.tile.as_ref()?;
    let image = definitions.tilesets.get(&tile.tileset_uid?)?.1.clone()?;
    let [x, y, w, h] = tile.src_rect.or_else(|| Some([tile.x?, tile.y?, tile.w?, tile.h?]))?;
    let (own, size) = ([w, h], object.size);
    let stretch = [size[0] / w, size[1] / h];
    let scale = match def.tile_render_mode.as_deref() {
        Some("FitInside") => [stretch[0].min(stretch[1]); 2],
        Some("FullSizeUncropped" | "FullSizeCropped" | "Crop") => [1.0; 2],
        _ => stretch,
    };
    let corner =
        [0, 1].map(|axis| object.position[axis] + pivot[axis] * (size[axis] - scale[axis] * own[axis]));
    let place = Affine::scale(scale).then(Affine::shift(corner));
    Some(Stamp { image, part: Some(part([x, y, w, h])), place, opacity: 1.0, repeat: [false; 2] })
}

/// A rectangle of a picture in whole pixels.
pub(super) fn part(rect: [f64; 4]) -> Rect<i32> {
    let [x, y, w, h] = rect.map(|number| i32::from(number.round() as u16));
    Rect::new(x, y, w, h)
}
