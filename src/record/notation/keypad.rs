//! XQStudio's four digits for a number pad: `6225` is 炮二平五.

/// King, advisor, elephant, rook, horse, cannon and pawn, from the key 1.
const PIECES: &[u8] = b"KAERHCP";
/// By the column of the key.
const DIRECTIONS: [char; 3] = ['+', '.', '-'];

/// The same move in WXF.
pub(super) fn to_wxf(text: &str) -> Option<String> {
    let digits = text.chars().map(|c| super::narrow(c).to_digit(10).filter(|&it| it > 0));
    let [first, second, direction, number] = digits.collect::<Option<Vec<_>>>()?[..] else {
        return None;
    };
    let piece = |key: u32| PIECES.get(key as usize - 1).copied().map(char::from);
    let mover = match first {
        8 => format!("+{}", piece(second)?),
        9 => format!("-{}", piece(second)?),
        _ => format!("{}{second}", piece(first)?),
    };
    Some(format!("{mover}{}{number}", DIRECTIONS[(direction as usize - 1) % DIRECTIONS.len()]))
}
