import { useAction, useRead, type StandingAnswer } from "@/api";
import { Button, Dialog, Diff, ErrorNotice, Loaded, Notice, plural, toast } from "@/components";

/** Shows what "Always accept" or "Always refuse" would write, and writes it. */
export function StandingAnswerDialog({ standing, onClose }: { standing: StandingAnswer; onClose: () => void }) {
  const preview = useRead("inbox/preview", standing);
  const remember = useAction("inbox/remember", {
    quiet: true,
    onSuccess: ({ file }) => {
      toast.success(`The answer is written in ${file}.`);
      onClose();
    },
  });
  const { procedure, source, message, answer } = standing;
  const which = message == null ? `every question of ${source}` : "this question";
  const effect = answer === "accept" ? `answer Yes to ${which} and carry on` : `answer No to ${which} and end there`;
  return (
    <Dialog
      wide
      title={answer === "accept" ? "Always accept" : "Always refuse"}
      description={`Runs of ${procedure} will ${effect}, without asking their user.`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant="primary"
            busy={remember.isPending}
            disabled={!preview.isSuccess}
            onClick={() => remember.mutate(standing)}
          >
            Write the answer
          </Button>
        </>
      }
    >
      <Loaded query={preview}>
        {({ file, before, after, waiting }) => (
          <>
            <code>{file}</code>
            <Diff file={file} before={before} after={after} />
            {waiting > 0 && (
              <Notice tone="warning">
                {plural(waiting, "card waits", "cards wait")} on this procedure. A run never carries on under a
                procedure that has changed, so answer {waiting === 1 ? "it" : "them"} first.
              </Notice>
            )}
          </>
        )}
      </Loaded>
      <ErrorNotice error={remember.error} />
    </Dialog>
  );
}
