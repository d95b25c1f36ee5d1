use std::collections::HashMap;

use greenroom_script::Value;
use greenroom_store::{Cell, Parameters, Query, parameter_names};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};

use crate::support::{Library, fixtures};

#[test]
fn filters_find_what_a_server_would() {
    let library = Library::new();
    let cases = std::fs::read_to_string(fixtures().join("filters.txt")).unwrap();
    let mut wrong = Vec::new();
    for case in cases.lines().filter(|line| !line.starts_with('#')) {
        let [model, filter, parameters, expected] = case.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("malformed case: {case}")
        };
        let parameters = match serde_json::from_str(parameters) {
            Ok(Json::Array(positional)) => Parameters { positional, ..Parameters::default() },
            Ok(Json::Object(named)) => Parameters { named, ..Parameters::default() },
            _ => Parameters::default(),
        };
        let query = Query { filter: filter.to_owned(), parameters, ..Query::default() };
        match library.records().find(library.model(model), &query) {
            Ok(ids) => {
                let count = library.records().count(library.model(model), &query).unwrap();
                if ids.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") != expected || count != ids.len() as u64
                {
                    wrong.push(format!("{case} gave {ids:?}, counted {count}"));
                }
            }
            Err(error) => {
                let (code, part) = expected.split_once(' ').unwrap_or_default();
                if error.code() != code || !error.to_string().contains(part) {
                    wrong.push(format!("{case} gave {}: {error}", error.code()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn results_are_ordered_and_paged() {
    let library = Library::new();
    let find = |model, order: &str, limit, offset| {
        let query = Query { order: vec![order.to_owned()], limit, offset, ..Query::default() };
        library.records().find(library.model(model), &query).unwrap()
    };
    assert_eq!(find("Book", "price", None, 0), [4, 1, 2, 3]);
    assert_eq!(find("Book", "-price", Some(2), 1), [2, 1]);
    assert_eq!(find("Loan", "-dueOn", None, 0), [3, 2, 1], "null is the highest value");
    assert_eq!(find("Loan", "member.code", None, 0), [1, 2, 3], "a record without the reference stays");
}

fn filtered(filter: &str) -> Query {
    Query { filter: filter.to_owned(), ..Query::default() }
}

#[test]
fn a_custom_field_sorts_as_text_unless_it_is_given_a_type() {
    let library = Library::new();
    let (records, loan) = (library.records(), library.model("Loan"));
    let values = json!({ "id": 2, "version": 0, "attrs": { "shelf": 9 } });
    records.save(loan, values.as_object().unwrap()).unwrap();
    let find = |order: &str| records.find(loan, &Query { order: vec![order.to_owned()], ..Query::default() }).unwrap();
    assert_eq!(find("attrs.shelf"), [1, 2, 3]);
    assert_eq!(find("attrs.shelf::integer"), [2, 1, 3]);
    assert_eq!(find("-attrs.shelf::decimal"), [3, 1, 2]);
}

#[test]
fn a_search_meets_no_hidden_record() {
    let library = Library::new();
    let visible = [("Member", vec![2, 3]), ("LoanLine", vec![12]), ("Genre", vec![2])];
    let visible: HashMap<_, _> = visible.map(|(model, ids)| (library.model(model).full_name.clone(), ids)).into();
    let cases: [(&str, &str, &[i64]); 14] = [
        ("Member", "", &[2, 3]),
        ("Member", "self.code = 'ada'", &[]),
        ("Loan", "self.member.code = 'ada'", &[]),
        ("Loan", "self.member.name IS NULL", &[1, 3]),
        ("Loan", "self.lines.fee = 2", &[]),
        ("Loan", "SIZE(self.lines) = 1", &[1]),
        ("Loan", "self.lines IS EMPTY", &[2, 3]),
        ("Loan", "(SELECT SUM(line.fee) FROM self.lines line) = 10", &[1]),
        ("Book", "1 MEMBER OF self.genres", &[]),
        ("Book", "EXISTS (SELECT l FROM LoanLine l WHERE l.book = self)", &[2]),
        ("Book", "self.id = (SELECT l.book.id FROM LoanLine l)", &[2]),
        // Each would divide by zero at a hidden record.
        ("Member", "1 / (self.id - 1) = 1", &[2]),
        ("Loan", "1 / (LENGTH(self.member.name) - 3) = 0", &[2]),
        ("Genre", "EXISTS (SELECT b FROM Book b, LoanLine l WHERE 1 / (l.fee - 2) = 7)", &[]),
    ];
    for (model, filter, expected) in cases {
        let search = |limit| {
            let query = Query { limit, ..filtered(filter) };
            library.records().search(library.model(model), &query, &visible).expect(filter)
        };
        assert_eq!((search(Some(0)).0, search(None).1.as_slice()), (expected.len() as u64, expected), "{filter}");
    }
}

#[test]
fn an_index_made_for_a_filter_changes_no_answer() {
    let filters = [
        ("Loan", "self.dueOn = '2026-03-10'"),
        ("Loan", "self.member.name = 'Ada' OR self.number = 'L-003'"),
        ("LoanLine", "self.copies = 1 AND self.book.name = 'Rivers' AND self.loan.number = 'L-002'"),
        ("LoanLine", "self.copies = 1.5 OR self.copies = 2"),
        ("Book", "self.name IN ('Coasts', 'Odes')"),
        ("Atlas", "self.maps = 0"),
    ];
    let library = Library::new();
    let records = library.records();
    records.save(library.model("Atlas"), json!({ "name": "Blank" }).as_object().unwrap()).unwrap();
    for (model, filter) in filters {
        let model = library.model(model);
        let scanned = records.find(model, &filtered(filter)).unwrap();
        records.index_for(model, filter).unwrap();
        assert!(!scanned.is_empty(), "{filter}");
        assert_eq!(records.find(model, &filtered(filter)).unwrap(), scanned, "{filter}");
    }
}

#[test]
fn an_endless_query_is_stopped_and_its_transaction_goes_on() {
    let library = Library::new();
    let (records, book) = (library.records(), library.model("Book"));
    let sources = (0..20).map(|number| format!("Book b{number}")).collect::<Vec<_>>().join(", ");
    library.store.begin(None).unwrap();
    records.save(book, json!({ "name": "Kept" }).as_object().unwrap()).unwrap();
    let error = records.count(book, &filtered(&format!("(SELECT COUNT(b0) FROM {sources}) = 1"))).unwrap_err();
    assert!(error.to_string().contains("stopped after 5 seconds"), "{error}");
    library.store.commit().unwrap();
    assert_eq!(records.count(book, &filtered("self.name = 'Kept'")).unwrap(), 1);
}

#[test]
fn a_statement_gives_typed_cells() {
    let library = Library::new();
    let statement =
        "line.book, SUM(line.fee), COUNT(line) FROM LoanLine line GROUP BY line.book ORDER BY SUM(line.fee)";
    let rows = library.records().select(statement, &Parameters::default(), Some(1)).unwrap();
    let [row] = rows.as_slice() else { panic!("{rows:?}") };
    let [Cell::Record { model, id: 1 }, Cell::Value(Value::Decimal(sum)), Cell::Value(Value::Long(2))] = row.as_slice()
    else {
        panic!("{row:?}")
    };
    assert_eq!((model.as_str(), sum.to_plain_string().as_str()), ("example.library.db.Book", "2.10"));
}

#[test]
fn parameter_names_skip_quoted_text() {
    assert_eq!(parameter_names("self.a = :a AND self.b = ':b' AND :c$d IN (:a)"), ["a", "c$d"]);
}

#[test]
fn deep_nesting_is_refused() {
    let library = Library::new();
    for filter in ["(".repeat(50_000), format!("self.id = 1{}", " + 1".repeat(50_000))] {
        let error = library.records().find(library.model("Book"), &Query { filter, ..Query::default() }).unwrap_err();
        assert!(error.to_string().contains("nesting"), "{error}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn decimals_sort_by_value(cents in prop::collection::vec(prop_oneof![-1200..1200_i64, any::<i64>()], 2..20)) {
        let library = Library::new();
        let mut expected = Vec::new();
        for cents in cents {
            let price = greenroom_script::Decimal::new(cents, 2).to_plain_string();
            expected.push((cents, library.save("Book", json!({ "price": price })).unwrap().id));
        }
        expected.sort_unstable();
        let query = Query { filter: "self.name IS NULL".to_owned(), order: vec!["price".to_owned()], ..Query::default() };
        let found = library.records().find(library.model("Book"), &query).unwrap();
        prop_assert_eq!(found, expected.into_iter().map(|(_, id)| id).collect::<Vec<_>>());
    }
}
