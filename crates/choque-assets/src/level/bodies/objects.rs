//! The bodies of a layer's objects. Each has its own, so that a lift can move.

use choque::{Body, Shape};

use super::builder::{Bodies, Made};
use super::shapes::Shaper;
use super::shares::{Share, Target};
use crate::affine::Affine;
use crate::error::Outcome;
use crate::level::decide::{Decision, LayerPlan, Role};
use crate::map::{Layer, Object, check_reach};

pub(super) fn add<'a>(
    plan: &LayerPlan<'a>,
    shaper: &Shaper<'_>,
    bodies: &mut Bodies<'_>,
    made: &mut Made<'a>,
) -> Outcome<()> {
    // Points are not among the items.
    let mut items = plan.placed().peekable();
    for object in &plan.layer.objects {
        let found =
            items.next_if(|decided| decided.item.object.is_some_and(|item| std::ptr::eq(item, object)));
        let added = add_one(object, plan.layer, found.and_then(|found| found.decision), shaper, bodies, made);
        added.map_err(|fault| fault.at(object.place()))?;
    }
    Ok(())
}

/// What its bodies are tagged with.
pub(super) fn name<'a>(object: &'a Object, layer: &'a Layer) -> &'a str {
    [&object.label.name, object.class()].into_iter().find(|name| !name.is_empty()).unwrap_or(layer.name())
}

fn add_one<'a>(
    object: &Object,
    layer: &Layer,
    decision: Option<Decision<'a>>,
    shaper: &Shaper<'_>,
    bodies: &mut Bodies<'_>,
    made: &mut Made<'a>,
) -> Outcome<()> {
    let shift = Affine::shift(layer.offset);
    let outline = object.outline().placed(shift);
    check_reach(outline.bounds())?;
    let mut first: Option<Body> = None;
    if decision.map_or(outline.has_area(), |decision| decision.role != Role::Excluded) {
        let warn =
            &mut |warning| made.warnings.push(format!("{}: {}: {warning}", layer.place(), object.place()));
        let parts = match object.placed_tile() {
            Some((tile, place)) => shaper.tile(tile, place.then(shift), warn)?,
            None => shaper.outline(&outline, warn)?.into(),
        };
        let shares = match decision {
            Some(decision) => Share::all(decision, Some(parts)),
            None => {
                let target = Target::Sensor { name: String::new(), layers: None };
                vec![Share { target, shapes: Some(parts.all()), one_way: false }]
            }
        };
        for Share { target, shapes, one_way } in shares {
            let Some(mut shapes) = shapes.filter(|shapes| !shapes.is_empty()) else { continue };
            let shape = if shapes.len() == 1 { shapes.remove(0) } else { Shape::group(shapes) };
            first = first.or(Some(bodies.add(shape, name(object, layer), &target, one_way, made)?));
        }
    }
    made.counts.extend(decision.filter(|_| first.is_some()).map(|decision| (decision, 0, 1)));
    made.objects.push((outline.bounds(), first));
    Ok(())
}
