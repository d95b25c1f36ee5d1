import { Ellipsis, KeyRound, Lock, PlugZap, Trash2, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { useAction, type SecretPlace, type ServerCheck, type ServerView } from "@/api";
import { Badge, Button, confirm, IconButton, Menu, MenuItem, MenuSeparator, Notice, Row, toast } from "@/components";
import { DisposableDialog } from "./DisposableDialog";
import { Failure } from "./Failure";
import { refresh } from "./refresh";
import { SecretDialog, secretKind } from "./secrets";

const PLACES: Record<SecretPlace, string> = {
  keychain: "in the keychain",
  environment: "from the environment",
  memory: "kept until Greenroom closes",
  missing: "not given",
};

function signedIn({ application, login, platform }: ServerCheck): string {
  const parts = [application && ` to ${application}`, login && ` as ${login}`, platform && `, on Axelor ${platform}`];
  return `Signed in${parts.join("")}.`;
}

export function ServerHeader({ server }: { server: ServerView }) {
  const { name, url, user, tenant, disposable, secret } = server;
  const [dialog, setDialog] = useState<"secret" | "disposable">();
  const check = useAction("servers/check", { quiet: true, onSuccess: (found) => void toast.success(signedIn(found)) });
  const onSuccess = () => refresh("servers/list");
  const unmark = useAction("servers/mark_disposable", { onSuccess });
  const remove = useAction("servers/remove", { onSuccess });
  const kind = secretKind(server);

  async function askToRemove() {
    const message = `Its ${kind} is forgotten too. What you have pulled from it stays in the store.`;
    if (await confirm({ title: `Remove ${name}?`, message, action: "Remove", danger: true })) {
      remove.mutate({ server: name });
    }
  }
  function close() {
    setDialog(undefined);
    check.reset();
  }

  return (
    <header>
      <Row>
        <h2 className="truncate">{name}</h2>
        <Badge tone={disposable ? "warning" : "neutral"}>{disposable ? "disposable" : "read only"}</Badge>
        <span className="grow" />
        <Button icon={PlugZap} busy={check.isPending} onClick={() => check.mutate({ server: name })}>
          Test the connection
        </Button>
        <Menu trigger={<IconButton icon={Ellipsis} label={`More about ${name}`} />}>
          <MenuItem icon={KeyRound} onSelect={() => setDialog("secret")}>
            Change the {kind}…
          </MenuItem>
          {disposable ? (
            <MenuItem icon={Lock} onSelect={() => unmark.mutate({ server: name, typed_name: null })}>
              Make it read only
            </MenuItem>
          ) : (
            <MenuItem icon={TriangleAlert} onSelect={() => setDialog("disposable")}>
              Mark as disposable…
            </MenuItem>
          )}
          <MenuSeparator />
          <MenuItem danger icon={Trash2} onSelect={() => void askToRemove()}>
            Remove…
          </MenuItem>
        </Menu>
      </Row>
      <p className="muted">
        <code>{url}</code>
        {tenant && ` · tenant ${tenant}`}
        {user && ` · as ${user}`} · {kind} {PLACES[secret]}
      </p>
      {secret === "missing" && (
        <Notice
          tone="warning"
          actions={
            <Button small onClick={() => setDialog("secret")}>
              Give the {kind}
            </Button>
          }
        >
          Greenroom has no {kind} for this server.
        </Notice>
      )}
      {secret !== "missing" && <Failure error={check.error} />}
      {dialog === "secret" && <SecretDialog server={server} onClose={close} />}
      {dialog === "disposable" && <DisposableDialog server={server} onClose={close} />}
    </header>
  );
}
