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

#[test]
fn a_request_reads_back_the_files_that_it_wrote() {
    let body = r#"var folder = com.google.common.io.Files.createTempDir();
        var file = new java.io.File(folder, "loans.txt");
        boolean existed = file.exists();
        try (var out = new java.io.BufferedWriter(new java.io.FileWriter(file))) { out.write("é1"); out.newLine(); out.write("b\r\nc"); }
        try (var out = new java.io.FileOutputStream(file, true)) { out.write('!'); }
        var files = Beans.get(com.axelor.meta.MetaFiles.class);
        var first = files.upload(file);
        var second = files.upload(new java.io.ByteArrayInputStream(new byte[] {'z'}), "loans.txt");
        var lines = new java.io.BufferedReader(new java.io.FileReader(com.axelor.meta.MetaFiles.getPath(first).toFile()));
        long length = folder.listFiles()[0].length();
        file.delete();
        response.setInfo(List.of(existed, length, lines.readLine(), lines.lines().toList(), file.exists(), second.getFilePath(),
            java.nio.file.Files.readString(com.axelor.meta.MetaFiles.getPath(second)),
            com.google.common.io.Files.getFileExtension(file.getName())).toString());"#;
    assert_eq!(Checkout::working(body, &[]).info(), "[false, 9, é1, [b, c!], false, loans (1).txt, z, txt]");
}

#[test]
fn a_copy_of_a_file_with_no_content_has_none_either() {
    let copies = [
        r#"java.nio.file.Files.copy(new java.io.FileInputStream("/upload/a.pdf"), copy);"#,
        r#"java.nio.file.Files.copy(java.nio.file.Path.of("/upload/a.pdf"), copy);"#,
        r#"new java.util.zip.ZipOutputStream(new java.io.FileOutputStream(copy.toFile())).write(1);"#,
        r#"com.axelor.common.csv.CSVFile.DEFAULT.write(copy.toFile()).printRecord("a");"#,
    ];
    for copying in copies {
        let body = |more| format!("var copy = java.nio.file.Files.createTempFile(null, null); {copying} {more}");
        assert!(Checkout::working(&body(""), &[]).work().is_ok(), "{copying}");
        let read = Checkout::working(&body("java.nio.file.Files.readAllBytes(copy);"), &[]).work();
        assert!(matches!(read, Err(Failure::Unsupported { .. })), "{copying}");
    }
}

#[test]
fn resources_are_read_from_the_modules_alone() {
    let reading = |name: &str| {
        let body = format!(
            r#"var in = getClass().getResourceAsStream("{name}"); response.setInfo(in == null ? "none" : new String(in.readAllBytes()));"#
        );
        let files =
            ["resources/example/note.txt\nBeside", "resources/notes/a.txt\nElsewhere", "resources/.git/config\nMine"];
        Checkout::working(&body, &files)
    };
    assert_eq!(
        ["note.txt", "/notes/a.txt", "/notes/b.txt"].map(|it| reading(it).info()),
        ["Beside", "Elsewhere", "none"]
    );
    for outside in ["/../java/example/Desk.java", "/library/own.xml", "/.git/config"] {
        assert!(matches!(reading(outside).work(), Err(Failure::Unsupported { .. })), "{outside}");
    }
    #[cfg(unix)]
    {
        let checkout = reading("/notes/link.txt");
        let source = checkout.folder.path().join("desk/src/main");
        std::os::unix::fs::symlink(source.join("java/example/Desk.java"), source.join("resources/notes/link.txt"))
            .unwrap();
        assert_eq!(checkout.info(), "none");
    }
}
