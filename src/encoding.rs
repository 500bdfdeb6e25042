//! Bytes to text. No record format declares its encoding, so it is told from the content.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, GBK, UTF_8, WINDOWS_1252};
use thiserror::Error;

/// The detector's hint for a place where both GBK and Big5 are usual. `cn` would rule out Big5.
const CHINESE_HINT: &[u8] = b"sg";

/// A text encoding. It parses from a name that the web knows it by, such as `gbk`, `big5`,
/// `utf-16le` or `windows-1252`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A name that is no [`Encoding`]'s.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("unknown encoding; try utf-8, gbk, big5, utf-16le or windows-1252")]
#[non_exhaustive]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        found.map(Self).ok_or(UnknownEncoding)
    }
}

/// The text of `bytes`: by their byte order mark, or else in the `given` or the likeliest encoding.
pub fn decode(bytes: &[u8], given: Option<Encoding>) -> Cow<'_, str> {
    given.map_or_else(|| detect(bytes), |given| given.0).decode(bytes).0
}

/// Like [`decode`], for a caller that knows the right text when it sees it, as by a move in it.
/// That beats the detector, which has little to go by in a few words.
pub fn decode_to_match(bytes: &[u8], is_meant: impl Fn(&str) -> bool) -> Cow<'_, str> {
    let mut readings = [UTF_8, GBK, BIG5].into_iter().map(|encoding| encoding.decode(bytes).0);
    readings.find(|text| bytes.is_ascii() || is_meant(text)).unwrap_or_else(|| decode(bytes, None))
}

/// The likeliest encoding in a Chinese format that is older than UTF-8.
pub fn detect_chinese(bytes: &[u8]) -> Encoding {
    Encoding(detector(bytes).guess(Some(CHINESE_HINT), Utf8Detection::Deny))
}

fn detect(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // The detector would say the same, far more slowly.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Unhinted, it takes one Chinese name in four for Russian, Korean or the like. Hinted, it
    // takes Western names for Chinese.
    let detector = detector(bytes);
    match detector.guess(None, Utf8Detection::Allow) {
        western if western == WINDOWS_1252 => western,
        _ => detector.guess(Some(CHINESE_HINT), Utf8Detection::Allow),
    }
}

fn detector(bytes: &[u8]) -> EncodingDetector {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The last character may be cut off.
    detector.feed(bytes, false);
    detector
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_texts_are_told_apart() {
        for text in ["炮二平五", "[Event \"全國象棋個人賽\"] h2e2"] {
            for encoding in [UTF_8, GBK, BIG5] {
                assert_eq!(decode(&encoding.encode(text).0, None), text, "{encoding:?}");
            }
        }
        for text in ["[Red \"Jörg Müller\"]", "[Red \"José\"]"] {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0, None), text);
        }
    }
}
