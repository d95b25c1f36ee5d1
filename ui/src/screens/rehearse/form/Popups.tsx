import type { LiveScreen } from "@/api";
import { Button, Dialog, Notice } from "@/components";
import { FormView } from "./FormView";
import type { LiveForm } from "./LiveForm";
import type { Marks } from "./marks";
import { ownerOf } from "./screen";
import { StopNotice } from "./StopNotice";

/** The lines and wizards that are open over the record, then the question that waits. */
export function Popups({ form, screen, marks }: { form: LiveForm; screen: LiveScreen; marks: Marks }) {
  const { sheets, question, recording } = screen;
  const popups = sheets.slice(1).map((sheet, index) => {
    const [isLine, isInFront] = [sheet.kind === "line", sheet === sheets.at(-1)];
    const close = () => form.act(isLine ? { do: "enter", node: ownerOf(sheet.node) } : { do: "close_wizard" });
    const footer = isLine ? (
      <>
        <Button onClick={() => form.act({ do: "discard" })}>Discard</Button>
        <Button variant="primary" onClick={close}>
          OK
        </Button>
      </>
    ) : (
      <>
        <Button onClick={() => form.act({ do: "save" })}>Save</Button>
        <Button onClick={close}>Close</Button>
      </>
    );
    return (
      <Dialog
        key={index}
        wide
        steady
        title={sheet.title}
        onClose={close}
        notice={isInFront && <StopNotice form={form} />}
        footer={footer}
      >
        {!isLine && recording && (
          <Notice tone="warning" title="What you do here is not recorded">
            No step can work inside a wizard. A run opens it and leaves its work undone.
          </Notice>
        )}
        <FormView sheet={sheet} form={isInFront ? form : undefined} marks={isInFront ? marks : {}} />
      </Dialog>
    );
  });
  return (
    <>
      {popups}
      {question && (
        <Dialog
          steady
          title={question.title ?? "The form asks"}
          description={question.displayed}
          onClose={() => form.answer(false)}
          footer={
            <>
              <Button onClick={() => form.answer(false)}>{question.cancel_title ?? "Cancel"}</Button>
              <Button variant="primary" onClick={() => form.answer(true)}>
                {question.confirm_title ?? "OK"}
              </Button>
            </>
          }
        />
      )}
    </>
  );
}
