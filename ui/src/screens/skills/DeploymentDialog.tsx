import { useRead, type BundleDiff, type Deployed, type DeployedChange } from "@/api";
import {
  Badge,
  baseName,
  Button,
  Dialog,
  Loaded,
  Message,
  Notice,
  plural,
  Section,
  Stack,
  type Tone,
} from "@/components";
import styles from "./DeploymentDialog.module.css";

const CHANGES: Record<Deployed, { label: string; tone: Tone }> = {
  added: { label: "added", tone: "success" },
  changed: { label: "changed", tone: "warning" },
  removed: { label: "removed", tone: "danger" },
  only_on_server: { label: "only on the server", tone: "neutral" },
};

/** Compares the workspace with a bundle that was downloaded from a server. */
export function DeploymentDialog({ zip, onClose }: { zip: string; onClose: () => void }) {
  const diff = useRead("bundle/diff", { file: zip }, { refreshOn: ["reloaded"], uncached: true });
  return (
    <Dialog
      wide
      title="What a deployment would change"
      description={`The workspace's saved files, compared with ${baseName(zip)}.`}
      onClose={onClose}
      footer={<Button onClick={onClose}>Close</Button>}
    >
      <Loaded query={diff}>{(data) => <Comparison {...data} />}</Loaded>
    </Dialog>
  );
}

function Comparison({ gained, lost, changes, notes }: BundleDiff) {
  return (
    <Stack gap={3}>
      {notes.length > 0 && (
        <Notice tone="danger" title="Some files cannot be parsed">
          <Sentences lines={notes} />
        </Notice>
      )}
      {gained.length > 0 ? (
        <Notice tone="warning" title={`${plural(gained.length, "right")} gained`}>
          <Sentences lines={gained} />
        </Notice>
      ) : (
        notes.length === 0 && (
          <Notice tone="success">
            {changes.length > 0 ? "No one gains a right." : "A deployment would change nothing."}
          </Notice>
        )
      )}
      {lost.length > 0 && (
        <Section title="Rights lost" count={lost.length}>
          <Sentences lines={lost} />
        </Section>
      )}
      {changes.length > 0 && (
        <Section title="Changes" count={changes.length}>
          <ul className={styles.changes}>
            {changes.map((change) => (
              <Change key={`${change.kind} ${change.name}`} {...change} />
            ))}
          </ul>
        </Section>
      )}
    </Stack>
  );
}

function Sentences({ lines }: { lines: string[] }) {
  return (
    <ul className={styles.sentences}>
      {lines.map((line) => (
        <li key={line}>
          <Message text={line} />
        </li>
      ))}
    </ul>
  );
}

function Change({ kind, name, change, details }: DeployedChange) {
  return (
    <li>
      <Badge tone={CHANGES[change].tone}>{CHANGES[change].label}</Badge>
      <span className="muted">{kind}</span>
      <span>
        <strong>{name}</strong>
        {details.length > 0 && <Message text={`: ${details.join("; ")}`} />}
      </span>
    </li>
  );
}
