fn main() {
    // Otherwise a new file in one of the folders would not be embedded until something else changed.
    println!("cargo::rerun-if-changed=.");
}
