//! What to say when going back to the start brings back another rule or other edges.

use crate::app::command::{Command, DocumentCommand};
use crate::app::toasts::Toast;
use crate::simulation::Frame;
use crate::text::shortened;

/// The topic of the offer to restart.
const OLD_SETTINGS: &str = "old settings";

/// `is_settled` if no request is on its way, as one for a restart is.
pub fn settings_notice(old: &Frame, new: &Frame, is_settled: bool) -> Option<Command> {
    let (rule, edges) = (old.scene.rule, old.edges);
    let is_edited = !old.revision.runs_as(&new.revision);
    if old.generation == old.start {
        let is_over = is_edited || new.generation != old.generation;
        return is_over.then_some(Command::Unsay(OLD_SETTINGS));
    }
    let changes = [
        (rule != new.scene.rule).then(|| format!("the rule is {}", shortened(new.scene.rule))),
        (edges != new.edges).then(|| format!("the edges are {}", new.edges)),
    ];
    let changes: Vec<_> = changes.into_iter().flatten().collect();
    if is_edited || !is_settled || new.generation != new.start || changes.is_empty() {
        return None;
    }
    let toast = Toast::notice(format!("At the start {} again.", changes.join(" and ")));
    let label = format!("Restart with {}, {edges}", shortened(rule));
    let offer = DocumentCommand::RestartWith(rule, edges);
    Some(Command::Say(toast.offering(label, offer).about(OLD_SETTINGS)))
}
