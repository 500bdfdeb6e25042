//! One small game, laid out by the descriptions of the binary formats that chuhe only reads.

pub const RED: &str = "红方";
/// Black starts, although each header says Red.
pub const MOVE_TEXT: &str = "{开局} 1... d9d8 (1... d9e9 {变}) 2. a0a8 1-0";

/// A point as file and rank.
type At = (u8, u8);
const RED_KING: At = (5, 0);
const RED_ROOK: At = (0, 0);
const BLACK_KING: At = (3, 9);

/// From, to, whether a reply and an alternative follow, and the comment.
const NODES: [(At, At, bool, bool, &str); 4] = [
    ((0, 0), (0, 0), true, false, "开局"),
    (BLACK_KING, (3, 8), true, true, ""),
    (RED_ROOK, (0, 8), false, false, ""),
    (BLACK_KING, (4, 9), false, false, "变"),
];

fn put(bytes: &mut [u8], offset: usize, data: &[u8]) {
    bytes[offset..][..data.len()].copy_from_slice(data);
}

pub fn scrambled_xqf(version: u8) -> Vec<u8> {
    let (mask, ors, keys) = (0x5A, [0x81, 0x42, 0x24, 0x18], [200_u8, 77, 130, 105]);
    let mix = |key: u8, factor: u8| ((54 * u32::from(key).pow(2) + 221) * u32::from(factor)) as u8;
    let piece_key = mix(keys[1], keys[1]);
    let from_key = mix(keys[2], piece_key);
    let to_key = mix(keys[3], from_key);
    let length_key = (256 * u32::from(keys[0]) + u32::from(keys[1])) % 32000 + 767;
    let square = |(file, rank): At| 10 * file + rank;
    let gbk = |text| encoding_rs::GBK.encode(text).0;

    let mut pieces = [0xFF; 32];
    [pieces[0], pieces[4], pieces[20]] = [RED_ROOK, RED_KING, BLACK_KING].map(square);
    if version >= 12 {
        pieces.rotate_left((usize::from(piece_key) + 1) % 32);
    }
    let mut bytes = vec![0; 1024];
    put(&mut bytes, 0, &[b'X', b'Q', version, mask]);
    put(&mut bytes, 8, &[ors, keys].concat());
    put(&mut bytes, 0x10, &pieces.map(|stored| stored.wrapping_add(piece_key)));
    bytes[0x33] = 1;
    bytes[0x130] = gbk(RED).len() as u8;
    put(&mut bytes, 0x131, &gbk(RED));

    for (from, to, reply, alternative, comment) in NODES {
        let flags = [reply, alternative, !comment.is_empty()].map(u8::from);
        bytes.push((square(from) + 24).wrapping_add(from_key));
        bytes.push((square(to) + 32).wrapping_add(to_key));
        bytes.extend([flags[0] << 7 | flags[1] << 6 | flags[2] << 5, 0]);
        if !comment.is_empty() {
            bytes.extend((gbk(comment).len() as u32 + length_key).to_le_bytes());
            bytes.extend_from_slice(&gbk(comment));
        }
    }
    for (index, byte) in bytes[1024..].iter_mut().enumerate() {
        let text = b"[(C) Copyright Mr. Dong Shiwei.]"[index % 32];
        *byte = byte.wrapping_add(text & (ors[index % 4] | (keys[index % 4] & mask)));
    }
    bytes
}

pub fn cbr(version: u8) -> Vec<u8> {
    cbr_of(version, RED)
}

fn cbr_of(version: u8, red: &str) -> Vec<u8> {
    let (red_offset, result, base) =
        if version == 1 { (948, 1820, 1856) } else { (1076, 2076, 2112) };
    let cell = |(file, rank): At| 9 * (9 - rank) + file;
    let square = |at: At| if version == 1 { 16 * at.0 + 9 - at.1 } else { cell(at) };
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();

    let mut bytes = vec![0; base + 102];
    put(&mut bytes, 0, b"CCBridge Record\0");
    put(&mut bytes, red_offset, &utf16(&format!("{red}\0junk")));
    [bytes[19], bytes[result], bytes[base], bytes[base + 4]] = [version, 1, 1, 1];
    for (at, code) in [(RED_ROOK, 0x11), (RED_KING, 0x15), (BLACK_KING, 0x25)] {
        bytes[base + 8 + usize::from(cell(at))] = code;
    }
    for (from, to, reply, alternative, comment) in NODES {
        let flags = [!reply, alternative, !comment.is_empty()].map(u8::from);
        bytes.extend([flags[0] | flags[1] << 1 | flags[2] << 2, 0, square(from), square(to)]);
        if !comment.is_empty() {
            bytes.extend((utf16(comment).len() as u32).to_le_bytes());
            bytes.extend(utf16(comment));
        }
    }
    bytes
}

/// A live record, a deleted one, and one that the list puts first; the fourth slot is unused.
pub fn cbl() -> Vec<u8> {
    let mut bytes = vec![0; 66624 + 4 * 276];
    put(&mut bytes, 0, b"CCBridgeLibrary\0\x03");
    bytes[60] = 4;
    let slots = [([7, 1, 2], RED), ([5, 2, 1], "deleted"), ([7, 0, 1], "first")];
    for (slot, (words @ [_, _, blocks], red)) in slots.into_iter().enumerate() {
        put(&mut bytes, 66624 + 276 * slot, &words.map(u32::to_le_bytes).concat());
        let mut record = cbr_of(2, red);
        record.resize(4096 * blocks as usize, 0);
        bytes.extend(record);
    }
    bytes
}
