import { CornerLeftUp } from "lucide-react";
import { useState } from "react";
import { call, showError, useRead, type RoomView, type StationOutline } from "@/api";
import { Button, Chip, Loaded, Notice, Pane, Row, Section, sentence, Split, Stack } from "@/components";
import { Receipt } from "./Receipt";
import { showRoom } from "./Sidebar";
import { Submit } from "./Submit";
import { TaskGraph } from "./TaskGraph";
import { TaskPanel } from "./TaskPanel";

export function Room({ station, id }: { station: StationOutline; id: number }) {
  const room = useRead("rooms/read", { room: id }, { keepPrevious: true });
  return (
    <Loaded query={room}>
      {(view) => (
        <Split id="room" sizes={[null, 490]}>
          <Tasks station={station} room={view} />
          {view.submission ? (
            <Receipt room={view} submission={view.submission} />
          ) : view.outcome === "abandoned" ? (
            <Pane title="Submit" padded>
              <Notice tone="neutral" title="Abandoned">
                Nothing was sent. Room {view.parent} goes on without this sub-playbook.
              </Notice>
            </Pane>
          ) : (
            <Submit room={view} />
          )}
        </Split>
      )}
    </Loaded>
  );
}

function Tasks({ station, room }: { station: StationOutline; room: RoomView }) {
  const { tasks, parent } = room;
  const [chosen, setChosen] = useState(() => tasks.find((task) => !task.done && task.waiting_for.length === 0)?.name);
  const task = tasks.find(({ name }) => name === chosen) ?? tasks[0];
  const people = [
    ["owner", room.owner],
    ["principal", room.principal],
    ["agent mode", room.agent_mode],
    ["layers", room.layers.join(", ")],
  ] as const;
  const back = parent !== null && (
    <Button small icon={CornerLeftUp} onClick={() => call("rooms/read", { room: parent }).then(showRoom, showError)}>
      Back to room {parent}
    </Button>
  );
  return (
    <Pane title={`Room ${room.id} · ${room.playbook ?? "outside any playbook"}`} actions={back} padded>
      <Stack gap={4}>
        <Row wrap>
          {people.map(
            ([name, value]) =>
              value && (
                <Chip key={name} name={name}>
                  {value}
                </Chip>
              ),
          )}
          {!room.owner && <span className="muted small">This room has no owner.</span>}
        </Row>
        {room.problem ? (
          <Notice tone="danger">{sentence(room.problem)}</Notice>
        ) : (
          <TaskGraph tasks={tasks} selected={task?.name} onSelect={setChosen} />
        )}
        {task && (
          <Section title={task.name}>
            <TaskPanel key={task.name} station={station} room={room} task={task} />
          </Section>
        )}
      </Stack>
    </Pane>
  );
}
