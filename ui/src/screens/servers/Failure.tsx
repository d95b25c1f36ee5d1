import type { CallError } from "@/api";
import { Message, Notice, sentence } from "@/components";

/** Why a pull gave nothing. */
export function Failure({ error }: { error: CallError | null }) {
  if (!error) return null;
  if (error.code === "cancelled") return <Notice tone="neutral">Cancelled. Nothing was changed.</Notice>;
  return (
    <Notice tone="danger">
      <Message text={sentence(error.message)} />
    </Notice>
  );
}
