import { call, type StoredModel } from "@/api";
import { confirm, Consequences, plural } from "@/components";
import { countEditedRecords, countTypedInputs } from "./edits";

export async function confirmReset(models: StoredModel[]): Promise<boolean> {
  const { cards, others } = await call("inbox/list", {});
  const [records, waiting] = [models.reduce((sum, model) => sum + model.records, 0), cards.length + others];
  const [edited, typed] = [countEditedRecords(), countTypedInputs()];
  const details = (
    <Consequences
      items={[
        `${plural(records, "record")}, with those that were imported or pulled from a server`,
        waiting > 0 && `${plural(waiting, "card")} waiting in the Inbox`,
        edited > 0 && `The unsaved edits of ${plural(edited, "record")} in Data`,
        typed > 0 && `The inputs typed for ${plural(typed, "procedure")} in Rehearse`,
        "The playbooks’ rooms and receipts, and the requests that the tenant received",
        "Past runs, the activity log and the undo history",
      ]}
    />
  );
  const message = "The records of data/ are loaded again, and no file changes. These are removed for good:";
  return confirm({ title: "Reset the store?", message, details, action: "Reset the store", danger: true });
}
