import {
  Ban,
  CirclePlay,
  CircleStop,
  Code,
  Mail,
  Merge,
  Split,
  UserCheck,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import type { WorkflowNode, WorkflowOutline } from "@/api";
import { EmptyState, Message, Notice, openSource, ProblemList, Section, SourceLink, Stack } from "@/components";
import { layOut, NODE } from "./layout";
import styles from "./Workflows.module.css";

const ICONS: Record<string, LucideIcon> = {
  start: CirclePlay,
  script: Code,
  split: Split,
  join: Merge,
  end: CircleStop,
  email: Mail,
  call: Workflow,
  task: UserCheck,
};

/** A model's workflows, each drawn as a graph. */
export function Workflows({ workflows }: { workflows: readonly WorkflowOutline[] }) {
  if (workflows.length === 0) {
    return (
      <EmptyState icon={Workflow} title="No workflow watches this model">
        A workflow starts after a save. Declare it in a module’s <code>workflows/*.xml</code>.
      </EmptyState>
    );
  }
  return (
    <Stack gap={5}>
      {workflows.map((workflow, index) => (
        <Section
          key={index}
          title={workflow.title ?? workflow.name}
          actions={
            <>
              {workflow.title && <code className="muted small">{workflow.name}</code>}
              <SourceLink at={workflow.location} />
            </>
          }
        >
          <Stack gap={3}>
            <p>
              {workflow.description} <Message text={workflow.trigger} />
            </p>
            {workflow.is_replaced && (
              <Notice tone="simulated">
                An <code>after_save</code> stand-in takes its place, so it does not run here.
              </Notice>
            )}
            {workflow.problems.length > 0 && <ProblemList problems={workflow.problems} />}
            <Graph name={workflow.name} nodes={workflow.nodes} />
          </Stack>
        </Section>
      ))}
    </Stack>
  );
}

function Graph({ name, nodes: written }: { name: string; nodes: readonly WorkflowNode[] }) {
  const { nodes, edges, width, height } = layOut(written);
  return (
    <div className={styles.scroller} role="group" aria-label={`Graph of ${name}`}>
      <div className={styles.graph} style={{ width, height }}>
        <svg style={{ width, height }} aria-hidden>
          {edges.map(({ path }, index) => (
            <path key={index} d={path} />
          ))}
        </svg>
        {edges.map(
          ({ label, x, y }, index) =>
            label && (
              <span key={index} className={styles.label} style={{ left: x, top: y }} title={label}>
                {label}
              </span>
            ),
        )}
        {nodes.map(({ node, x, y }, index) => {
          const Icon = ICONS[node.kind] ?? Ban;
          const caption = [node.kind, node.is_simulated ? node.detail : "not simulated"].filter(Boolean).join(" · ");
          return (
            <button
              key={index}
              className={styles.node}
              style={{ left: x, top: y, ...NODE }}
              data-kind={node.is_simulated ? node.kind : "other"}
              title={[node.title, node.id, node.detail].filter(Boolean).join("\n")}
              onClick={() => openSource(node.location)}
            >
              <Icon aria-hidden />
              <strong className="truncate">{node.title ?? node.id}</strong>
              <span className="muted small truncate">{caption}</span>
            </button>
          );
        })}
      </div>
    </div>
  );
}
