import type { RecordingDraft } from "@/api";
import { Message, Notice, sentence, simpleName } from "@/components";

/** How the replay went, and whatever else to know before saving. */
export function Verdict({ draft: { replay, flags, problems } }: { draft: RecordingDraft }) {
  const { result, differences } = replay;
  return (
    <>
      {replay.is_same ? (
        <Notice tone="success" title="The replay gives the same result">
          It ran on a copy of the store as it was when you pressed Record.
        </Notice>
      ) : (
        <Notice tone="danger" title="The replay does not give the same result">
          {result.message && (
            <p>
              <Message text={sentence(result.message)} />
            </p>
          )}
          {differences.map(({ model, id, fields }) => (
            <p key={`${model}#${id}`}>
              {simpleName(model)} #{id} {fields.length > 0 ? `differs in ${fields.join(", ")}` : "is on one side only"}.
            </p>
          ))}
        </Notice>
      )}
      {replay.is_same && result.effect !== "changed" && (
        <Notice tone="warning" title={result.effect === "incomplete" ? "A run is incomplete" : "A run stores nothing"}>
          {result.reasons.map((reason) => (
            <p key={reason}>
              <Message text={reason} />
            </p>
          ))}
        </Notice>
      )}
      {flags.map((flag) => (
        <Notice key={flag} tone="warning">
          {flag}
        </Notice>
      ))}
      {problems.map(({ severity, message }, index) => (
        <Notice key={index} tone={severity === "error" ? "danger" : "warning"}>
          <Message text={sentence(message)} />
        </Notice>
      ))}
    </>
  );
}
