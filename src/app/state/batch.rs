//! What `--iterations`, `--output` and `--quit` ask of the window.

use std::path::PathBuf;

use crate::app::command::{
    AfterSave, Command, DocumentId, ExportRequest, FileCommand, Purpose, Way,
};
use crate::export::PictureKind;
use crate::launch::WindowError;

pub struct BatchRun {
    pub output: Option<PathBuf>,
    pub force: bool,
    pub quit: bool,
    pub scale: Option<u32>,
}

impl BatchRun {
    /// What is left to do once the run is over. `picture` gives a picture of the run.
    pub fn finish(
        self,
        document: DocumentId,
        outcome: Result<(), WindowError>,
        picture: impl FnOnce(PictureKind) -> ExportRequest,
    ) -> Command {
        let Some(path) = self.output else {
            let quit = FileCommand::leave(Way::Quit(outcome));
            return if self.quit { quit.into() } else { Command::Nothing };
        };
        let then = if self.quit {
            AfterSave::EndBatch { document, output: path.clone(), outcome }
        } else {
            AfterSave::Stay
        };
        let purpose = match PictureKind::for_path(&path) {
            Some(kind) => Purpose::Picture {
                request: ExportRequest { scale: self.scale, ..picture(kind) },
                then,
            },
            None => Purpose::Save { then },
        };
        FileCommand::UsePath { purpose, path, confirmed: self.force }.into()
    }
}
