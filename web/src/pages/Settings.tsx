import { useQuery } from "@tanstack/react-query";
import { Star } from "lucide-react";
import { useState } from "react";
import { call, request, type Schema, useOp } from "../api";
import { attempt, tell } from "../notices";
import { useShared } from "../stored";
import { theme } from "../theme";
import { Button, Choice, Field, IconButton, Loaded, Page, Section } from "../ui";

type Preference = Schema<"Preference">;

const GROUPS: Record<string, Record<string, string>> = {
  Keys: { openai_key: "OpenAI key", anthropic_key: "Anthropic key" },
  "One model for everything": { model: "Model", model_url: "Server URL", model_key: "Server key" },
  "A model for each agent": { easy_model: "Easy", hard_model: "Hard", wise_model: "Workflows", mini_model: "Workers" },
  "Spending, in US dollars": { daily_spend_cap: "Background, each day", agent_spend: "Each turn" },
  "Web search": { web_search: "Service", web_search_key: "Search key", web_search_url: "Search URL" },
};

export function Settings() {
  const query = useQuery({
    queryKey: ["settings"],
    queryFn: async (): Promise<Preference[]> => (await request("settings")).json(),
  });
  const [changes, setChanges] = useState<Record<string, string>>({});
  const themes = { system: "System", light: "Light", dark: "Dark" };
  const save = async () => {
    const reply = await attempt(request("settings", { method: "PUT", body: JSON.stringify(changes) }));
    if (!reply) return;
    setChanges({});
    const problem = ((await reply.json()) as Preference[]).find((each) => each.problem)?.problem;
    tell(problem ? `Saved, but it cannot work yet. ${problem}` : "Saved, and now in use.", Boolean(problem));
  };
  /** A key's field is always empty at first, so emptying it again changes nothing. */
  const type = (name: string, text: string, secret: boolean) => {
    const { [name]: _, ...others } = changes;
    setChanges(secret && !text ? others : { ...others, [name]: text });
  };
  const choice = (
    <Choice label="Theme" value={useShared(theme)} options={themes} onChange={(chosen) => theme.set(chosen)} />
  );
  return (
    <Page
      title="Settings"
      about="Keys are kept in a file that only you can read, and are never shown again."
      tools={choice}
    >
      <Loaded query={query}>
        {(preferences) => (
          <form action={save}>
            {Object.entries(GROUPS).map(([title, labels]) => (
              <Section key={title} title={title}>
                {preferences
                  .filter(({ name }) => name in labels)
                  .map(({ name, help, secret, value, is_set, locked, problem }) => (
                    <div key={name} className="setting">
                      <label htmlFor={name}>{labels[name]}</label>
                      <div className="row">
                        <input
                          id={name}
                          className="grow"
                          type={secret ? "password" : "text"}
                          autoComplete="off"
                          disabled={locked}
                          placeholder={secret && is_set ? (name in changes ? "Will be removed" : "Saved") : ""}
                          value={changes[name] ?? value}
                          onChange={(event) => type(name, event.target.value, secret)}
                        />
                        {secret && is_set && !locked && (
                          <Button onClick={() => setChanges({ ...changes, [name]: "" })}>Clear</Button>
                        )}
                      </div>
                      <small>{locked ? "Set in the server's environment." : help.replaceAll("`", "")}</small>
                      {problem && <small className="alert">{problem}</small>}
                    </div>
                  ))}
              </Section>
            ))}
            {Object.keys(changes).length > 0 && (
              <div className="pending">
                <Button type="submit" className="primary">
                  Save settings
                </Button>
              </div>
            )}
          </form>
        )}
      </Loaded>
      <Dimensions />
    </Page>
  );
}

function Dimensions() {
  const dimensions = useOp("list_dimensions", {}).data?.results ?? [];
  return (
    <Section title="Dimensions">
      <p className="faint">A starred one is listed first, described to the agents and offered for automatic tagging.</p>
      <ul className="table">
        {dimensions.map(({ name, description, priority }) => (
          <li key={name} className="setting">
            <span className="row">
              <IconButton
                icon={Star}
                label={`Priority for ${name}`}
                aria-pressed={priority}
                onClick={() => attempt(call("set_dimension", { name, priority: !priority }))}
              />
              {name}
            </span>
            <Field
              aria-label={`Description of ${name}`}
              placeholder="What belongs in it"
              value={description}
              onSave={(text) => attempt(call("set_dimension", { name, description: text }))}
            />
          </li>
        ))}
      </ul>
      <Field
        aria-label="New dimension"
        placeholder="New dimension"
        value=""
        onSave={(name) => attempt(call("set_dimension", { name }))}
      />
    </Section>
  );
}
