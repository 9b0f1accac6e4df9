//! Measurements, as tables and as JSON.

use std::fmt::Write;

#[derive(Clone)]
pub struct Measurement {
    pub row: String,
    pub scene: String,
    pub peer: String,
    /// Nanoseconds, or bytes.
    pub ours: f64,
    pub theirs: f64,
    /// The least ratio that meets the target.
    pub target: f64,
    /// The lowest and the highest ratio of all runs.
    range: [f64; 2],
    is_bytes: bool,
}

impl Measurement {
    pub fn new(row: &str, scene: impl ToString, peer: &str, [ours, theirs]: [f64; 2], target: f64) -> Self {
        Self {
            row: row.into(),
            scene: scene.to_string(),
            peer: peer.into(),
            ours,
            theirs,
            target,
            range: [theirs / ours; 2],
            is_bytes: false,
        }
    }

    pub fn in_bytes(self) -> Self {
        Self { is_bytes: true, ..self }
    }

    pub fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }

    fn amount(&self, value: f64) -> String {
        match value {
            _ if self.is_bytes => format!("{value:.0} B"),
            1e8.. => format!("{:.0} ms", value / 1e6),
            1e6.. => format!("{:.2} ms", value / 1e6),
            1e3.. => format!("{:.1} µs", value / 1e3),
            _ => format!("{value:.0} ns"),
        }
    }
}

pub const MEAN: &str = "geometric mean";

/// Appends the geometric mean of a row's scenes.
pub fn with_mean(mut scenes: Vec<Measurement>, target: f64) -> Vec<Measurement> {
    let mean = |of: fn(&Measurement) -> f64| {
        (scenes.iter().map(|scene| of(scene).ln()).sum::<f64>() / scenes.len() as f64).exp()
    };
    let means = [mean(|scene| scene.ours), mean(|scene| scene.theirs)];
    let is_one_peer = scenes.iter().all(|scene| scene.peer == scenes[0].peer);
    let peer = if is_one_peer { &scenes[0].peer } else { "the faster peer" };
    scenes.push(Measurement::new(&scenes[0].row, MEAN, peer, means, target));
    scenes
}

/// Each scene as it was in the run with its median ratio.
pub fn medians(runs: &[Vec<Measurement>]) -> Vec<Measurement> {
    let median = |at: usize| {
        let mut all: Vec<_> = runs.iter().map(|run| &run[at]).collect();
        all.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        Measurement {
            range: [0, all.len() - 1].map(|at| all[at].ratio()),
            ..all[(all.len() - 1) / 2].clone()
        }
    };
    (0..runs[0].len()).map(median).collect()
}

pub fn tables(measurements: &[Measurement]) -> String {
    let mut text =
        "| Row | Scene | choque | Beside | Its figure | Ratio | Target |\n|---|---|--:|---|--:|--:|---|"
            .to_owned();
    for each in measurements {
        let Measurement { row, scene, peer, target, .. } = each;
        let (ours, theirs, ratio) = (each.amount(each.ours), each.amount(each.theirs), each.ratio());
        let verdict = if ratio >= *target { "" } else { ", **missed**" };
        let target = (target * 100.0).round() / 100.0;
        let _ = write!(
            text,
            "\n| `{row}` | {scene} | {ours} | {peer} | {theirs} | {ratio:.2}× | {target}×{verdict} |"
        );
    }
    text
}

pub fn json(measurements: &[Measurement]) -> String {
    let entry = |each: &Measurement| {
        let Measurement { row, scene, peer, ours, theirs, target, range, .. } = each;
        serde_json::json!({
            "row": row, "scene": scene, "ratio": each.ratio(), "target": target,
            "peer": peer, "ours": ours, "theirs": theirs, "range": range,
        })
    };
    format!("{:#}", measurements.iter().map(entry).collect::<serde_json::Value>())
}
