use std::path::Path;
use std::{env, fs};

#[test]
fn the_committed_bindings_match_the_registry() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ui/src/api/bindings.ts");
    let generated = greenroom_workbench::typescript_bindings().unwrap_or_else(|error| panic!("{error}"));
    if env::var_os("UPDATE_BINDINGS").is_some() {
        greenroom_source::write_atomically(&path, &generated).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == generated, "stale: run this test with UPDATE_BINDINGS=1");
}
