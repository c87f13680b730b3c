//! What the caller of a reader may choose.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::error::FormatError;
use super::paths::{folder_of, user_rules_folder};
use crate::progress::Progress;
use crate::rule::Rule;
use crate::world::{DEFAULT_MEMORY_BUDGET, Edges, Engine, Tuning, World};

#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// The budget of the world that is read.
    pub memory_budget: u64,
    /// Its engine, which may decide how it is best held.
    pub engine: Engine,
    pub progress: Progress,
    /// The caller will replace the file's rule. So one that Lichen lacks is read as Life, and a
    /// timeline, which would no longer lead to the world, is left out.
    pub rule_will_change: bool,
    /// Finite edges for a file of Golly's kind whose rule fills an empty plane, as Birth 0 does, and
    /// which names none. It is read as if its rule ended in their suffix. No other file is affected.
    pub edges_for_birth_0: Option<Edges>,
    /// The texts of the rule files in the pattern's zip, by names such as `Foo.rule`, with no folder.
    pub bundled_rules: Arc<BTreeMap<String, String>>,
    /// Where the pattern is. Rule files are looked for there, and in `Rules` folders above.
    pub pattern_folder: Option<PathBuf>,
    /// Where they are looked for last: each `--rules DIR`, and then the user's own folder.
    pub rule_folders: Vec<PathBuf>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            memory_budget: DEFAULT_MEMORY_BUDGET,
            engine: Engine::Auto,
            progress: Progress::default(),
            rule_will_change: false,
            edges_for_birth_0: None,
            bundled_rules: Arc::default(),
            pattern_folder: None,
            rule_folders: Vec::new(),
        }
    }
}

impl ReadOptions {
    /// The defaults, with rule files looked for in these folders and then in the user's own.
    pub fn with_rule_folders(folders: &[PathBuf]) -> Self {
        let rule_folders = folders.iter().cloned().chain(user_rules_folder()).collect();
        Self { rule_folders, ..Self::default() }
    }

    /// The same, for a pattern or a zip that is at this path.
    pub fn beside(&self, path: &Path) -> Self {
        Self { pattern_folder: Some(folder_of(path).to_owned()), ..self.clone() }
    }

    /// The world for a file that gives these three.
    pub(super) fn empty_world(
        &self,
        rule: Rule,
        edges: Edges,
        generation: u64,
    ) -> Result<World, FormatError> {
        let mut world = World::new(rule, edges)?;
        world.set_memory_budget(self.memory_budget);
        world.set_tuning(Tuning { engine: self.engine, ..world.tuning() });
        world.set_generation(generation);
        Ok(world)
    }
}
