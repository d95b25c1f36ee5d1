import { CloudDownload, GitCompareArrows } from "lucide-react";
import { useAction, type Result } from "@/api";
import { Badge, Button, Notice, plural, Row, Section, Tile, type Tone } from "@/components";
import { Failure } from "./Failure";
import { InForce } from "./InForce";
import { Notes } from "./Notes";
import styles from "./Servers.module.css";
import { Working } from "./Working";

type Difference = Result<"pull/customisations">["differences"][number];

const KINDS: Record<Difference["kind"], string> = {
  custom_field: "Custom fields",
  selection: "Selections",
  attribute_rule: "Attribute rules",
  view: "Views",
  action: "Actions",
};
const CHANGES: Record<Difference["change"], [string, Tone]> = {
  added: ["only on the server", "success"],
  changed: ["changed", "warning"],
  missing: ["only in the checkout", "neutral"],
};

export function Customisations({ server }: { server: string }) {
  const pull = useAction("pull/customisations", { quiet: true });
  const differences = pull.data?.differences ?? [];
  const count = differences.length > 0 ? plural(differences.length, "difference") : "No difference";
  return (
    <>
      <p className="muted">
        Custom fields, selections, attribute rules and views that were changed in the server’s database. Once pulled,
        they apply in rehearsals. The checkout’s files stay as they are.
      </p>
      <Row wrap>
        <Button
          variant="primary"
          icon={GitCompareArrows}
          disabled={pull.isPending}
          onClick={() => pull.mutate({ server, dry_run: true })}
        >
          Compare with the checkout
        </Button>
        <Button icon={CloudDownload} disabled={pull.isPending} onClick={() => pull.mutate({ server })}>
          Pull customisations
        </Button>
      </Row>
      {pull.isPending && <Working action="pull/customisations" />}
      <Failure error={pull.error} />
      {pull.data && (
        <Notice tone={pull.variables.dry_run ? "info" : "success"} title={`${count} from the checkout`}>
          {pull.variables.dry_run ? "Nothing was pulled." : "The server’s customisations are pulled."}
        </Notice>
      )}
      <Notes notes={pull.data?.notes ?? []} />
      <InForce part="customisations" onForgotten={pull.reset} />
      {Object.entries(KINDS).map(([kind, title]) => {
        const own = differences.filter((difference) => difference.kind === kind);
        return (
          own.length > 0 && (
            <Section key={kind} title={title} count={own.length}>
              {own.map((difference, index) => (
                <Entry key={index} {...difference} />
              ))}
            </Section>
          )
        );
      })}
    </>
  );
}

function Entry({ name, change, checkout, server }: Difference) {
  const [words, tone] = CHANGES[change];
  return (
    <Tile>
      <Row>
        <code>{name}</code>
        <Badge tone={tone}>{words}</Badge>
      </Row>
      {checkout.length + server.length > 0 && (
        <pre className={styles.lines} tabIndex={0}>
          {checkout.map((line, index) => (
            <del key={index} title="In the checkout">
              − {line}
            </del>
          ))}
          {server.map((line, index) => (
            <ins key={index} title="On the server">
              + {line}
            </ins>
          ))}
        </pre>
      )}
    </Tile>
  );
}
