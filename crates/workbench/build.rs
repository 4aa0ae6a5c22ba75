fn main() {
    // `include_dir!` does not tell Cargo what it read.
    println!("cargo::rerun-if-changed=page");
}
