use std::io;
use std::path::PathBuf;

use greenroom_ide::stand_ins::{
    ADD_MISSING, AddedStandIns, LIST_STAND_INS, READ_STAND_IN, SKIP_MISSING, SkippedStandIns, StandInDetail,
    StandInEntry, StandInListing, StandInScope, StandInsToSkip, WRITE_STAND_IN,
};
use greenroom_runtime::{Section, StandInKey, StandInState};
use greenroom_workbench::ActionError;

use crate::output::{self, count, place, text};
use crate::{Exit, Outcome, Session, variant, wrong_call};

/// List the stand-ins that procedures can reach, and write them
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Args)]
struct Scope {
    /// Only those of this procedure: NAME or SKILL/NAME
    procedure: Option<String>,
    /// Only those of this skill's procedures
    #[arg(long, value_name = "NAME")]
    skill: Option<String>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Add the missing entries to stand-ins.yaml, as `todo`
    Add(Scope),
    /// Print a stand-in, and the Java that it replaces
    Show(Key),
    /// Write one entry
    Write {
        #[command(flatten)]
        key: Key,
        /// The Groovy script [default: standard input]
        script: Option<String>,
        /// Read the script from this file
        #[arg(long, conflicts_with = "script")]
        file: Option<PathBuf>,
    },
    /// Mark one step as irrelevant, so that runs pass over it
    Skip(Key),
    /// Do so for every step that has no stand-in yet
    SkipMissing {
        #[command(flatten)]
        scope: Scope,
        /// Only those that run as a form loads
        #[arg(long)]
        on_load: bool,
    },
}

#[derive(clap::Args)]
struct Key {
    #[arg(value_parser = ["java", "actions", "fields", "config", "after_save"])]
    section: String,
    /// As the list or a stopped run names it; a Java class needs no package
    key: String,
}

pub fn run(session: &Session, args: Args) -> Outcome {
    match args.command {
        None => {
            let root = session.workbench()?.root();
            let list = session.show(LIST_STAND_INS, &args.scope.params(), |list| {
                let unloaded = output::unloaded(root, &list.unloaded, "the stand-ins that they need are not listed");
                format!("{}{unloaded}", listing(list).trim_end()).trim_start().to_owned()
            })?;
            return Ok(Exit::success_if(list.unloaded.is_empty()));
        }
        Some(Command::Add(scope)) => session.print(&session.call(ADD_MISSING, &scope.params())?, added),
        Some(Command::Show(Key { section, key })) => {
            session.print(&session.call(READ_STAND_IN, &StandInKey { section: variant(&section)?, key })?, detail);
        }
        Some(Command::Skip(key)) => write(session, key, "skip")?,
        Some(Command::SkipMissing { scope, on_load }) => {
            let params =
                StandInsToSkip { skill: scope.skill, procedure: scope.procedure, on_load: on_load.then_some(true) };
            session.print(&session.call(SKIP_MISSING, &params)?, skipped);
        }
        Some(Command::Write { key, script, file }) => {
            let read = || file.map_or_else(|| io::read_to_string(io::stdin()), std::fs::read_to_string);
            let script =
                script.map_or_else(read, Ok).map_err(|error| wrong_call(format!("cannot read the script: {error}")))?;
            if script.trim().is_empty() {
                return Err(wrong_call(
                    "the script is empty; give it as an argument, with --file or on standard input",
                ));
            }
            write(session, key, &script)?;
        }
    }
    Ok(Exit::Success)
}

impl Scope {
    fn params(self) -> StandInScope {
        StandInScope { skill: self.skill, procedure: self.procedure }
    }
}

fn write(session: &Session, Key { section, key }: Key, script: &str) -> Result<(), ActionError> {
    let entry = StandInEntry { section: variant(&section)?, key, script: script.to_owned() };
    let written = session.call(WRITE_STAND_IN, &entry)?;
    session.print(&written, |written| {
        format!("Wrote {}.", written.location.as_ref().map_or_else(|| "it".to_owned(), place))
    });
    Ok(())
}

fn listing(list: &StandInListing) -> String {
    let stand_ins = &list.stand_ins;
    if stand_ins.is_empty() {
        return if list.unloaded.is_empty() { "Nothing here needs a stand-in." } else { "" }.to_owned();
    }
    let rows = stand_ins.iter().map(|entry| {
        let procedures: Vec<_> = entry.procedures.iter().map(text).collect();
        let when = if entry.on_load { " (on load)" } else { "" };
        let state = text(&entry.state) + if entry.is_unnecessary { " (unnecessary)" } else { "" };
        vec![state, text(&entry.key.section), short_key(&entry.key), procedures.join(", ") + when]
    });
    let in_state = |wanted: fn(StandInState) -> bool| stand_ins.iter().filter(|entry| wanted(entry.state)).count();
    let summary = match (in_state(|state| state.stops()), in_state(|state| state == StandInState::Missing)) {
        (0, _) if !list.unloaded.is_empty() => String::new(),
        (0, _) => output::good("None of them stops a run."),
        (stopping, 0) => output::warn(&format!("{stopping} would stop a run. Finish them in stand-ins.yaml.")),
        (stopping, _) => output::warn(&format!(
            "{stopping} would stop a run. `stand-ins add` lists them in stand-ins.yaml; `stand-ins skip-missing` skips them."
        )),
    };
    let summary = match stand_ins.iter().filter(|entry| entry.is_unnecessary).count() {
        0 => summary,
        unnecessary => format!(
            "{summary}\nThe application's Java can run in place of {unnecessary}: remove them from stand-ins.yaml."
        ),
    };
    format!("{}\n\n{summary}", output::table(&["State", "Section", "Key", "Reached by"], rows))
}

/// `com.example.web.OrderController:confirm` is `OrderController:confirm`.
fn short_key(entry: &StandInKey) -> String {
    let key = text(&entry.key);
    key.rsplit('.').next().filter(|_| entry.section == Section::Java).unwrap_or(&key).to_owned()
}

fn skipped(result: &SkippedStandIns) -> String {
    let keys: Vec<_> = result.skipped.iter().map(|key| format!("\n  {}", short_key(key))).collect();
    if keys.is_empty() {
        return "No step lacks a stand-in.".to_owned();
    }
    format!("Runs now pass over {}, and say so:{}", count(keys.len(), "step"), keys.concat())
}

fn added(result: &AddedStandIns) -> String {
    let keys: Vec<_> =
        result.added.iter().map(|key| format!("  {}: {}\n", text(&key.section), text(&key.key))).collect();
    if keys.is_empty() {
        return "No entry is missing.".to_owned();
    }
    let added = count(keys.len(), "stand-in");
    format!(
        "Added {added} to stand-ins.yaml:\n{}Each stops a run until its `todo` is replaced by Groovy or `skip`.",
        keys.concat()
    )
}

fn detail(stand_in: &StandInDetail) -> String {
    let replaced = stand_in.sources.iter();
    let replaced: String =
        replaced.map(|code| format!("{}\n{}\n\n", output::dim(&place(&code.location)), text(&code.text))).collect();
    let written_at = stand_in.location.as_ref().map(|location| format!(", {}", place(location))).unwrap_or_default();
    let heading = output::dim(&format!("Stand-in: {}{written_at}", text(&stand_in.state)));
    format!("{replaced}{heading}\n{}", text(&stand_in.script))
}
