use std::fs;
use std::sync::Arc;

use greenroom_application::{Application, Sources};

use crate::support::{Checkout, codes, form, library};

fn order(application: &Application) -> Vec<&str> {
    application.modules().iter().map(|module| module.name.as_str()).collect()
}

#[test]
fn references_order_the_modules() {
    assert_eq!(order(&library()), ["lending", "fines"]);
    let checkout = Checkout::new();
    checkout.domain("a", "a.db", r#"<entity name="A"><many-to-one name="b" ref="b.db.B"/></entity>"#);
    checkout.domain("b", "b.db", r#"<entity name="B"/>"#);
    assert_eq!(order(&checkout.load()), ["b", "a"]);
}

#[test]
fn build_files_beat_references_and_the_settings_beat_both() {
    let checkout = Checkout::new();
    checkout.domain("a", "a.db", r#"<entity name="A"><many-to-one name="b" ref="b.db.B"/></entity>"#);
    checkout.domain("b", "b.db", r#"<entity name="B"/>"#);
    checkout.file("b/build.gradle", "dependencies {\n  api project(\":modules:a\")\n}\n");
    assert_eq!(order(&checkout.load()), ["a", "b"]);
    let sources = Sources { modules: vec!["b".into(), "a".into()], ..checkout.sources() };
    assert_eq!(order(&Application::load(&sources)), ["b", "a"]);
}

#[test]
fn an_application_loads_after_the_modules_that_it_holds() {
    let checkout = Checkout::new();
    checkout.views("app", "").views("app/modules/zone", "");
    assert_eq!(order(&checkout.load()), ["zone", "app"]);
}

#[test]
fn copies_and_test_resources_are_skipped() {
    let checkout = Checkout::new();
    checkout.domain("shop", "shop.db", r#"<entity name="Real"/>"#);
    for folder in ["shop/build/resources/main", "shop/bin/main", "shop/src/test/resources", "node_modules/x", ".git/y"]
    {
        checkout.file(&format!("{folder}/domains/Copy.xml"), r#"<domain-models><entity name="Copy"/></domain-models>"#);
    }
    let application = checkout.load();
    assert!(application.model("Real").is_some() && application.model("Copy").is_none());
    assert_eq!(order(&application), ["shop"]);
}

#[test]
fn a_module_knows_its_skills_and_its_java() {
    let checkout = Checkout::new();
    checkout
        .views("shop", "")
        .file("shop/src/main/java/shop/Till.java", "")
        .file("shop/src/main/resources/ai/skills/pay/SKILL.md", "");
    let application = checkout.load();
    let module = &application.modules()[0];
    assert_eq!((&module.skills, &module.agents), (&Some(checkout.path("shop/src/main/resources/ai/skills")), &None));
    assert_eq!(module.java_file("shop.Till"), Some(checkout.path("shop/src/main/java/shop/Till.java")));
    assert_eq!((module.java_file("shop.Gone"), module.java_file("../shop/Till")), (None, None));
}

#[test]
fn broken_xml_costs_only_its_own_file() {
    let checkout = Checkout::new();
    checkout
        .domain("shop", "shop.db", r#"<entity name="Basket"/>"#)
        .views("shop", "<form name=\"x\">\n  <panel>\n</form>");
    let application = checkout.load();
    assert!(application.model("Basket").is_some());
    let problem = application.diagnostics().next().unwrap().problem();
    assert_eq!((problem.code.as_str(), problem.location.line), ("invalid_xml", 4));
    assert_eq!(problem.location.file, "shop/src/main/resources/views/Views.xml");
}

#[test]
fn entities_and_deep_nesting_are_refused() {
    let checkout = Checkout::new();
    checkout.file("a/views/Entities.xml", r#"<!DOCTYPE x [<!ENTITY a "b">]><object-views/>"#);
    checkout.views("b", &("<panel>".repeat(5000) + &"</panel>".repeat(5000)));
    assert_eq!(codes(&checkout.load()), ["invalid_xml", "xml_too_deep"]);
}

#[test]
fn a_file_is_read_in_the_encoding_that_it_declares() {
    let body = "<object-views><menuitem name=\"m\" title=\"Café\"/></object-views>";
    let latin: Vec<u8> = body.chars().map(|letter| letter as u8).collect();
    let utf16: Vec<u8> = format!("\u{feff}{body}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = [b"<?xml version='1.0' encoding='ISO-8859-1'?>\r\n", latin.as_slice()].concat();
    for bytes in [declared, utf16, format!("\u{feff}{body}").into_bytes()] {
        assert_eq!(Checkout::new().file("views/Menu.XML", bytes).load().menu("m").unwrap().title, "Café");
    }
    assert_eq!(codes(&Checkout::new().file("views/Menu.xml", latin).load()), ["wrong_encoding"]);
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_reported() {
    let checkout = Checkout::new();
    checkout.views("shop", "");
    std::os::unix::fs::symlink(checkout.path("shop"), checkout.path("shop/again")).unwrap();
    assert_eq!(codes(&checkout.load()), ["link_loop"]);
}

#[test]
fn a_reload_reads_only_what_changed() {
    let checkout = Checkout::new();
    let view = |title: &str| format!(r#"<form name="f" title="{title}" model="shop.db.Basket"/>"#);
    checkout.domain("shop", "shop.db", r#"<entity name="Basket"/>"#).views("shop", &view("One"));
    let first = checkout.load();
    assert!(first.reload(&checkout.sources(), &[]).is_same(&first));

    checkout.views("shop", &view("Second"));
    let second = first.reload(&checkout.sources(), &[]);
    assert_eq!(form(&second, "f", "Basket").title.as_deref(), Some("Second"));
    assert_eq!(form(&first, "f", "Basket").title.as_deref(), Some("One"));
    assert!(Arc::ptr_eq(first.model("Basket").unwrap(), second.model("Basket").unwrap()));

    fs::remove_dir_all(checkout.path("shop/src/main/resources/domains")).unwrap();
    assert!(second.reload(&checkout.sources(), &[]).model("Basket").is_none());
}

#[test]
fn a_touched_file_is_read_even_with_the_same_size_and_time() {
    let checkout = Checkout::new();
    let path = checkout.path("shop/src/main/resources/views/Views.xml");
    let first = checkout.views("shop", r#"<menuitem name="m" title="One"/>"#).load();
    let time = path.metadata().unwrap().modified().unwrap();
    checkout.views("shop", r#"<menuitem name="m" title="Two"/>"#);
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert_eq!(first.reload(&checkout.sources(), &[path]).menu("m").unwrap().title, "Two");
}

#[test]
fn custom_fields_outlast_a_reload() {
    let checkout = Checkout::new();
    let record = serde_json::json!({"model": "Basket", "name": "colour"}).as_object().unwrap().clone();
    let first = checkout.domain("shop", "shop.db", r#"<entity name="Basket"/>"#).load().with_custom_fields(&[record]);
    checkout.domain("shop", "shop.db", r#"<entity name="Basket"><string name="code"/></entity>"#);
    let second = first.reload(&checkout.sources(), &[]);
    let basket = second.model("Basket").unwrap();
    assert!(basket.field("code").is_some() && basket.custom_field("colour").is_some());
}

#[test]
fn character_references_and_commented_xml_read_as_xml_says() {
    let views = "<!-- <menuitem name=\"old\"/> -->\r\n<menuitem name=\"m\" title=\"Caf&#233; &amp; &#x74;ea\"/>";
    let application = Checkout::new().views("shop", views).load();
    assert_eq!(application.menu("m").unwrap().title, "Café & tea");
    assert!(application.menu("old").is_none());
    assert_eq!(codes(&Checkout::new().views("shop", "<menuitem title=\"&nbsp;\"/>").load()), ["invalid_xml"]);
}
