import type { ListedProcedure } from "@/api";
import { Badge, Section, simpleName } from "@/components";
import { fullName } from "./naming";
import styles from "./Rehearse.module.css";

interface ProcedureChoicesProps {
  procedures: ListedProcedure[];
  onPick: (procedure: string) => void;
}

/** Fills the form's place until a procedure is chosen. */
export function ProcedureChoices({ procedures, onPick }: ProcedureChoicesProps) {
  const skills = [...new Set(procedures.map((procedure) => procedure.skill))];
  return (
    <>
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
    </>
  );
}
