import { FlaskConical } from "lucide-react";
import { useState } from "react";
import { useAction, useRead, type ComparedField, type FieldVerdict, type Verification } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  formatDuration,
  Loaded,
  Message,
  Notice,
  plural,
  Row,
  Segmented,
  Stack,
  ToneIcon,
} from "@/components";
import { navigate } from "@/shell";
import { Failure } from "./Failure";
import { Notes } from "./Notes";
import { recordOf } from "./PastVerifications";
import styles from "./Servers.module.css";

export function VerificationView({ id }: { id: string }) {
  const read = useRead("verify/read", { verification: id }, { refreshOn: ["activity_logged"] });
  return (
    <Loaded query={read}>
      {(verification) => (
        <Stack gap={3}>
          <Headline {...verification} />
          {verification.verdict !== "unknown" && <SideBySide {...verification} />}
          <Notes notes={verification.notes} />
        </Stack>
      )}
    </Loaded>
  );
}

function Headline(verification: Verification) {
  const { id, verdict, server, differences, title, user, problem, rehearsal_ms, server_ms } = verification;
  const subject = `${title}, on ${recordOf(verification)}, as ${user}.`;
  if (verdict === "unknown") {
    return (
      <Notice tone="warning" title={`The outcome on ${server} is unknown`}>
        {subject} <Message text={problem ?? ""} />
      </Notice>
    );
  }
  return (
    <Notice
      tone={verdict === "agrees" ? "success" : "danger"}
      title={
        verdict === "agrees"
          ? `The rehearsal agrees with ${server}`
          : `${plural(differences, "difference")} from ${server}`
      }
      actions={<Keep verification={id} />}
    >
      {subject} The rehearsal took {formatDuration(rehearsal_ms)}, and the server {formatDuration(server_ms)}.
    </Notice>
  );
}

function Keep({ verification }: { verification: string }) {
  const [isMasked, setMasked] = useState(true);
  const keep = useAction("tests/save", { quiet: true });
  if (keep.data) {
    const { name, location, passed } = keep.data;
    return (
      <p>
        Kept in <code>{location.file}</code>.{" "}
        {passed ? "It passes." : "It fails until the rehearsal does as the server did."}{" "}
        <Button variant="link" onClick={() => navigate("tests", { test: { file: location.file, name } })}>
          Show the test
        </Button>
      </p>
    );
  }
  return (
    <Stack>
      <Row wrap gap={3}>
        <Button
          small
          icon={FlaskConical}
          busy={keep.isPending}
          onClick={() => keep.mutate({ from: { verification }, unmasked: !isMasked })}
        >
          Keep the server’s result as a test
        </Button>
        <Checkbox label="Mask names, emails, phones and bank details" value={isMasked} onChange={setMasked} />
      </Row>
      <span className="small">This copies pulled records into the skill’s tests.yaml, which git tracks.</span>
      <Failure error={keep.error} />
    </Stack>
  );
}

const SCOPES = [
  { value: "differences", label: "Differences" },
  { value: "changes", label: "Changes" },
  { value: "all", label: "All fields" },
] as const;
type Scope = (typeof SCOPES)[number]["value"];

function isIn(scope: Scope, { verdict }: ComparedField): boolean {
  return scope === "all" || verdict === "differs" || (scope === "changes" && verdict !== "untouched");
}

function SideBySide({ groups, server, verdict }: Verification) {
  const [scope, setScope] = useState<Scope>("changes");
  const shown = groups
    .map(({ title, fields }) => ({ title, fields: fields.filter((field) => isIn(scope, field)) }))
    .filter(({ fields }) => fields.length > 0);
  const scopes = SCOPES.filter(({ value }) => value !== "differences" || verdict === "differs");
  return (
    <>
      <Row wrap>
        <Segmented label="Fields to show" value={scope} options={scopes} onChange={setScope} />
        <span className="muted small">
          Compared: the record, its lines, what it refers to, and all that the rehearsal wrote.
        </span>
      </Row>
      <table className={styles.comparison} aria-label="The two runs, side by side">
        <thead>
          <tr>
            <th scope="col">Field</th>
            <th scope="col">Before</th>
            <th scope="col">Rehearsal</th>
            <th scope="col">{server}</th>
            <th scope="col">
              <span className="visually-hidden">Verdict</span>
            </th>
          </tr>
        </thead>
        {shown.map(({ title, fields }) => (
          <tbody key={title}>
            <tr>
              <th scope="rowgroup" colSpan={5}>
                {title}
              </th>
            </tr>
            {fields.map((field) => (
              <tr key={field.path} data-verdict={field.verdict}>
                <th scope="row">
                  <code>{field.path}</code>
                </th>
                <td className="muted">{field.before}</td>
                <td>{field.rehearsal || <span className="muted">none</span>}</td>
                <td>{field.server || <span className="muted">none</span>}</td>
                <td>
                  <Mark verdict={field.verdict} />
                </td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </>
  );
}

function Mark({ verdict }: { verdict: FieldVerdict }) {
  switch (verdict) {
    case "same":
      return <ToneIcon tone="success" label="The same" />;
    case "differs":
      return <Badge tone="danger">differs</Badge>;
    case "own_number":
      return <Badge title="Each side drew its own number from a sequence">own number</Badge>;
    case "own_clock":
      return <Badge title="Each side read its own clock">own clock</Badge>;
    case "untouched":
      return null;
  }
}
