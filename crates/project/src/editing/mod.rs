//! What every edit of the workspace's files goes through: where it may write, the lock, and the rollback.

mod locking;
mod places;
mod rollback;
mod skill_names;
mod writing;
mod yaml_text;

pub use locking::exclusively;
pub use places::{Place, is_definition, listed_files};
pub use rollback::{Rollback, all_or_nothing};
pub use skill_names::{free_folder, new_skill_folder};
pub use writing::{free_path, on_disk, refusal, write, write_text};
pub use yaml_text::to_yaml;
