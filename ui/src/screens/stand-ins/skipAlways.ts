import { call, showError, type StandInKey } from "@/api";
import { confirm } from "@/components";
import { setAside } from "@/unsaved";
import { shortKey } from "./guides";

/** Writes `skip`. Where that replaces a script, it asks first and keeps a copy. False if the user says no. */
export async function skipAlways({ section, key }: StandInKey): Promise<boolean> {
  const { state, script } = await call("stand_ins/read", { section, key });
  const write = (text: string) => call("stand_ins/write", { section, key, script: text });
  if (state === "written" || state === "broken") {
    const name = shortKey(section, key);
    const message = "Runs will pass over it. The script leaves stand-ins.yaml, and a copy of it is kept.";
    if (!(await confirm({ title: `Replace the script of ${name}?`, message, action: "Skip instead" }))) return false;
    const undo = state === "written" ? () => void write(script).catch(showError) : undefined;
    await setAside({ name: `${name}.groovy`, text: script, title: `Removed the script of ${name}`, undo });
  }
  await write("skip");
  return true;
}
