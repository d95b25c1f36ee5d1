import { Plug, SendHorizontal, Square } from "lucide-react";
import { useState } from "react";
import { showError, useActor, type ChatState, type LanguageModel, type ModelChoice } from "@/api";
import { Button, Row, TextArea } from "@/components";
import { ModelDialog } from "@/providers";
import { setInput, unsavedInput, useUnsavedInput } from "@/unsaved";
import shared from "../chat/Chat.module.css";
import styles from "./AgentChat.module.css";

interface MessageBoxProps {
  state: ChatState | undefined;
  model: LanguageModel | undefined;
  onChoose: () => void;
  onSay: (text: string, model: ModelChoice) => Promise<void>;
  onStop: () => void;
}

export function MessageBox({ state, model, onChoose, onSay, onStop }: MessageBoxProps) {
  const key = `message ${useActor()}`;
  const [text = ""] = useUnsavedInput<string>(key);
  const setText = (typed: string) => setInput(key, typed || undefined);
  const [isChoosing, setChoosing] = useState(false);
  const isBusy = state === "working" || state === "waiting";

  function say({ code, address }: ModelChoice) {
    setText("");
    onSay(text, { code, address }).catch((error: unknown) => {
      setText(text + (unsavedInput<string>(key) ?? ""));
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
