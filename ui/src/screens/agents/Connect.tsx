import { Copy } from "lucide-react";
import { showError, useRead } from "@/api";
import { Badge, Button, CodeView, Loaded, Row, Section, Stack, toast } from "@/components";

/** What an MCP client needs in order to act as this agent for this user. */
export function Connect({ user, agent }: { user: string; agent: string | undefined }) {
  const settings = useRead("assistant/set_up", { user, agent }, { keepPrevious: true, refreshOn: ["reloaded"] });
  return (
    <Loaded query={settings}>
      {({ command, args, tools }) => {
        const text = JSON.stringify({ mcpServers: { greenroom: { command, args } } }, null, 2);
        const copy = () => navigator.clipboard.writeText(text).then(() => toast.success("Copied"), showError);
        return (
          <>
            <Section
              title="Paste this into your assistant’s MCP settings"
              actions={
                <Button small icon={Copy} onClick={copy}>
                  Copy
                </Button>
              }
            >
              <Stack>
                <p className="muted">
                  The assistant then works on this workspace’s store, for <code>{user}</code>. Its cards come to the
                  Inbox, and to the assistant’s own window where that can ask.
                </p>
                <CodeView file="json" text={text} />
              </Stack>
            </Section>
            <Section title="Tools that it will be offered" count={tools.length}>
              <Row wrap gap={1}>
                {tools.map((tool) => (
                  <Badge key={tool}>{tool}</Badge>
                ))}
              </Row>
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}
