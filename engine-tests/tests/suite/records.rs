//! Reading and writing records through the library.

use std::io::{Cursor, Read, repeat};

use chuhe::board::Position;
use chuhe::record::{Encoding, Glyph, Notation, Reader, Record};
use engine_tests::cases;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::record_files::{MOVE_TEXT, RED, cbl, cbr, scrambled_xqf};

/// The games that were read, and every message.
fn read(input: impl Read + Send + 'static) -> (Vec<Record>, String) {
    read_as(input, None)
}

fn read_as(input: impl Read + Send + 'static, encoding: Option<Encoding>) -> (Vec<Record>, String) {
    let (mut records, mut faults) = (Vec::new(), Vec::new());
    match Reader::new_as(input, encoding) {
        Ok(reader) => reader.for_each(|entry| {
            faults.extend(entry.warnings);
            records.extend(entry.sound_part);
            entry.record.map_or_else(|fault| faults.push(fault), |record| records.push(record));
        }),
        Err(fault) => faults.push(fault),
    }
    (records, faults.iter().map(|fault| format!("{fault}\n")).collect())
}

fn read_bytes(bytes: &[u8]) -> (Vec<Record>, String) {
    read(Cursor::new(bytes.to_vec()))
}

pub fn only_record(bytes: &[u8]) -> Record {
    let (mut records, messages) = read_bytes(bytes);
    assert_eq!((records.len(), &*messages), (1, ""), "{}", String::from_utf8_lossy(bytes));
    records.remove(0)
}

fn move_text(records: &[Record]) -> String {
    let one = |record: &Record| {
        let pgn = record.to_pgn(Notation::Iccs);
        pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    records.iter().map(one).collect::<Vec<_>>().join(" | ")
}

fn text_cases() -> impl Iterator<Item = (engine_tests::Row, String)> {
    cases("records.tsv").into_iter().map(|row| {
        let text = row["text"].replace("\\n", "\n").replace("\\t", "\t").replace("\\r", "\r");
        (row, text)
    })
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn text_is_read_as_people_write_it_in_any_encoding() {
    let mut wrong = Vec::new();
    for (row, text) in text_cases() {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let gbk = encoding_rs::GBK.encode(&text).0.into();
        let mut forms = vec![(text.clone().into_bytes(), None), (gbk, None)];
        // It is no text that a person would save again.
        if &row["name"] != "CHE" {
            forms.push((utf16(&text), "utf-16le".parse().ok()));
            let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            forms.extend(
                [big_endian, utf16(&text), utf16(&windows), windows.into_bytes()]
                    .map(|bytes| (bytes, None)),
            );
        }
        for (form, (bytes, encoding)) in forms.into_iter().enumerate() {
            let (records, messages) = read_as(Cursor::new(bytes), encoding);
            let as_told = messages.contains(&row["message"])
                && messages.is_empty() == row["message"].is_empty();
            if move_text(&records) != row["games"] || !as_told {
                wrong.push(format!("{} {form}: {} {messages}", &row["name"], move_text(&records)));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn each_game_of_joined_files_has_its_own_encoding() {
    let text = "[Red \"許銀川\"]\n1. 炮二平五 馬８進７\n";
    let encodings = [encoding_rs::BIG5, encoding_rs::UTF_8, encoding_rs::GBK];
    let (records, _) = read_bytes(&encodings.map(|encoding| encoding.encode(text).0).concat());
    let names: Vec<_> = records.iter().map(|record| record.tags.get("Red")).collect();
    assert_eq!(names, [Some("許銀川"); 3]);
}

#[test]
fn only_bad_bytes_get_a_warning_and_not_the_character_that_stands_for_them() {
    assert_eq!(read_bytes("1. 炮二平五 {a \u{fffd}}".as_bytes()).1, "");
    assert!(read_bytes(&["1. 炮二平五 {a ".as_bytes(), b"\xff}"].concat()).1.contains("replaced"));
}

#[test]
fn western_names_are_not_taken_for_chinese() {
    let record = only_record(b"[Red \"J\xf6rg M\xfcller\"]\n1. h2e2");
    assert_eq!(record.tags.get("Red"), Some("Jörg Müller"));
}

#[test]
fn a_given_encoding_overrules_the_content() {
    // These bytes are valid UTF-8 too.
    let file = encoding_rs::GBK.encode("[Event \"学习\"]\n1. h2e2").0.into_owned();
    let run = engine_tests::chuhe()
        .args(["convert", "--json", "--input-encoding", "GBK"])
        .write_stdin(file)
        .assert();
    assert!(String::from_utf8_lossy(&run.success().get_output().stdout).contains("学习"));
    let marked = Cursor::new("\u{feff}[Event \"学习\"]\n1. h2e2");
    assert_eq!(read_as(marked, "gbk".parse().ok()).0[0].tags.get("Event"), Some("学习"));
}

#[test]
fn a_quote_in_a_table_takes_in_lines_but_never_other_rows() {
    const FEN: &str = "3k5/9/9/9/9/9/9/9/R8/4K4 w";
    let titles = |rows: [&str; 2]| {
        let (records, messages) =
            read_bytes(format!("title\tfen\n{}\t{FEN}\n{}\t{FEN}\n", rows[0], rows[1]).as_bytes());
        (
            records.iter().map(|it| it.tags.get("title").unwrap().to_owned()).collect::<Vec<_>>(),
            messages,
        )
    };
    assert_eq!(
        titles(["\"two\nlines\"", "a 5\" board"]),
        (vec!["two lines".into(), "a 5\" board".into()], String::new())
    );
    assert_eq!(
        titles(["\"never closed", "next"]),
        (vec!["\"never closed".into(), "next".into()], String::new())
    );
    let (records, messages) = titles(["\"never\never\nclosed", "next"]);
    assert!(records.is_empty() && messages.contains("line 2: a quote opens"), "{messages}");
}

#[test]
fn remarks_spaces_and_inner_quotes_in_a_table_lose_nothing() {
    for (table, title) in [
        ("title,fen\n# a,\"remark\n\"#1\",FEN", "#1"),
        ("\"fen\", \"title\"\n\"FEN\", \"a, b\"", "a, b"),
        ("title\tfen\n\"Seven\" stars\tFEN", "\"Seven\" stars"),
    ] {
        let record = only_record(table.replace("FEN", "3k5/9/9/9/9/9/9/9/R8/4K4 w").as_bytes());
        assert_eq!(record.tags.get("title"), Some(title));
    }
}

#[test]
fn a_parenthesis_without_a_partner_is_not_written_where_other_programs_would_count_it() {
    let record = only_record("1. h2e2 {1) 也可 (a) 或 (b} h9g7".as_bytes());
    assert_eq!(move_text(&[record]), "1. h2e2 {1） 也可 (a) 或 （b} 1... h9g7 *");
}

#[test]
fn repeated_tags_and_the_cause_of_a_result_are_kept() {
    let record =
        only_record("[Annotator \"甲\"]\n[Annotator \"乙\"]\n1. h2e2 红方超时判负".as_bytes());
    let tags: Vec<_> = record.tags.iter().collect();
    assert_eq!(tags, [("Annotator", "甲; 乙"), ("Termination", "红方超时判负")]);
}

#[test]
fn a_bad_move_in_a_binary_file_spares_what_does_not_follow_it() {
    const THIRD_MOVE: usize = 1024 + 3 * 8;
    let mut bytes = only_record(b"1. h2e2 (1. c3c4 g6g5) h9g7 2. h0g2 i9h9").to_xqf().0;
    assert_eq!(bytes[1024..][..4], [0x18, 0x20, 0xF0, 0xFF]);
    bytes[THIRD_MOVE + 1] += 1;
    let (records, messages) = read_bytes(&bytes);
    assert_eq!(move_text(&records), "1. h2e2 (1. c3c4 g6g5) 1... h9g7 *");
    assert!(messages.starts_with("move 2 of Red"), "{messages}");
}

#[test]
fn no_move_number_is_taken_for_a_move() {
    let shuffle = "h0g2 {a} h9g7 {b} g2h0 {c} g7h9 {d} ".repeat(600);
    let record = only_record(shuffle.as_bytes());
    for &notation in Notation::ALL {
        let pgn = record.to_pgn(notation);
        for text in [pgn.replace(". ", "."), record.to_text(notation), pgn] {
            assert!(only_record(text.as_bytes()).moves().eq(record.moves()), "{notation}");
        }
    }
}

#[test]
fn colours_and_no_break_spaces_are_not_part_of_a_name() {
    let record = only_record("\x1b[32m[Red \"a\u{a0}b\"]\x1b[0m\n1. h2e2".as_bytes());
    assert_eq!(record.tags.get("Red"), Some("a b"));
}

#[test]
fn a_long_file_gives_every_game_in_order_around_a_damaged_one() {
    const GAMES: usize = 1200;
    let padding = "x".repeat(1000);
    let game = |round| {
        let first = if round == GAMES / 2 { "a0a5" } else { "h2e2" };
        format!("[Round \"{round}\"]\n1. {first} {{{padding}}} h9g7 *\n")
    };
    let (records, messages) = read_bytes((0..GAMES).map(game).collect::<String>().as_bytes());
    let rounds = records.iter().map(|it| it.tags.get("Round").unwrap().parse::<usize>().unwrap());
    assert!(rounds.eq((0..GAMES).filter(|&round| round != GAMES / 2)));
    assert!(messages.starts_with("line 1202: move 1 of Red") && messages.lines().count() == 1);
}

#[test]
fn binary_formats_are_read() {
    let xqf = [11, 12, 18].map(scrambled_xqf);
    for bytes in xqf.into_iter().chain([cbr(1), cbr(2)]) {
        let record = only_record(&bytes);
        assert_eq!(record.tags.get("Red"), Some(RED));
        assert_eq!(move_text(&[record]), MOVE_TEXT);
    }
    let (records, messages) = read_bytes(&cbl());
    let names: Vec<_> = records.iter().map(|record| record.tags.get("Red").unwrap()).collect();
    assert_eq!((names, &*messages), (vec!["first", RED], ""));
}

#[test]
fn no_cut_of_a_binary_file_passes_in_silence() {
    for bytes in [scrambled_xqf(18), only_record(&cbr(2)).to_xqf().0, cbr(1), cbr(2)] {
        for length in 0..bytes.len() {
            assert_ne!(read_bytes(&bytes[..length]).1, "", "{length} of {}", bytes.len());
        }
    }
}

#[test]
fn limits_are_named() {
    let nested = |depth| format!("h2e2 {}{}", "(c3c4 ".repeat(depth), ")".repeat(depth));
    only_record(nested(Record::MAX_NESTING).as_bytes());
    assert!(read_bytes(nested(Record::MAX_NESTING + 1).as_bytes()).1.contains("nest at most"));
    let shuffle = "h0g2 h9g7 g2h0 g7h9 ".repeat(5001);
    assert!(read_bytes(shuffle.as_bytes()).1.contains("at most 20000 plies"));
    assert!(read(repeat(b'a')).1.contains("a line may take at most"));
    assert!(read(b"XQ".chain(repeat(0))).1.contains("a game may take at most"));
}

/// A tree of random moves, with `text` for a name and for some comments.
fn any_record() -> impl Strategy<Value = Record> {
    let text = r#"([a1 炮"\\\[\];%*$#\n]|\(\)|h2e2|1-0|\n\[Event "x"\]){1,8}"#;
    let steps = prop::collection::vec((any::<[Index; 2]>(), 0..10_u8), 0..60);
    (steps, text, any::<bool>()).prop_map(|(steps, text, black_starts)| {
        let start = if black_starts { Position::start().flipped() } else { Position::start() };
        let mut record = Record::new(start);
        record.tags.set("Red", &text);
        let mut places = vec![record.root()];
        for ([place, choice], dice) in steps {
            let at = if dice < 3 { *place.get(&places) } else { places[places.len() - 1] };
            let moves = at.position().legal_moves();
            if dice % 3 == 0 {
                record.add_comment(at.node(), &text);
            }
            if !moves.is_empty() {
                places.push(record.play(&at, *choice.get(&moves)).unwrap());
                if dice == 9 {
                    record.add_glyph(places[places.len() - 1].node(), Glyph(place.index(20) as u8));
                }
            }
        }
        record
    })
}

fn samples() -> &'static [Vec<u8>] {
    static SAMPLES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
        let binary = [scrambled_xqf(18), only_record(&cbr(2)).to_xqf().0, cbr(1), cbr(2), cbl()];
        let texts = text_cases().flat_map(|(_, text)| [utf16(&text), text.into_bytes()]);
        texts.chain(std::iter::repeat_n(binary, 8).flatten()).collect()
    });
    &SAMPLES
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_record_survives_every_format(record in any_record()) {
        let json = record.to_json(Notation::Wxf);
        let parsed: serde_json::Value = serde_json::from_str(&json).unwrap();
        prop_assert_eq!(parsed["tags"]["Red"].as_str(), record.tags.get("Red"));
        prop_assert_eq!(json.matches(r#"{"move":"#).count(), record.move_count());
        for &notation in Notation::ALL {
            for text in [record.to_pgn(notation), record.to_text(notation)] {
                prop_assert_eq!(&only_record(text.as_bytes()).to_json(Notation::Wxf), &json, "{}", text);
            }
        }
        let from_xqf = only_record(&record.to_xqf().0);
        prop_assert!(from_xqf.moves().eq(record.moves()));
        prop_assert_eq!(from_xqf.move_count(), record.move_count());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10_000, rng_seed: RngSeed::Fixed(2), ..Default::default() })]

    #[test]
    fn damaged_files_give_games_or_a_message(
        sample: Index,
        edits in prop::collection::vec((0..5_u8, any::<[Index; 2]>(), any::<u8>()), 1..5),
    ) {
        let mut bytes = sample.get(samples()).clone();
        for (kind, [place, other], byte) in edits {
            // Most of a binary file is padding, so aim at the bytes in use.
            let used: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
            let Some(&at) = (!used.is_empty()).then(|| place.get(&used)) else { break };
            match kind {
                0 => bytes.truncate(at),
                1 => bytes[at] = byte,
                2 => bytes[at] = *other.get(b"{}()[]\"\\;*/.:$<&\n 019"),
                3 => drop(bytes.remove(at)),
                _ => drop(bytes.splice(at..at, other.get(samples()).iter().copied().take(byte.into()))),
            }
        }
        let (records, messages) = read_bytes(&bytes);
        prop_assert!(!records.is_empty() || !messages.is_empty());
        for record in records {
            prop_assert_eq!(only_record(&record.to_xqf().0).move_count(), record.move_count());
        }
    }
}
