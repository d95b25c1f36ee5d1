import { Drama } from "lucide-react";
import type { ListedProcedure } from "@/api";
import { Badge, Button, EmptyState, Section, simpleName } from "@/components";
import { navigate } from "@/shell";
import { fullName } from "./naming";
import styles from "./Rehearse.module.css";

interface ProcedureChoicesProps {
  procedures: ListedProcedure[];
  onPick: (procedure: string) => void;
}

/** Fills the form's place until a procedure is chosen. */
export function ProcedureChoices({ procedures, onPick }: ProcedureChoicesProps) {
  if (procedures.length === 0) {
    return (
      <EmptyState
        icon={Drama}
        title="No procedure to rehearse"
        actions={<Button onClick={() => navigate("skills")}>Open Skills</Button>}
      >
        Write one in a skill's procedures.yaml, or start one from a button in Inspect.
      </EmptyState>
    );
  }
  const skills = [...new Set(procedures.map((procedure) => procedure.skill))];
  return (
    <div className={styles.sheet}>
      {skills.map((skill) => (
        <Section key={skill} title={skill}>
          <div className={styles.tiles}>
            {procedures
              .filter((procedure) => procedure.skill === skill)
              .map((procedure) => (
                <button
                  key={procedure.name}
                  type="button"
                  className={styles.tile}
                  aria-label={procedure.title}
                  onClick={() => onPick(fullName(procedure))}
                >
                  <strong>{procedure.title}</strong>
                  <span className="muted small">
                    <code>{procedure.name}</code>
                    {procedure.model && ` · ${procedure.new ? "new " : ""}${simpleName(procedure.model)}`}
                  </span>
                  {procedure.problems.length > 0 && <Badge tone="danger">does not match its form</Badge>}
                </button>
              ))}
          </div>
        </Section>
      ))}
    </div>
  );
}
