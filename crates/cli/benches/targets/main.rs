//! Measures each speed target beside its baseline, and prints the table of docs/performance.md.

mod application;
mod definitions;
mod growth;
mod imports;
mod recorded;
mod records;
mod scratch;
mod scripts;
mod table;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use greenroom_workbench::ActionError;

use application::Application;
use table::Table;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Fallible<T = ()> = Result<T, ActionError>;
type Group = fn(&Application, &mut Table) -> Fallible;

const GROUPS: [(&str, Group); 16] = [
    ("loading", application::loading),
    ("java", application::java),
    ("editing", application::editing),
    ("scenarios", records::scenarios),
    ("recorded", recorded::measure),
    ("start", |_, table| records::start(table)),
    ("form", records::form),
    ("batch", |_, table| records::batch(table)),
    ("modules", |_, table| growth::modules(table)),
    ("skills", |_, table| definitions::skills(table)),
    ("tools", |_, table| definitions::tools(table)),
    ("lines", |_, table| growth::lines(table)),
    ("records", |_, table| growth::records(table)),
    ("imports", |_, table| imports::growth(table)),
    ("saves", |_, table| scripts::saves(table)),
    ("submit", |_, table| growth::submit(table)),
];

/// Measure Greenroom's speed targets. Exits with 1 if one is missed.
#[derive(Parser)]
#[command(bin_name = "scripts/bench")]
struct Args {
    /// A workspace on a large application, with a procedure that clicks a button
    workspace: PathBuf,
    /// Only these groups of measures
    #[arg(value_parser = GROUPS.map(|(name, _)| name))]
    groups: Vec<String>,
    /// For the group `recorded`: a workspace with Java, and scenarios recorded on a server [default: WORKSPACE]
    #[arg(long, value_name = "FOLDER")]
    recorded: Option<PathBuf>,
    /// Cargo passes it to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> ExitCode {
    match measure(&Args::parse()) {
        Ok(table) => {
            println!("{table}");
            ExitCode::from(u8::from(table.has_miss()))
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn measure(args: &Args) -> Fallible<Table> {
    let mut application = Application::open(&args.workspace)?;
    if let Some(recorded) = &args.recorded {
        application.recorded = recorded.clone();
    }
    let mut table = Table::new(application.describe()?);
    for (name, group) in GROUPS {
        if args.groups.is_empty() || args.groups.iter().any(|wanted| wanted == name) {
            eprintln!("Measuring {name}");
            group(&application, &mut table)?;
        }
    }
    Ok(table)
}

/// Work that failed would look fast.
fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Fallible {
    if holds { Ok(()) } else { Err(failure(otherwise())) }
}

fn failure(message: impl Into<String>) -> ActionError {
    ActionError::new("bench", message.into())
}
