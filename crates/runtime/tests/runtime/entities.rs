use greenroom_runtime::{Failure, Request};
use greenroom_script::budget::{self, Budget};
use greenroom_script::{Dialect, Host, Script};
use serde_json::json;

use crate::support::{Library, record, work};

#[test]
fn a_computed_field_follows_the_overlay_and_is_stored_by_a_save() {
    let library = Library::new();
    assert_eq!(library.try_groovy("Member", json!({"id": 1, "firstName": "Eve"}), "label").unwrap(), "Eve Byrne");
    assert_eq!(library.request().read("Member", 2).unwrap()["home"], "South");

    let saved = library.request().save("Member", &record(json!({"firstName": "Flo", "lastName": "Gill"}))).unwrap();
    let stored = library.stored("Member", saved.id);
    assert_eq!([&stored["label"], &stored["home"], &stored["version"]], [&json!("Flo Gill"), &json!(null), &json!(0)]);
}

#[test]
fn a_field_that_cannot_be_computed_stops_only_what_reads_it() {
    let failure = Library::new().failure("member.badge");
    assert!(matches!(&failure, Failure::NeedsStandIn { key, .. } if key.key == "Member.badge"), "{failure}");
    assert_eq!(Library::new().groovy("member.loanCount"), 1);
    let library = Library::with_stand_ins("fields: { Member.badge: '\"B$id\"', Member.loanCount: skip }");
    assert_eq!(library.groovy("[member.badge, member.loanCount]"), json!(["B1", 0]));
}

#[test]
fn a_result_is_coerced_for_its_field() {
    let library = Library::new();
    let request = library.request();
    let context = request.context("Loan", record(json!({"id": 1}))).unwrap();
    let coerce = |model, field, script| request.coerce(model, field, &request.groovy(&context, script).unwrap());
    assert_eq!(coerce("LoanItem", "fee", "1.005").unwrap(), "1.005");
    assert_eq!(coerce("LoanItem", "fee", "'1.005'").unwrap(), "1.01");
    assert_eq!(coerce("Member", "branch", "2").unwrap(), json!({"id": 2, "name": "South", "code": "south"}));
    assert_eq!(coerce("Loan", "total", "1 + 1").unwrap(), 2);
    assert!(matches!(coerce("Member", "branch", "member"), Err(Failure::Thrown(_))));

    let lines = coerce("Loan", "items", "[items[0], new LoanItem(name: 'Map')]").unwrap();
    assert_eq!(lines[0], json!({"id": 11, "name": "Atlas"}));
    assert_eq!([&lines[1]["id"], &lines[1]["name"]], [&json!(null), &json!("Map")]);
}

#[test]
fn a_script_saves_new_records_that_refer_to_each_other() {
    let library = Library::with_java(
        "def loan = new Loan(member: member)
         ['Map', 'Score'].each { loan.addItem(new LoanItem(name: it)) }
         loan.firstItem = loan.items[0]
         __repo__(Loan).save(loan)
         [loan.id, loan.items.size(), loan.firstItem.loan.id]",
    );
    let request = library.request();
    assert_eq!(work(&request).unwrap().unwrap().result, json!([2, 2, 2]));
    assert_eq!(request.take_ledger().writes.len(), 3);
    assert_eq!(library.stored("Loan", 2)["firstItem"]["name"], "Map");
}

#[test]
fn a_save_takes_in_changed_lines_and_nothing_that_was_not_saved() {
    let library = Library::with_java(
        "def loan = __repo__(Loan).find(id)
         loan.items[0].fee += 1
         loan.items.remove(1)
         loan.items << new LoanItem(name: 'Map')
         __repo__(Loan).save(loan)
         __repo__(Branch).find(1).name = 'Never saved'",
    );
    work(&library.request()).unwrap();
    assert_eq!(library.groovy("items.collect { it.name + ' ' + it.fee.toDouble() }"), json!(["Atlas 2.25", "Map 0.0"]));
    assert_eq!(library.stored("LoanItem", 12), json!(null));
    assert_eq!(library.stored("Branch", 1)["name"], "North");
}

#[test]
fn lines_added_one_save_at_a_time_join_the_stored_ones() {
    let library = Library::with_java(
        "def (loan, lines) = [__self__, ['Map', 'Score', 'Film', 'Tape'].collect { new LoanItem(name: it) }]
         loan.addItem(lines[0]); __repo__(Loan).save(loan)
         loan.addItem(lines[1]); __repo__(LoanItem).save(lines[1])
         loan.addItem(lines[2]); loan.addItem(lines[3]); loan.removeItem(lines[2])
         def names = loan.items*.name
         __repo__(Loan).save(loan)
         [names, lines*.id, loan.version]",
    );
    let names = json!(["Atlas", "Novel", "Map", "Score", "Tape"]);
    assert_eq!(work(&library.request()).unwrap().unwrap().result, json!([names, [13, 14, null, 15], 3]));
    assert_eq!(library.groovy("items*.name"), names);
}

#[test]
fn a_save_flushes_the_other_records_that_were_changed() {
    let library = Library::with_java("__self__.items[0].fee = 9; __repo__(Branch).save(new Branch())");
    work(&library.request()).unwrap();
    assert_eq!(library.stored("LoanItem", 11)["fee"], "9.00");
}

#[test]
fn a_computed_value_must_fit_its_column() {
    let long = json!({"firstName": "a".repeat(200), "lastName": "b".repeat(200)});
    let failure = Library::new().request().save("Member", &record(long)).unwrap_err();
    assert!(failure.to_string().contains("`label` must be at most 255"), "{failure}");
}

#[test]
fn the_rows_that_a_script_writes_count_against_its_budget() {
    let saves = "100.times { __repo__(Branch).save(new Branch()) }";
    let after_nearly_all_steps = |script: &str| {
        let library = Library::new();
        Budget::default().spend(|| {
            budget::charge(2_000_000 - 1_500);
            library.try_groovy("Loan", json!({}), script)
        })
    };
    assert!(after_nearly_all_steps(&saves.replace("save(", "equals(")).is_ok());
    assert!(after_nearly_all_steps(saves).unwrap_err().to_string().contains("steps"));
}

#[test]
fn the_scripts_of_a_form_request_share_a_budget() {
    let library = Library::new();
    let script = Script::parse(Dialect::Groovy, "1").unwrap();
    let finished = |request: Request| {
        let context = request.context_without_record(record(json!({})));
        let costly = |host: &dyn Host| {
            budget::charge(1_900_000);
            script.eval(host)
        };
        (0..20).take_while(|_| request.hosting(&context, &script, costly).is_ok()).count()
    };
    assert_eq!([finished(Request::of_form(library.setting())), finished(library.request())], [10, 20]);
}

#[test]
fn a_custom_field_is_saved_beside_the_others() {
    let library = Library::with_java("member.shelf = member.shelf + 1; __repo__(Member).save(member)");
    work(&library.request()).unwrap();
    assert_eq!(library.groovy("member.shelf"), 8);
}

#[test]
fn a_copy_has_its_own_lines_and_unique_values() {
    let library = Library::with_java(
        "[__repo__(Loan).save(__repo__(Loan).copy(__self__, true)).items*.id,
          __repo__(Branch).save(__repo__(Branch).copy(member.branch, false)).name]",
    );
    assert_eq!(work(&library.request()).unwrap().unwrap().result, json!([[13, 14], "North"]));
    assert_eq!(library.groovy("items*.id"), json!([11, 12]));
}

#[test]
fn a_value_that_holds_itself_is_refused() {
    assert!(matches!(Library::new().failure("def list = []; list << list; list"), Failure::Unsupported { .. }));
}
