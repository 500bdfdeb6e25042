//! The core's requests, as functions of a WebAssembly module.

#![cfg(target_family = "wasm")]

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use chuhe::bindings;
use chuhe::search::Signals;
use chuhe::tables::Tables;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../host.js")]
extern "C" {
    /// 1 for a stop, plus 2 for a ponder hit.
    #[wasm_bindgen(js_name = signals)]
    fn signals_of_host() -> u8;
    fn report(text: &str);
}

fn poll(signals: &Signals) {
    let bits = signals_of_host();
    if bits & 1 != 0 {
        signals.stop();
    }
    if bits & 2 != 0 {
        signals.ponder_hit();
    }
}

fn thrown(error: impl Display) -> JsError {
    JsError::new(&format!("{error:#}"))
}

/// They are loaded once, and kept for the module's life.
fn tables(pack: Vec<u8>) -> Result<Arc<Tables>, JsError> {
    Tables::from_pack(pack.leak()).map(Arc::new).map_err(thrown)
}

/// Answers a request that needs no search.
#[wasm_bindgen]
pub fn ask(request: &str, file: Vec<u8>) -> Result<String, JsError> {
    bindings::ask(request, file).map_err(thrown)
}

/// Does the requests that take time.
#[wasm_bindgen]
pub struct Service(bindings::Service);

#[wasm_bindgen]
impl Service {
    /// The settings are JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Self, JsError> {
        bindings::Service::new(settings).map(Self).map_err(thrown)
    }

    /// Whether the tables should be loaded before `request`.
    #[wasm_bindgen(js_name = isNearTables)]
    pub fn is_near_tables(&self, request: &str) -> bool {
        self.0.is_near_tables(request)
    }

    /// Takes the built-in tables.
    #[wasm_bindgen(js_name = setTables)]
    pub fn set_tables(&mut self, pack: Vec<u8>) -> Result<(), JsError> {
        tables(pack).map(|tables| self.0.set_tables(tables))
    }

    /// Reports its progress to the host.
    pub fn run(&mut self, request: &str) -> Result<String, JsError> {
        self.0.run(request, &bindings::polled_signals(poll), &|it| report(&it)).map_err(thrown)
    }
}

struct Host;

impl Write for Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        String::from_utf8_lossy(bytes).lines().for_each(report);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Speaks UCI and UCCI.
#[wasm_bindgen]
pub struct Dialogue(bindings::Dialogue);

#[wasm_bindgen]
impl Dialogue {
    /// At the start position.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        bindings::Dialogue::new(Host, poll).map(Self).map_err(thrown)
    }

    /// Whether the tables should be loaded before the next line.
    #[wasm_bindgen(js_name = isNearTables)]
    pub fn is_near_tables(&mut self) -> bool {
        self.0.is_near_tables()
    }

    /// Takes the built-in tables.
    #[wasm_bindgen(js_name = setTables)]
    pub fn set_tables(&mut self, pack: Vec<u8>) -> Result<(), JsError> {
        tables(pack).map(|tables| self.0.set_tables(tables))
    }

    /// Reports its replies to the host, and returns `false` in JSON after `quit`.
    pub fn run(&mut self, line: &str) -> String {
        self.0.send(line).to_string()
    }
}
