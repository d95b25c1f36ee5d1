use greenroom_runtime::Failure;
use serde_json::json;

use super::Checkout;

#[test]
fn files_reports_and_mail_are_listed_and_not_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("loans.csv");
    let body = format!(
        r#"try (var out = new java.io.FileWriter({path:?})) {{ out.write("a"); }}
        new java.io.FileOutputStream("/exports/loans.csv").close();
        java.io.File report = Beans.get(com.axelor.report.ReportGenerator.class).generate("reports/Loan.rptdesign", "pdf", Map.of());
        new com.axelor.mail.MailSender(new com.axelor.mail.SmtpAccount("host", "25")).compose().to("ada").subject("Late").send();
        response.setInfo(report.getName() + " " + report.exists());"#
    );
    let (response, ledger) = Checkout::working(&body, &[]).call("example.Desk:work", json!({"id": 1}));
    assert_eq!(response.unwrap().info.unwrap().text, "report.pdf true");
    let expected = [
        "Would write the file /exports/loans.csv.",
        "Would print the report Loan.rptdesign.",
        "Would send the email “Late” to ada.",
    ];
    assert!(ledger.outside.ends_with(&expected.map(String::from)), "{:?}", ledger.outside);
    assert!(!path.exists());
}

#[test]
fn a_decision_that_needs_a_file_stops() {
    for question in ["new java.io.File(\"loans.csv\").exists()", "new java.io.FileInputStream(\"loans.csv\").read()"] {
        let result = Checkout::working(&format!("response.setInfo(\"\" + {question});"), &[]).work();
        assert!(matches!(result, Err(Failure::Unsupported { .. })), "{question}");
    }
}

#[test]
fn templates_of_both_kinds_are_filled() {
    let body = r#"Map<String, Object> names = Map.of("loan", request.getContext().asType(Loan.class));
        String groovy = "${loan.member.lastName}:<% for (item in loan.items) { %> $item.name<% } %> \"<%= 1 + 1 %>\"";
        String plain = "$if(loan.clerk)$?$else$$loan.dueOn; format=\"dd/MM\"$$endif$ $loan.items:{ it | $i$.$it.name$}; separator=\", \"$";
        response.setInfo(new com.axelor.text.GroovyTemplates().fromText(groovy).make(names).render() + " | "
            + new com.axelor.text.StringTemplates('$', '$').fromText(plain).make(names).render());"#;
    assert_eq!(Checkout::working(body, &[]).info(), "Byrne: Atlas Novel \"2\" | 10/03 1.Atlas, 2.Novel");
}

#[test]
fn a_csv_export_is_listed() {
    let body = r#"try (var rows = com.axelor.common.csv.CSVFile.DEFAULT.withQuoteAll().write(new java.io.File("/exports/a.csv"))) {
        rows.printRecord(List.of("a", 1)); }"#;
    let (response, ledger) = Checkout::working(body, &[]).call("example.Desk:work", json!({"id": 1}));
    assert!(response.is_ok());
    assert_eq!(ledger.outside, ["Would write the file /exports/a.csv."]);
}
