//! Hands each analysis to standard output, the file or folder after `-o`, and the page.

use std::io::Write;

use anyhow::{Result, ensure};

use super::Args;
use crate::cli::UsageError;
use crate::cli::io::destination::{Destination, Format, Slot};
use crate::cli::io::input::{Games, Source};
use crate::cli::io::output::Output;
use crate::cli::io::streams::{Stdout, StdoutFailure};
use crate::explain::Language;
use crate::record::{Notation, Record};
use crate::review::report::{Page, ReviewReport};
use crate::review::{Players, Review};
use crate::sys::terminal;

pub struct Outputs<'a> {
    args: &'a Args,
    language: Language,
    notation: Notation,
    /// Whether the table or the JSON goes to standard output.
    prints: bool,
    destination: Option<Destination<'a>>,
    page: Option<Page<Output>>,
    /// Whether any output is a file, which is then wanted even if standard output fails.
    has_files: bool,
    stdout_failure: StdoutFailure,
    players: Players,
}

/// A game that has its place in the output.
pub struct Waiting {
    pub source: Source,
    /// As it was read.
    pub record: Record,
    slot: Option<Slot>,
}

impl<'a> Outputs<'a> {
    pub fn open(args: &'a Args, games: &Games, language: Language) -> Result<Self> {
        let output = args.destination.output.as_deref();
        let is_page = args.to.is_none() && args.html.is_none() && args.destination.is_html();
        let page_path = if is_page { output } else { args.html.as_deref() };
        let has_destination = !is_page && (output.is_some() || args.to.is_some());

        let on_stdout = [
            has_destination && args.destination.is_stdout(),
            page_path.is_some_and(|path| path == "-"),
            args.json.is_wanted,
        ];
        let [page_place, place] = [page_path, output].map(|path| std::path::absolute(path?).ok());
        ensure!(
            on_stdout.into_iter().filter(|&it| it).count() <= 1
                && (!has_destination || page_path.is_none() || page_place != place),
            UsageError(
                language
                    .pick("two outputs cannot go to the same place", "两种输出不能写到同一处")
                    .into()
            )
        );
        let format = has_destination
            .then(|| args.destination.format_or_pgn(args.to, language))
            .transpose()?;
        let table_path = output.filter(|_| matches!(format, Some(Format::Text | Format::Json)));
        for path in page_path.into_iter().chain(table_path).filter(|path| !path.is_dir()) {
            games.protect(path)?;
        }
        let open_page = |path| Output::open(Some(path), args.destination.force, language);
        let open_destination = |format| Destination::open(&args.destination, format, language);
        Ok(Self {
            args,
            language,
            notation: args.wording.notation(),
            prints: args.json.is_wanted || !on_stdout.contains(&true),
            has_files: page_path.into_iter().chain(output).any(|path| path != "-"),
            stdout_failure: StdoutFailure::default(),
            players: Players::default(),
            page: page_path.map(open_page).transpose()?.map(Page::new),
            destination: format.map(open_destination).transpose()?,
        })
    }

    /// Gives none if the game is to be passed over, as its file cannot be written.
    pub fn reserve(
        &mut self,
        source: Source,
        record: Record,
        games: &mut Games,
    ) -> Result<Option<Waiting>> {
        let Some(destination) = &mut self.destination else {
            return Ok(Some(Waiting { source, record, slot: None }));
        };
        let slot = destination.reserve(&source, games)?;
        Ok(slot.map(|slot| Waiting { source, record, slot: Some(slot) }))
    }

    pub fn write(&mut self, waiting: Waiting, review: &Review, games: &mut Games) -> Result<()> {
        if !review.is_begun() {
            return self.keep_unchanged(waiting, games);
        }
        let Waiting { source, slot, .. } = waiting;
        let (file, number) = (source.path.as_deref(), source.number);
        let (language, notation) = (self.language, self.notation);
        let report = ReviewReport { review, file, number, language, notation };

        self.players.add(review);
        // Each output gets the game, whichever of the others fails.
        let results = [
            self.print(&report),
            self.add_to_page(&report),
            self.add_to_destination(&report, slot, &source, games),
        ];
        results.into_iter().try_for_each(|result| self.tolerate(result))
    }

    /// Gives what became of standard output.
    pub fn finish(mut self, games: &mut Games) -> Result<StdoutFailure> {
        while self.annotates_in_place(games)
            && let Some((source, record)) = games.next()
            && let Some(waiting) = self.reserve(source, record, games)?
        {
            self.keep_unchanged(waiting, games)?;
        }
        let finish_page = |page: Page<Output>| {
            page.finish(&self.players, self.language)?.map_or(Ok(()), Output::finish)
        };
        let results = [
            Some(self.print_players()),
            self.page.take().map(finish_page),
            self.destination.take().map(|destination| destination.finish(games)),
        ];
        results.into_iter().flatten().try_for_each(|result| self.tolerate(result))?;
        Ok(self.stdout_failure)
    }

    fn tolerate(&mut self, result: Result<()>) -> Result<()> {
        if self.has_files { self.stdout_failure.tolerate(result) } else { result }
    }

    fn annotates_in_place(&self, games: &Games) -> bool {
        let destination = self.destination.as_ref();
        destination.is_some_and(|it| it.format == Format::Pgn && it.replaces_input(games))
    }

    /// A file that is annotated in place must not lose the games that Ctrl-C kept from analysis.
    fn keep_unchanged(&mut self, waiting: Waiting, games: &mut Games) -> Result<()> {
        let Waiting { source, record, slot } = waiting;
        if self.annotates_in_place(games)
            && let Some((destination, slot)) = self.destination.as_mut().zip(slot)
        {
            let bytes = destination.pgn(&source, &record, self.args.wording.notation);
            destination.write(slot, &source, &bytes, games)?;
        }
        Ok(())
    }

    fn print(&self, report: &ReviewReport) -> Result<()> {
        let text = match (self.prints, self.args.json.is_wanted) {
            (false, _) => return Ok(()),
            (true, true) => report.json(),
            (true, false) => report.table(console::colors_enabled()),
        };
        Ok(Stdout.write_all(text.as_bytes())?)
    }

    fn print_players(&self) -> Result<()> {
        let rows =
            self.players.rows(self.language).filter(|_| self.prints && !self.args.json.is_wanted);
        let Some(rows) = rows else { return Ok(()) };
        Ok(writeln!(Stdout, "{}\n{}", Players::legend(self.language), terminal::table(rows, 1..3))?)
    }

    fn add_to_page(&mut self, report: &ReviewReport) -> Result<()> {
        let Some(page) = &mut self.page else { return Ok(()) };
        page.add(report)?;
        Ok(page.writer().keep()?)
    }

    fn add_to_destination(
        &mut self,
        report: &ReviewReport,
        slot: Option<Slot>,
        source: &Source,
        games: &mut Games,
    ) -> Result<()> {
        let Some((destination, slot)) = self.destination.as_mut().zip(slot) else { return Ok(()) };
        let report = &ReviewReport { notation: destination.encodable(report.notation), ..*report };
        let bytes = match destination.format {
            Format::Text => destination.encode(source, report.table(false)),
            Format::Json => report.json().into_bytes(),
            _ => destination.bytes_of(source, &report.annotated(), self.args.wording.notation),
        };
        destination.write(slot, source, &bytes, games)?;
        Ok(destination.keep()?)
    }
}
