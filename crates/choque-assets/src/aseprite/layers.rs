//! Layers, and which of them are drawn.

use std::iter::successors;

use super::cursor::Cursor;
use super::sprite::{BACKGROUND, Layer, Sprite};
use crate::error::{Outcome, listed, quoted, refuse};

/// How strongly a layer is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Strength {
    /// With its opacity, its cel's and its groups'.
    Faded,
    /// Artists make a box see-through only to see the sprite under it, so opacities don't count.
    Full,
}

impl Sprite<'_> {
    pub(super) fn read_layer(&mut self, mut data: Cursor<'_>) -> Outcome<()> {
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;
        let ([flags, kind, depth, _, _, _], opacity) = (data.words()?, data.byte()?);
        let has_opacity = self.flags & if kind == GROUP { 2 } else { 1 } != 0 && flags & BACKGROUND == 0;
        self.ancestors.truncate(depth.into());
        let group = self.ancestors.last().copied();
        let nearest_faded = |group: usize| {
            if self.layers[group].opacity < 255 { Some(group) } else { self.layers[group].faded_group }
        };
        self.layers.push(Layer {
            name: data.skip(3)?.text()?,
            tileset: (kind == TILEMAP).then(|| data.dword()).transpose()?,
            flags,
            opacity: if has_opacity { opacity } else { 255 },
            group,
            faded_group: group.and_then(nearest_faded),
        });
        self.ancestors.push(self.layers.len() - 1);
        Ok(())
    }

    /// For each layer, how it is drawn, if at all. With no `names`, the visible ones that are not boxes are.
    pub(crate) fn select(&self, names: &[String]) -> Outcome<Vec<Option<Strength>>> {
        let is_known = |name: &&String| (0..self.layers.len()).any(|index| self.is_called(index, name));
        if let Some(name) = names.iter().find(|name| !is_known(name)) {
            let known = listed(self.layers.iter().map(|layer| layer.name.as_str()));
            refuse!("there is no layer {}; its layers are {known}", quoted(name));
        }
        let mut choices: Vec<(bool, Strength)> = Vec::new();
        for (index, layer) in self.layers.iter().enumerate() {
            let (in_drawn_group, outer) =
                layer.group.map_or((names.is_empty(), Strength::Faded), |group| choices[group]);
            let strength = if layer.is_box() { Strength::Full } else { outer };
            let is_stray_box = strength != outer;
            let is_named = names.iter().any(|name| self.is_called(index, name));
            choices.push((is_named || (in_drawn_group && layer.is_visible() && !is_stray_box), strength));
        }
        Ok(choices.into_iter().map(|(is_drawn, strength)| is_drawn.then_some(strength)).collect())
    }

    /// By its name, or by the end of a path such as `player/head`, in any letter case.
    fn is_called(&self, index: usize, name: &str) -> bool {
        let mut path =
            successors(Some(&self.layers[index]), |layer| layer.group.map(|group| &self.layers[group]));
        self.layers[index].name.eq_ignore_ascii_case(name)
            || name
                .rsplit('/')
                .all(|part| path.next().is_some_and(|layer| layer.name.eq_ignore_ascii_case(part)))
    }
}
