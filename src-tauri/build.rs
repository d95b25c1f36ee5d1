//! Builds `ui/` with npm inside `OUT_DIR` and has Tauri embed it, so that plain Cargo gives a working window.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use walkdir::WalkDir;

type Outcome = Result<(), Box<dyn Error>>;

const UI_SOURCES: &str = "../ui";
const UI_FILES: [&str; 6] =
    [".npmrc", "index.html", "package.json", "package-lock.json", "tsconfig.json", "vite.config.js"];

fn main() -> Outcome {
    let ui = PathBuf::from(env::var("OUT_DIR")?).join("ui");
    fs::create_dir_all(ui.join("dist"))?;

    println!("cargo:rerun-if-env-changed=GREENROOM_UI_DIR");
    println!("cargo:rustc-check-cfg=cfg(ui_from_folder)");
    if env::var_os("GREENROOM_UI_DIR").is_some() && env::var("PROFILE")? == "debug" {
        println!("cargo:rustc-cfg=ui_from_folder");
    } else {
        copy_sources(&ui)?;
        install_packages(&ui)?;
        npm(&ui, &["run", "build"])?;
    }

    let mut config: Value = env::var("TAURI_CONFIG").map_or(Ok(json!({})), |text| serde_json::from_str(&text))?;
    config["build"]["frontendDist"] = json!(without_drive(&ui.join("dist")));
    println!("cargo:rustc-env=TAURI_CONFIG={config}");
    tauri_build::build();
    Ok(())
}

/// Tauri would read `C:\…` as a URL. The path then holds for the drive of the sources.
fn without_drive(path: &Path) -> PathBuf {
    path.components().filter(|part| !matches!(part, std::path::Component::Prefix(_))).collect()
}

fn copy_sources(ui: &Path) -> Outcome {
    if ui.join("src").exists() {
        fs::remove_dir_all(ui.join("src"))?;
    }
    for input in UI_FILES.into_iter().chain(["src"]) {
        println!("cargo:rerun-if-changed={UI_SOURCES}/{input}");
        for entry in WalkDir::new(Path::new(UI_SOURCES).join(input)) {
            let entry = entry?;
            let copy = ui.join(entry.path().strip_prefix(UI_SOURCES)?);
            if entry.file_type().is_dir() {
                fs::create_dir_all(copy)?;
            } else {
                fs::write(copy, fs::read(entry.path())?)?;
            }
        }
    }
    Ok(())
}

fn install_packages(ui: &Path) -> Outcome {
    let wanted = fs::read(ui.join("package-lock.json"))?;
    let installed = ui.join("node_modules/installed-lock.json");
    if fs::read(&installed).is_ok_and(|lock| lock == wanted) {
        return Ok(());
    }
    npm(ui, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    Ok(fs::write(installed, wanted)?)
}

fn npm(folder: &Path, arguments: &[&str]) -> Outcome {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status =
        Command::new(program).args(arguments).current_dir(folder).status().map_err(|error| {
            format!("the window needs Node 20.19 or later to build, and npm did not start: {error}")
        })?;
    if status.success() { Ok(()) } else { Err(format!("`npm {}` failed", arguments.join(" ")).into()) }
}
