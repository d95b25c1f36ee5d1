import { DoorOpen } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type PlaybookOutline, type RoomPeople, type StationOutline } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  Field,
  Notice,
  Row,
  Section,
  Select,
  sentence,
  SourceLink,
  Stack,
  Table,
  Tile,
} from "@/components";
import styles from "./Playbooks.module.css";
import { showRoom } from "./Sidebar";
import { TaskGraph } from "./TaskGraph";

interface OverviewProps {
  station: StationOutline;
  playbook: PlaybookOutline;
  outside: boolean;
}

export function Overview({ station, playbook, outside }: OverviewProps) {
  return (
    <Stack gap={5} className={styles.page}>
      <header>
        <h2 className={styles.heading}>{outside ? "Outside any playbook" : playbook.name}</h2>
        <p className="muted">
          {outside
            ? "Any skill chooses lines, and only its own calls send them, under the station's guard."
            : playbook.description}
        </p>
      </header>
      {playbook.problem && (
        <Notice tone="danger" title="This playbook does not open">
          {sentence(playbook.problem)}
        </Notice>
      )}
      <Section title="Tasks">
        <TaskGraph tasks={playbook.tasks} />
      </Section>
      <Section title="Calls, in order">
        <Table
          label="Calls"
          rows={playbook.calls}
          empty="No call is declared."
          columns={[
            { id: "name", header: "Call", cell: (call) => <SourceLink at={call.location}>{call.name}</SourceLink> },
            { id: "tool", header: "Tool", cell: (call) => <code>{call.tool}</code> },
            {
              id: "sends",
              header: "Sends",
              cell: (call) => (call.per_line ? "each line of " : "") + call.sends.join(", "),
            },
            { id: "reads", header: "Reads", cell: (call) => [...new Set(call.reads)].join(", ") },
            {
              id: "risk",
              header: "Risk",
              cell: (call) => (
                <Row>
                  {call.risk}
                  {!call.reversible && <Badge tone="warning">irreversible</Badge>}
                </Row>
              ),
            },
          ]}
        />
      </Section>
      <Section title="Rehearse it">
        <OpenRoom station={station} playbook={outside ? null : playbook.name} closed={!!playbook.problem} />
      </Section>
    </Stack>
  );
}

function OpenRoom({
  station,
  playbook,
  closed,
}: {
  station: StationOutline;
  playbook: string | null;
  closed: boolean;
}) {
  const users = useRead("workspace/status", {}).data?.users ?? [];
  const [chosen, setPeople] = useState<RoomPeople>();
  // An administrator never submits, so the room starts as someone else's.
  const owner = users.find(({ admin }) => !admin)?.login ?? null;
  const people = chosen ?? { owner, principal: null, agent_mode: null, layers: [] };
  const open = useAction("rooms/open", { onSuccess: showRoom });
  const logins = users.map(({ login, name }) => ({ value: login, label: name }));
  const modes = station.modes.map((mode) => ({ value: mode, label: mode }));
  const choices = [
    { key: "owner", label: "Owner", hint: "Whom the room serves.", none: "No one", options: logins },
    { key: "principal", label: "Principal", hint: "Who sent the agent.", none: "No one", options: logins },
    { key: "agent_mode", label: "Agent mode", hint: "What conditions read.", none: "None", options: modes },
  ] as const;
  const toggle = (layer: string, on: boolean) =>
    setPeople({ ...people, layers: on ? [...people.layers, layer] : people.layers.filter((other) => other !== layer) });
  return (
    <Tile>
      <Stack gap={3}>
        <div className={styles.fields}>
          {choices.map(({ key, label, hint, none, options }) => (
            <Field key={key} label={label} hint={hint}>
              <Select
                value={people[key] ?? ""}
                options={[{ value: "", label: none }, ...options]}
                onChange={(value) => setPeople({ ...people, [key]: value || null })}
              />
            </Field>
          ))}
        </div>
        <Row wrap gap={3}>
          {station.layers.map((layer) => (
            <Checkbox
              key={layer}
              label={`Layer ${layer}`}
              value={people.layers.includes(layer)}
              onChange={(on) => toggle(layer, on)}
            />
          ))}
          <span className="grow" />
          <Button
            variant="primary"
            icon={DoorOpen}
            busy={open.isPending}
            disabled={closed || !!station.problem}
            onClick={() => open.mutate({ playbook, people })}
          >
            Open a room
          </Button>
        </Row>
      </Stack>
    </Tile>
  );
}
