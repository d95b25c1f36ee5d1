import { useEffect, useEffectEvent, useState } from "react";
import { createStore, useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { useActing, useEvent, type Skips } from "@/api";
import { subscribe } from "@/api/events";
import { keepWhileEdited, resumeForms } from "./keptForms";
import { LiveForm, NO_SKIPS, type Address, type FormState } from "./LiveForm";

/** The form that is shown, and each other that holds unsaved work. */
const forms = new Set<LiveForm>();
const onClosed = new WeakMap<LiveForm, () => void>();

/** What had to be skipped on one record is skipped on the next. */
const skipsByAction = new Map<string, Skips>();

const NO_FORM = createStore<Partial<FormState>>(() => ({}));

// The screen hears nothing while another is shown.
subscribe(({ type }) => type === "reloaded" && forms.forEach((form) => form.noteChangedFiles()));

function add(form: LiveForm) {
  forms.add(form);
  onClosed.set(form, keepWhileEdited(form));
}

export async function restoreForms() {
  (await resumeForms()).forEach(add);
}

export function isOpen(form: LiveForm): boolean {
  return forms.has(form);
}

function formAt(address: Address): LiveForm {
  const parts = ["user", "agent", "action", "id"] as const;
  const known = [...forms].find((form) => parts.every((part) => form.address[part] === address[part]));
  const latest = [...forms].findLast((form) => form.address.action === address.action);
  const form = known ?? new LiveForm(address, latest?.skips ?? skipsByAction.get(address.action) ?? NO_SKIPS);
  if (!known) add(form);
  return form;
}

function close(form: LiveForm) {
  skipsByAction.set(form.address.action, form.skips);
  forms.delete(form);
  onClosed.get(form)?.();
  form.close();
}

/** What the screen needs of its form, which typing does not change. */
export function useFormState(form: LiveForm | undefined) {
  return useStore(
    form?.store ?? NO_FORM,
    useShallow(({ screen, hasDraft }: Partial<FormState>) => ({ screen, hasDraft })),
  );
}

/** The acting user's form of that record, and those that were left with work in them. */
export function useOpenForms(action: string | undefined, id: number | undefined) {
  const { user, agent } = useActing();
  const form = action === undefined ? undefined : formAt({ user, agent, action, id });
  const [, redraw] = useState({});

  const refresh = useEffectEvent(() => {
    for (const each of forms) {
      each.leave();
      if (each === form || each.holdsWork) each.refresh();
      else close(each);
    }
  });
  useEffect(() => refresh(), [form]);
  useEvent("store_changed", () => forms.forEach((each) => each.refresh()));
  useEvent("reloaded", () => forms.forEach((each) => each.refresh()));

  return {
    form,
    others: [...forms].filter((other) => other !== form),
    discard(other: LiveForm) {
      close(other);
      redraw({});
    },
  };
}
