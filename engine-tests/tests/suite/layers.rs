//! Imports point down the table of layers in `docs/architecture.md`.

use std::path::{Path, PathBuf};

const LAYERS: &[&[&str]] = &[
    &["board", "elo", "encoding", "sys"],
    &["rules", "nnue"],
    &["record", "tables"],
    &["search"],
    &["mate", "book"],
    &["explain", "engine"],
    &["protocol", "review", "puzzles", "client"],
    &["bindings", "play", "library", "arena", "train"],
    &["cli", "fuzz"],
];

fn layer(module: &str) -> usize {
    let found = LAYERS.iter().position(|modules| modules.contains(&module));
    found
        .unwrap_or_else(|| panic!("`{module}` is in no layer; name one module to a `crate::` path"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

#[test]
fn imports_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src");
    let mut imports = 0;
    for file in sources(&root) {
        let top = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let module = top.trim_end_matches(".rs");
        if matches!(module, "lib" | "main") {
            continue;
        }
        let text = std::fs::read_to_string(&file).unwrap();
        // A link in the documentation may point anywhere.
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        for path in code.flat_map(|line| line.split("crate::").skip(1)) {
            let imported = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(
                imported == module || layer(imported) < layer(module),
                "{file:?} uses {imported}"
            );
            imports += 1;
        }
    }
    assert!(imports > 0);
}
