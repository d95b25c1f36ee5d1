use greenroom_runtime::{Section, StandInKey, StandInState};
use serde_json::json;

use super::Checkout;

#[test]
fn a_context_gives_typed_fields_raw_names_and_its_parent() {
    let body = r#"Context context = request.getContext();
        response.setInfo(context.get("id").getClass().getSimpleName() + " " + context.get("note") + " " + context.get("_signal")
            + " " + ((java.time.LocalDate) context.get("dueOn")).getDayOfMonth() + " " + context.getParent().get("lastName")
            + " " + context.containsKey("other") + " " + request.getRawContext().get("dueOn"));
        context.put("_later", 2);"#;
    let parent = json!({"_model": "example.lending.db.Member", "id": 1});
    let values = json!({"id": 1, "dueOn": "2026-04-05", "_signal": "renew", "_parent": parent});
    let response = Checkout::working(body, &[]).call("example.Desk:work", values).0.unwrap();
    assert_eq!(response.info.unwrap().text, "Long stored renew 5 Byrne false 2026-04-05");
    assert_eq!(json!(response.context), json!({"_later": 2}));
}

#[test]
fn each_value_names_the_line_that_gave_it() {
    let body = "response.setValue(\"note\", \"lost\");\nresponse.setValues(new HashMap<>(Map.of(\"renewals\", 2)));\n\
        response.setValue(\"$shown\", true);";
    let response = Checkout::working(body, &[]).work().unwrap();
    assert_eq!(json!(response.values), json!({"renewals": 2, "$shown": true}));
    assert_eq!([response.places["renewals"].line, response.places["$shown"].line], [3, 4]);
    assert!(response.places["renewals"].file.ends_with("example/Desk.java"));
}

#[test]
fn the_view_builder_gives_a_view() {
    let body = r#"response.setView(com.axelor.meta.schema.actions.ActionView.define("Loans").model("example.lending.db.Loan")
        .add("form", "loan-form").param("popup", "true").context("_showRecord", 1).map());"#;
    let view = Checkout::working(body, &[]).work().unwrap().view.unwrap();
    assert_eq!(
        [&view["viewType"], &view["params"]["popup"], &view["context"]["_showRecord"]],
        [&json!("form"), &json!(true), &json!(1)]
    );
}

#[test]
fn a_call_with_arguments_needs_its_annotation() {
    let fees = "public class Fees { @CallMethod public BigDecimal twice(BigDecimal fee) { return fee.add(fee); } \
        public int hidden(int days) { return days; } }";
    let checkout = Checkout::of(&[fees]);
    let request = checkout.library.request();
    let context = request.context("Loan", crate::support::record(json!({"id": 1}))).unwrap();
    let call = |text| request.evaluate(&context, &crate::support::expression(text));
    let Ok(greenroom_runtime::Evaluated::Value(value)) = call("call:example.Fees:twice(member.debt)") else {
        panic!("no value")
    };
    assert_eq!(value.to_string(), "9.00");
    assert!(call("call:example.Fees:hidden(2)").err().unwrap().to_string().contains("@CallMethod"));
}

const RATES: &str = r#"public class Rates { public static final int DAYS = 14; public enum Kind { SHORT, LONG }
    public String city = "Ghent"; public int getWeeks() { return 2; }
    public static int apply(java.util.function.IntUnaryOperator rule) { return rule.applyAsInt(DAYS); }
    public void refuse() { throw new IllegalStateException("no"); } }"#;
const SETTINGS: &str = "resources/axelor-config.properties\ncontext.rates = example.Rates\n\
    context.date = example.Rates:getWeeks\ncontext.limit = 5\napplication.locale = fr\nloans.most: 7";

#[test]
fn groovy_uses_java_classes_and_catches_their_exceptions() {
    let library = &Checkout::of(&[RATES]).library;
    let script = "def rates = __bean__(example.Rates); def caught
        try { rates.refuse() } catch (IllegalStateException e) { caught = e.message }
        [rates.weeks, rates.city, example.Rates.DAYS, example.Rates.apply { it + 1 }, new example.Rates().getWeeks(), caught]";
    assert_eq!(library.groovy(script), json!([2, "Ghent", 14, 15, 2, "no"]));
}

#[test]
fn config_runs_the_settings_unless_the_workspace_replaces_them() {
    let checkout = Checkout::of(&[RATES, SETTINGS]);
    let script = "[__config__.rates.weeks, __config__.rates.city, __config__.date, __config__.limit]";
    assert_eq!(checkout.library.groovy(script), json!([2, "Ghent", 2, 5]));
    let checkout = checkout.with_stand_ins(json!({"config": {"rates.weeks": "9"}}));
    assert_eq!(checkout.library.groovy(script), json!([9, "Ghent", 2, 5]));
    let setting = checkout.library.setting();
    let state = |key: &str| {
        setting.stand_ins.state_in(setting.application, &StandInKey { section: Section::Config, key: key.into() })
    };
    assert_eq!(
        ["rates.weeks", "rates.city", "other"].map(state),
        [StandInState::Written, StandInState::Source, StandInState::Missing]
    );
}

#[test]
fn java_reads_settings_and_translations() {
    let catalogue = "resources/i18n/messages_fr.csv\n\"key\",\"message\"\n\"Late\",\"En retard\"\n\"Due\",\"\"";
    let body = r#"response.setInfo(I18n.get("Late") + I18n.get("Due") + AppSettings.get().getInt("loans.most", 0));"#;
    assert_eq!(Checkout::working(body, &[SETTINGS, catalogue]).info(), "En retardDue7");
}

#[test]
fn java_evaluates_groovy_against_a_context() {
    let body = r#"var bindings = new com.axelor.script.ScriptBindings(request.getContext()); bindings.put("extra", 4);
        response.setInfo("" + new com.axelor.script.GroovyScriptHelper(bindings).eval("items*.fee.sum() + extra + __this__.renewals"));"#;
    assert_eq!(Checkout::working(body, &[]).info(), "8.25");
}

#[test]
fn words_are_inflected() {
    let body = r#"var it = com.axelor.common.Inflector.getInstance();
        response.setInfo(String.join(" ", it.dasherize("SaleOrderLine"), it.camelize("due_on", true), it.pluralize("Company"),
            it.singularize("boxes"), it.humanize("dueOn"), it.ordinalize(112), com.axelor.common.StringUtils.stripAccent("été")));"#;
    assert_eq!(Checkout::working(body, &[]).info(), "sale-order-line dueOn Companies box Due on 112th ete");
}
