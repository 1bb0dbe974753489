//! Tells Cortex-M3 from its successors, which no stable `cfg` does: see `src/backend/product32.rs`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("TARGET").expect("Cargo names the target").starts_with("thumbv7m") {
        println!("cargo::rustc-cfg=fastk1_short_products");
    }
}
