//! Real files of every format, against what other readers found in them.

use chuhe::board::{Move, Position};
use chuhe::record::{Entry, Notation, Reader, Record};
use engine_tests::{Row, corpus, corpus_path};

fn entries(row: &Row) -> Vec<Entry> {
    let reader = Reader::open(corpus_path("records").join(&row["file"]));
    reader.unwrap_or_else(|fault| panic!("{fault} in {row:?}")).collect()
}

fn assert_main_line(entry: &Entry, row: &Row) {
    let record = match &entry.record {
        Ok(record) => record,
        Err(fault) => {
            let is_card = &row["plies"] == "0" && row["final_fen"].parse::<Position>().is_err();
            return assert!(is_card && fault.is_harmless(), "{fault} in {row:?}");
        }
    };
    assert_eq!(record.moves().count().to_string(), row["plies"], "{row:?}");
    let end = record.main_line().last().map_or(record.root(), |(_, at)| at);
    assert!(end.position().to_string().starts_with(&row["final_fen"]), "{end:?} in {row:?}");
}

fn assert_survives_writing(record: &Record) {
    // A parenthesis without a partner is written in full width.
    let json =
        |record: &Record| record.to_json(Notation::Iccs).replace('（', "(").replace('）', ")");
    let reread = |bytes: Vec<u8>| crate::records::only_record(&bytes);
    for &notation in Notation::ALL {
        assert_eq!(json(&reread(record.to_pgn(notation).into())), json(record));
        assert_eq!(json(&reread(record.to_text(notation).into())), json(record));
    }
    assert_eq!(reread(record.to_xqf().0).to_xqf().0, record.to_xqf().0);
}

#[test]
#[ignore = "needs the corpus"]
fn the_files_of_online_platforms_give_their_moves() {
    for row in corpus("records/expected-more.tsv") {
        let [entry] = &entries(&row)[..] else { panic!("{row:?}") };
        let record = entry.record.as_ref().unwrap_or_else(|fault| panic!("{fault} in {row:?}"));
        let moves: Vec<_> = record.moves().map(|mv| mv.to_string()).collect();
        assert_eq!(moves.join(" "), row["moves"], "{row:?}");
        assert_survives_writing(record);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_file_holds_what_is_expected_and_survives_writing() {
    for row in corpus("records/expected.tsv") {
        if &row["checked_by"] == "none" {
            let fault = Reader::open(corpus_path("records").join(&row["file"])).unwrap_err();
            assert!(
                fault.to_string().contains("format that is not supported"),
                "{fault} in {row:?}"
            );
            continue;
        }
        let entries = entries(&row);
        assert_eq!(entries.len().to_string(), row["games"], "{row:?}");
        assert_main_line(&entries[0], &row);
        if let Ok(record) = &entries[0].record {
            assert!(record.start().to_string().starts_with(&row["start_fen"]), "{row:?}");
        }
        for entry in &entries {
            match &entry.record {
                Ok(record) => assert_survives_writing(record),
                Err(fault) => assert!(fault.is_harmless(), "{fault} in {row:?}"),
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_record_of_every_library_comes_in_list_order() {
    let rows = corpus("records/expected-cbl.tsv");
    for library in rows.chunk_by(|a, b| a["file"] == b["file"]) {
        let mut listed: Vec<&Row> = library.iter().collect();
        listed.sort_by_key(|row| row["listed_number"].parse::<usize>().unwrap());
        let entries = entries(listed[0]);
        assert_eq!(entries.len(), listed.len());
        entries.iter().zip(listed).for_each(|(entry, row)| assert_main_line(entry, row));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn master_games_are_read_a_line_each() {
    let path = corpus_path("games/master-games.txt");
    let as_line = |entry: Entry| {
        let record = entry.record.unwrap();
        let moves: Vec<_> = record.moves().map(|mv| mv.to_string()).collect();
        format!("{}\t{}", record.result, moves.join(" "))
    };
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(Reader::open(&path).unwrap().map(as_line).eq(text.lines()));
}

#[test]
#[ignore = "needs the corpus"]
fn files_that_are_easy_to_misread_give_their_own_game() {
    let text = |moves: Vec<Move>| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
    for row in corpus("faults/expected.tsv") {
        let entry = Reader::open(corpus_path("faults").join(&row["file"])).unwrap().next().unwrap();
        assert!(entry.warnings.is_empty(), "{:?} in {row:?}", entry.warnings);
        if &row["moves"] == "refuse" {
            assert!(entry.record.unwrap_err().line.is_some());
            continue;
        }
        let record = entry.record.unwrap_or_else(|fault| panic!("{fault} in {row:?}"));
        assert_eq!(text(record.moves().collect()), row["moves"], "{row:?}");
        assert!(record.start().to_string().starts_with(&row["fen"]), "{row:?}");
        assert!(row["result"].is_empty() || record.result.as_str() == &row["result"], "{row:?}");
        let in_variations = record.move_count() - record.moves().count();
        assert_eq!(in_variations, row["variation"].split_whitespace().count(), "{row:?}");
    }
}
