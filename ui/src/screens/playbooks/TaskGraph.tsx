import { Check, Lock, TriangleAlert, Workflow } from "lucide-react";
import type { RoomTask, TaskOutline } from "@/api";
import { plural } from "@/components";
import { layOut, NODE, type Placed } from "./layout";
import { OUTCOMES } from "./outcomes";
import styles from "./Playbooks.module.css";

type Task = TaskOutline & Partial<RoomTask>;

interface TaskGraphProps {
  tasks: readonly Task[];
  selected?: string;
  onSelect?: (name: string) => void;
}

function curve(from: Placed<Task>, to: Placed<Task>): string {
  const [start, end] = [from.x + NODE.width, to.x];
  const [startY, endY] = [from.y + NODE.height / 2, to.y + NODE.height / 2];
  const middle = (start + end) / 2;
  return `M${start} ${startY}C${middle} ${startY} ${middle} ${endY} ${end} ${endY}m-5 -3.5l5 3.5l-5 3.5`;
}

function caption({ done, lines = [], room, outcome, skill, playbook }: Task): string | null {
  if (lines.length > 0) return plural(lines.length, "line");
  if (room) return outcome ? OUTCOMES[outcome].badge : `in room ${room}`;
  return done ? "no lines" : (skill ?? playbook);
}

export function TaskGraph({ tasks, selected, onSelect }: TaskGraphProps) {
  if (tasks.length === 0) return <p className="muted">There is no task.</p>;
  const { nodes, edges, width, height } = layOut(tasks);
  const Node = onSelect ? "button" : "div";
  return (
    <div className={styles.graphScroller} role="group" aria-label="Task graph">
      <div className={styles.graph} style={{ width, height }}>
        <svg style={{ width, height }} aria-hidden>
          {edges.map(({ from, to }) => (
            <path key={`${from.task.name} ${to.task.name}`} d={curve(from, to)} />
          ))}
        </svg>
        {nodes.map(({ task, x, y }) => {
          const waits = !!task.waiting_for?.length;
          const isTroubled = !!task.outcome && task.outcome !== "submitted";
          const Icon = isTroubled
            ? TriangleAlert
            : task.done
              ? Check
              : waits
                ? Lock
                : task.playbook
                  ? Workflow
                  : undefined;
          return (
            <Node
              key={task.name}
              className={styles.node}
              style={{ left: x, top: y, ...NODE }}
              data-state={isTroubled ? "troubled" : task.done ? "done" : waits ? "waiting" : "open"}
              title={task.after.length > 0 ? `After ${task.after.join(" and ")}` : undefined}
              {...(onSelect && {
                "aria-pressed": task.name === selected,
                onClick: () => onSelect(task.name),
              })}
            >
              <strong className="truncate">{task.name}</strong>
              {Icon && <Icon aria-hidden />}
              <span className="muted small truncate">{caption(task)}</span>
            </Node>
          );
        })}
      </div>
    </div>
  );
}
