//! The default tolerance, found from the noise in a picture's margins.
//!
//! A row's margins run from its ends to the first pixel that is clearly no background. Compression leaves ripples
//! there. A soft edge or a shadow only rises toward the sprite, and pale art has no colour that is all but invisible.
//!
//! ```text
//!   contrast along a row     margin            sprite
//!   a JPEG                   0 2 0 5 1 9 3     200
//!   a soft edge              0 0 0 0 4 12 30   200
//!   pale art                 0 0 0 15 15 15    200
//! ```

use super::contrast::Contrast;

/// The most contrast that is ever taken for noise.
pub(super) const MOST: u8 = 40;
/// Contrast up to this is invisible, so an artist has little use for it.
pub(super) const INVISIBLE: u8 = 3;
/// A dip must go down to this, or it is only the shading of pale art.
const DEEP: u8 = 12;

/// A count of pixels for each contrast up to [`MOST`].
type Histogram = [u64; MOST as usize + 1];

/// What the margins hold.
pub(super) struct Noise {
    all: Histogram,
    /// Pixels that are about equal to all their neighbors.
    flat: Histogram,
    /// Dips between faint pixels, and the tips of invisible patches.
    pub(super) ripples: u64,
    /// The contrast of each corner.
    corners: [u8; 4],
}

impl Noise {
    /// The picture must have pixels.
    pub(super) fn of(contrast: &Contrast<'_>) -> Self {
        let (pixels, empty) = (contrast.pixels, [0; MOST as usize + 1]);
        let corners = pixels.corners().map(|at| contrast.at(at));
        let mut noise = Self { all: empty, flat: empty, ripples: 0, corners };
        // Three rows, each with its end pixels repeated, so that every pixel has eight neighbors.
        let width = pixels.width as usize;
        let read = |y: u32, row: &mut [u8]| {
            contrast.fill((0, y.min(pixels.height - 1)), &mut row[1..=width]);
            (row[0], row[width + 1]) = (row[1], row[width]);
        };
        let mut rows = [(); 3].map(|()| vec![0; width + 2]);
        rows[1..].iter_mut().for_each(|row| read(0, row));
        for y in 0..pixels.height {
            rows.rotate_left(1);
            read(y + 1, &mut rows[2]);
            noise.add_margins(&rows);
        }
        noise
    }

    fn add_margins(&mut self, rows: &[Vec<u8>; 3]) {
        // Most rows of most art have no faint pixel at all. A fold is vectorised, and a search is not.
        let has_faint = |row: &Vec<u8>| row.iter().fold(false, |any, it| any | (1..=MOST).contains(it));
        if !rows[..2].iter().any(has_faint) {
            return;
        }
        let (above, row) = (&rows[0][1..], &rows[1][1..rows[1].len() - 1]);
        let left = row.iter().position(|&contrast| contrast > MOST).unwrap_or(row.len());
        let right = row.iter().rposition(|&contrast| contrast > MOST).map_or(row.len(), |last| last + 1);
        // A pixel with no contrast counts only as a dip, which has some above it or to its left.
        for x in (0..left).chain(right..row.len()).filter(|&x| row[x] | rows[1][x] | above[x] > 0) {
            self.add(rows.each_ref().map(|row| [row[x], row[x + 1], row[x + 2]]));
        }
    }

    /// Counts the middle one of nine pixels.
    fn add(&mut self, block @ [[_, up, _], [left, own, right], [_, down, _]]: [[u8; 3]; 3]) {
        let block = block.as_flattened();
        let (least, most) = block.iter().fold((own, own), |(least, most), &it| (least.min(it), most.max(it)));
        let is_dip = (own < left.min(right).max(up.min(down))) & (own <= DEEP) & (most <= MOST);
        let is_tip = (own == most) & (1..=INVISIBLE).contains(&own)
            && block.iter().filter(|&&it| it == 0).count() >= 5;
        self.ripples += u64::from(is_dip | is_tip);
        self.all[usize::from(own)] += 1;
        self.flat[usize::from(own)] += u64::from(most - least <= 2);
    }

    /// 0 for clean art. With noise it is [`MOST`], or less if that keeps a flat pale colour solid.
    pub(super) fn tolerance(&self) -> u8 {
        let keeps_corners = |&gap: &u8| self.corners.iter().all(|&corner| corner <= gap || corner > MOST);
        let mut gaps = (10..=MOST).filter_map(|pale| self.gap_below(pale));
        if self.is_present() { gaps.find(keeps_corners).unwrap_or(MOST) } else { 0 }
    }

    fn is_present(&self) -> bool {
        // Art does use a colour that is three levels off, such as the white of the NES.
        let has_ripples = sum(&self.all, 1, 2) > 0 && 100 * self.ripples >= sum(&self.all, 1, MOST);
        // Compression may shift the colour of whole blocks.
        let is_shifted = self.corners.iter().any(|corner| (1..=INVISIBLE).contains(corner));
        has_ripples || (is_shifted && sum(&self.all, 1, INVISIBLE) >= 32)
    }

    /// A tolerance between the noise and a flat colour of this contrast, if there is one and few pixels lie between.
    fn gap_below(&self, pale: u8) -> Option<u8> {
        let (gap, near) = (pale * 2 / 3, |counts| sum(counts, pale - 1, pale + 1));
        (near(&self.flat) >= 16 && near(&self.all) >= 6 * sum(&self.all, gap, gap + 2)).then_some(gap)
    }
}

fn sum(counts: &Histogram, first: u8, last: u8) -> u64 {
    counts[first.into()..=last.min(MOST).into()].iter().sum()
}
