import { Plug } from "lucide-react";
import { call, showError, type Problem } from "@/api";
import { Button, EmptyState, ProblemList, Row, Stack } from "@/components";
import { startFile } from "@/screens/skills/NewFileDialog";
import { navigate } from "@/shell";
import styles from "./Providers.module.css";

const KINDS = [
  { name: "OpenAI", code: "openai", keys: "type: OPENAI", model: "gpt-4.1-mini" },
  { name: "Anthropic", code: "anthropic", keys: "type: ANTHROPIC", model: "claude-haiku-4-5" },
  { name: "Gemini", code: "google", keys: "type: GOOGLE", model: "gemini-2.5-flash" },
  { name: "Ollama", code: "ollama", keys: "type: OLLAMA\nbaseUrl: http://localhost:11434", model: "qwen3" },
  { name: "OpenAI-compatible", code: "local", keys: "type: CUSTOM\nbaseUrl: http://localhost:8080/v1", model: "model" },
];

async function start({ name, code, keys, model }: (typeof KINDS)[number]) {
  const file = `ai/providers/${code}.yaml`;
  if ((await call("files/read", { file })).exists) return navigate("skills", { file });
  const models = `models:\n  # The provider's own name for a model that can call tools.\n  - modelId: ${model}\n`;
  startFile(file, `# No key belongs here. Give it where you choose the model.\nname: ${name}\n${keys}\n${models}`);
}

export function NoProvider({ problems }: { problems: Problem[] }) {
  return (
    <EmptyState icon={Plug} title="No language model yet">
      <Stack gap={3}>
        <p>
          Describe a provider in <code>ai/providers/</code>, as on the server. Start from one of these:
        </p>
        <Row wrap className={styles.kinds}>
          {KINDS.map((kind) => (
            <Button key={kind.code} small onClick={() => start(kind).catch(showError)}>
              {kind.name}
            </Button>
          ))}
        </Row>
        {problems.length > 0 && <ProblemList problems={problems} />}
      </Stack>
    </EmptyState>
  );
}
