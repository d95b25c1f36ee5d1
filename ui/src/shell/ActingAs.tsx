import { useEffect } from "react";
import { actAs, useActing, type Result } from "@/api";
import { Row, Select } from "@/components";
import styles from "./Shell.module.css";

export function ActingAs({ users, agents }: Pick<Result<"workspace/status">, "users" | "agents">) {
  const { user, agent } = useActing();

  // The files may stop declaring whoever was chosen.
  useEffect(() => {
    if (!users.some(({ login }) => login === user))
      actAs({ user: (users.find(({ admin }) => admin) ?? users[0])?.login });
    if (agent && !agents.some(({ code }) => code === agent)) actAs({ agent: undefined });
  }, [users, agents, user, agent]);

  return (
    <Row className={styles.acting}>
      <label htmlFor="acting-user">Acting as</label>
      <Select
        id="acting-user"
        value={user ?? ""}
        options={users.map(({ login, name, admin }) => ({ value: login, label: admin ? `${name} (admin)` : name }))}
        onChange={(login) => actAs({ user: login })}
      />
      {agents.length > 0 && (
        <Select
          aria-label="Through the agent"
          value={agent ?? ""}
          options={[
            { value: "", label: "No agent" },
            ...agents.map(({ code }) => ({ value: code, label: `via ${code}` })),
          ]}
          onChange={(code) => actAs({ agent: code || undefined })}
        />
      )}
    </Row>
  );
}
