//! Opening a room and choosing its lines.

use greenroom_actions::{ActionError, ActionId, Audience, NoParams};
use greenroom_playbooks::{Line, People, PlaybookRunner, Refusal, RoomSummary, RoomView};
use greenroom_project::{Action, Context};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{refuse_agents, with_runner};

pub const OPEN_ROOM: ActionId<OpenRoomParams, RoomView> = ActionId::new("rooms/open");
pub const LIST_ROOMS: ActionId<NoParams, RoomList> = ActionId::new("rooms/list");
pub const READ_ROOM: ActionId<RoomParams, RoomView> = ActionId::new("rooms/read");
pub const SELECT_LINES: ActionId<SelectLinesParams, RoomView> = ActionId::new("rooms/select");
pub const ENTER_ROOM: ActionId<EnterRoomParams, RoomView> = ActionId::new("rooms/enter");
pub const ABANDON_ROOM: ActionId<EnterRoomParams, RoomView> = ActionId::new("rooms/abandon");

const LISTED_ROOMS: u32 = 200;

pub(super) fn declare() -> Vec<Action> {
    vec![
        Action::transaction(OPEN_ROOM, "Open a room", open)
            .description("Opens a room on a playbook, or without one for lines chosen outside any playbook.")
            .audience(Audience::Person),
        Action::read(LIST_ROOMS, "List the rooms", list)
            .description("The latest rooms, newest first.")
            .audience(Audience::Agent),
        Action::read(READ_ROOM, "Read a room", read)
            .description("A room's tasks with their lines, its submit form, and its receipt once it is submitted.")
            .audience(Audience::Agent),
        Action::transaction(SELECT_LINES, "Choose a task's lines", select)
            .description("Replaces the lines of an open task, and counts it done. No lines skip the task.")
            .audience(Audience::Agent),
        Action::transaction(ENTER_ROOM, "Start a sub-playbook", enter)
            .description("Gives the room of a task's sub-playbook, which has its own lines and its own submit.")
            .audience(Audience::Agent),
        Action::durable(ABANDON_ROOM, "Abandon a sub-playbook", abandon)
            .description("Gives up a task's sub-playbook, unless a call that it sent is still in effect.")
            .audience(Audience::Agent),
    ]
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields = nullable)]
pub struct OpenRoomParams {
    pub playbook: Option<String>,
    #[serde(default)]
    pub people: People,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct RoomParams {
    pub room: i64,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SelectLinesParams {
    pub room: i64,
    pub task: String,
    pub lines: Vec<Line>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct EnterRoomParams {
    pub room: i64,
    pub task: String,
}

#[derive(Serialize, TS)]
pub struct RoomList {
    pub rooms: Vec<RoomSummary>,
}

fn open(cx: &Context, params: OpenRoomParams) -> Result<RoomView, ActionError> {
    refuse_agents(cx, "open a room, since that sets its own mode")?;
    with_runner(cx, |runner| runner.view(runner.open(params.playbook.as_deref(), params.people)?))
}

fn list(cx: &Context, _: NoParams) -> Result<RoomList, ActionError> {
    let (mut rooms, served) = (with_runner(cx, |runner| runner.rooms(LISTED_ROOMS))?, served_user(cx)?);
    rooms.retain(|room| served.is_none_or(|login| room.people.includes(login)));
    Ok(RoomList { rooms })
}

fn read(cx: &Context, RoomParams { room }: RoomParams) -> Result<RoomView, ActionError> {
    in_room(cx, room, |runner| runner.view(room))
}

fn select(cx: &Context, SelectLinesParams { room, task, lines }: SelectLinesParams) -> Result<RoomView, ActionError> {
    in_room(cx, room, |runner| runner.select(room, &task, lines).and_then(|()| runner.view(room)))
}

fn enter(cx: &Context, EnterRoomParams { room, task }: EnterRoomParams) -> Result<RoomView, ActionError> {
    in_room(cx, room, |runner| runner.view(runner.enter(room, &task)?))
}

fn abandon(cx: &Context, EnterRoomParams { room, task }: EnterRoomParams) -> Result<RoomView, ActionError> {
    in_room(cx, room, |runner| runner.abandon(room, &task).and_then(|()| runner.view(room)))
}

/// An agent reaches only the rooms of the user for whom it acts.
pub(super) fn in_room<T>(
    cx: &Context,
    room: i64,
    work: impl FnOnce(&PlaybookRunner) -> Result<T, Refusal>,
) -> Result<T, ActionError> {
    let served = served_user(cx)?;
    with_runner(cx, |runner| match served {
        Some(login) if !runner.people(room)?.includes(login) => {
            Err(Refusal::Unknown(format!("{login} has no room {room}")))
        }
        _ => work(runner),
    })
}

fn served_user(cx: &Context) -> Result<Option<&str>, ActionError> {
    let login = cx.actor()?.user.login.as_str();
    Ok(cx.caller().agent.as_ref().map(|_| login))
}
