use greenroom_access::{Agents, Denial, FieldAccess, Reach, Right, USER_MODEL, Users, check};
use greenroom_application::{Application, Sources};

use crate::support::{LOAN, agent, kim, marks, users};

#[test]
fn without_a_login_the_user_is_the_first_administrator() {
    let login = |users: Users| users.actor(None, &Agents::default(), None).map(|actor| actor.user.login.clone());
    assert_eq!(login(Users::default()).unwrap(), "admin");
    assert_eq!(login(users("").0).unwrap(), "admin");
    assert_eq!(login(users("users: { a: {}, b: { admin: true }, c: { admin: true } }").0).unwrap(), "b");
    assert_eq!(login(users("users: { a: {} }").0), Err(Denial::NoAdministrator));
}

#[test]
fn a_model_is_granted_by_name_package_or_star() {
    let may_read = |pattern| {
        kim(&format!(" r: {{ permissions: {{ '{pattern}': [read] }} }}"), None).may(Right::Read, LOAN).is_ok()
    };
    assert!(["*", "Loan", LOAN, "example.lending.db.*"].into_iter().all(may_read));
    assert!(!["example.lending.*", "LoanItem", "other.db.Loan"].into_iter().any(may_read));
}

#[test]
fn any_role_without_a_condition_reaches_every_record() {
    let actor = kim(" a: { permissions: [User], rows: { User: blocked } }\n b: { permissions: [User read] }", None);
    let application = Application::load(&Sources::default());
    let reach = |right| actor.rights(&application).reach(right, application.model(USER_MODEL).unwrap());
    assert!(matches!(reach(Right::Read), Ok(Reach::All)));
    assert!(matches!(reach(Right::Update), Ok(Reach::Rows(roles)) if roles.len() == 1));
}

#[test]
fn the_first_role_with_a_field_rule_wins_and_binds_an_administrator() {
    let text = "users: { root: { admin: true, roles: [a, b] } }
roles:
  a: { fields: { User.name: read, User.attrs: read, com.axelor.auth.db.User.attrs.tone: none } }
  b: { fields: { User.name: none, User.email: none } }";
    let actor = users(text).0.actor(None, &Agents::default(), None).unwrap();
    let application = Application::load(&Sources::default());
    let (rights, model) = (actor.rights(&application), application.model(USER_MODEL).unwrap());
    let access = ["name", "email", "attrs.tone", "nameTag"].map(|field| rights.field_access(model, field));
    assert_eq!(access, [FieldAccess::Read, FieldAccess::None, FieldAccess::None, FieldAccess::Write]);
    assert_eq!(actor.may(Right::Delete, LOAN), Ok(()));
}

#[test]
fn a_mistake_never_widens_rights() {
    let text = "users:
  kim: { roles: [all, limited] }
  lee: { roles: [all, limted] }
  max: { admin: 'true' }
  sound: { roles: [all], approver: kim }
roles:
  all: { permissions: { '*': [read, updat] } }
  limited: { fields: { Loan.fee: hide, fee: none } }";
    let (read, problems) = users(text);
    let expected = [
        ("unknown_right", "updat"),
        ("unknown_value", "hide"),
        ("wrong_shape", "fee"),
        ("unknown_role", "limted"),
        ("wrong_shape", "'true'"),
    ];
    assert_eq!(marks(&problems), expected);
    assert_eq!(read.iter().count(), 0);

    let (read, _) = users(&text.replace("updat", "update"));
    let acts = |login| read.actor(Some(login), &Agents::default(), None);
    assert!(acts("sound").is_ok());
    assert!(["kim", "lee", "max"].into_iter().all(|login| matches!(acts(login), Err(Denial::RefusedUser { .. }))));
    assert!(acts("suond").unwrap_err().to_string().ends_with("did you mean `sound`?"));
}

#[test]
fn rules_are_checked_against_the_application() {
    let text = "roles:
  a:
    permissions: { Usr: [read], com.nothing.*: [read], User: [read] }
    rows: { User: \"nmae == 'x'\", Group: 'code == )', Role: \"name == __user__.code\" }
    fields: { User.emial: none }";
    let agents: Agents = [agent("roles: [a, b]").0.unwrap().into()].into_iter().collect();
    let problems = check(&users(text).0, &agents, &Application::load(&Sources::default()));
    let expected = [
        ("unknown_model", "Usr"),
        ("unknown_model", "com.nothing.*"),
        ("unknown_field", "nmae"),
        ("invalid_script", ")"),
        ("unknown_field", "emial"),
        ("unknown_role", "b"),
    ];
    assert_eq!(marks(&problems), expected);
}

#[test]
fn a_role_with_a_misspelt_key_grants_nothing_and_is_still_checked() {
    let (users, problems) = users("roles:\n  a:\n    permisions: { Usr: [read] }\n    fields: { User.emial: none }");
    assert_eq!((marks(&problems), users.roles().count()), (vec![("unknown_key", "permisions")], 0));
    let problems = check(&users, &Agents::default(), &Application::load(&Sources::default()));
    assert_eq!(marks(&problems), [("unknown_model", "Usr"), ("unknown_field", "emial")]);
}
