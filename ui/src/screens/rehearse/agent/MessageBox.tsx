import { Plug, SendHorizontal, Square } from "lucide-react";
import { useState } from "react";
import { create } from "zustand";
import { showError, useActing, type ChatState, type LanguageModel, type ModelChoice } from "@/api";
import { Button, Row, TextArea } from "@/components";
import { ModelDialog } from "@/providers";
import shared from "../chat/Chat.module.css";
import styles from "./AgentChat.module.css";

interface MessageBoxProps {
  state: ChatState | undefined;
  model: LanguageModel | undefined;
  onChoose: () => void;
  onSay: (text: string, model: ModelChoice) => Promise<void>;
  onStop: () => void;
}

/** What each user has typed to each agent, and not sent. */
const useUnsent = create<Record<string, string | undefined>>(() => ({}));

export function MessageBox({ state, model, onChoose, onSay, onStop }: MessageBoxProps) {
  const owner = useActing(({ user, agent }) => JSON.stringify([user, agent]));
  const text = useUnsent((unsent) => unsent[owner] ?? "");
  const setText = (typed: string) => useUnsent.setState({ [owner]: typed });
  const [isChoosing, setChoosing] = useState(false);
  const isBusy = state === "working" || state === "waiting";

  function say({ code, address }: ModelChoice) {
    setText("");
    onSay(text, { code, address }).catch((error: unknown) => {
      useUnsent.setState((unsent) => ({ [owner]: text + (unsent[owner] ?? "") }));
      showError(error);
    });
  }
  function send() {
    if (isBusy || !text.trim()) return;
    if (model) say(model);
    else setChoosing(true);
  }

  return (
    <div className={shared.composer}>
      <TextArea
        aria-label="Message"
        className={styles.box}
        rows={2}
        placeholder={state === "waiting" ? "Answer the card first." : "Write what a user would ask for…"}
        value={text}
        onChange={setText}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          send();
        }}
      />
      <Row>
        <Button small variant="ghost" icon={Plug} className={styles.model} title={model?.address} onClick={onChoose}>
          <span className="truncate">
            {model ? `${model.name} at ${new URL(model.address).host}` : "Choose a model…"}
          </span>
        </Button>
        <span className="grow" />
        {isBusy ? (
          <Button key="stop" icon={Square} onClick={onStop}>
            Stop
          </Button>
        ) : (
          <Button key="send" variant="primary" icon={SendHorizontal} disabled={!text.trim()} onClick={send}>
            Send
          </Button>
        )}
      </Row>
      {isChoosing && <ModelDialog confirm="Send to this model" onChosen={say} onClose={() => setChoosing(false)} />}
    </div>
  );
}
