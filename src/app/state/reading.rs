//! Reading a world, a stamp or a rule, and what to offer when that fails.

use std::path::Path;

use super::file::file_name;
use super::loader::Loader;
use crate::app::command::{
    Command, DocumentCommand, FileCommand, Origin, Purpose, Question, Source, Stamp, Way,
};
use crate::app::jobs::Failure;
use crate::app::toasts::Toast;
use crate::formats::{self, FileError, Opened, RuleSpec};
use crate::progress::Progress;

/// The work of a job. `near` is the present world's file, beside which a typed rule may lie.
pub fn read(
    loader: &Loader,
    source: &Source,
    near: Option<&Path>,
    progress: &Progress,
) -> Result<Command, Failure> {
    let options = loader.read_options(progress);
    let take = |opened, name| {
        Ok::<_, Failure>(DocumentCommand::Take(Stamp::from_file(opened, name, progress)?).into())
    };
    let result = match source {
        Source::Open(path, place) => loader.open(path, Origin::File, progress).map(|loaded| {
            Ok(Command::File(match *place {
                Some(id) => FileCommand::leave(Way::Replace(id, loaded)),
                None => FileCommand::OpenTab(loaded),
            }))
        }),
        Source::Insert(path) => {
            // Only the clipboard has a margin that someone chose.
            formats::open(path, &options)
                .map(|opened| take(Opened { block: None, ..opened }, file_name(path)))
        }
        Source::Paste(text) => formats::read(text.as_bytes(), "the clipboard", &options)
            .map(|opened| take(opened, "The pasted pattern".to_owned())),
        Source::PasteAsWorld(text) => formats::read(text.as_bytes(), "the clipboard", &options)
            .map(|opened| Ok(FileCommand::OpenTab(loader.ready(opened, Origin::New)).into())),
        Source::TypeRule(text) => RuleSpec::find(text, &options, near)
            .map(|spec| Ok(DocumentCommand::SetRuleSpec(spec).into())),
    };
    result.unwrap_or_else(|error| {
        progress.check()?;
        Ok(remedy(source.clone(), &error))
    })
}

fn remedy(source: Source, error: &FileError) -> Command {
    let toast = Toast::error(error);
    let which = |purpose, zip, names: &[String]| {
        Command::Ask(Question::WhichPattern { purpose, zip, names: names.to_vec() })
    };
    match (source, error.choices(), error.missing_rule()) {
        (Source::Open(zip, Some(_)), Some(names), _) => which(Purpose::Open, zip, names),
        (Source::Open(zip, None), Some(names), _) => which(Purpose::OpenInTab, zip, names),
        (Source::Insert(zip), Some(names), _) => which(Purpose::Insert, zip, names),
        (source @ Source::TypeRule(_), _, missing) => {
            Command::RuleRefused(error.to_string(), missing.map(|_| source))
        }
        (then, _, Some(_)) => {
            Command::Say(toast.offering(
                "Find the rule file…",
                FileCommand::ChoosePath(Purpose::RuleFile { then }),
            ))
        }
        (source @ (Source::Open(..) | Source::Insert(_)), ..) => {
            Command::Say(toast.offering("Try again", Command::Read(source)))
        }
        (Source::Paste(_) | Source::PasteAsWorld(_), ..) => Command::Say(toast),
    }
}
