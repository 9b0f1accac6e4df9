//! A bar for each row's comparison with a peer, on a logarithmic scale.

use std::fmt::Write;

use crate::report::{MEAN, Measurement};

const CHARTED: &[&str] = &[
    "pairs",
    "pairs-threads",
    "queries",
    "queries-many",
    "rays",
    "rays-many",
    "movers",
    "movers-plain",
    "movers-tiles",
    "walkers",
    "movers-round",
    "save",
    "paths",
    "levels",
    "js-movers",
    "js-pairs",
    "js-visible",
    "py-pairs",
    "py-groupcollide",
    "py-mask",
    "py-mask-rotated",
    "py-move",
    "py-steer",
    "py-overlaps",
    "py-from-image",
    "py-paint",
];
const TICKS: [f64; 9] = [0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0];
const LEFT: f64 = 340.0;
const TOP: usize = 64;
const STEP: usize = 26;

fn x_of(ratio: f64) -> f64 {
    LEFT + 105.0 * (ratio / TICKS[0]).max(1.0).log10()
}

pub fn svg(measurements: &[Measurement]) -> String {
    let weakest = |row: &&str| {
        let scenes = measurements.iter().filter(|each| each.row == *row);
        scenes
            .clone()
            .find(|each| each.scene == MEAN)
            .or_else(|| scenes.min_by(|a, b| a.ratio().total_cmp(&b.ratio())))
    };
    let bars: Vec<_> = CHARTED.iter().filter_map(weakest).collect();
    let bottom = TOP + STEP * bars.len();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="920" height="{}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="26" font-size="17" font-weight="bold">How many times as fast as the fastest peer</text>
<text x="16" y="46" fill="#555">Each row's weakest scene, or its mean. An orange bar is slower than its peer.</text>
"##,
        bottom + 32
    );
    for (tick, x) in TICKS.map(|tick| (tick, x_of(tick))) {
        let _ = writeln!(svg, r##"<path d="M{x:.0} {TOP}V{bottom}" stroke="#ddd"/>"##);
        let _ = writeln!(svg, r#"<text x="{x:.0}" y="{}" text-anchor="middle">{tick}×</text>"#, bottom + 18);
    }
    for (bar, y) in bars.iter().zip((TOP + 4..).step_by(STEP)) {
        let (end, ratio) = (x_of(bar.ratio()), bar.ratio());
        let colour = if ratio >= 1.0 { "#3f8f5b" } else { "#e08a2e" };
        let label = format!("{}, {}", bar.row, bar.scene).replace('&', "&amp;").replace('<', "&lt;");
        let _ = writeln!(svg, r#"<text x="{}" y="{}" text-anchor="end">{label}</text>"#, LEFT - 8.0, y + 14);
        let _ = writeln!(
            svg,
            r#"<rect x="{LEFT}" y="{y}" width="{:.0}" height="18" fill="{colour}"/>"#,
            end - LEFT
        );
        let (peer, digits) = (&bar.peer, if ratio < 1.0 { 2 } else { 1 });
        let _ = writeln!(svg, r#"<text x="{:.0}" y="{}">{ratio:.digits$}× {peer}</text>"#, end + 6.0, y + 14);
    }
    svg + "</svg>\n"
}
