//! The names that formats give to the same facts.

use std::collections::HashMap;

use once_cell::sync::Lazy;

/// Each PGN tag, then what other formats and Chinese headers call it.
const NAMES: [&str; 27] = [
    "Title name 标题 標題 对局名称 對局名稱 棋局标题 名称",
    "Event contest 赛事 賽事 比赛 比賽 比赛名称 赛事名称",
    "Site place 地点 地點 比赛地点 比賽地點",
    "Date 日期 比赛日期 比賽日期 时间 時間",
    "Round 轮次 輪次",
    "Group 组别 組別",
    "Table 台次 臺次",
    "Red white Đỏ 红方 紅方 红方姓名",
    "RedTeam whiteteam 红队 紅隊 红方单位",
    "RedElo whiteelo redrating 红等级分 紅等級分",
    "RedTime 红方用时 紅方用時",
    "Black Đen 黑方 黑方姓名",
    "BlackTeam 黑队 黑隊 黑方单位",
    "BlackElo blackrating 黑等级分 黑等級分",
    "BlackTime 黑方用时 黑方用時",
    "Result recordresult kếtquả 结果 結果 比赛结果 比賽結果 对局结果 棋局结果",
    "Termination endtype resulttype 结束方式 結束方式",
    "TimeControl timerule 时间规则 時間規則",
    "Opening open 开局 開局 布局",
    "Variation",
    "ECCO",
    "Annotator commentator remark 解说 解說 评注 評註 讲评",
    "Author creator 录入 錄入 作者",
    "Referee judge 裁判 裁判员 裁判員",
    "Source from 来源 來源",
    "FEN",
    "Format",
];

/// The PGN tag for a field's name in any format.
pub fn tag_for(name: &str) -> Option<&'static str> {
    static TAGS: Lazy<HashMap<String, &str>> = Lazy::new(|| {
        let aliases = |row: &'static str| {
            let tag = row.split_once(' ').map_or(row, |(tag, _)| tag);
            row.split(' ').map(move |name| (name.to_ascii_lowercase(), tag))
        };
        NAMES.into_iter().flat_map(aliases).collect()
    });
    TAGS.get(&name.to_ascii_lowercase()).copied()
}
