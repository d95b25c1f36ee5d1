import { WandSparkles } from "lucide-react";
import type { Fix, Location, Problem } from "@/api";
import { Button } from "./Button";
import { plural } from "./format";
import { VirtualList } from "./List";
import styles from "./Problems.module.css";
import { SourceLink } from "./Source";
import { Notice, ToneIcon } from "./Status";

/** A message whose `names in backticks` are set as code. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`]*)`/).map((part, index) =>
    index % 2 ? (
      <code key={index} className={styles.name}>
        {part}
      </code>
    ) : (
      part
    ),
  );
}

const MOST_NAMED = 3;

/** The errors that keep procedures from loading, above a list that therefore lacks them. */
export function UnloadedProcedures({ problems, consequence }: { problems: readonly Problem[]; consequence: string }) {
  if (problems.length === 0) return null;
  const title = `The procedures of ${plural(problems.length, "skill")} cannot be loaded, so ${consequence}`;
  return (
    <Notice banner tone="danger" title={title}>
      {problems.slice(0, MOST_NAMED).map((problem) => (
        <p key={problem.file}>
          <SourceLink at={problem}>
            {problem.file}:{problem.line}
          </SourceLink>{" "}
          <Message text={problem.message} />
        </p>
      ))}
      {problems.length > MOST_NAMED && <p>Skills shows the other {problems.length - MOST_NAMED}.</p>}
    </Notice>
  );
}

interface ProblemListProps {
  problems: readonly Problem[];
  /** By default, a problem's place opens like any SourceLink. */
  onOpen?: (place: Location) => void;
  /** Offers the problems' quick fixes. */
  onFix?: (fix: Fix) => void;
}

/** Errors come first. */
export function ProblemList({ problems, onOpen, onFix }: ProblemListProps) {
  const sorted = problems.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return (
    <VirtualList label="Problems" items={sorted} rowHeight={48}>
      {(problem) => (
        <div className={styles.problem}>
          <ToneIcon tone={problem.severity === "error" ? "danger" : "warning"} label={problem.severity} />
          <div className="grow">
            <p>
              <Message text={problem.message} />
            </p>
            <div className={styles.details}>
              <SourceLink at={problem} onOpen={onOpen} />
              {problem.label && <span>{problem.label}</span>}
              {problem.help && (
                <span>
                  <Message text={problem.help} />
                </span>
              )}
              {onFix &&
                problem.fixes.map((fix) => (
                  <Button key={fix.title} small icon={WandSparkles} onClick={() => onFix(fix)}>
                    {fix.title}
                  </Button>
                ))}
            </div>
          </div>
        </div>
      )}
    </VirtualList>
  );
}
