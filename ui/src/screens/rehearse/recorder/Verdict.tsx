import type { Problem, RecordingDraft, RunEffect } from "@/api";
import { Message, Notice, sentence, simpleName } from "@/components";
import { Reasons } from "../chat/ResultView";

const EFFECTS: Record<RunEffect, string> = {
  changed: "Before you save",
  nothing_changed: "A run of it stores nothing",
  incomplete: "A run of it is incomplete",
};

/** How the replay went, and whatever else to know before saving. */
export function Verdict({ draft: { replay, flags, problems } }: { draft: RecordingDraft }) {
  const { result, differences } = replay;
  const said = (found: Problem[]) => found.map(({ message }) => `${sentence(message)}.`);
  const errors = said(problems.filter(({ severity }) => severity === "error"));
  // The replay's reasons already mention a wizard.
  const warnings = problems.filter(({ severity, code }) => severity !== "error" && code !== "opens_wizard");
  const cautions = [...(replay.is_same ? result.reasons : []), ...flags, ...said(warnings)];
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
      {cautions.length > 0 && (
        <Notice tone="warning" title={replay.is_same && EFFECTS[result.effect]}>
          <Reasons reasons={cautions} />
        </Notice>
      )}
      {errors.length > 0 && (
        <Notice tone="danger" title="It does not match its form, so a run refuses it">
          <Reasons reasons={errors} />
        </Notice>
      )}
    </>
  );
}
