import { useState } from "react";
import type { Location, StackFrame, StandInKey } from "@/api";
import { Button, plural, SourceLink } from "@/components";
import { FailedStandIn, isStandIn } from "./FailedStandIn";
import styles from "./JavaStack.module.css";
import { shortMethod } from "./naming";

const FIRST_FRAMES = 5;

interface JavaStackProps {
  /** Innermost first. */
  frames: StackFrame[];
  onOpen?: (at: Location) => void;
  /** Offers a stand-in for each method that can have one. */
  onStandIn?: (key: StandInKey) => void;
  /** Runs again, once a stand-in that failed has been edited. */
  onRetry?: () => void;
}

export function JavaStack({ frames, onRetry, ...rest }: JavaStackProps) {
  const failed = frames.find(isStandIn);
  return (
    <>
      {failed && <FailedStandIn frame={failed} onRetry={onRetry} />}
      <Frames frames={frames.filter((frame) => frame !== failed)} {...rest} />
    </>
  );
}

function Frames({ frames, onOpen, onStandIn }: Omit<JavaStackProps, "onRetry">) {
  const [isWhole, setWhole] = useState(false);
  if (frames.length === 0) return null;
  const shown = isWhole ? frames : frames.slice(0, FIRST_FRAMES);
  return (
    <ol className={styles.stack} aria-label="Java stack">
      {shown.map(({ method, location, stand_in: standIn }, index) => (
        <li key={index}>
          <span className={styles.frame}>
            <code className="truncate" title={method}>
              {shortMethod(method)}
            </code>
            {location && (
              <SourceLink at={location} onOpen={onOpen}>
                line {location.line}
              </SourceLink>
            )}
          </span>
          {onStandIn && standIn && (
            <Button small aria-label={`Stand in for ${shortMethod(method)}`} onClick={() => onStandIn(standIn)}>
              Stand in
            </Button>
          )}
        </li>
      ))}
      {shown.length < frames.length && (
        <li>
          <Button variant="link" small onClick={() => setWhole(true)}>
            Show {plural(frames.length - shown.length, "more caller")}
          </Button>
        </li>
      )}
    </ol>
  );
}
