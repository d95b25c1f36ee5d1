import { useMutation } from "@tanstack/react-query";
import { Zap } from "lucide-react";
import { showError, useActor, useRead, type CallError, type PreparedAction } from "@/api";
import { Button, Dialog, ErrorNotice } from "@/components";
import { useCommands } from "@/shell";
import { useUnsavedInput } from "@/unsaved";
import { execute, fire, useShownAction } from "./running";
import { SchemaForm, unplaced, type Values } from "./SchemaForm";
import { ValueView } from "./ValueView";

function ActionDialog({ prepared, onClose }: { prepared: PreparedAction; onClose: (hasRun: boolean) => void }) {
  const { action } = prepared;
  const key = `dialog action ${action.id} ${useActor()} ${JSON.stringify(prepared.params)}`;
  const [values = prepared.params, setValues] = useUnsavedInput<Values>(key);
  function end(hasRun: boolean) {
    setValues(undefined);
    onClose(hasRun);
  }
  const run = useMutation<unknown, CallError>({
    mutationFn: () => execute(prepared, values),
    onSuccess: () => end(true),
  });
  const close = () => run.isPending || end(false);
  return (
    <Dialog
      title={action.title}
      description={action.description}
      onClose={close}
      onSubmit={() => run.mutate()}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" busy={run.isPending}>
            Run
          </Button>
        </>
      }
    >
      <SchemaForm
        id="action"
        schema={action.parameters}
        values={values}
        onChange={setValues}
        problems={run.error?.problems}
      />
      <ErrorNotice error={unplaced(run.error, action.parameters)} />
    </Dialog>
  );
}

/** Puts the skills' commands, and every action that a person may run, in the palette, and shows their dialogs. */
export function ActionHost() {
  const options = { keepPrevious: true, refreshOn: ["reloaded", "actions_changed"] } as const;
  const commands = useRead("actions/commands", {}, options).data?.commands ?? [];
  const actions = useRead("actions/list", {}, options).data?.actions ?? [];
  const { asking, answer } = useShownAction();

  useCommands("From the skills", [
    ...commands.map((command) => ({
      title: command.title,
      detail: command.skill,
      icon: Zap,
      run: () => void fire(command).catch(showError),
    })),
    ...actions.map(({ id, title, kind }) => ({
      title,
      detail: id,
      onSearch: true,
      run: () => void fire({ event: `action:${id}` }, { $prompt: kind !== "read" }).catch(showError),
    })),
  ]);

  if (asking) return <ActionDialog prepared={asking} onClose={asking.close} />;
  if (!answer) return null;
  return (
    <Dialog wide title={answer.action.title} onClose={() => useShownAction.setState({ answer: undefined })}>
      <ValueView value={answer.result} label={answer.action.title} />
    </Dialog>
  );
}
