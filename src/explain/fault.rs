//! What is wrong with a record file. The English is that of the error types themselves.

use std::io::ErrorKind;

use super::{Language, illegal};
use crate::board::FenError;
use crate::record::{
    Cause, Damage, Fault, Foreign, Misnumbering, Reader, Record, Section, TreeError, XqfLoss,
};
use crate::rules::Game;

impl Language {
    /// "games.pgn, game 3".
    pub(crate) fn game_in(self, file: &str, number: usize) -> String {
        let file = super::printable(file);
        self.pick(format!("{file}, game {number}"), format!("{file} 第{number}局"))
    }

    /// The line, the move and the cause.
    pub(crate) fn fault(self, fault: &Fault) -> String {
        if self == Self::English {
            return fault.to_string();
        }
        let mut text = fault.line.map(|line| format!("第{line}行：")).unwrap_or_default();
        if let Some(at) = &fault.at {
            text += if at.in_variation { "变着截止于" } else { "" };
            let side = self.side(at.side);
            text += &format!("第{}回合{side}（第{}着）“{}”：", at.number, at.ply, at.text);
        }
        text + &cause(&fault.cause)
    }

    /// The end of the message about a game of which this `part` is kept.
    pub(crate) fn what_was_kept(self, part: &Record) -> String {
        let (plies, moves) = (part.moves().count(), part.move_count());
        match (moves, moves - plies) {
            (0, _) => self.pick("; kept its comment", "；注释已保留").into(),
            (1, 0) => self.pick("; kept the first ply and cut the rest", "；保留了前1着，其后已截去").into(),
            (_, 0) => self.pick(format!("; kept the first {plies} plies and cut the rest"), format!("；保留了前{plies}着，其后已截去")),
            (_, others) => self.pick(
                format!("; cut the line there, and kept a main line of {plies} plies and {others} more in variations"),
                format!("；此后的着法已截去，保留了主变{plies}着及变着{others}着"),
            ),
        }
    }

    pub(crate) fn xqf_loss(self, loss: &XqfLoss) -> String {
        let chinese = match loss {
            XqfLoss::Tags(names) => format!("XQF 无法保存这些标签：{}", names.join("、")),
            XqfLoss::Shortened(name, kept) => format!("XQF 的 {name} 字段太短，已截为“{kept}”"),
        };
        self.pick(loss.to_string(), chinese)
    }

    /// Nothing if there are no such `names`.
    pub(crate) fn lost_tags(self, format: &str, names: &[String]) -> Option<String> {
        let names = Some(names.join(", ")).filter(|it| !it.is_empty())?;
        Some(self.pick(
            format!("{format} has no room for all of {names}"),
            format!("{format} 无法完整保存这些标签：{names}"),
        ))
    }

    /// Why text is no FEN.
    pub(crate) fn bad_fen(self, error: FenError) -> String {
        self.fault(&error.into())
    }
}

fn cause(cause: &Cause) -> String {
    let text = match cause {
        Cause::Io(error) => match error.kind() {
            ErrorKind::NotFound => "文件不存在",
            ErrorKind::PermissionDenied => "没有读取权限",
            _ => &format!("无法读取：{error}"),
        },
        Cause::Empty => "内容为空",
        Cause::NoGame => "没有找到棋谱：其中没有着法、标签或局面",
        Cause::UnknownFormat => {
            "不是已知格式的棋谱（XQF、CBR、CBL、CBF、PGN、WXF、DhtmlXQ、SGF、MXQ、CHE、CCM、CHN、文本）"
        }
        Cause::Unsupported(format) => &format!("暂不支持这种格式：{}", foreign(*format)),
        Cause::Truncated(within) => &format!("文件不完整：数据在{}处中断", section(*within)),
        Cause::Damaged(what) => &format!("文件损坏：{}", damage(what)),
        Cause::GameTooLarge => &format!("一局棋谱最多 {} MiB", Reader::MAX_GAME_MEBIBYTES),
        Cause::LibraryTooLarge => &format!(
            "{} MiB 以上的 CBL 棋库不能通过管道输入，请给出文件名",
            Reader::MAX_STREAMED_LIBRARY_MEBIBYTES
        ),
        Cause::OpenQuote => "这一行的引号没有闭合，后面的行也被并入其中",
        Cause::LineTooLong => &format!("一行文字最多 {} MiB", Reader::MAX_LINE_MEBIBYTES),
        Cause::TooManyWords(most) => &format!("一局文字棋谱最多 {most} 个词"),
        Cause::Fen(error) => &format!("FEN 有误：{}", illegal::fen_in_chinese(*error)),
        Cause::Setup(error) => &format!("初始局面不合法：{}", illegal::setup_in_chinese(*error)),
        Cause::TitleCard(error) => &format!(
            "标题页没有着法且局面不合法，已跳过其局面：{}",
            illegal::setup_in_chinese(*error)
        ),
        Cause::Notation(error) => &illegal::unreadable_in_chinese(*error),
        Cause::Tree(error) => &tree(*error),
        Cause::OffBoard => "走出了棋盘",
        Cause::KingTaken => "已略去最后两着：一方没有应将，将帅被吃",
        Cause::OpenComment => "注释从这里开始，但没有结束",
        Cause::NestedComment => "注释中又有“{”；如果是漏了“}”，部分着法已被当作注释",
        Cause::OpenVariation => "变着从这里开始，但没有结束",
        Cause::StrayClose => "已忽略多余的“)”",
        Cause::LooseVariation => "已略去不属于任何着法的变着",
        Cause::StrayText(text) => &format!("“{text}”不是着法，已作为注释保留"),
        Cause::TextAmongMoves(text) => {
            &format!("这一行的着法已作为实战着法读入，“{text}”作为注释保留")
        }
        Cause::IgnoredMoves => "已略去棋谱之外提到着法的文字",
        Cause::BlackBegins => "棋谱从黑方的着法开始，已改为黑方先走",
        Cause::Misnumbered(why) => &misnumbering(*why),
        Cause::MovesInProse(text) => &format!("看不出“{text}”是实战着法，已作为注释保留"),
        Cause::NumberedVariation(number) => {
            &format!("回合序号退回到{number}，这些着法已作为变着读入")
        }
        Cause::UnknownResult(text) => {
            &format!("无法识别对局结果“{text}”，已保留在 Termination 标签中")
        }
        Cause::TextOutsideGames => "这段文字不属于任何一局棋",
        Cause::UnwritableFormat => "这种格式中有不会读入的内容",
        Cause::BadEncoding => "有些字节不符合其余文字的编码，已被替换",
        Cause::TwoResults(header, ending) => {
            &format!("对局结果先写作 {header}，后又写作 {ending}；采用 {header}")
        }
    };
    text.to_owned()
}

fn misnumbering(why: Misnumbering) -> String {
    match why {
        Misnumbering::MissingMove(number) => format!("第{number}回合少了一着"),
        Misnumbering::TooManyMoves(number) => format!("第{number}回合的着法过多，与下一个序号不符"),
        Misnumbering::Gap(last, next) => format!("第{last}回合之后是第{next}回合，中间缺少着法"),
        Misnumbering::Repeated(number) => format!("回合序号{number}重复或次序不对"),
        Misnumbering::MovesOrNote => {
            "无法判断这些着法是实战还是注释；请给着法编号，或把注释放在大括号内".into()
        }
        Misnumbering::Unclear(number) => {
            format!("第{number}回合少了一着，无法判断文字中哪一着是实战着法")
        }
    }
}

fn foreign(format: Foreign) -> String {
    match format {
        Foreign::Named(name) => name.to_owned(),
        Foreign::CompressedCbl => "旧版压缩 CBL 棋库".to_owned(),
        Foreign::CbrVersion => "版本 1、2 以外的 CBR".to_owned(),
        Foreign::OtherSgf => "其他棋类的 SGF，或逐子摆放局面的 SGF".to_owned(),
        Foreign::Database => "SQLite 数据库（如 OBK 开局库）".to_owned(),
        Foreign::Archive(name) => format!("{name} 压缩包（请先解压）"),
    }
}

fn section(section: Section) -> &'static str {
    match section {
        Section::Header => "文件头",
        Section::Index => "棋库索引",
        Section::Field => "某个字段",
        Section::Moves => "着法",
        Section::MainLine => "主变",
        Section::Variations => "变着",
    }
}

fn damage(damage: &Damage) -> String {
    match damage {
        Damage::Xml(detail) => format!("XML 有误：{detail}"),
        Damage::NotAsNamed(name) => format!("其内容不是 {name} 格式"),
        Damage::NoRecord => "此处不是象棋桥棋谱的开头".to_owned(),
        Damage::UnknownPiece(code) => format!("棋盘上有未知的棋子 {code:#04x}"),
        Damage::SharedPoint(point) => format!("{point} 处有两个棋子"),
        Damage::BoardLength(digits) => format!("初始局面（binit）应为{digits}位数字"),
        Damage::SetupWord(word) => format!("SETUP 中的“{word}”不是棋子及其位置"),
        Damage::Sgf(text) => format!("SGF 在“{text}”处有误"),
        Damage::TooManyTags(most) => format!("已略去前{most}个之后的标签"),
    }
}

fn tree(error: TreeError) -> String {
    match error {
        TreeError::Illegal(fault) => format!("不合规则：{}", illegal::in_chinese(fault)),
        TreeError::TooLong => format!("一路变化最多{}着", Game::MAX_PLIES),
        TreeError::TooLarge => format!("一局棋谱最多{}着", Record::MAX_MOVES),
        TreeError::TooDeep => format!("变着最多嵌套{}层", Record::MAX_NESTING),
    }
}
