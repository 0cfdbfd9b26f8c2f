//! Gives the Windows program its icon and version.

fn main() {
    const ICON: &str = "../../assets/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon(ICON).set("ProductName", "Tabiya").set("FileDescription", "Tabiya");
        // A type check from another system has no resource compiler, and needs none.
        if let Err(error) = resource.compile() {
            println!("cargo::warning=tabiya.exe will have no icon: {error}");
        }
    }
}
