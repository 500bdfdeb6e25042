use engine_tests::{cases, chuhe};
use serde_json::Value;

const CHASE: &str = "4k4/9/1c7/9/9/R8/9/9/9/3K5 w";
const LAP: &str = "a4b4 b7a7 b4a4 a7b7 ";

fn judge(args: &[&str]) -> String {
    let run = chuhe().arg("judge").args(args).env("LANGUAGE", "en").assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

fn json(args: &[&str]) -> Vec<Value> {
    let text = judge(&[args, &["--json"]].concat());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn each_move_has_its_class_victims_and_grounds() {
    for row in cases("move-classes.tsv") {
        let report =
            json(&["--rules", &row["rules"], "--fen", &row["fen"], "--moves", &row["moves"]]);
        let last = report[0]["moves"].as_array().unwrap().last().unwrap();
        assert_eq!(last["class"], row["class"], "{last} in {row:?}");
        assert_eq!(strings(&last["victims"]).join(" "), row["victims"], "{last} in {row:?}");
        let why = last["threats"][0]["means"].as_str().or(last["excuses"][0].as_str());
        assert_eq!(why.unwrap_or_default(), &row["why"], "{last} in {row:?}");
    }
}

#[test]
fn a_verdict_is_read_out_in_either_language() {
    let args = ["--fen", CHASE, "--moves", &LAP.repeat(2), "--lang"];
    let english = judge(&[&args[..], &["en"]].concat());
    assert!(english.is_ascii());
    assert!(english.ends_with(
        "Asian rules: Red loses by perpetual chase.\n\
         Red's rook chases the unprotected cannon on every move; Black's moves are idle; \
         Red must vary.\n\
         The cycle (marked *) starts with Red's move 1 (a4b4).\n"
    ));
    let chinese = judge(&[&args[..], &["zh"]].concat());
    assert!(chinese.contains("车九平八  捉  红车(b4)捉无根的黑炮(b7)"), "{chinese}");
    assert!(
        chinese.contains("红方用车长捉无根炮；黑方均为闲着；红方变着，不变作负。"),
        "{chinese}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_the_language() {
    let run = chuhe().arg("judge").env_clear().env("LANG", "zh_CN.UTF-8").assert();
    run.success().stdout("亚洲规则：对局继续。\n尚无需裁决。\n");
}

#[test]
fn the_three_sets_are_shown_side_by_side() {
    let moves = "b4e4 e9f9 e4b4 f9e9 ".repeat(2);
    let args = ["--fen", "4k4/9/1c7/9/9/1R7/9/9/9/3K5 w", "--moves", &moves, "--all-rules"];
    let verdicts = json(&args).iter().map(|report| report["verdict"].clone()).collect();
    assert_eq!(strings(&verdicts), ["ongoing", "draw", "red-loses"]);
    let text = judge(&[&args[..], &["--lang", "en"]].concat());
    assert!(text.contains("Red alternates check and chase, which is allowed"), "{text}");
    assert!(text.contains("Chinese rules: Red loses by perpetual attack."), "{text}");
}

#[test]
fn a_verdict_that_was_played_through_is_pointed_out() {
    let report = &json(&["--fen", CHASE, "--moves", &(LAP.repeat(2) + "a4a0")])[0];
    assert_eq!(report["verdict"], "ongoing");
    assert_eq!(report["earlier_verdict"]["plies"], 8);
    assert_eq!(report["earlier_verdict"]["verdict"], "red-loses");
}

#[test]
fn each_game_of_a_record_is_judged() {
    let game = |laps| format!("[FEN \"{CHASE}\"]\n\n{}*\n\n", LAP.repeat(laps));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    std::fs::write(&path, game(2) + &game(1)).unwrap();
    let reports = json(&[path.to_str().unwrap()]);
    let verdicts = reports.iter().map(|report| report["verdict"].clone()).collect();
    assert_eq!(strings(&verdicts), ["red-loses", "ongoing"]);
}

#[test]
fn a_record_is_judged_by_its_own_rule_set_unless_another_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    std::fs::write(&path, "[RuleSet \"Chinese\"]\n\nh2e2 *\n").unwrap();
    let path = path.to_str().unwrap();
    assert_eq!(json(&[path, "--moves", "1、马8进7 1-0"])[0]["rules"], "chinese");
    assert_eq!(json(&[path, "--rules", "asian"])[0]["rules"], "asian");
}

#[test]
fn an_illegal_move_is_named_with_its_number_and_rule() {
    for (language, message) in [
        ("en", "chuhe: Red's move 2, `b0d1`, is illegal: the horse's leg is blocked on c0\n"),
        ("zh", "chuhe: 第2回合红方“b0d1”不合规则：c0 处蹩马腿\n"),
    ] {
        let args = ["judge", "--moves", "1. 炮二平五 H8+7 2. b0d1", "--lang", language];
        chuhe().args(args).assert().code(1).stdout("").stderr(message);
    }
}

#[test]
fn the_protocol_judges_the_current_game_by_the_chosen_set() {
    let moves = "b4e4 e9f9 e4b4 f9e9 ".repeat(2);
    let position = format!("position fen 4k4/9/1c7/9/9/1R7/9/9/9/3K5 w moves {moves}");
    for (option, expected) in [
        ("RuleSet value Asian", "Asian rules: draw by repetition."),
        ("RuleSet value Lenient", "Lenient rules: the game goes on."),
        ("Repetition Rule value ChineseRule", "Chinese rules: Red loses by perpetual attack."),
    ] {
        let input = format!("{position}\nsetoption name {option}\njudge\nquit\n");
        let run = chuhe().write_stdin(input).assert().success();
        let text = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(text.is_ascii() && text.contains(&format!("info string {expected}")), "{text}");
    }
}
