import { useRead, type RoomSummary, type StationOutline } from "@/api";
import { Badge, List, Pane, Row, Split, ToneIcon } from "@/components";
import { navigate } from "@/shell";
import { OUTCOMES } from "./outcomes";

interface SidebarProps {
  station: StationOutline;
  playbook: string | null;
  room: number | undefined;
}

export function showRoom({ id, playbook }: Pick<RoomSummary, "id" | "playbook">) {
  navigate("playbooks", { playbook, room: id });
}

export function Sidebar({ station, playbook, room }: SidebarProps) {
  const rooms = useRead("rooms/list", {}, { keepPrevious: true }).data?.rooms ?? [];
  const entries = [...station.playbooks, { name: null, problem: null }];
  return (
    <Split id="playbooks-side" sizes={[200, null]} vertical>
      <Pane title="Playbooks" sunken>
        <List
          label="Playbooks"
          items={entries}
          itemKey={({ name }) => name ?? ""}
          selected={room === undefined ? (playbook ?? "") : null}
          onSelect={({ name }) => navigate("playbooks", { playbook: name })}
        >
          {({ name, problem }) => (
            <Row className="grow">
              <span className={name ? "grow truncate" : "grow truncate muted"}>{name ?? "Outside any playbook"}</span>
              {problem && <ToneIcon tone="danger" label="Has an error" />}
            </Row>
          )}
        </List>
      </Pane>
      <Pane title="Rooms" sunken padded={rooms.length === 0}>
        {rooms.length === 0 ? (
          <p className="muted small">A room is one conversation. Open one to choose lines and submit them.</p>
        ) : (
          <List label="Rooms" items={rooms} itemKey={({ id }) => id} selected={room} onSelect={showRoom}>
            {({ id, playbook: name, state, outcome }) => (
              <Row className="grow">
                <span className="muted">{id}</span>
                <span className="grow truncate">{name ?? "No playbook"}</span>
                {outcome ? (
                  <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].badge}</Badge>
                ) : (
                  <Badge tone={state === "open" ? "info" : "warning"}>{state}</Badge>
                )}
              </Row>
            )}
          </List>
        )}
      </Pane>
    </Split>
  );
}
