import { useState } from "react";
import type { BundleChange, BundleFile, BundlePlan } from "@/api";
import { Badge, Diff, EmptyState, List, Message, Notice, plural, ToneIcon, type Tone } from "@/components";
import styles from "./PlanView.module.css";

const CHANGES: Record<BundleChange, { label: string; tone: Tone }> = {
  replace: { label: "replaced", tone: "warning" },
  remove: { label: "removed", tone: "danger" },
  create: { label: "created", tone: "success" },
  unchanged: { label: "unchanged", tone: "neutral" },
};

export function changedFiles(plan: BundlePlan): BundleFile[] {
  return plan.files.filter(({ change }) => change !== "unchanged");
}

function totals({ files }: BundlePlan): string {
  const counts = Object.entries(CHANGES).map(([kind, { label }]) => {
    const count = files.filter(({ change }) => change === kind).length;
    return count > 0 && `${count} ${label}`;
  });
  return counts.filter(Boolean).join(", ");
}

/** What an import would do: each file that changes, with its difference and its problems. */
export function PlanView({ plan }: { plan: BundlePlan }) {
  const files = changedFiles(plan);
  const [chosen, setChosen] = useState<string>();
  const shown = files.find(({ file }) => file === chosen) ?? files[0];
  const errors = plan.diagnostics.filter(({ severity }) => severity === "error");
  const errorsIn = (file: string) => errors.filter((error) => error.file === file);
  return (
    <>
      {shown ? (
        <div className={styles.plan}>
          <div className={styles.files}>
            <p className={styles.totals}>{totals(plan)}</p>
            <List
              label="Files that change"
              items={files}
              itemKey={({ file }) => file}
              selected={shown.file}
              onSelect={({ file }) => setChosen(file)}
            >
              {({ file, change }) => (
                <>
                  <span className="truncate grow" title={file}>
                    {file}
                  </span>
                  {errorsIn(file).length > 0 && <ToneIcon tone="danger" label="has errors" />}
                  <Badge tone={CHANGES[change].tone}>{CHANGES[change].label}</Badge>
                </>
              )}
            </List>
          </div>
          <div className={styles.difference}>
            {shown.texts ? (
              <Diff fill file={shown.file} before={shown.texts[0]} after={shown.texts[1]} />
            ) : (
              <EmptyState title="No comparison">This file is not text, or is too large to compare.</EmptyState>
            )}
            {errorsIn(shown.file).length > 0 && (
              <ul className={styles.errors} aria-label="Errors" tabIndex={0}>
                {errorsIn(shown.file).map(({ line, message }, index) => (
                  <li key={index}>
                    Line {line}: <Message text={message} />
                  </li>
                ))}
              </ul>
            )}
          </div>
        </div>
      ) : (
        <Notice tone="success">No file would change.</Notice>
      )}
      {shown && errors.length > 0 && (
        <Notice tone="warning">
          The files come with {plural(errors.length, "error")}. They are imported all the same, and a procedure with an
          error refuses to run until it is fixed.
        </Notice>
      )}
      {plan.kept.length > 0 && (
        <details>
          <summary>
            {plural(plan.kept.length, "entry", "entries")} that Greenroom does not read, kept for the next export
          </summary>
          <p className="mono muted small">{plan.kept.join(", ")}</p>
        </details>
      )}
      {plan.left_out.map((reason) => (
        <Notice key={reason} tone="neutral">
          {reason}.
        </Notice>
      ))}
    </>
  );
}
