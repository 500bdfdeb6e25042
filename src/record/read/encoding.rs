//! Tells the encoding of text, which no format declares.

use encoding_rs::{BIG5, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// 平, 进, 進, 退, 炮 and 兵: no Chinese score goes without them.
const GBK_MOVE_WORDS: [u16; 6] = [0xC6BD, 0xBDF8, 0xDF4D, 0xCDCB, 0xC5DA, 0xB1F8];
const BIG5_MOVE_WORDS: [u16; 5] = [0xA5AD, 0xB669, 0xB068, 0xACB6, 0xA74C];
const MOVE_WORD_WEIGHT: i64 = 4;
/// The lead that GBK or Big5 needs to displace the other.
const MARGIN: i64 = 2;

/// The byte order, if `head` is UTF-16 with or without a byte-order mark.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    const SAMPLE: usize = 2048;
    const UNITS_PER_TELLING_ONE: usize = 10;
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let pairs = head[..head.len().min(SAMPLE)].as_chunks().0;
    let count = |unit: fn([u8; 2]) -> u16| {
        let chars = pairs.iter().filter_map(|&pair| char::from_u32(unit(pair).into()));
        chars
            .filter(|c| matches!(c, '\n' | ' '..='9' | 'a'..='z' | '平' | '进' | '進' | '退'))
            .count()
    };
    let (little, big) = (count(u16::from_le_bytes), count(u16::from_be_bytes));
    let is_text = little.max(big) * UNITS_PER_TELLING_ONE > pairs.len() && !pairs.contains(&[0, 0]);
    is_text.then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

/// The encoding of text that keeps ASCII as it is. A doubtful case goes to `expected`.
pub fn detect(bytes: &[u8], expected: &'static Encoding) -> &'static Encoding {
    if is_mostly_utf8(bytes) { UTF_8 } else { detect_legacy(bytes, expected) }
}

/// Like [`detect`], for formats older than UTF-8. It counts each encoding's everyday characters.
pub fn detect_legacy(bytes: &[u8], expected: &'static Encoding) -> &'static Encoding {
    let (mut gbk, mut big5, mut has_high_pair) = (0, 0, false);
    let mut rest = bytes.iter().copied();
    while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
        let Some(trail) = rest.next() else { break };
        let word = u16::from_be_bytes([lead, trail]);
        has_high_pair |= !trail.is_ascii();
        gbk += match (lead, trail) {
            _ if GBK_MOVE_WORDS.contains(&word) => MOVE_WORD_WEIGHT,
            (0xA1 | 0xA3 | 0xB0..=0xD7, 0xA1..) => 1,
            _ => 0,
        };
        big5 += match (lead, trail) {
            _ if BIG5_MOVE_WORDS.contains(&word) => MOVE_WORD_WEIGHT,
            (..0xA1, _) | (_, 0x7F..0xA1) => -MOVE_WORD_WEIGHT,
            (0xA1..=0xC6, 0x40..) => 1,
            _ => 0,
        };
    }
    let is_valid = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    };
    match gbk - big5 {
        _ if !has_high_pair && !is_valid(GB18030) => WINDOWS_1252,
        MARGIN.. => GB18030,
        lead if lead <= -MARGIN || expected == BIG5 => BIG5,
        _ => GB18030,
    }
}

/// Whether `bytes` are UTF-8, perhaps cut off or damaged in a few places.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    const CHARACTERS_PER_ERROR: usize = 3;
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return true;
    }
    let (mut characters, mut errors) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        characters += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        errors += usize::from(!chunk.invalid().is_empty());
    }
    characters >= CHARACTERS_PER_ERROR * errors
}

#[cfg(test)]
mod tests {
    use encoding_rs::GBK;

    use super::*;

    #[test]
    fn short_texts_are_told_apart() {
        for text in ["炮二平五", "1. 馬二進三 馬８進７", "[Event \"全國象棋個人賽\"] h2e2"]
        {
            for encoding in [UTF_8, GBK, BIG5] {
                let bytes = encoding.encode(text).0;
                assert_eq!(detect(&bytes, GB18030).decode(&bytes).0, text, "{encoding:?}");
            }
            let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            assert_eq!(utf16(&bytes), Some(UTF_16BE));
            assert_eq!(utf16(text.as_bytes()), None);
        }
        assert_eq!(detect(b"[Red \"Jos\xe9\"]", GB18030), WINDOWS_1252);
    }
}
