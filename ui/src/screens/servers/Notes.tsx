import { Message, Notice } from "@/components";

export function Notes({ notes }: { notes: readonly string[] }) {
  if (notes.length === 0) return null;
  return (
    <Notice tone="neutral">
      {notes.map((note, index) => (
        <p key={index}>
          <Message text={note} />
        </p>
      ))}
    </Notice>
  );
}
