fn main() {
    // `include_dir!` notices a changed file, but not an added one.
    println!("cargo::rerun-if-changed=../../schemas");
}
