import { useState } from "react";
import type { Location, TraceAuthor, TraceNoteKind, TraceRow } from "@/api";
import {
  Badge,
  Button,
  baseName,
  Message,
  Pane,
  simpleName,
  SourceLink,
  SourceView,
  Stack,
  ToneIcon,
  type Tone,
} from "@/components";
import { isEmpty, recordsIn, referenceName, type Value } from "@/records";
import { Transition } from "../chat/Changes";
import { JavaStack } from "../JavaStack";
import styles from "./Trace.module.css";

export const NOTE_TONES: Record<TraceNoteKind, Tone> = {
  event: "info",
  passed_over: "neutral",
  skipped: "simulated",
  limit: "warning",
  stop: "danger",
};

const AUTHORS: Record<TraceAuthor, [label: string, tone: Tone]> = {
  step: ["step", "success"],
  xml: ["XML", "info"],
  java: ["Java", "info"],
  stand_in: ["stand-in", "simulated"],
  open_form: ["open form", "warning"],
  store: ["store", "neutral"],
};

const MOST_CHANGES = 100;

function plain(value: Value): string {
  if (isEmpty(value)) return "";
  return typeof value === "object" ? recordsIn(value).map(referenceName).join(", ") : String(value);
}

/** What one row did, above the lines of YAML, XML or Java behind it. */
export function RowDetails({ row }: { row: TraceRow }) {
  const { conditions = [], changes = [], notes = [], stand_ins = [], writes = [], stack = [] } = row;
  const [shown, setShown] = useState<Location>();
  const inJava = [...stack, ...changes.filter(({ by }) => by === "java")].find(({ location }) => location);
  const source = shown ?? inJava?.location ?? row.location;
  const hasFacts = [conditions, changes, notes, stand_ins, writes, stack].some((list) => list.length > 0);
  const title = (
    <>
      <span className="truncate">{row.detail ?? row.label}</span>
      {source && <SourceLink at={source} />}
    </>
  );
  return (
    <Pane title={title} sunken>
      {hasFacts && (
        <Stack
          gap={1}
          className={styles.facts}
          data-alone={!source}
          tabIndex={0}
          role="group"
          aria-label="What this row did"
        >
          {notes.map((note, index) => (
            <div key={index} className={styles.fact}>
              <ToneIcon tone={NOTE_TONES[note.kind]} />
              <span>
                <Message text={note.text} />
              </span>
            </div>
          ))}
          <JavaStack frames={stack} onOpen={setShown} />
          {changes.slice(0, MOST_CHANGES).map(({ path, before, after, by, location }, index) => (
            <div key={index} className={styles.fact}>
              <Badge tone={AUTHORS[by][1]}>{AUTHORS[by][0]}</Badge>
              <span>
                {location && by !== "java" ? (
                  <Button
                    variant="link"
                    title={`${baseName(location.file)}:${location.line}`}
                    onClick={() => setShown(location)}
                  >
                    <code>{path}</code>
                  </Button>
                ) : (
                  <code>{path}</code>
                )}{" "}
                {path.endsWith("]") ? (
                  after === null ? (
                    "removed"
                  ) : (
                    "added"
                  )
                ) : (
                  <Transition before={plain(before)} after={plain(after)} />
                )}{" "}
                {by === "java" && location && <SourceLink at={location} onOpen={setShown} />}
              </span>
            </div>
          ))}
          {changes.length > MOST_CHANGES && (
            <span className="muted">And {changes.length - MOST_CHANGES} more changes.</span>
          )}
          {stand_ins.map(({ key, location }) => (
            <div key={key.key} className={styles.fact}>
              <ToneIcon tone="simulated" />
              <span>
                A stand-in ran for <code>{key.key}</code> {location && <SourceLink at={location} onOpen={setShown} />}
              </span>
            </div>
          ))}
          {writes.slice(0, MOST_CHANGES).map(({ model, id, kind }) => (
            <div key={`${model}${id}`} className={styles.fact}>
              <Badge>{kind.toLowerCase()}</Badge>
              {simpleName(model)} #{id}
            </div>
          ))}
          {conditions.map(({ subject, text, holds }, index) => (
            <div key={index} className={styles.fact}>
              <Badge tone={holds ? "success" : "neutral"}>{String(holds)}</Badge>
              <span>
                <code>{text}</code> {subject && <span className="muted">for {subject}</span>}
              </span>
            </div>
          ))}
        </Stack>
      )}
      {source && (
        <div className={styles.source}>
          <SourceView key={source.file} at={source} fill />
        </div>
      )}
    </Pane>
  );
}
