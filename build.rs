//! Watches the embedded patterns, and gives the Windows program its icon.

fn main() {
    // Cargo does not notice by itself that a file was added to an embedded folder.
    println!("cargo::rerun-if-changed=patterns");
    #[cfg(feature = "gui")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_icon("packaging/lichen.ico");
    }
}

#[cfg(feature = "gui")]
fn embed_icon(path: &str) {
    println!("cargo::rerun-if-changed={path}");
    let mut resource = winresource::WindowsResource::new();
    // Windows shows the description as the program's name.
    resource.set_icon(path).set("ProductName", "Lichen").set("FileDescription", "Lichen");
    // Not every toolchain has a resource compiler, and the program works without.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=lichen.exe will have no icon: {error}");
    }
}
