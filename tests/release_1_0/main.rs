//! The two promises of release 1.0: a program written against it keeps working, and whatever it
//! saved opens whole.
//!
//! Everything in this folder was recorded from that release, and **is never edited to pass**. A
//! failure here is a break in Lichen, and is mended there.
//!
//! So nothing is held that a later release may rightly change: a refusal, a wrong result, the
//! wording of a message, a colour, the version, or the `rule` of a `LifeHistory` file. JSON may
//! gain fields, and there may be more patterns.
//!
//! | Folder | Holds |
//! |---|---|
//! | `transcripts` | Command lines, and what 1.0 printed for them |
//! | `typed` | Files written by hand, which those command lines read |
//! | `saved` | Files that 1.0 saved; `saved.json` lists what it found in each |
//! | `home` | The settings and the recovery folder that its window left when it was killed |

mod command_line;
mod files;
mod library;
mod signatures;
