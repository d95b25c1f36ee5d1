use greenroom_access::{Actor, Denial, Right};

use crate::support::{LOAN, agent, kim, marks};

fn through(header: &str) -> Actor {
    kim(" clerk: { permissions: ['* read create update'] }", Some(&format!("roles: [clerk]\n{header}")))
}

fn rights(header: &str) -> Vec<Right> {
    Right::ALL.into_iter().filter(|right| through(header).may(*right, LOAN).is_ok()).collect()
}

#[test]
fn both_shapes_of_permissions_only_narrow_the_users() {
    assert_eq!(rights("permissions: ['* read', 'Loan update']"), [Right::Read, Right::Update]);
    assert_eq!(rights("permissions: { Loan: [read, write, remove] }"), [Right::Read, Right::Update]);
    assert_eq!(rights("permissions: [Loan]"), [Right::Read, Right::Create, Right::Update]);
    assert_eq!(rights("permissions: { Loan: [] }"), []);
    assert_eq!(rights(""), []);
    assert_eq!(through("").user_alone().may(Right::Read, LOAN), Ok(()));
}

#[test]
fn a_skill_is_linked_from_either_side() {
    let none: &[&str] = &[];
    assert_eq!(through("skills: [loans]").may_use_skill("loans", none), Ok(()));
    assert_eq!(through("skills: '*'").may_use_skill("loans", none), Ok(()));
    assert_eq!(through("").may_use_skill("loans", &["desk"]), Ok(()));
    assert!(matches!(through("skills: [fees]").may_use_skill("loans", none), Err(Denial::SkillNotLinked { .. })));
}

#[test]
fn some_tools_are_withheld_whatever_the_agent_lists() {
    assert_eq!(through("tools: ['*']").may_use_tool("run_procedure"), Ok(()));
    assert!(matches!(through("tools: [use_skill]").may_use_tool("run_procedure"), Err(Denial::ToolNotGiven { .. })));
    for mark in ["workflow: true", "kind: WORKFLOW"] {
        let actor = through(&format!("tools: '*'\n{mark}"));
        assert!(matches!(actor.may_use_tool("run_procedure"), Err(Denial::Workflow { .. })));
    }
    for tool in ["inspect_process", "save_skill"] {
        assert!(matches!(through("tools: '*'").may_use_tool(tool), Err(Denial::AdministratorsOnly { .. })));
    }
}

#[test]
fn actions_are_offered_only_on_request() {
    let offered = |header| through(header).may_use_action("records/read").is_ok();
    assert!(["useActions: true", "useActions: [records/read]"].into_iter().all(offered));
    assert!(!["", "useActions: false", "useActions: [records/update]"].into_iter().any(offered));
}

#[test]
fn an_agent_serves_only_its_own_users_and_only_when_enabled() {
    let denial = |header| {
        kim(" clerk: { permissions: ['*'] }", Some(&format!("permissions: ['*']\n{header}"))).may(Right::Read, LOAN)
    };
    assert_eq!(denial("users: [kim]"), Ok(()));
    assert!(matches!(denial(""), Err(Denial::AgentClosed { .. })));
    assert!(matches!(denial("roles: [other]"), Err(Denial::AgentClosed { .. })));
    assert!(matches!(denial("users: [kim]\nisEnabled: false"), Err(Denial::AgentDisabled { .. })));
}

#[test]
fn a_file_with_a_mistake_gives_no_agent() {
    let (read, problems) = agent("permisions: []\nisEnabled: 'false'\npermissions: [Loan read erase]");
    assert!(read.is_none());
    assert_eq!(
        marks(&problems),
        [("unknown_key", "permisions"), ("unknown_right", "erase"), ("wrong_shape", "'false'")]
    );

    let read = agent("model: any\nmaxSteps: 4").0.unwrap();
    assert_eq!([read.code, read.name, read.instructions], ["desk", "desk", "You lend books."]);
}
