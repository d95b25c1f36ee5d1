//! Serves the UI from the folder that `GREENROOM_UI_DIR` names, so that an edit to it needs no Rust build.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{env, fs, iter};

use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};
use tauri::{Assets, Context, Wry};

struct Folder(PathBuf);

/// The variable's value at run time wins over that at build time. A relative one starts from the repository.
pub fn serve(mut context: Context<Wry>) -> Context<Wry> {
    let folder = env::var_os("GREENROOM_UI_DIR").unwrap_or_else(|| env!("GREENROOM_UI_DIR").into());
    context.set_assets(Box::new(Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder))));
    context
}

impl Assets<Wry> for Folder {
    fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
        let name = key.as_ref().trim_start_matches('/');
        if name.contains("..") { None } else { fs::read(self.0.join(name)).ok().map(Cow::Owned) }
    }

    fn iter(&self) -> Box<AssetsIter<'_>> {
        Box::new(iter::empty())
    }

    fn csp_hashes(&self, _page: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
        Box::new(iter::empty())
    }
}
