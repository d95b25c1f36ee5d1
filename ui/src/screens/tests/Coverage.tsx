import { Drama, FlaskConical } from "lucide-react";
import { useState } from "react";
import type { CoveragePoint, ProcedureCoverage } from "@/api";
import {
  Badge,
  Button,
  Checkbox,
  EmptyState,
  Pane,
  plural,
  Row,
  SourceLink,
  ToneIcon,
  VirtualList,
} from "@/components";
import { navigate } from "@/shell";
import styles from "./Tests.module.css";

/** A procedure that no test runs counts once, whatever it could meet. */
export function gapsOf({ tests, points }: ProcedureCoverage): number {
  return tests === 0 ? 1 : points.filter((point) => !point.test).length;
}

/** `partial` when some procedures could not be loaded. */
export function Coverage({ coverage, partial }: { coverage: ProcedureCoverage[]; partial: boolean }) {
  const [onlyGaps, setOnlyGaps] = useState(false);
  if (coverage.length === 0) {
    if (partial) return null;
    return (
      <EmptyState icon={FlaskConical} title="No procedures to cover">
        Write one in a skill’s <code>procedures.yaml</code>.
      </EmptyState>
    );
  }
  const points = coverage.flatMap((procedure) => procedure.points);
  const reached = (kind: CoveragePoint["kind"]) => points.filter((it) => it.kind === kind).map((it) => !!it.test);
  const shown = coverage.filter((procedure) => !onlyGaps || gapsOf(procedure) > 0);
  return (
    <Pane>
      <Row wrap gap={5} className={styles.meters}>
        <Meter noun="Procedures" reached={coverage.map(({ tests }) => tests > 0)} />
        <Meter noun="Questions" reached={reached("question")} />
        <Meter noun="Errors" reached={reached("error")} />
        <span className="grow" />
        <Checkbox label="Only what no test reaches" value={onlyGaps} onChange={setOnlyGaps} />
      </Row>
      {shown.length === 0 && !partial && (
        <EmptyState title="The tests reach everything">
          That is, every question and error found in the XML and the Java. Those of scripts are not known.
        </EmptyState>
      )}
      <VirtualList label="Coverage" items={shown} rowHeight={90}>
        {(procedure) => <Covered procedure={procedure} onlyGaps={onlyGaps} />}
      </VirtualList>
    </Pane>
  );
}

function Meter({ noun, reached }: { noun: string; reached: boolean[] }) {
  const count = reached.filter(Boolean).length;
  return (
    <div className={styles.meter}>
      <span>
        <strong>{noun}</strong>{" "}
        <span className="muted">
          {count} of {reached.length}
        </span>
      </span>
      <div aria-hidden>
        <div style={{ width: `${(100 * count) / Math.max(1, reached.length)}%` }} />
      </div>
    </div>
  );
}

function Covered({ procedure, onlyGaps }: { procedure: ProcedureCoverage; onlyGaps: boolean }) {
  const { skill, name, title, tests, points, location } = procedure;
  const rehearse = () => navigate("rehearse", { procedure: `${skill}/${name}` });
  return (
    <div className={styles.covered}>
      <Row>
        <SourceLink at={location}>
          {skill}/{name}
        </SourceLink>
        <span className="muted truncate grow">{title}</span>
        {gapsOf(procedure) > 0 && (
          <Button small variant="ghost" icon={Drama} aria-label={`Rehearse ${name}`} onClick={rehearse}>
            Rehearse
          </Button>
        )}
        <Badge tone={tests ? "success" : "warning"}>{tests ? plural(tests, "test") : "no test"}</Badge>
      </Row>
      {points
        .filter((point) => !onlyGaps || !point.test)
        .map((point, index) => (
          <div key={index} className={styles.point}>
            <ToneIcon tone={point.test ? "success" : "warning"} label={point.test ? "reached" : "not reached"} />
            <span className="muted">{point.kind === "question" ? "Question" : "Error"}</span>
            <div>
              <p>{point.message}</p>
              <p className="muted small">
                {point.test ? `Met by “${point.test}”` : <Unmet conditions={point.conditions} />}
              </p>
            </div>
            <SourceLink at={point.location} />
          </div>
        ))}
    </div>
  );
}

function Unmet({ conditions }: { conditions: string[] }) {
  if (conditions.length === 0) return "No test meets it.";
  return (
    <>
      No test meets it. It can come only when <code>{conditions.join(" and ")}</code>
    </>
  );
}
