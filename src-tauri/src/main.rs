//! Greenroom's window: a web view over the workbench.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod closing;
mod commands;
mod desktop;
mod recent;
#[cfg(ui_from_folder)]
mod ui_folder;

use std::panic;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use jiff::Timestamp;

use crate::desktop::Desktop;

/// Opens Greenroom's window.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The workspace's folder [default: the one last opened, or else the sample]
    #[arg(short, long, value_name = "FOLDER")]
    workspace: Option<PathBuf>,
    /// The store's file [default: one under the workspace's .greenroom/]
    #[arg(long, value_name = "FILE")]
    store: Option<PathBuf>,
    /// Stops the clock at this instant, such as 2030-01-31T09:00:00Z
    #[arg(long, value_name = "INSTANT")]
    now: Option<Timestamp>,
}

fn main() -> ExitCode {
    match build(Arguments::parse()) {
        Ok(app) => {
            app.run(|_, _| {});
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("error: the window cannot open: {cause}");
            eprintln!("  = help: it needs a display; on Linux, check DISPLAY or WAYLAND_DISPLAY");
            eprintln!("  = help: the `greenroom` command does the same work without one");
            ExitCode::FAILURE
        }
    }
}

fn build(arguments: Arguments) -> Result<tauri::App, String> {
    let context = tauri::generate_context!();
    #[cfg(ui_from_folder)]
    let context = ui_folder::serve(context);
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Desktop::new(arguments))
        .on_window_event(closing::ask_the_page)
        .invoke_handler(tauri::generate_handler![
            commands::start,
            commands::open_workspace,
            commands::pick_file,
            commands::call,
            closing::close_window
        ]);

    // The toolkit's only way to say that it cannot reach a display is to panic.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(panic::AssertUnwindSafe(|| builder.build(context)));
    panic::set_hook(usual_hook);
    built.map_err(|_| "the desktop's toolkit did not start".to_owned())?.map_err(|error| error.to_string())
}
