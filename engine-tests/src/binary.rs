//! Finds the executable under test.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Cargo builds another package's executable only when asked, so ask, in the profile of the tests.
static BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let test = std::env::current_exe().expect("the path of this test");
    let folder = test.ancestors().nth(2).expect("tests run from target/PROFILE/deps");
    let profile = match folder.file_name().and_then(|name| name.to_str()) {
        Some("debug") | None => "dev",
        Some(profile) => profile,
    };
    let status = std::process::Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--workspace", "--bins", "--profile", profile])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    assert!(status.is_ok_and(|status| status.success()), "chuhe did not build");
    folder.join(format!("chuhe{}", std::env::consts::EXE_SUFFIX))
});

/// The path of the built `chuhe`.
pub fn binary() -> &'static Path {
    &BINARY
}

/// A command that runs the built `chuhe`.
pub fn chuhe() -> assert_cmd::Command {
    assert_cmd::Command::new(binary())
}

/// Tests that run in the background of a script inherit an ignored SIGINT, and would pass that on.
#[cfg(unix)]
pub fn let_children_be_interrupted() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
}
