import { Text } from "@codemirror/state";
import { WandSparkles } from "lucide-react";
import { useDebounced, useRead, type Fix, type GuardProof as Proof, type GuardVerdict } from "@/api";
import { Badge, Button, Message, sentence, SourceLink, ToneIcon, type Tone } from "@/components";
import { setDraft } from "@/editor/drafts";
import { rangeOf } from "@/editor/positions";
import { useFileText } from "@/editor/useFile";
import styles from "./GuardProof.module.css";

const VERDICTS: Record<GuardVerdict, { label: string; tone: Tone }> = {
  covered: { label: "Covered", tone: "success" },
  not_covered: { label: "Not covered", tone: "warning" },
  cannot_tell: { label: "Cannot tell", tone: "neutral" },
};

function withFix(text: string, { location, replacement }: Fix): string {
  const { from, to } = rangeOf(Text.of(text.split("\n")), location);
  return text.slice(0, from) + replacement + text.slice(to);
}

/** Without `onFix`, the proof is of an earlier text, and its fix could land in the wrong place. */
function ProofRow({ proof, onFix }: { proof: Proof; onFix?: (fix: Fix) => void }) {
  const { label, tone } = VERDICTS[proof.verdict];
  const { fix } = proof;
  return (
    <li className={styles.proof}>
      <ToneIcon tone={tone} label={label} />
      <div className={styles.text}>
        <p>
          <code>{proof.target}</code>{" "}
          <span className="muted small">{proof.step === 0 ? "its domain" : `step ${proof.step}`}</span>
        </p>
        {proof.verdict !== "covered" && (
          <p className="small">
            <Message text={sentence(proof.message)} />
          </p>
        )}
        {proof.limits.map(({ source, translation, location }, index) => (
          <p key={index} className="muted small">
            <SourceLink at={location}>{source.replaceAll("`", "")}</SourceLink>
            {translation && translation !== "false" && (
              <>
                {" needs "}
                <code>{translation}</code>
              </>
            )}
          </p>
        ))}
        {fix && (
          <Button small icon={WandSparkles} title={fix.title} disabled={!onFix} onClick={() => onFix?.(fix)}>
            Add the missing clause
          </Button>
        )}
      </div>
    </li>
  );
}

/** Whether a procedure's guard implies that a user could take each of its steps. */
export function GuardProof({ file, procedure }: { file: string; procedure: string }) {
  const { text, draft } = useFileText(file);
  const settled = useDebounced(text);
  const proved = useRead("guards/prove", settled === undefined ? null : { draft: { file, text: settled } }, {
    keepPrevious: true,
    refreshOn: ["reloaded"],
  });
  const guard = proved.data?.find((each) => each.procedure === procedure);
  if (text === undefined || !guard?.verdict) return null;

  const isCurrent = settled === text && !proved.isPlaceholderData;
  const apply = (fix: Fix) => setDraft(file, { text: withFix(text, fix), base: draft?.base ?? text });
  const { label, tone } = VERDICTS[guard.verdict];
  return (
    <details className={styles.guard} open>
      <summary>
        Is the guard enough? <Badge tone={tone}>{label}</Badge>
      </summary>
      <ul className={styles.proofs}>
        {guard.proofs.map((proof) => (
          <ProofRow key={`${proof.target} ${proof.verdict}`} proof={proof} onFix={isCurrent ? apply : undefined} />
        ))}
      </ul>
    </details>
  );
}
