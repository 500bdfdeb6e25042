//! Writes a WebAssembly module with its JavaScript and types into a folder.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: chuhe-bindgen MODULE FOLDER");
    };
    (wasm_bindgen_cli_support::Bindgen::new().input_path(module).out_name("chuhe").web(true)?)
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
