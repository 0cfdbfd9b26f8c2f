//! A position that is shared as a web address.

/// The games that a site's address may name, whose positions mean something else.
const VARIANTS: [&str; 7] =
    ["Crazyhouse", "Antichess", "Atomic", "Horde", "KingOfTheHill", "RacingKings", "ThreeCheck"];

/// Longer than any address of a position.
const MAX_LEN: usize = 2048;

/// Whether `text` starts like a web address, with or without its scheme.
#[inline]
pub(crate) fn is_address(text: &[u8]) -> bool {
    let starts = ["http://", "https://", "www.", "lichess.org/", "chess.com/"];
    starts.iter().any(|start| text.starts_with(start.as_bytes()))
}

/// The FEN in the path or the query of an address.
pub(crate) fn fen_in(address: &str) -> Option<String> {
    let address = address.get(..address.floor_char_boundary(MAX_LEN))?.replace(['_', '+'], " ");
    let escapes = [("%20", " "), ("%2F", "/"), ("%2f", "/")];
    let address = escapes.iter().fold(address, |text, (escape, plain)| text.replace(escape, plain));
    parts(&address).find_map(|part| {
        let (path, fields) = part.split_once(' ').unwrap_or((part, ""));
        let segments: Vec<_> = path.trim_end_matches('/').split('/').collect();
        let ranks = segments.last_chunk::<8>()?;
        let is_rank = |rank: &&str| rank.chars().all(|c| "pnbrqkPNBRQK12345678".contains(c));
        let fields = fields.split('/').next()?;
        ranks.iter().all(is_rank).then(|| format!("{} {fields}", ranks.join("/")))
    })
}

pub(super) fn variant_in(address: &str) -> Option<&'static str> {
    let mut words = parts(address).flat_map(|part| part.split('/'));
    words.find_map(|word| VARIANTS.into_iter().find(|name| name.eq_ignore_ascii_case(word)))
}

fn parts(address: &str) -> impl Iterator<Item = &str> {
    address.split(['?', '&', '=', '#'])
}
