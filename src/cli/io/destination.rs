//! Where commands write games: to one file, to standard output, or to a folder with a file each.

use std::collections::HashSet;
use std::io;
use std::io::IsTerminal;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::folder_names::FolderNames;
use super::input::{Games, Source};
use super::record_file::RecordFile;
use crate::cli::UsageError;
use crate::explain::Language;
use crate::record::{Notation, Record};

#[derive(clap::Args)]
pub struct DestinationArgs {
    /// The file to write, or a folder (ending in /) for a file to each game
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// The encoding of PGN and text; older Chinese programs need gbk or big5
    #[arg(long, ignore_case = true, value_enum, default_value_t)]
    encoding: OutputEncoding,
    /// Overwrite files that exist
    #[arg(short, long)]
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Pgn,
    Xqf,
    Cbr,
    Cbl,
    #[value(alias = "ubb")]
    Dhtmlxq,
    #[value(alias = "txt")]
    Text,
    #[value(alias = "jsonl")]
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum OutputEncoding {
    #[default]
    #[value(name = "utf-8", alias = "utf8")]
    Utf8,
    #[value(alias = "gb18030")]
    Gbk,
    Big5,
}

impl Format {
    fn holds_one_game(self) -> bool {
        matches!(self, Self::Xqf | Self::Cbr)
    }

    fn is_binary(self) -> bool {
        self.holds_one_game() || self == Self::Cbl
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Xqf => "xqf",
            Self::Cbr => "cbr",
            Self::Cbl => "cbl",
            Self::Dhtmlxq => "ubb",
            Self::Text => "txt",
            Self::Json => "json",
        }
    }
}

impl DestinationArgs {
    pub fn format_by_name(&self) -> Option<Format> {
        Format::from_str(self.output.as_ref()?.extension()?.to_str()?, true).ok()
    }

    /// The format that was `given`, or else the one of the output's name. A folder or standard output gets PGN.
    pub fn format_or_pgn(&self, given: Option<Format>, language: Language) -> Result<Format> {
        let is_unnamed = self.is_stdout() || self.folder().is_some();
        let format = given.or(self.format_by_name()).or(is_unnamed.then_some(Format::Pgn));
        let message = language.pick(
            "the name after -o tells no format; end it in .pgn, .xqf, .cbr, .cbl, .ubb, .txt or .json",
            "从 -o 的文件名看不出格式；请以 .pgn、.xqf、.cbr、.cbl、.ubb、.txt 或 .json 结尾",
        );
        Ok(format.ok_or(UsageError(message.into()))?)
    }

    pub fn is_html(&self) -> bool {
        let extension = self.output.as_deref().and_then(Path::extension);
        extension.is_some_and(|it| ["html", "htm"].iter().any(|end| it.eq_ignore_ascii_case(end)))
    }

    pub fn is_stdout(&self) -> bool {
        self.output.as_ref().is_none_or(|path| path == "-")
    }

    pub fn folder(&self) -> Option<&Path> {
        let is_folder =
            |path: &&Path| path.is_dir() || path.to_string_lossy().ends_with(is_separator);
        self.output.as_deref().filter(is_folder)
    }
}

pub struct Destination<'a> {
    args: &'a DestinationArgs,
    pub format: Format,
    language: Language,
    /// None for a folder.
    stream: Option<RecordFile>,
    is_empty: bool,
    names: FolderNames,
    /// Whether a warning has said that something could not be written as it was.
    is_lossy: bool,
    named_losses: HashSet<String>,
}

/// The place for one game, which in a folder is a file of its own.
pub struct Slot(Option<RecordFile>);

impl<'a> Destination<'a> {
    pub fn open(args: &'a DestinationArgs, format: Format, language: Language) -> Result<Self> {
        ensure!(
            args.encoding == OutputEncoding::Utf8
                || matches!(format, Format::Pgn | Format::Text | Format::Dhtmlxq),
            language.pick(
                "--encoding applies to pgn, text and dhtmlxq only",
                "--encoding 只适用于 pgn、text 和 dhtmlxq"
            )
        );
        ensure!(
            !format.is_binary() || !args.is_stdout() || !io::stdout().is_terminal(),
            language.pick(
                "that format is binary; give -o OUT",
                "这种格式是二进制文件，请用 -o 指定文件名"
            )
        );
        let stream = match args.folder() {
            Some(folder) => {
                let cannot_create = || format!("cannot create {}", folder.display());
                std::fs::create_dir_all(folder).with_context(cannot_create)?;
                None
            }
            None => Some(RecordFile::open(args.output.as_deref(), format, args.force, language)?),
        };
        Ok(Self {
            args,
            format,
            language,
            stream,
            is_empty: true,
            names: FolderNames::new(format.extension()),
            is_lossy: false,
            named_losses: HashSet::new(),
        })
    }

    /// Makes room for the game last read, before any work is spent on it. If that fails for this
    /// game alone, it says so to `games` and gives none.
    pub fn reserve(&mut self, source: &Source, games: &mut Games) -> Result<Option<Slot>> {
        let Some(folder) = self.args.folder() else {
            ensure!(!self.format.holds_one_game() || games.peek().is_none(), self.too_many_games());
            return Ok(Some(Slot(None)));
        };
        let is_alone = source.number == 1
            && games.peek().is_none_or(|next| next.path != source.path || next.number == 1);
        let path = folder.join(self.names.next(source, is_alone));
        let open = |()| RecordFile::open(Some(&path), self.format, self.args.force, self.language);
        let opened = games.protect(&path).and_then(open).map_err(|error| games.fail(source, error));
        Ok(opened.ok().map(|file| Slot(Some(file))))
    }

    pub fn write(
        &mut self,
        slot: Slot,
        source: &Source,
        bytes: &[u8],
        games: &mut Games,
    ) -> Result<()> {
        self.is_empty = false;
        if let Some(stream) = &mut self.stream {
            stream.add(bytes)?;
        } else if let Slot(Some(mut file)) = slot {
            let written = file.add(bytes).map_err(Into::into).and_then(|()| file.finish());
            written.unwrap_or_else(|error| games.fail(source, error));
        }
        Ok(())
    }

    /// Writes a game that is no input's, as the one that `source` numbers.
    pub fn add_new(&mut self, source: &Source, bytes: &[u8]) -> Result<()> {
        let was_empty = std::mem::replace(&mut self.is_empty, false);
        match (&mut self.stream, self.args.folder()) {
            (Some(_), _) if self.format.holds_one_game() && !was_empty => {
                bail!(self.too_many_games())
            }
            (Some(stream), _) => Ok(stream.add(bytes)?),
            (None, folder) => {
                let path = folder.unwrap_or(Path::new(".")).join(self.names.next(source, false));
                let mut file =
                    RecordFile::open(Some(&path), self.format, self.args.force, self.language)?;
                file.add(bytes)?;
                file.finish()
            }
        }
    }

    fn too_many_games(&self) -> String {
        let name = self.format.extension().to_uppercase();
        self.language.pick(
            format!(
                "one {name} file holds one game and there are more; name a folder, as in -o games/"
            ),
            format!("一个 {name} 文件只能存一局，这里不止一局；请指定文件夹，如 -o games/"),
        )
    }

    /// `record` in the format, with its moves in the `given` notation if there is one.
    pub fn bytes_of(
        &mut self,
        source: &Source,
        record: &Record,
        given: Option<Notation>,
    ) -> Vec<u8> {
        let notation = self.encodable(given.unwrap_or_default());
        match self.format {
            Format::Pgn => self.pgn(source, record, given),
            Format::Text => self.encode(source, record.to_text(notation)),
            Format::Json => record.to_json(notation).into_bytes(),
            Format::Xqf => self.xqf(source, record),
            Format::Cbr | Format::Cbl => {
                let (bytes, lost) = record.to_cbr();
                self.name_lost_tags(source, "CCBridge", &lost);
                bytes
            }
            Format::Dhtmlxq => {
                let (text, lost) = record.to_dhtmlxq();
                self.name_lost_tags(source, "DhtmlXQ", &lost);
                self.encode(source, text)
            }
        }
    }

    /// Each set of tags is named once, as a whole collection tends to have the same.
    fn name_lost_tags(&mut self, source: &Source, format: &str, names: &[String]) {
        let Some(loss) = self.language.lost_tags(format, names) else { return };
        self.is_lossy = true;
        if self.named_losses.insert(loss.clone()) {
            source.warn(
                loss + self
                    .language
                    .pick(", here and in any later game like it", "（此后同类对局不再提示）"),
            );
        }
    }

    /// See [`RecordFile::keep`].
    pub fn keep(&mut self) -> io::Result<()> {
        self.stream.as_mut().map_or(Ok(()), RecordFile::keep)
    }

    /// Whether the file that is being written will replace one that was read.
    pub fn replaces_input(&self, games: &Games) -> bool {
        self.stream.is_some() && self.args.output.as_ref().is_some_and(|it| games.reads(it))
    }

    pub fn finish(self, games: &Games) -> Result<()> {
        if let Some(path) = self.args.output.as_deref().filter(|_| self.replaces_input(games)) {
            let unwritten = self.language.pick("not all of it can be written", "有内容无法写出");
            let loss = games.loss_in_replacing(path).or(self.is_lossy.then(|| unwritten.into()));
            if let Some(loss) = loss {
                bail!(self.language.pick(
                    format!("the output file is left as it was, since it is an input and {loss}; name another output"),
                    format!("输出文件同时也是输入文件，且{loss}，因此保持原样；请另选输出位置"),
                ));
            }
        }
        self.finish_new()
    }

    /// Like [`finish`](Self::finish), where no input can be replaced.
    pub fn finish_new(self) -> Result<()> {
        if let Some(folder) = self.args.folder() {
            let padded = self.names.pad_numbers(folder, self.args.force);
            padded.with_context(|| format!("cannot rename the files in {}", folder.display()))?;
        }
        self.stream.filter(|_| !self.is_empty).map_or(Ok(()), RecordFile::finish)
    }

    /// `notation` in characters that the encoding has. Big5 lacks the simplified 马, 车 and 进.
    pub fn encodable(&self, notation: Notation) -> Notation {
        match (notation, self.args.encoding) {
            (Notation::Chinese, OutputEncoding::Big5) => Notation::Traditional,
            _ => notation,
        }
    }

    /// The bytes of `record` as PGN, in the `given` notation or else in the one that other programs read.
    pub fn pgn(&mut self, source: &Source, record: &Record, given: Option<Notation>) -> Vec<u8> {
        self.encode(source, record.to_pgn(self.encodable(given.unwrap_or(Notation::FOR_PGN))))
    }

    /// The bytes of `text`, with a warning about what the encoding lacks.
    pub fn encode(&mut self, source: &Source, text: String) -> Vec<u8> {
        let encoding = match self.args.encoding {
            OutputEncoding::Utf8 => return text.into_bytes(),
            OutputEncoding::Gbk => encoding_rs::GB18030,
            OutputEncoding::Big5 => encoding_rs::BIG5,
        };
        let (bytes, _, is_lossy) = encoding.encode(&text);
        if is_lossy {
            self.is_lossy = true;
            let name = encoding.name();
            source.warn(self.language.pick(
                format!("characters that {name} lacks were written as &#number;"),
                format!("{name} 中没有的字符已写作 &#编号;"),
            ));
        }
        bytes.into_owned()
    }

    /// The bytes of an XQF file, with a warning about what it has no room for.
    pub fn xqf(&mut self, source: &Source, record: &Record) -> Vec<u8> {
        let (bytes, losses) = record.to_xqf();
        self.is_lossy |= !losses.is_empty();
        losses.iter().for_each(|loss| source.warn(self.language.xqf_loss(loss)));
        bytes
    }
}
