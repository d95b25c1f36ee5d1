//! The sample, twice: in a store of its own, and on the real server.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use greenroom_access::Actor;
use greenroom_application::Model;
use greenroom_project::{Features, Options, Project, Registry, Snapshot};
use greenroom_remote::secrets::Secret;
use greenroom_remote::{Address, Client, Credentials, Login, Search};
use greenroom_runtime::{LocalBackend, Request, Setting, Skips};
use greenroom_store::{Query, Record, Store};
use greenroom_tests::RealServer;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde_json::Value as Json;

use super::comparing::Differences;
use crate::support::Workspace;

/// In the order of their ids on the server.
pub const USERS: [&str; 6] = ["admin", "nora", "tom", "iris", "sam", "maya"];

/// Each with its table on the server.
pub const MODELS: [(&str, &str); 6] = [
    ("Order", "trade_order"),
    ("OrderLine", "trade_order_line"),
    ("Invoice", "trade_invoice"),
    ("Customer", "trade_customer"),
    ("Product", "trade_product"),
    ("Tax", "trade_tax"),
];

/// The server's mail is discarded too.
const NO_MAIL: &str = "  example.larkfield.trade.service.OrderMailer:send: 'null'\n";

/// By model, then by id.
type Stored = BTreeMap<&'static str, BTreeMap<i64, Record>>;

pub struct Stage {
    pub snapshot: Arc<Snapshot>,
    pub store: Store,
    pub now: ZonedDateTime,
    pub server: RealServer,
    clients: HashMap<&'static str, Client>,
    start: Store,
    stored_at_start: Stored,
    /// The server may no longer hold what it started with.
    is_used: Cell<bool>,
    _workspace: Workspace,
}

impl Stage {
    pub fn new() -> Self {
        let workspace = Workspace::sample();
        workspace.write("stand-ins.yaml", &(workspace.read("stand-ins.yaml") + NO_MAIL));
        let features =
            Features { actions: Registry::default(), checks: &[], run_skill_action: |_, _, _, _| Ok(Json::Null) };
        let snapshot = Project::open(Options::new(workspace.path("")), features).expect("the sample opens").snapshot();
        let start = Store::in_memory().expect("a store");
        snapshot.seed(&start, &now()).expect("the sample's data is laid");

        let server = RealServer::take();
        let sign_in = |user: &str| {
            let password = Secret::new(RealServer::password(user));
            let address = Address::parse(&server.url).expect("an address");
            let login = Login::new(address, Credentials::Password { user: user.to_owned(), password });
            Client::connect(Login { timeout: std::time::Duration::from_secs(300), ..login }).expect("the user signs in")
        };
        let clients = USERS.into_iter().map(|user| (user, sign_in(user))).collect();
        let mut stage = Self {
            snapshot,
            store: start.duplicate().expect("a copy"),
            now: now(),
            server,
            clients,
            start,
            stored_at_start: Stored::new(),
            is_used: Cell::new(false),
            _workspace: workspace,
        };
        for user in USERS {
            Request::new(stage.setting(&stage.start, &stage.actor(user))).stored_user_id().expect("the user is stored");
        }
        stage.stored_at_start = stage.stored_on_server();
        stage
    }

    /// Plays a case from the sample's data, then compares what the two sides have stored.
    pub fn play<T>(&mut self, mut case: impl FnMut(&Self, &mut Differences) -> T) -> (T, Differences) {
        loop {
            if self.is_used.take() {
                self.server.reset();
            }
            (self.store, self.now) = (self.start.duplicate().expect("a copy"), now());
            let mut differences = Differences::default();
            let played = case(self, &mut differences);
            let stored = self.stored_on_server();
            differences.compare("stored", &self.stored_here(), &stored);
            *self.is_used.get_mut() |= stored != self.stored_at_start;
            // The server's clock cannot be stopped, so a case that crosses midnight is played again.
            if self.now.date() == now().date() {
                return (played, differences);
            }
        }
    }

    /// PostgreSQL does not give back the ids that a failed save took, and no one may rely on which comes next.
    pub fn align_ids(&self) {
        let records = self.store.records(&self.snapshot.application, &self.now);
        let statements = MODELS.map(|(model, table)| {
            let next = records.next_id(self.model(model)).expect("an id");
            format!("SELECT setval('{table}_seq', {next}, false);")
        });
        self.server.sql(&statements.concat());
        self.is_used.set(true);
    }

    pub fn actor(&self, user: &str) -> Actor {
        self.snapshot.users.actor(Some(user), &self.snapshot.agents, None).expect("the sample has the user")
    }

    pub fn client(&self, user: &str) -> &Client {
        &self.clients[user]
    }

    pub fn model(&self, name: &str) -> &Model {
        self.snapshot.application.find_model(name).expect("the sample has the model")
    }

    pub fn setting<'a>(&'a self, store: &'a Store, actor: &'a Actor) -> Setting<'a> {
        Setting::new(&self.snapshot.application, &self.snapshot.stand_ins, store, actor, self.now.clone())
    }

    pub fn backend<'a>(&'a self, store: &'a Store, actor: &'a Actor) -> LocalBackend<'a> {
        LocalBackend::new(self.setting(store, actor), &Skips::default())
    }

    pub fn ids(&self, model: &str) -> Vec<i64> {
        let records = self.store.records(&self.snapshot.application, &self.now);
        records.find(self.model(model), &Query::default()).expect("the store is read")
    }

    fn stored_here(&self) -> Stored {
        let records = self.store.records(&self.snapshot.application, &self.now);
        let read = |name: &str, id| records.read(self.model(name), id).expect("the store is read").expect("it exists");
        let all = |name: &str| self.ids(name).into_iter().map(|id| (id, self.columns(name, &read(name, id)))).collect();
        MODELS.into_iter().map(|(name, _)| (name, all(name))).collect()
    }

    /// Read with plain searches, so that a bug in the HTTP back end cannot hide itself.
    fn stored_on_server(&self) -> Stored {
        let all = |name: &str| {
            let search = Search { with_archived: true, ..Search::default() };
            let found = self.client("admin").reader().search_all(&self.model(name).full_name, &search);
            let with_id = |record: &Record| (record["id"].as_i64().expect("an id"), self.columns(name, record));
            found.expect("the server is read").iter().map(with_id).collect()
        };
        MODELS.into_iter().map(|(name, _)| (name, all(name))).collect()
    }

    /// A record's stored values, with its relations as ids.
    fn columns(&self, model: &str, record: &Record) -> Record {
        let fields = self.model(model).fields().filter(|field| !field.transient);
        let values = fields.filter_map(|field| {
            let value = match record.get(&field.name)? {
                Json::Array(items) => {
                    let mut ids: Vec<_> = items.iter().map(|item| item["id"].as_i64()).collect();
                    ids.sort();
                    ids.into()
                }
                Json::Object(reference) if field.kind.is_reference() => reference["id"].clone(),
                Json::String(text) if field.json => serde_json::from_str(text).expect("custom fields are JSON"),
                value => value.clone(),
            };
            Some((field.name.clone(), value))
        });
        values.collect()
    }
}

fn now() -> ZonedDateTime {
    Timestamp::now().to_zoned_datetime(TimeZone::UTC)
}
