import { Inbox as InboxIcon } from "lucide-react";
import { useState } from "react";
import { useActor, type Answered, type Inbox, type WaitingCard } from "@/api";
import { CardView } from "@/cards";
import {
  Badge,
  Button,
  EmptyState,
  formatInstant,
  Loaded,
  Message,
  Notice,
  Pane,
  plural,
  VirtualList,
} from "@/components";
import { navigate } from "@/shell";
import styles from "./Inbox.module.css";
import { Outcome } from "./Outcome";
import { useWaitingCards } from "./useWaitingCards";
import { timeLeft } from "./wording";

export function WaitingCards() {
  const inbox = useWaitingCards();
  // An outcome holds what its user may see, which the next user may not be allowed to.
  const actor = useActor();
  const [last, setLast] = useState<{ actor: string; outcome: Answered | undefined }>();
  const outcome = last?.actor === actor ? last.outcome : undefined;
  const setOutcome = (next: Answered | undefined) => setLast({ actor, outcome: next });
  const { cards = [], others = 0 } = inbox.data ?? {};
  const title = <>Waiting now {cards.length > 0 && <Badge tone="warning">{cards.length}</Badge>}</>;
  const elsewhere = others > 0 && (
    <p className="muted small">
      {plural(others, "card waits", "cards wait")} for other users. An administrator sees everyone’s.
    </p>
  );
  return (
    <Pane title={title} footer={elsewhere} sunken>
      {outcome && <Outcome of={outcome} onDismiss={() => setOutcome(undefined)} />}
      <Loaded query={inbox}>{(loaded) => <Cards inbox={loaded} onAnswered={setOutcome} />}</Loaded>
    </Pane>
  );
}

function Cards({ inbox, onAnswered }: { inbox: Inbox; onAnswered: (outcome: Answered) => void }) {
  if (inbox.cards.length === 0) {
    const rehearse = <Button onClick={() => navigate("rehearse")}>Rehearse a procedure</Button>;
    return (
      <EmptyState icon={InboxIcon} title="No card waits" actions={rehearse}>
        Approvals and the forms’ questions wait here for a day, whether they come from this window, the command line or
        an assistant.
      </EmptyState>
    );
  }
  return (
    <VirtualList label="Waiting cards" items={inbox.cards} rowHeight={150}>
      {(card) => (
        <div key={card.id} className={styles.entry}>
          <Origin card={card} />
          <CardView
            card={card}
            onAnswered={onAnswered}
            deadline={card.topic === "workflow" ? "Waits until it is answered" : timeLeft(card.seconds_left)}
          >
            {card.obstacle && (
              <Notice tone="warning">
                <Message text={card.obstacle} />
              </Notice>
            )}
          </CardView>
        </div>
      )}
    </VirtualList>
  );
}

function Origin({ card }: { card: WaitingCard }) {
  return (
    <p className={styles.origin}>
      <span className="grow">
        For <strong>{card.user}</strong>
        {card.agent && ` via ${card.agent}`}
        {card.procedure && (
          <>
            {" · "}
            <code>{card.procedure}</code>
          </>
        )}
      </span>
      <span>{formatInstant(card.created_at)}</span>
    </p>
  );
}
