use crate::support::Greenroom;

#[test]
fn import_names_the_option_that_settles_a_file_and_the_rows_that_it_skipped() {
    let greenroom = Greenroom::sample();
    greenroom.write("shops.csv", "Name;Credit limit\nMill Lane;1,500\n;20\n");
    assert_eq!(greenroom.run(&["import", "shops.csv"]).status, 2);

    let ambiguous = greenroom.run(&["import", "shops.csv", "--model", "Customer"]);
    assert!(ambiguous.status == 1 && ambiguous.stderr.contains("with --decimal"), "{ambiguous:?}");

    let done = greenroom.run(&["import", "shops.csv", "--model", "Customer", "--decimal", "point"]);
    assert!(
        done.status == 1 && done.stdout.contains("row 3") && done.stdout.contains("1 created, 0 updated, 1 skipped"),
        "{done:?}"
    );
    assert_eq!(greenroom.json(&["record", "Customer", "5"])["creditLimit"], "1500.00");
}
