//! Bytes to text. No record format declares its encoding, so it is told from the content.

use std::borrow::Cow;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use thiserror::Error;

/// The detector's hint for a place where both GBK and Big5 are usual. `cn` would rule out Big5.
const CHINESE_HINT: &[u8] = b"sg";
/// Characters that are common in records of xiangqi, in both scripts: its terms, and surnames. The
/// detector has too little to go by in a few names, and these settle most such cases.
const FAMILIAR: &str = "\
    象棋红紅黑方先胜勝负負和局赛賽杯盃届屆年月日第卷中国國全省市队隊个個人大师師开開残殘谱譜\
    车車马馬炮兵卒士相帅帥将將平进進退着著杀殺变變好手子的是不一二三四五六七八九十\
    王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾\
    肖田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾賈夏方白邹鄒孟\
    熊秦邱江尹薛段雷侯龙龍史陶黎贺賀顾顧毛郝龚龔邵万萬钱錢严嚴戴莫孔汤湯柳洪申卜赖賴庄莊华華荣榮";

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
        let found = match name.to_ascii_lowercase().as_str() {
            // The code pages of Chinese Windows.
            "cp936" => Some(GBK),
            "cp950" => Some(BIG5),
            _ => encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()),
        };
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
    let guess = detector(bytes).guess(Some(CHINESE_HINT), Utf8Detection::Deny);
    Encoding(most_familiar(bytes, &[GBK], guess, 0))
}

/// The byte order of UTF-16 that has no mark, which the zeros in its spaces, digits and line ends show.
pub fn detect_utf16(head: &[u8]) -> Option<Encoding> {
    const UNITS_PER_ASCII_ONE: usize = 10;
    let units = head.as_chunks().0;
    let ascii = |unit: fn([u8; 2]) -> u16| units.iter().filter(|&&it| unit(it) < 0x80).count();
    let (little, big) = (ascii(u16::from_le_bytes), ascii(u16::from_be_bytes));
    let is_text = little.max(big) * UNITS_PER_ASCII_ONE > units.len() && !units.contains(&[0, 0]);
    is_text.then_some(Encoding(if little >= big { UTF_16LE } else { UTF_16BE }))
}

pub fn detect(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // The detector would say the same, far more slowly.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Unhinted, it takes one Chinese name in four for Russian, Korean or the like. Hinted, it
    // takes Western names for Chinese.
    let detector = detector(bytes);
    if detector.guess(None, Utf8Detection::Allow) == WINDOWS_1252 {
        return most_familiar(bytes, &[GBK, UTF_8], WINDOWS_1252, 1);
    }
    let guess = detector.guess(Some(CHINESE_HINT), Utf8Detection::Allow);
    most_familiar(bytes, &[GBK, UTF_8], guess, 0)
}

/// The detector's `guess`, unless one of the `others` gives over `margin` more [`FAMILIAR`] characters.
fn most_familiar(
    bytes: &[u8],
    others: &[&'static encoding_rs::Encoding],
    guess: &'static encoding_rs::Encoding,
    margin: usize,
) -> &'static encoding_rs::Encoding {
    const SAMPLE_BYTES: usize = 4096;
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let familiar = |encoding: &&'static encoding_rs::Encoding| {
        encoding.decode(sample).0.chars().filter(|&c| !c.is_ascii() && FAMILIAR.contains(c)).count()
            + if *encoding == guess { margin } else { 0 }
    };
    others.iter().copied().chain([guess]).max_by_key(familiar).unwrap_or(guess)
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
        for text in
            ["炮二平五", "[Red \"楊官璘\"]", "胡榮華 柳大華", "[Event \"全國象棋個人賽\"] h2e2"]
        {
            for encoding in [UTF_8, GBK, BIG5] {
                assert_eq!(decode(&encoding.encode(text).0, None), text, "{encoding:?}");
            }
        }
        for text in ["[Red \"Jörg Müller\"]", "[Red \"José\"]"] {
            assert_eq!(decode(&WINDOWS_1252.encode(text).0, None), text);
        }
        let names = GBK.encode("杨官璘 柳大华").0;
        assert_eq!(decode(&names, Some(detect_chinese(&names))), "杨官璘 柳大华");
    }

    #[test]
    fn one_damaged_character_spares_the_rest_of_utf8() {
        let bytes = ["胡荣华 {这是一步好棋".as_bytes(), b"\xe5\xa5}"].concat();
        assert_eq!(decode(&bytes, None), "胡荣华 {这是一步好棋\u{fffd}}");
    }
}
