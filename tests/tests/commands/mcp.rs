//! `greenroom mcp`, through the official client.

mod wire;

use std::sync::Mutex;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResult, ClientConfig, ElicitRequestParams, ElicitResult, ElicitationAction,
    ElicitationCapability, ProtocolVersion, SubscriptionFilter,
};
use rmcp::service::{ClientLifecycleMode, ClientServiceExt, NotificationContext, RequestContext, RunningService};
use rmcp::transport::TokioChildProcess;
use rmcp::{ClientHandler, ErrorData, RoleClient};
use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

use crate::support::Greenroom;

const PATIENCE: Duration = Duration::from_secs(60);
const ORDER_DESK: [&str; 4] = ["--agent", "order-desk", "--as", "nora"];
const BUYER: [&str; 4] = ["--agent", "buyer", "--as", "iris"];
const REVISIONS: [ProtocolVersion; 2] = [ProtocolVersion::V_2026_07_28, ProtocolVersion::V_2025_11_25];

/// It offers elicitation when it has answers to give.
struct Assistant {
    revision: ProtocolVersion,
    answers: Vec<ElicitationAction>,
    asked: Mutex<Vec<String>>,
    was_asked: Notify,
    tools_changed: Notify,
}

impl ClientHandler for Assistant {
    fn get_info(&self) -> ClientConfig {
        let mut info = ClientConfig::default();
        info.protocol_version = self.revision.clone();
        info.capabilities.elicitation = (!self.answers.is_empty()).then(ElicitationCapability::new);
        info
    }

    async fn create_elicitation(
        &self,
        request: ElicitRequestParams,
        _: RequestContext<RoleClient>,
    ) -> Result<ElicitResult, ErrorData> {
        let ElicitRequestParams::FormElicitationParams { message, .. } = request else { panic!("not a form") };
        let mut asked = self.asked.lock().expect("no one panicked");
        asked.push(message);
        self.was_asked.notify_one();
        Ok(ElicitResult::new(self.answers[asked.len() - 1].clone()).with_content(json!({})))
    }

    async fn on_tool_list_changed(&self, _: NotificationContext<RoleClient>) {
        self.tools_changed.notify_one();
    }
}

type Client = RunningService<RoleClient, Assistant>;

async fn connect(
    greenroom: &Greenroom,
    args: &[&str],
    revision: ProtocolVersion,
    answers: &[ElicitationAction],
) -> Client {
    let command = tokio::process::Command::from(greenroom.command(&[&["mcp"], args].concat()));
    let lifecycle = if revision.has_initialize() {
        ClientLifecycleMode::Initialize
    } else {
        ClientLifecycleMode::Discover { preferred_versions: vec![revision.clone()] }
    };
    let assistant = Assistant {
        revision,
        answers: answers.to_vec(),
        asked: Mutex::default(),
        was_asked: Notify::new(),
        tools_changed: Notify::new(),
    };
    let server = TokioChildProcess::new(command).expect("greenroom starts");
    assistant.serve_with_lifecycle(server, lifecycle).await.expect("the server answers")
}

fn request(tool: &'static str, arguments: Value) -> CallToolRequestParams {
    CallToolRequestParams::new(tool).with_arguments(arguments.as_object().cloned().expect("an object"))
}

async fn call(client: &Client, tool: &'static str, arguments: Value) -> CallToolResult {
    timeout(PATIENCE, client.call_tool(request(tool, arguments))).await.expect("a reply in time").expect(tool)
}

async fn reply(client: &Client, tool: &'static str, arguments: Value) -> Value {
    call(client, tool, arguments).await.structured_content.expect("structured content")
}

fn text(result: &CallToolResult) -> &str {
    &result.content[0].as_text().expect("a text").text
}

async fn tools(client: &Client) -> Vec<String> {
    client.list_all_tools().await.expect("the tools").iter().map(|tool| tool.name.to_string()).collect()
}

fn confirm(order: i64) -> Value {
    json!({ "procedure": "confirm_order", "id": order })
}

/// From another process, once a card waits.
async fn approve(greenroom: &Greenroom, user: &str) {
    let card = timeout(PATIENCE, async {
        loop {
            sleep(Duration::from_millis(100)).await;
            if let Some(card) = greenroom.json(&["inbox", "--as", user])["cards"][0]["id"].as_i64() {
                return card;
            }
        }
    });
    greenroom.json(&["answer", &card.await.expect("a card").to_string(), "accept", "--as", user]);
}

#[tokio::test]
async fn a_client_loads_a_skill_runs_it_and_gets_the_result_that_another_process_approved() {
    for revision in [ProtocolVersion::V_2026_07_28, ProtocolVersion::V_2025_11_25, ProtocolVersion::V_2024_11_05] {
        let greenroom = Greenroom::sample();
        let client = connect(&greenroom, &ORDER_DESK, revision, &[]).await;
        assert_eq!(
            tools(&client).await,
            ["use_skill", "run_procedure", "wait_for_result", "records_read", "records_search"]
        );
        assert!(text(&call(&client, "use_skill", json!({ "skill": "orders" })).await).contains("confirm_order"));

        let (result, ()) = tokio::join!(call(&client, "run_procedure", confirm(1)), approve(&greenroom, "nora"));

        let result: Value = serde_json::from_str(text(&result)).unwrap();
        assert_eq!((&result["status"], &result["changes"]["status"]), (&json!("done"), &json!("CONFIRMED")));
        assert_eq!(
            reply(&client, "records_read", json!({ "model": "Order", "id": 1 })).await["result"]["status"],
            "CONFIRMED"
        );
    }
}

#[tokio::test]
async fn a_waiting_call_is_followed_up_across_a_restart() {
    let greenroom = Greenroom::sample();
    let impatient = [ORDER_DESK.as_slice(), &["--wait", "0"]].concat();
    let first = connect(&greenroom, &impatient, ProtocolVersion::LATEST, &[]).await;
    let waiting = reply(&first, "run_procedure", confirm(2)).await;
    assert!(waiting["next"].as_str().unwrap().contains("wait_for_result"));
    first.cancel().await.unwrap();
    approve(&greenroom, "nora").await;

    let second = connect(&greenroom, &ORDER_DESK, ProtocolVersion::LATEST, &[]).await;
    let follow = reply(&second, "wait_for_result", json!({ "card": waiting["card"]["id"] }));
    assert_eq!(tokio::join!(follow, approve(&greenroom, "nora")).0["status"], "done");
}

#[tokio::test]
async fn a_card_of_a_deleted_store_is_not_taken_for_the_new_card_with_its_id() {
    let greenroom = Greenroom::sample();
    let impatient = [ORDER_DESK.as_slice(), &["--wait", "0"]].concat();
    let client = connect(&greenroom, &impatient, ProtocolVersion::LATEST, &[]).await;
    let card = reply(&client, "run_procedure", confirm(2)).await["card"]["id"].clone();

    std::fs::remove_dir_all(greenroom.path(".greenroom")).unwrap();
    let other = greenroom.json(&[&["run", "confirm_order", "--id", "1"], ORDER_DESK.as_slice()].concat());
    assert_eq!(other["card"]["id"], card);
    approve(&greenroom, "nora").await;

    let followed = reply(&client, "wait_for_result", json!({ "card": card })).await;
    assert!(followed["error"]["message"].to_string().contains("deleted or replaced"), "{followed}");

    let (result, ()) = tokio::join!(reply(&client, "run_procedure", confirm(2)), approve(&greenroom, "nora"));
    assert_eq!(result["status"], "suspended", "the new store's own cards work");
}

#[tokio::test]
async fn the_approval_and_the_forms_question_come_by_elicitation() {
    use ElicitationAction::{Accept, Decline};
    for revision in REVISIONS {
        for (answers, status) in
            [(vec![Accept, Accept], "done"), (vec![Accept, Decline], "cancelled"), (vec![Decline], "declined")]
        {
            let greenroom = Greenroom::sample();
            let client = connect(&greenroom, &ORDER_DESK, revision.clone(), &answers).await;

            assert_eq!(reply(&client, "run_procedure", confirm(2)).await["status"], status, "{revision}");

            let asked = client.service().asked.lock().unwrap().clone();
            assert_eq!(asked.len(), answers.len());
            assert!(
                asked[0].contains("Confirm the order?")
                    && asked[1..].iter().all(|question| question.contains("credit")),
                "{asked:?}"
            );
        }
    }
}

#[tokio::test]
async fn a_dismissed_elicitation_leaves_the_card_for_the_inbox() {
    for revision in REVISIONS {
        let greenroom = Greenroom::sample();
        let impatient = [BUYER.as_slice(), &["--wait", "0"]].concat();
        let client = connect(&greenroom, &impatient, revision, &[ElicitationAction::Cancel]).await;
        let steps = json!([{ "action": "products_add", "params": { "code": "NEW", "name": "New blend" } }]);

        let waiting = reply(&client, "actions_batch", json!({ "summary": "Add a blend.", "steps": steps })).await;
        assert_eq!(waiting["status"], "suspended");
        timeout(PATIENCE, client.service().was_asked.notified()).await.unwrap();
        assert!(client.service().asked.lock().unwrap()[0].contains("name: New blend"));
        approve(&greenroom, "iris").await;

        let done = reply(&client, "wait_for_result", json!({ "card": waiting["card"]["id"] })).await;
        assert_eq!(done["results"][0]["code"], "NEW");
    }
}

#[tokio::test]
async fn a_model_can_neither_approve_nor_reach_past_its_tools() {
    let greenroom = Greenroom::sample();
    let client = connect(&greenroom, &ORDER_DESK, ProtocolVersion::LATEST, &[]).await;

    let approving =
        call(&client, "run_procedure", json!({ "procedure": "confirm_order", "id": 1, "approve": true })).await;
    assert_eq!(approving.is_error, Some(true));
    assert_eq!(call(&client, "run_procedure", confirm(3)).await.is_error, Some(true), "its guard is false");
    assert!(text(&call(&client, "inspect_process", json!({ "model": "Order" })).await).contains("administrators"));
    assert!(client.call_tool(request("inbox/answer", json!({ "card": 1, "answer": "accept" }))).await.is_err());
    assert_eq!(greenroom.json(&["inbox"])["cards"], json!([]));
}

#[tokio::test]
async fn an_administrator_inspects_a_process() {
    let greenroom = Greenroom::sample();
    let client = connect(&greenroom, &[], ProtocolVersion::LATEST, &[]).await;
    assert!(text(&call(&client, "inspect_process", json!({ "model": "Order" })).await).contains("Limits"));
}

#[tokio::test]
async fn clients_hear_that_a_disabled_skills_tools_are_gone() {
    for revision in REVISIONS {
        let greenroom = Greenroom::sample();
        let client = connect(&greenroom, &BUYER, revision.clone(), &[]).await;
        assert!(tools(&client).await.contains(&"products_add".to_owned()));
        let disable = || greenroom.json(&["do", "skills/enable", r#"{"name": "products", "enabled": false}"#]);

        if revision.has_initialize() {
            disable();
            timeout(PATIENCE, client.service().tools_changed.notified()).await.unwrap();
        } else {
            let mut notices = client.listen(SubscriptionFilter::builder().tools_list_changed().build()).await.unwrap();
            disable();
            assert!(timeout(PATIENCE, notices.next()).await.unwrap().unwrap().is_some());
        }

        assert!(!tools(&client).await.contains(&"products_add".to_owned()));
    }
}

#[tokio::test]
async fn an_agent_submits_a_playbook_only_where_the_guard_names_it() {
    let greenroom = Greenroom::sample();
    greenroom.json(&["playbook", "open", "restock-cafe", "--owner", "maya", "--agent-mode", "autonomous"]);
    let client = connect(&greenroom, &["--agent", "cafe-desk", "--as", "maya"], ProtocolVersion::LATEST, &[]).await;
    assert!(text(&call(&client, "playbooks_list", json!({})).await).contains("restock-cafe"));
    let form = json!({ "phone": "+44 117 496 0123" });

    for (bags, status) in [(10, "refused"), (4, "submitted")] {
        let lines = json!([{ "ref": "HOUSE-1K", "quantity": bags, "fields": { "grind": "espresso" } }]);
        reply(&client, "rooms_select", json!({ "room": 1, "task": "coffee", "lines": lines })).await;
        let preview = reply(&client, "rooms_preview", json!({ "room": 1, "form": form })).await;
        let submit = json!({ "room": 1, "form": form, "confirmed": preview["result"]["recap"]["token"] });
        assert_eq!(reply(&client, "rooms_submit", submit).await["result"]["status"], status);
    }

    assert_eq!(greenroom.json(&["playbook", "show", "1"])["submission"]["receipt"]["by"], "agent");
    assert_eq!(greenroom.json(&["inbox"])["cards"], json!([]));
}

#[test]
fn an_agent_that_is_closed_to_the_user_is_told_at_the_start() {
    let output = Greenroom::sample().run(&["mcp", "--agent", "buyer", "--as", "nora"]);
    assert!(output.status == 1 && output.stdout.is_empty() && output.stderr.contains("not open to"), "{output:?}");
}
