import { useQuery } from "@tanstack/react-query";
import { FlaskConical, History, Play } from "lucide-react";
import { useMemo, useState } from "react";
import { call, type Schema, useItem, useOp } from "../api";
import { UndoButton } from "../chat/Undo";
import { Finder } from "../Finder";
import { Draft } from "../focus/drafts";
import { attempt, messageOf, tell } from "../notices";
import { go, itemUrl, route } from "../router";
import { Stored, useShared } from "../stored";
import { Diff } from "../text/Diff";
import { Editor } from "../text/Editor";
import { Button, Dialog, Field, IconButton, Loaded, Page, Section, useSettled } from "../ui";
import { counted, nameOf } from "../words";

const STARTER =
  '# Say here what it does.\nrules:\n  - id: search\n    do: find\n    with: { query: "{params.query}" }\n';
/** A value without quotes runs up to the next key. */
const PARAM = /([^\s=]+)=("(?:[^"\\]|\\.)*"|'[^']*'|.*?)(?:\s+(?=[^\s=]+=)|$)/gy;
const open = (name: string) => go(`/flows?name=${encodeURIComponent(name)}`);

export function Flows() {
  const name = useShared(route).searchParams.get("name") ?? "after-write";
  const stored = useOp("list_items", { prefix: ".state/", include_hidden: true, limit: 500 }).data?.results ?? [];
  const names = [...new Set([...stored.map((item) => item.id.slice(".state/".length)), name])].sort();
  const { query, item } = useItem(`.state/${name}`);
  const tools = (
    <div className="row">
      {item && item.version > 0 && (
        <IconButton icon={History} label="History and deletion" onClick={() => go(itemUrl(item.id))} />
      )}
      <select aria-label="Flow" value={name} onChange={(event) => open(event.target.value)}>
        {names.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      <Field
        aria-label="New flow"
        placeholder="Name a new flow"
        value=""
        onSave={(text) => text.trim() && open(text.trim())}
      />
    </div>
  );
  return (
    <Page title="Flows" about="How items are processed and retrieved." tools={tools}>
      <Loaded query={query}>
        {() => <Flow key={name} id={`.state/${name}`} saved={item?.content} version={item?.version ?? 0} />}
      </Loaded>
    </Page>
  );
}

function Flow({ id, saved, version }: { id: string; saved?: string; version: number }) {
  const draft = useMemo(() => new Stored<{ text: string; version: number } | null>(`flow.${id}`, null), [id]);
  const typed = useShared(draft);
  const text = typed?.text ?? saved ?? STARTER;
  const isOvertaken = typed !== null && typed.version !== version && text !== saved;
  const settled = useSettled(text, 400);
  const [target, setTarget] = useState<Schema<"Result">>();
  const [choosing, setChoosing] = useState(false);
  const [params, setParams] = useState("");
  const [result, setResult] = useState<Schema<"FlowResult">>();

  const { data: problem = null } = useQuery({
    queryKey: ["check", id, settled],
    queryFn: async () => {
      const message = await call("check_flow", { id, yaml: settled }).then(({ error }) => error, messageOf);
      return message ? { message, line: Number(/line (\d+)/.exec(message)?.[1] ?? 1) } : null;
    },
  });
  const save = async () => {
    if (!(await attempt(call("put", { id, content: text, if_version: typed?.version ?? version })))) return;
    draft.set(null);
    tell("Saved, and now in force.");
  };
  const run = async (dry_run: boolean) => {
    const pairs = [...params.trim().matchAll(PARAM)].map(([, key, value = ""]) => [key, valueIn(value)]);
    if (params.trim() && !pairs.length)
      return tell("The params do not start with a key. Write each as key=value.", true);
    await Draft.saveAll();
    const which = text === saved ? { state: id.split("/")[1] } : { yaml: text };
    setResult(
      await attempt(
        call("run_flow", { ...which, target: target?.id, params: Object.fromEntries(pairs), dry_run, trace: true }),
      ),
    );
  };

  return (
    <div className="stack">
      {isOvertaken && (
        <div className="alert" role="alert">
          <p>
            <strong>Conflict.</strong> This flow changed after you began. Its lines are red, and yours are green.
          </p>
          <Diff before={saved ?? ""} after={text} />
          <Button onClick={() => draft.set({ text, version })}>Go on with mine; theirs stays in history</Button>
        </div>
      )}
      <Editor
        id={id}
        label="State doc"
        type="text/x-yaml"
        text={text}
        problem={problem}
        onChange={(now) => draft.set({ text: now, version: typed?.version ?? version })}
      />
      {problem && (
        <p className="alert" role="alert">
          {problem.message}
        </p>
      )}
      <div className="row wrap">
        <Button className="primary" disabled={text === saved || isOvertaken || Boolean(problem)} onClick={save}>
          Save
        </Button>
        {typed && <Button onClick={() => draft.set(null)}>Discard changes</Button>}
        <span className="grow" />
        <Button onClick={() => setChoosing(true)}>
          {target ? `Target: ${nameOf(target).slice(0, 24)}` : "Choose a target"}
        </Button>
        <input
          aria-label="Params"
          placeholder='query="rye flour" limit=3'
          value={params}
          onChange={(event) => setParams(event.target.value)}
        />
        <Button icon={FlaskConical} onClick={() => run(true)}>
          Dry run
        </Button>
        <Button icon={Play} onClick={() => run(false)}>
          Run
        </Button>
      </div>
      {choosing && (
        <Dialog label="Choose a target" onClose={() => setChoosing(false)}>
          <Finder
            hint="Run it on…"
            onPick={(hit) => {
              setTarget(hit);
              setChoosing(false);
            }}
          />
        </Dialog>
      )}
      {result && <Trace result={result} />}
    </div>
  );
}

function valueIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.replace(/^'(.*)'$/, "$1");
  }
}

function Trace({ result }: { result: Schema<"FlowResult"> }) {
  const steps = (result.trace ?? []).map((step, place) => ({ ...step, place }));
  const failures = result.error
    ? []
    : [...new Set(steps.filter((step) => step.outcome === "failed").map((step) => step.why))];
  return (
    <Section title="Trace" tools={!result.dry_run && <UndoButton run={result.run} />}>
      <p className={result.error ? "alert" : "faint"}>
        {result.error ??
          `${result.status} after ${counted(result.ticks, "state")}${result.dry_run ? "; nothing was written" : ""}`}
      </p>
      {failures.map((why) => (
        <p key={why} className="alert">
          {why}
        </p>
      ))}
      {steps.map(({ place, state, rule, line, outcome, why, output, ms }) => (
        <details key={place} className="rule">
          <summary className="row">
            <span className={`chip ${{ ran: "good", skipped: "", failed: "error" }[outcome]}`}>{outcome}</span>
            <span className="grow">{rule}</span>
            <small>
              {state}:{line} · {ms} ms
            </small>
          </summary>
          <p className="faint">{why}</p>
          {output && <pre>{JSON.stringify(output, null, 2)}</pre>}
        </details>
      ))}
    </Section>
  );
}
