//! The playground's files are embedded, so a new one must rebuild the program.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
