//! `chuhe analyse`, as a user runs it. The errors in these games are plain to any net.

mod files;
mod findings;

use engine_tests::Folder;
use serde_json::Value;

/// Red's fourth move puts a rook where a pawn takes it.
const LOST_ROOK: &str =
    "1. i0i1 h7f7 2. i1d1 h9g7 3. d1d5 b9c7 4. d5c5 c6c5 5. h0g2 i9i8 6. b0c2 0-1";
const LOST_ROOK_PLY: usize = 7;

/// Stdout of a run that must succeed with no complaint.
fn analyse(folder: &Folder, args: &str, stdin: &str) -> String {
    let args = ["analyse", "--depth", "4", "--hash", "1"].into_iter().chain(args.split(' '));
    let (status, out, err) = folder.run(args, stdin);
    let is_quiet = err.lines().all(|line| line.contains("chuhe tables build"));
    assert!(status == 0 && is_quiet, "{err}");
    out
}

fn json(game: &str) -> Value {
    serde_json::from_str(&analyse(&Folder::with(&[]), "--json", game)).unwrap()
}
