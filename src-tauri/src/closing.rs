//! The window closes only once its page has written what is unsaved.

use std::thread;
use std::time::Duration;

use tauri::{Emitter, Window, WindowEvent};

/// A page that hangs must not keep the window open.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub fn ask_the_page(window: &Window, event: &WindowEvent) {
    let WindowEvent::CloseRequested { api, .. } = event else { return };
    if window.emit("closing", ()).is_ok() {
        api.prevent_close();
        let window = window.clone();
        thread::spawn(move || {
            thread::sleep(LONGEST_WAIT);
            close_window(window);
        });
    }
}

#[tauri::command]
pub fn close_window(window: Window) {
    // It only fails for a window that has gone already.
    drop(window.destroy());
}
