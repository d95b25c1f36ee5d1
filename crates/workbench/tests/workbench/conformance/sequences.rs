//! Seeded random edits and clicks on the sample's forms. After each, the two forms must show the same.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;
use greenroom_remote::backend::HttpBackend;
use greenroom_sessions::{Backend, FormScreen, Gesture, LiveForm, Skips};
use serde_json::{Value as Json, json};

use super::comparing::{Differences, Report, failure_kind, json};
use super::stage::{Stage, USERS};
use super::times::{Times, timed};

const SEEDS: &str = "0..200";

/// Stands for a line that is yet to be added.
const LAST_LINE: &str = "last";

/// Each with its model, and the users who have work there.
const FORMS: [(&str, &str, &[&str]); 4] = [
    ("trade.orders", "Order", &["admin", "nora", "tom"]),
    ("trade.customers", "Customer", &["nora", "iris"]),
    ("trade.invoices", "Invoice", &["admin", "iris"]),
    ("trade.products", "Product", &["iris"]),
];

#[test]
#[ignore = "needs scripts/conformance"]
fn random_edits_and_clicks_give_the_same_forms_and_store_the_same_records() {
    let seeds = std::env::var("GREENROOM_SEEDS").unwrap_or_else(|_| SEEDS.to_owned());
    let bounds = seeds.split_once("..").and_then(|(from, to)| Some(from.parse::<u64>().ok()?..to.parse().ok()?));
    let (mut stage, mut report, mut times) = (Stage::new(), Report::default(), Times::default());
    let mut endings = BTreeMap::new();
    for seed in bounds.expect("GREENROOM_SEEDS is a range, such as 7..8") {
        let (story, differences) = stage.play(|stage, differences| {
            let (random, story) = (Rng::with_seed(seed), Vec::new());
            let mut player = Player { stage, random, story, differences, times: &mut times, endings: &mut endings };
            // An order's fate depends on what was done to its customer and its products.
            if player.random.u8(..3) == 0 {
                let form = player.random.usize(1..FORMS.len());
                player.work_on(form);
            }
            player.work_on(0);
            player.story
        });
        report.add(format!("GREENROOM_SEEDS={seed}..{}\n  > {}", seed + 1, story.join("\n  > ")), differences);
    }
    times.print("Gesture");
    println!("\nHow the gestures ended: {endings:?}");
    report.assert_agreement("random sequences");
}

struct Player<'a> {
    stage: &'a Stage,
    random: Rng,
    story: Vec<String>,
    differences: &'a mut Differences,
    times: &'a mut Times,
    endings: &'a mut BTreeMap<&'static str, usize>,
}

impl Player<'_> {
    fn work_on(&mut self, form: usize) {
        if !self.differences.is_empty() {
            return;
        }
        let (stage, (action, model, workers)) = (self.stage, FORMS[form]);
        let user = if self.random.u8(..4) == 0 { self.one_of(&USERS) } else { self.one_of(workers) };
        let id = (self.random.u8(..5) > 0).then(|| self.one_of(&stage.ids(model)));
        self.story.push(format!("{user} opens {model} {id:?}"));

        let (actor, pulled) = (stage.actor(user), stage.store.duplicate().expect("a copy"));
        let beside = stage.backend(&pulled, &actor);
        let remote = HttpBackend::new(stage.client(user), &beside);
        // As in the window, each gesture has a local back end of its own.
        let local = || stage.backend(&stage.store, &actor);
        let open = |backend: &dyn Backend| LiveForm::open(action, id, Skips::default(), backend);
        let (ours, theirs) = (open(&local()), open(&remote));
        self.differences.compare("it opens", &ours.is_ok(), &theirs.is_ok());
        let (Ok(mut ours), Ok(mut theirs)) = (ours, theirs) else { return };

        // A new record should be able to get as far as a save.
        let mut planned = VecDeque::new();
        match (id, model) {
            (None, "Order") => {
                planned.push_back(set("", "customer", json!({ "id": self.one_of(&stage.ids("Customer")) })))
            }
            (None, "Customer") => planned.push_back(set("", "name", json!("New Leaf"))),
            (None, "Product") => planned.extend([set("", "code", json!("MOKA")), set("", "name", json!("Moka"))]),
            _ => {}
        }
        let mut left = self.random.usize(3..12);
        loop {
            let has_failed = remote.take_refusal().is_some();
            if has_failed {
                stage.align_ids();
            }
            let here = ours.screen(&local()).expect("the form is drawn");
            *self.endings.entry(ending(&here, has_failed)).or_default() += 1;
            let there = theirs.screen(&remote).expect("the form is drawn");
            self.differences.compare("screen", &shown(here, has_failed), &shown(there, has_failed));
            self.differences.compare("record", ours.session().record(), theirs.session().record());
            assert!(remote.broken().is_none(), "{:?}", remote.broken());
            if !self.differences.is_empty() {
                return;
            }
            if ours.is_asking() {
                planned.push_front(Gesture::Answer { accept: self.random.u8(..4) > 0 });
            }
            while planned.is_empty() && left > 0 {
                left -= 1;
                planned.extend(if left == 0 { vec![Gesture::Save] } else { self.gestures(model, &ours) });
            }
            let Some(mut gesture) = planned.pop_front() else { break };
            if let Gesture::Set { node, .. } = &mut gesture
                && *node == LAST_LINE
            {
                *node = lines(&ours).pop().unwrap_or_default();
            }
            self.story.push(format!("{gesture:?}"));
            let (here, local_time) = timed(|| ours.act(gesture.clone(), &local()));
            let (there, server_time) = timed(|| theirs.act(gesture.clone(), &remote));
            self.differences.compare("the gesture", &here, &there);
            self.times.add(kind_of(&gesture), local_time, server_time);
        }
        if let Some((node, field)) = (model == "Order").then(|| self.picker(&ours)) {
            let text = self.one_of(&["", "o", "HOUSE", "café", "2"]);
            self.story.push(format!("looks for `{text}` in {node} {field}"));
            let (here, there) =
                (ours.choices(&node, field, text, &local()), theirs.choices(&node, field, text, &remote));
            self.differences.compare("choices", &here.ok(), &there.ok());
        }
    }

    fn gestures(&mut self, model: &str, form: &LiveForm) -> Vec<Gesture> {
        match self.random.u8(..20) {
            0..=1 => vec![Gesture::Save],
            2 => vec![Gesture::Reload],
            3..=7 if model == "Order" => {
                let buttons = ["confirmBtn", "confirmBtn", "confirmBtn", "shipBtn", "cancelBtn", "emailBtn"];
                vec![Gesture::Click { node: String::new(), button: self.one_of(&buttons).to_owned() }]
            }
            8..=10 if model == "Order" => {
                let product = self.one_of(&self.stage.ids("Product"));
                let add = Gesture::Add { node: String::new(), collection: "lines".to_owned() };
                vec![add, set(LAST_LINE, "product", json!({ "id": product })), self.edit(LAST_LINE, "OrderLine")]
            }
            roll @ 11..=16 if model == "Order" => match self.line(form) {
                Some(node) if roll == 11 => vec![Gesture::Remove { node }],
                Some(node) => vec![self.edit(&node, "OrderLine")],
                None => Vec::new(),
            },
            _ => vec![self.edit("", model)],
        }
    }

    fn edit(&mut self, node: &str, model: &str) -> Gesture {
        let fields = values(model);
        let fields: Vec<_> = fields.as_object().expect("a map").iter().collect();
        let (field, values) = self.one_of(&fields);
        let values = values.as_array().expect("a list");
        // A value that the form refuses blocks all that follows, so the usual ones, which come first, are favoured.
        let index = self.random.usize(..values.len()).min(self.random.usize(..values.len()));
        set(node, field, values[index].clone())
    }

    fn line(&mut self, form: &LiveForm) -> Option<String> {
        self.random.choice(lines(form))
    }

    fn picker(&mut self, form: &LiveForm) -> (String, &'static str) {
        self.line(form).filter(|_| self.random.bool()).map_or((String::new(), "customer"), |line| (line, "product"))
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.usize(..items.len())].clone()
    }
}

/// What a user may type in each field: the usual, the bounds, and a little past them.
fn values(model: &str) -> Json {
    let taxes = json!([[], [{ "id": 1 }], [{ "id": 2 }], [{ "id": 2 }, { "id": 1 }]]);
    let dates = json!(["2026-03-01", "2028-02-29", "2026-03-15", "2026-01-01", "2999-12-31", null]);
    let money = json!(["19.99", "33.335", "0", "2500", "0.005", "7.35", "9999999999.99", null, "-1"]);
    match model {
        "Order" => json!({
            "customer": [{ "id": 1 }, { "id": 2 }, { "id": 3 }, { "id": 4 }, null],
            "orderDate": dates,
            "deliveryDate": dates,
            "notes": ["Ring twice.\nAsk for Zoë. ${notes}", " ", "x".repeat(300), null],
            "attrs.deliveryWindow": ["7 to 9", "\"after\" noon", null],
        }),
        "OrderLine" => json!({
            "product": [{ "id": 1 }, { "id": 2 }, { "id": 5 }, { "id": 6 }, null],
            "quantity": [3, 90, 7, 1, 13, 2_000_000_000, 0, null],
            "unitPrice": money,
            "grind": ["whole", "filter", null],
            "taxes": taxes,
        }),
        "Customer" => json!({
            "name": ["Café Zoë", "Bean There", "Harbour Books", "x".repeat(256), null],
            "email": ["zoe@example.com", null],
            "creditLimit": money,
            "paymentDays": [0, 45, 90, 91, null],
            "onHold": [true, false],
            "holdReason": ["Disputes an invoice.", null],
        }),
        "Invoice" => json!({ "paid": [true, false], "paidOn": dates, "dueOn": dates }),
        _ => json!({
            "code": ["MOKA-1K", "HOUSE-1K", null],
            "name": ["Moka, 1 kg", null],
            "price": money,
            "taxes": taxes,
            "discontinued": [true, false],
        }),
    }
}

fn lines(form: &LiveForm) -> Vec<String> {
    let lines = form.session().record().get("lines").and_then(Json::as_array).into_iter().flatten();
    let path = |id: i64| if id < 0 { format!("lines[{id}]") } else { format!("lines[#{id}]") };
    lines.filter_map(|line| line["id"].as_i64()).map(path).collect()
}

fn set(node: &str, field: &str, value: Json) -> Gesture {
    Gesture::Set { node: node.to_owned(), field: field.to_owned(), value }
}

fn kind_of(gesture: &Gesture) -> &'static str {
    match gesture {
        Gesture::Click { .. } | Gesture::Answer { .. } => "click",
        Gesture::Save => "save",
        Gesture::Reload => "reload",
        _ => "edit",
    }
}

fn ending(screen: &FormScreen, has_failed: bool) -> &'static str {
    match screen.stop {
        Some(_) if has_failed => "refused by the server",
        Some(_) => "stopped by the form",
        None if screen.question.is_some() => "asked",
        None if screen.saved => "saved",
        None => "shown",
    }
}

fn shown(mut screen: FormScreen, has_failed: bool) -> Json {
    screen.stand_ins.clear();
    if let Some(stop) = screen.stop.as_mut().filter(|_| has_failed) {
        stop.message = failure_kind(&stop.message);
        stop.stack.clear();
    }
    let mut screen = json(&screen);
    if has_failed {
        unmark(&mut screen);
    }
    screen
}

fn unmark(part: &mut Json) {
    match part {
        Json::Object(entries) => {
            entries.remove("error");
            entries.values_mut().for_each(unmark);
        }
        Json::Array(parts) => parts.iter_mut().for_each(unmark),
        _ => {}
    }
}
