//! What the tests of runs, cards and the Inbox share. In the sample, confirming order 1 asks nothing, and order 2 asks.

use greenroom_workbench::{ActionError, Caller};
use serde_json::{Value, json};

use crate::support::{Workspace, user};

pub const PROCEDURES: &str = "skills/orders/procedures.yaml";
pub const CONTROLLER: &str = "application/trade/src/main/java/example/larkfield/trade/web/OrderController.java";
pub const SERVICE: &str = "application/trade/src/main/java/example/larkfield/trade/service/InvoiceServiceImpl.java";
pub const ORDER_VIEWS: &str = "application/trade/src/main/resources/views/Order.xml";

pub fn confirm(id: i64) -> Value {
    json!({ "procedure": "confirm_order", "id": id })
}

/// The invocation with more keys.
pub fn with(mut invocation: Value, more: &Value) -> Value {
    invocation.as_object_mut().expect("a map").extend(more.as_object().expect("a map").clone());
    invocation
}

pub fn approved(invocation: Value) -> Value {
    with(invocation, &json!({ "approve": true }))
}

#[track_caller]
pub fn assert_ended(result: &Value, status: &str, words: &str) {
    let message = result["message"].as_str().unwrap_or_default();
    assert!(result["status"] == status && message.contains(words), "{}: {message}", result["status"]);
    assert!(result["card"].is_null());
}

impl Workspace {
    pub fn start(&self, caller: &Caller, invocation: Value) -> Value {
        self.call_as(caller, "runs/start", invocation).expect("a refusal is a result too")
    }

    pub fn try_answer(&self, caller: &Caller, result: &Value, answer: &str) -> Result<Value, ActionError> {
        self.call_as(caller, "inbox/answer", json!({ "card": result["card"]["id"], "answer": answer }))
    }

    /// Answers the result's card as its user.
    #[track_caller]
    pub fn answer(&self, result: &Value, answer: &str) -> Value {
        let login = result["card"]["user"].as_str().unwrap_or_else(|| panic!("no card: {}", result["message"]));
        self.try_answer(&user(login), result, answer).expect("the answer counts")
    }

    pub fn order(&self, id: i64) -> Value {
        self.call("records/read", json!({ "model": "Order", "id": id }))
    }

    pub fn change_order(&self, id: i64, values: &Value) {
        self.call("records/update", json!({ "model": "Order", "id": id, "values": values }));
    }

    /// The sample starts with two.
    pub fn invoices(&self) -> Value {
        self.call("records/search", json!({ "model": "Invoice" }))["total"].clone()
    }

    pub fn add_procedures(&self, text: &str) {
        self.write(PROCEDURES, &format!("{}\n{text}", self.read(PROCEDURES)));
    }
}
