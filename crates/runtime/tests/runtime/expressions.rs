use greenroom_application::Code;
use greenroom_runtime::{Evaluated, Failure};
use greenroom_script::Dialect;
use serde_json::{Value, json};

use crate::support::{Library, expression, record, span};

#[track_caller]
fn on_loan(values: Value, script: &str) -> Value {
    Library::new().try_groovy("Loan", values, script).expect(script)
}

#[test]
fn the_context_is_an_overlay_on_the_row_and_then_the_defaults() {
    assert_eq!(on_loan(json!({"id": 1, "note": null}), "[note, renewals, __self__.note]"), json!([null, 1, "stored"]));
    assert_eq!(on_loan(json!({"id": -3}), "[id, state.name(), items, __self__]"), json!([null, "OPEN", null, null]));
}

#[test]
fn a_nested_record_counts_only_with_its_version() {
    let name = |member| on_loan(json!({ "member": member }), "member.lastName");
    assert_eq!(name(json!({"id": 1, "lastName": "Sent"})), "Byrne");
    assert_eq!(name(json!({"id": 1, "version": 0, "lastName": "Sent"})), "Sent");
    assert_eq!(name(json!({"lastName": "Sent"})), "Sent");
}

#[test]
fn the_raw_parent_has_no_types_and_no_fallback() {
    let parent = json!({"_model": "example.lending.db.Loan", "id": 1, "dueOn": "2026-04-01", "$seen": true});
    let script =
        "[_parent.dueOn instanceof String, _parent.note, _parent.seen, __parent__.dueOn.dayOfMonth, __parent__.note]";
    let read = Library::new().try_groovy("LoanItem", json!({ "_parent": parent }), script);
    assert_eq!(read.unwrap(), json!([true, null, true, 1, "stored"]));
}

#[test]
fn an_unknown_property_is_null_on_an_overlay_and_throws_on_a_stored_record() {
    assert_eq!(on_loan(json!({"$total": 3}), "[total, nothing, __this__.nothing]"), json!([3, null, null]));
    assert!(matches!(Library::new().failure("member.nothing"), Failure::Thrown(_)));
}

#[test]
fn later_actions_see_a_value_that_is_set() {
    let library = Library::new();
    let request = library.request();
    let mut context = request.context("Loan", record(json!({"id": 1}))).unwrap();
    assert!(request.test(&context, &expression("eval: member.id == 1")).unwrap());
    context.set("member", json!({"id": 2}));
    assert!(request.test(&context, &expression("eval: member.firstName == 'Ben'")).unwrap());
}

#[test]
fn the_dates_are_those_of_the_request() {
    let dates = Library::new().groovy("[__date__, __time__, __datetime__.offset].collect { it.toString() }");
    assert_eq!(dates, json!(["2026-03-02", "2026-03-02T10:00", "+01:00"]));
}

#[test]
fn each_prefix_has_its_own_evaluation() {
    let library = Library::with_java("args[0] * 10");
    let request = library.request();
    let context = request.context("Loan", record(json!({"id": 1}))).unwrap();
    let value = |text| match request.evaluate(&context, &expression(text)).unwrap() {
        Evaluated::Value(value) => request.to_json(&value).unwrap(),
        _ => panic!("{text} has no value"),
    };
    assert_eq!(value(" renewals "), "renewals");
    assert_eq!(value("eval: renewals + 1"), 2);
    assert_eq!(value("#{not empty items}"), true);
    assert_eq!(value("call: example.Desk:work(renewals)"), 10);
    assert_eq!(
        value("select: self.lastName from Member self where self.branch = :member$branch order by self.id"),
        "Byrne"
    );
    assert_eq!(value("select[]: ('select self.code from Branch self where self.id > ?1', renewals)"), json!(["south"]));
    let template = Code::new("$member.label owes ${member.debt}", Dialect::Template, span());
    assert_eq!(request.interpolate(&context, &template).unwrap(), "Ada Byrne owes 4.50");
}

#[test]
fn repositories_find_and_query() {
    let library = Library::new();
    assert_eq!(library.groovy("__repo__(Branch).findByCode('south').name"), "South");
    assert_eq!(library.groovy("__repo__(Member).findByFamily('Cole').id"), 2);
    assert_eq!(library.groovy("__repo__(Member).findByBranch(member.branch).fetch().collect { it.id }"), json!([3, 1]));
    assert_eq!(library.groovy("__repo__(Member).all().filter('self.branch = ?1', member.branch).count()"), 2);
    let page = "__repo__(Member).all().filter('self.id > :from').bind('from', 1).order('-id').fetch(2, 1)*.id";
    assert_eq!(library.groovy(page), json!([3, 2]));
    assert_eq!(library.groovy("__repo__(Member).all().select('branch.code').fetch(1, 0)[0]['branch.code']"), "north");
    assert_eq!(library.groovy("[__repo__(Member).find(9), __repo__(Member).find(1) == member]"), json!([null, true]));
    assert!(matches!(library.failure("__repo__(Member).all().filter('self.age = 1').count()"), Failure::Thrown(_)));
}

#[test]
fn the_platforms_own_helpers_need_no_stand_in() {
    let library = Library::new().acting_as("north");
    let queries = "[com.axelor.db.Query.of(Branch).fetchStream().map { it.code }.toList(), JpaRepository.of(Branch).find(2).code]";
    assert_eq!(library.groovy(queries), json!([["north", "south"], "south"]));
    assert_eq!(library.groovy("EntityHelper.getEntityClass(new Branch()).simpleName"), "Branch");
    let user = "[AuthUtils.isAdmin(__user__), AuthUtils.hasRole(__user__, 'reading', 'north')]";
    assert_eq!(library.groovy(user), json!([false, true]));
}

#[test]
fn constants_and_enums_resolve_by_name() {
    let library = Library::new();
    let constants =
        "[LoanRepository.MAX_RENEWALS, example.lending.db.repo.LoanRepository.MAX_WEEKS, __repo__(Loan).MAX_RENEWALS]";
    assert_eq!(library.groovy(constants), json!([2, 9, 2]));
    assert_eq!(library.groovy("[state == LoanState.OPEN, state == 'OPEN', state.value]"), json!([true, false, "o"]));
    assert_eq!(library.groovy("[member instanceof Member, member instanceof Loan]"), json!([true, false]));
}

#[test]
fn a_custom_field_has_a_bare_name_and_a_place_in_attrs() {
    let read = |values| Library::new().try_groovy("Member", values, "[shelf, $attrs.shelf]").unwrap();
    assert_eq!(read(json!({"id": 1})), json!([7, 7]));
    assert_eq!(read(json!({"id": 1, "attrs": "{\"shelf\":\"8\"}"})), json!([8, 8]));
    assert_eq!(read(json!({"id": 2})), json!([null, null]));
}

#[test]
fn the_user_needs_no_record_until_one_refers_to_it() {
    let library = Library::new().acting_as("north");
    let user = "[__user__.code, __user__.name, __user__.group.code, __user__.roles*.name]";
    assert_eq!(library.groovy(user), json!(["north", "North desk", "desks", ["north"]]));
    assert_eq!(library.groovy("__repo__(User).all().count()"), 0);

    let request = library.request();
    let context = request.context("Loan", record(json!({}))).unwrap();
    let clerk = request.coerce("Loan", "clerk", &request.groovy(&context, "__user__").unwrap()).unwrap();
    request.save("Loan", &record(json!({"id": 1, "version": 0, "clerk": clerk}))).unwrap();
    assert_eq!(
        library.groovy("[clerk == __user__, updatedBy == __user__, __repo__(User).all().count()]"),
        json!([true, true, 1])
    );
    assert_eq!(library.groovy(user)[3], json!(["north"]));
}
