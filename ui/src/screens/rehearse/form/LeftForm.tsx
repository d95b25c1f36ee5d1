import { useStore } from "zustand";
import { actAs, useActing } from "@/api";
import { Button, confirm, Notice, Row } from "@/components";
import { navigate } from "@/shell";
import { useFormName } from "../naming";
import type { LiveForm } from "./LiveForm";

/** A form that was left for another record or another user keeps its work until it is discarded. */
export function LeftForm({ form, onDiscard }: { form: LiveForm; onDiscard: () => void }) {
  const { screen, hasDraft } = useStore(form.store);
  const [name, acting] = [useFormName(screen), useActing()];
  const { user, agent, action, id } = form.address;
  if (!screen || !form.holdsWork || screen.locked_by) return null;
  function goBack() {
    actAs({ user, agent });
    navigate("rehearse", { action, id, blank: id === undefined });
  }
  async function discard() {
    const message = `${name.full} stays as it is stored.`;
    if (await confirm({ title: "Drop the unsaved work?", message, action: "Discard", danger: true })) onDiscard();
  }
  const whose = user === acting.user && agent === acting.agent ? "" : `, as ${user}${agent ? ` via ${agent}` : ""},`;
  return (
    <Notice banner tone="warning">
      <Row wrap>
        <span className="grow">
          {name.full}
          {whose} has {screen.recording || hasDraft ? "an unsaved recording" : "unsaved edits"}.
        </span>
        <Button small onClick={goBack}>
          Go back to it
        </Button>
        <Button small variant="ghost" onClick={discard}>
          Discard
        </Button>
      </Row>
    </Notice>
  );
}
