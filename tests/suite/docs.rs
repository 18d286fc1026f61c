//! The commands in the manual print what it shows. `TRYCMD=overwrite cargo test docs` renews it.

#[test]
fn the_manual_tells_the_truth() {
    trycmd::TestCases::new()
        .register_bin("chipfire", std::path::PathBuf::from(env!("CARGO_BIN_EXE_chipfire")))
        .case("README.md")
        .case("docs/*.md");
}
