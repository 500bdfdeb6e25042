//! Game files, and the form in which a record crosses over: `tags` as pairs, `result`, `fen` and
//! `nodes`. The first node is the start, and each other has the index of its `parent`.

use std::io;

use anyhow::{Context, Result, anyhow, bail};
use base64::prelude::*;
use serde_json::{Value, json};

use super::request::{Request, items};
use crate::record::{Cursor, GameResult, Glyph, Notation, Reader, Record};

pub fn to_json(record: &Record) -> Value {
    let node = |at: &Cursor| {
        let nags = Vec::from_iter(record.glyphs(at.node()).iter().map(|glyph| glyph.0));
        json!({ "comment": record.comment(at.node()), "nags": nags })
    };
    let (mut nodes, mut waiting) = (vec![node(&record.root())], vec![(0, record.root())]);
    while let Some((parent, at)) = waiting.pop() {
        for (mv, next) in record.children(at) {
            let mut object = node(&next);
            (object["parent"], object["move"]) = (parent.into(), mv.to_string().into());
            waiting.push((nodes.len(), next));
            nodes.push(object);
        }
    }
    let tags = Vec::from_iter(record.tags.iter());
    json!({ "fen": record.start().to_string(), "tags": tags, "result": record.result.as_str(), "nodes": nodes })
}

/// The record in the field `game`.
pub fn from_json(request: &Request) -> Result<Record> {
    let game = &request.fields["game"];
    let mut record = Record::new(request.read_fen(&game["fen"])?);
    for pair in items(&game["tags"]) {
        let (name, value) = pair[0].as_str().zip(pair[1].as_str()).context("a tag is text")?;
        record.tags.set(name, value);
    }
    let results =
        [GameResult::RedWins, GameResult::BlackWins, GameResult::Draw, GameResult::Unknown];
    let result = results.into_iter().find(|it| game["result"] == it.as_str());
    record.result = result.context("the result must be 1-0, 0-1, 1/2-1/2 or *")?;
    let mut places = Vec::new();
    for node in items(&game["nodes"]) {
        let at = match node["parent"].as_u64() {
            None => record.root(),
            Some(parent) => {
                let parent: &Cursor =
                    places.get(parent as usize).context("a move has no parent")?;
                record.play(parent, request.read_move(parent.position(), &node["move"])?)?
            }
        };
        record.add_comment(at.node(), node["comment"].as_str().unwrap_or_default());
        for nag in items(&node["nags"]) {
            let number = nag.as_u64().and_then(|it| it.try_into().ok());
            record.add_glyph(at.node(), Glyph(number.context("a NAG is a number up to 255")?));
        }
        places.push(at);
    }
    Ok(record)
}

/// Each entry has what is sound of its `game`, the `error` that cut it, and `warnings`. Games cross as
/// text, so that a large file costs little until one is looked at.
pub fn read(request: &Request, file: Vec<u8>) -> Result<Value> {
    let language = request.language;
    let reader = Reader::new_as(io::Cursor::new(file), request.get("encoding")?);
    let entries = reader.map_err(|fault| anyhow!(language.fault(&fault)))?.map(|entry| {
        let fault = entry.record.as_ref().err();
        let (harmless, error) =
            (fault.filter(|it| it.is_harmless()), fault.filter(|it| !it.is_harmless()));
        let warnings = entry.warnings.iter().chain(harmless).map(|it| language.fault(it));
        let record = entry.record.as_ref().ok().or(entry.sound_part.as_ref());
        json!({
            "game": record.map(|it| to_json(it).to_string()),
            "error": error.map(|it| language.fault(it)),
            "warnings": Vec::from_iter(warnings),
        })
    });
    Ok(entries.collect())
}

/// The `bytes` in Base64, and `warnings` about what the format has no room for.
pub fn write(request: &Request) -> Result<Value> {
    let (record, language) = (from_json(request)?, request.language);
    let notation = |usual| request.get("notation").map(|it| it.unwrap_or(usual));
    let lost = |format, tags: Vec<String>| Vec::from_iter(language.lost_tags(format, &tags));
    let (bytes, warnings) = match request.text("format") {
        "pgn" => (record.to_pgn(notation(Notation::FOR_PGN)?).into(), Vec::new()),
        "text" => (record.to_text(request.notation).into(), Vec::new()),
        "json" => (record.to_json(request.notation).into(), Vec::new()),
        "xqf" => {
            let (bytes, losses) = record.to_xqf();
            (bytes, losses.iter().map(|loss| language.xqf_loss(loss)).collect())
        }
        "cbr" => {
            let (bytes, tags) = record.to_cbr();
            (bytes, lost("CCBridge", tags))
        }
        "dhtmlxq" => {
            let (text, tags) = record.to_dhtmlxq();
            (text.into(), lost("DhtmlXQ", tags))
        }
        other => {
            bail!("the format cannot be {other:?}: expected pgn, xqf, cbr, dhtmlxq, text or json")
        }
    };
    Ok(json!({ "bytes": BASE64_STANDARD.encode(bytes), "warnings": warnings }))
}
