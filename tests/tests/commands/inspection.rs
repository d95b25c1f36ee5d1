use crate::support::Greenroom;

#[test]
fn a_model_is_told_as_text_and_as_json() {
    let greenroom = Greenroom::sample();
    let text = greenroom.run(&["inspect", "Order"]).stdout;
    for part in ["## Ways in", "status == OrderStatus.DRAFT", "- confirmBtn", "JAVA ", "ALERT ", "### Limits"] {
        assert!(text.contains(part), "no {part} in {text}");
    }
    let digest = greenroom.json(&["inspect", "Order", "--form", "order-form"]);
    let limits = digest["forms"][0]["limits"].as_array().unwrap();
    assert!(limits.iter().any(|limit| limit["target"] == "confirmBtn" && limit["attribute"] == "showIf"));
    assert!(!greenroom.path(".greenroom").exists());
}

#[test]
fn without_a_model_they_are_listed() {
    let text = Greenroom::sample().run(&["inspect"]).stdout;
    assert!(text.contains("example.larkfield.trade.db.OrderLine"), "{text}");
}

#[test]
fn a_skill_fails_once_a_run_would_refuse_one_of_its_procedures() {
    let greenroom = Greenroom::sample();
    let report = greenroom.json(&["inspect", "--skill", "orders"]);
    assert_eq!(report["procedures"][0]["name"], "confirm_order");
    assert_eq!(report["procedures"][0]["unanswered"].as_array().unwrap().len(), 1);

    let file = "skills/orders/procedures.yaml";
    greenroom.write(file, &greenroom.read(file).replace("shipBtn", "shipBt"));
    let output = greenroom.run(&["inspect", "--skill", "orders"]);
    assert_eq!(output.status, 1);
    assert!(output.stdout.contains("A run would refuse it.") && output.stdout.contains("did you mean `shipBtn`"));
}

#[test]
fn the_catalog_names_what_does_not_parse() {
    let greenroom = Greenroom::empty();
    let action = r#"<action-record name="r"><field name="a" expr="eval: 1 +"/></action-record>"#;
    greenroom.write("views/Note.xml", &format!("<object-views>{action}</object-views>"));
    assert_eq!(greenroom.json(&["catalog"])["expressions"]["unparsed"][0], "1 +");
    let text = greenroom.run(&["catalog"]).stdout;
    assert!(text.contains("  1 +\n") && text.contains("1 action and 1 expression (1 not parsed)"), "{text}");
}
