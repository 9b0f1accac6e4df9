//! Taking a declaration apart at its brackets, which all three languages use alike.

/// Each character with its place, and how many brackets are around it. A bracket is outside itself.
fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0_usize, move |depth, (at, c)| {
        let is_arrow = c == '>' && text[..at].ends_with(['-', '=']);
        *depth = depth.saturating_sub(usize::from(")]}>".contains(c) && !is_arrow));
        let around = *depth;
        *depth += usize::from("([{<".contains(c));
        Some((at, c, around))
    })
}

/// The pieces that end in one of `ends` outside all brackets, trimmed, and without a final `,`, `;` or `|`.
pub(super) fn split<'a>(text: &'a str, ends: &str) -> Vec<&'a str> {
    let cuts = depths(text).filter(|&(_, c, depth)| depth == 0 && ends.contains(c)).map(|(at, ..)| at + 1);
    let mut start = 0;
    let pieces = cuts.chain([text.len()]).map(|end| &text[std::mem::replace(&mut start, end)..end]);
    pieces
        .map(|piece| piece.trim_end_matches([',', ';', '|']).trim())
        .filter(|piece| !piece.is_empty())
        .collect()
}

/// What is before, in and after the first outermost bracket that opens with one of `openers`.
pub(super) fn group<'a>(text: &'a str, openers: &str) -> Option<(&'a str, &'a str, &'a str)> {
    let mut outermost = depths(text).filter(|&(.., depth)| depth == 0);
    let (open, ..) = outermost.find(|&(_, c, _)| openers.contains(c))?;
    let (close, ..) = outermost.next()?;
    Some((text[..open].trim(), text[open + 1..close].trim(), text[close + 1..].trim()))
}
