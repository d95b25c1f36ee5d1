import { FlaskConical } from "lucide-react";
import { useState } from "react";
import type { TestReport } from "@/api";
import {
  Button,
  Checkbox,
  EmptyState,
  formatDuration,
  Notice,
  Pane,
  plural,
  SearchInput,
  Split,
  ToneIcon,
  Tree,
  type TreeNode,
} from "@/components";
import { navigate, useParams } from "@/shell";
import type { Conversations } from "./Conversation";
import { isFailure, TONES } from "./status";
import { TestPanel } from "./TestPanel";
import { keyOf } from "./useTestRun";

interface TestNode extends TreeNode {
  test?: TestReport;
}

/** Two tests of a file may share a name, but not a place. */
function idOf({ location: { file, line, column } }: TestReport): string {
  return `${file}:${line}:${column}`;
}

function nodesOf(tests: TestReport[]): TestNode[] {
  const files = new Map<string, TestReport[]>();
  for (const test of tests) {
    const own = files.get(test.file);
    if (own) own.push(test);
    else files.set(test.file, [test]);
  }
  return [...files].map(([file, own]) => ({
    id: file,
    label: (
      <>
        <strong className="truncate grow" title={file}>
          {file.split("/").at(-2) ?? file}
        </strong>
        <span className="muted small">
          {own.filter((test) => test.passed).length}/{own.length}
        </span>
      </>
    ),
    children: own.map((test) => ({
      id: idOf(test),
      test,
      label: (
        <>
          <ToneIcon tone={TONES[test.status]} label={isFailure(test) ? "failed" : test.status} />
          <span className="truncate" title={test.name}>
            {test.name}
          </span>
        </>
      ),
    })),
  }));
}

interface ScenariosProps {
  tests: TestReport[];
  duration: number;
  outdated: boolean;
  conversations: Conversations;
}

export function Scenarios({ tests, duration, outdated, conversations }: ScenariosProps) {
  const params = useParams("tests");
  const [search, setSearch] = useState("");
  const [onlyFailures, setOnlyFailures] = useState(false);
  if (tests.length === 0) {
    const rehearse = <Button onClick={() => navigate("rehearse")}>Open Rehearse</Button>;
    return (
      <EmptyState icon={FlaskConical} title="No tests yet" actions={rehearse}>
        Rehearse a procedure or submit a playbook, then choose “Save as test”. Or write a <code>tests.yaml</code> in a
        skill’s folder.
      </EmptyState>
    );
  }
  const sought = search.trim().toLowerCase();
  const shown = tests.filter(
    (test) => (!onlyFailures || isFailure(test)) && keyOf(test).toLowerCase().includes(sought),
  );
  const chosen = params.test && keyOf(params.test);
  const selected = shown.find((test) => keyOf(test) === chosen) ?? shown.find(isFailure) ?? shown[0];
  const [failed, passed] = [tests.filter(isFailure).length, tests.filter((test) => test.passed).length];
  const skipped = tests.length - failed - passed;

  const toolbar = (
    <>
      <SearchInput label="Filter the tests" value={search} onChange={setSearch} />
      <Checkbox label="Only failures" value={onlyFailures} onChange={setOnlyFailures} />
    </>
  );
  const footer = (
    <>
      <ToneIcon tone={failed ? "danger" : "success"} />
      <span className="grow" role="status">
        {failed ? `${failed} failed, ${passed} passed` : `${plural(passed, "test")} passed`}
        {skipped > 0 && `, ${skipped} skipped`}
      </span>
      <span className="muted small">{formatDuration(duration)}</span>
    </>
  );
  return (
    <Split id="tests" sizes={[360, null]}>
      <Pane sunken toolbar={toolbar} footer={footer}>
        {outdated && (
          <Notice banner tone="warning">
            Files have changed since all the tests ran.
          </Notice>
        )}
        {shown.length > 0 && (
          <Tree
            label="Scenarios"
            nodes={nodesOf(shown)}
            selected={selected && idOf(selected)}
            onSelect={({ test }) => test && navigate("tests", { test: { file: test.file, name: test.name } })}
          />
        )}
      </Pane>
      {selected ? (
        <TestPanel key={keyOf(selected)} test={selected} conversations={conversations} />
      ) : (
        <EmptyState icon={FlaskConical} title={sought ? "No test matches" : "No test fails"}>
          {sought ? "Change the filter to see the others." : "Untick “Only failures” to see them all."}
        </EmptyState>
      )}
    </Split>
  );
}
