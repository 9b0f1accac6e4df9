//! The third step: what was made and why, where that is in doubt, and why there may be no level at all.

mod advice;
mod doubts;
mod findings;
mod left_out;
mod refusals;

use std::collections::BTreeSet;

use choque::{Filter, Kind};

use advice::distinct;
pub use findings::{Finding, Report};
pub(super) use refusals::{check, with_missing};

use super::bodies::{Bodies, Made};
use super::decide::{LayerPlan, Plan, Role};
use super::parts::Object;
use super::spawn::Spawn;
use crate::affine::Point;
use crate::error::{listed, quoted};
use crate::map::{Editor, Map};

const MAX_MISSING: usize = 20;

/// The report on one map and its layers, without the doubts, which bear on all the maps.
pub(super) fn of_map(map: &Map, layers: &[LayerPlan<'_>], made: &[Made<'_>]) -> Report {
    let findings = layers.iter().zip(made).flat_map(|(plan, made)| {
        made.counts
            .iter()
            .map(|&(decision, tiles, objects)| Finding::new(plan.layer.name(), decision, tiles, objects))
    });
    let mut report = Report { findings: Finding::merged(findings), ..Report::default() };
    let lost =
        layers.iter().filter_map(|plan| match (plan.layer.lost.as_ref()?, plan.is_claimed(), map.editor) {
            (fault, true, _) => Some(format!("{fault}. Its tiles fill their cells")),
            (fault, false, Editor::Tiled) => Some(format!("left out: {fault}")),
            (_, false, Editor::Ldtk) => None,
        });
    let missing = map.layers.iter().filter_map(|layer| layer.missing.as_ref()).chain(&map.missing);
    let missing = lost.chain(missing.map(|fault| format!("left out: {fault}"))).take(MAX_MISSING);
    made.iter()
        .flat_map(|made| made.warnings.clone())
        .chain(missing)
        .for_each(|warning| report.warn(warning));

    let items = layers.iter().filter(|_| map.editor == Editor::Ldtk).flat_map(LayerPlan::placed);
    let unmarked = items.filter(|decided| decided.role().is_none_or(|role| role == Role::Excluded));
    report.left_out = distinct(unmarked.flat_map(|decided| advice::own_names(decided.item)));
    report
}

/// The report on all the maps, from each one's name and its own. Of several maps, a warning that several have is given
/// once.
pub(super) fn of_all(plan: &Plan<'_>, bodies: &Bodies<'_>, own: &[(&str, &Report)]) -> Report {
    let mut report = Report {
        findings: Finding::merged(own.iter().flat_map(|(_, report)| report.findings.clone())),
        left_out: distinct(own.iter().flat_map(|(_, report)| report.left_out.clone())),
        warnings: Vec::new(),
    };
    doubts::all(plan, bodies).into_iter().for_each(|warning| report.warn(warning));
    let (mut seen, is_alone) = (BTreeSet::new(), own.len() == 1);
    for (name, warning) in
        own.iter().flat_map(|(name, report)| report.warnings.iter().map(move |it| (name, it)))
    {
        if seen.insert(warning) {
            report.warn(if is_alone {
                warning.clone()
            } else {
                format!("level {}: {warning}", quoted(name))
            });
        }
    }
    report
}

/// A warning if the centre of the spawn, which is this object, is inside a solid.
pub(super) fn buried(
    spawn: Spawn,
    object: &Object,
    Bodies { world, names, .. }: &Bodies<'_>,
) -> Option<String> {
    let solid_at = |at: Point| {
        let solids = world.query_point(at, Filter::new().kinds(&[Kind::Solid])).ok()?;
        let solid = solids.into_iter().find(|&solid| Some(solid) != object.body)?;
        names.get(&world.tag(solid).ok()?).map(String::as_str)
    };
    let solids: Vec<_> = spawn.around_center().into_iter().map(solid_at).collect::<Option<_>>()?;
    let name =
        [&object.name, &object.class].into_iter().find(|name| !name.is_empty()).unwrap_or(&object.layer);
    let (x, y) = spawn.rect.center();
    Some(format!("the spawn {} at {x:.0}, {y:.0} is inside the solid {}", quoted(name), listed(solids)))
}
