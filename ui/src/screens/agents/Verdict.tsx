import { Check, ListFilter, Minus } from "lucide-react";
import styles from "./Agents.module.css";

const VERDICTS = {
  yes: { Icon: Check, label: "Allowed" },
  some: { Icon: ListFilter, label: "On some records" },
  no: { Icon: Minus, label: "Not allowed" },
};

/** Allowed, unless there is a refusal; on some records only, if there are row conditions. */
export function Verdict({ refusal, rows = [] }: { refusal: string | null; rows?: string[] }) {
  const verdict = refusal ? "no" : rows.length > 0 ? "some" : "yes";
  const { Icon, label } = VERDICTS[verdict];
  return (
    <span className={styles.verdict} data-verdict={verdict} role="img" aria-label={label} title={refusal ?? label}>
      <Icon aria-hidden />
    </span>
  );
}
