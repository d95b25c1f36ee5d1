import { Check, Clock, MessageCircleQuestion, ShieldQuestion, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { actAs, useActing, useAction, type Answered, type Card, type CardAnswer } from "@/api";
import { Button, Chip, formatInstant, Message, Row, simpleName } from "@/components";
import styles from "./Card.module.css";

interface CardViewProps {
  card: Card;
  /** Takes the answer of a card that is not in the store, such as a trial's. */
  onAnswer?: (answer: CardAnswer) => void;
  /** Called with the result of a stored card's answer, even if the card is no longer shown by then. */
  onAnswered?: (outcome: Answered) => void;
  /** Beside the buttons. By default, when the card expires. */
  deadline?: ReactNode;
  /** Above the buttons. */
  children?: ReactNode;
}

/** A card of any topic, as its user meets it. Anyone else is only offered to act as that user. */
export function CardView({ card, onAnswer, onAnswered, deadline, children }: CardViewProps) {
  const stored = useAction("inbox/answer", { onSuccess: (outcome) => onAnswered?.(outcome) });
  const answer = onAnswer ?? ((given: CardAnswer) => stored.mutate({ card: card.id, answer: given }));
  const isAnswering = (stored.isPending || stored.isSuccess) && stored.variables.card === card.id;
  const isOwn = useActing((acting) => acting.user) === card.user;
  const isApproval = card.kind === "approval";
  const Icon = isApproval ? ShieldQuestion : MessageCircleQuestion;
  const labels = labelsOf(card);

  return (
    <article className={styles.card} data-state={card.state} aria-label={card.message}>
      <header>
        <Icon aria-hidden />
        <span className="truncate grow">{card.title ?? (isApproval ? "Approval" : "The form asks")}</span>
        <span className="truncate">{recordOf(card)}</span>
      </header>
      <p className={styles.question}>{card.message}</p>
      <Details card={card} />
      {children}
      {card.state === "waiting" ? (
        <footer>
          {isOwn ? (
            <>
              <Button variant="primary" disabled={isAnswering} onClick={() => answer("accept")}>
                {labels.accept}
              </Button>
              <Button disabled={isAnswering} onClick={() => answer("refuse")}>
                {labels.refuse}
              </Button>
            </>
          ) : (
            <Button onClick={() => actAs({ user: card.user, agent: card.agent ?? undefined })}>
              Act as {card.user} to answer
            </Button>
          )}
          <span className={styles.deadline}>{deadline ?? `Waits until ${formatInstant(card.expires_at)}`}</span>
        </footer>
      ) : (
        <Ending card={card} state={card.state} />
      )}
    </article>
  );
}

function Details({ card }: { card: Card }) {
  return (
    <>
      {card.summary && <p>{card.summary}</p>}
      {card.steps.map((step, index) => (
        <Row key={index} gap={1} wrap>
          <span className="small">{step.title}</span>
          {step.chips.map((chip) => (
            <Chip key={chip.name} name={chip.name}>
              {chip.value}
            </Chip>
          ))}
        </Row>
      ))}
      {card.notes.map((note, index) => (
        <p key={index} className="muted small">
          <Message text={note} />
        </p>
      ))}
    </>
  );
}

function Ending({ card, state }: { card: Card; state: Exclude<Card["state"], "waiting"> }) {
  const labels = labelsOf(card);
  const { Icon, words } = {
    accepted: { Icon: Check, words: `${card.user} chose “${labels.accept}”` },
    refused: { Icon: X, words: `${card.user} chose “${labels.refuse}”` },
    expired: { Icon: Clock, words: "No answer came within a day" },
    withdrawn: { Icon: Undo2, words: "Withdrawn: what it asked about has changed" },
  }[state];
  return (
    <footer className="small">
      <Icon aria-hidden />
      {words}
    </footer>
  );
}

function labelsOf({ kind, accept_label, refuse_label }: Card): Record<CardAnswer, string> {
  const isApproval = kind === "approval";
  return {
    accept: accept_label ?? (isApproval ? "Approve" : "Yes"),
    refuse: refuse_label ?? (isApproval ? "Decline" : "No"),
  };
}

function recordOf({ record }: Card): string | undefined {
  if (!record) return undefined;
  const kind = simpleName(record.model);
  return record.id === null ? `A new ${kind}` : `${kind} ${record.name ?? `#${record.id}`}`;
}
