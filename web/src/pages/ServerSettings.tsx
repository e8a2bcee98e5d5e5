/** The form for the server's models, keys and spending. */

import { useQuery } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useState } from "react";
import { SpentToday } from "../activity/SpentToday";
import { queryClient } from "../api/cache";
import { request } from "../api/client";
import type { Schema } from "../api/types";
import { tryWrite } from "../api/write";
import { Button } from "../components/Button";
import { Section } from "../components/Section";
import { WhenLoaded } from "../components/WhenLoaded";
import { notify, notifyError } from "../state/notices";
import { changeSetting, discardChanges, forgetSavedChanges, useUnsavedSettings } from "./unsavedSettings";

type Setting = Schema<"Preference">;
/** A section of the form, with the label of each of its settings by the setting's name. */
type SettingGroup = { title: string; labels: Record<string, string>; lead?: ReactNode };

const GROUPS: SettingGroup[] = [
  { title: "Keys", labels: { openai_key: "OpenAI key", anthropic_key: "Anthropic key" } },
  { title: "One model for everything", labels: { model: "Model", model_url: "Server URL", model_key: "Server key" } },
  {
    title: "A model for each agent",
    labels: { easy_model: "Easy", hard_model: "Hard", wise_model: "Workflows", mini_model: "Workers" },
  },
  {
    title: "Spending, in US dollars",
    lead: <SpentToday />,
    labels: { daily_spend_cap: "Background, each day", agent_spend: "Each turn" },
  },
  {
    title: "Web search",
    labels: { web_search: "Service", web_search_key: "Search key", web_search_url: "Search URL" },
  },
];

/** The form, once the settings have loaded. */
export function ServerSettings() {
  const query = useQuery({ queryKey: ["settings"], queryFn: fetchSettings });
  return <WhenLoaded query={query}>{(settings) => <SettingsForm settings={settings} />}</WhenLoaded>;
}

/** Return the server's settings. A secret one comes without its value. */
async function fetchSettings(): Promise<Setting[]> {
  const response = await request("settings");
  return response.json();
}

/** Save some settings, and return them all as they now are. */
async function saveSettings(changes: Record<string, string>): Promise<Setting[]> {
  const response = await request("settings", { method: "PUT", body: JSON.stringify(changes) });
  return response.json();
}

type SettingsFormProps = { settings: Setting[] };

/** The fields of the settings, in groups. A Save button appears once one has been changed. */
function SettingsForm({ settings }: SettingsFormProps) {
  const changes = useUnsavedSettings();
  const [isSaving, setSaving] = useState(false);
  const hasChanges = Object.keys(changes).length > 0;

  async function save(event: FormEvent) {
    event.preventDefault();
    if (isSaving || !hasChanges) return;
    setSaving(true);
    const saved = await tryWrite(saveSettings(changes));
    setSaving(false);
    if (!saved) return;
    queryClient.setQueryData(["settings"], saved);
    forgetSavedChanges(changes);
    reportSaved(saved);
  }

  function renderGroup({ title, labels, lead }: SettingGroup) {
    const groupSettings = settings.filter((setting) => setting.name in labels);
    return (
      <Section key={title} title={title}>
        {lead}
        {groupSettings.map((setting) => (
          <SettingRow
            key={setting.name}
            setting={setting}
            label={labels[setting.name]}
            unsavedValue={changes[setting.name]}
            onChange={(value) => changeSetting(setting, value)}
          />
        ))}
      </Section>
    );
  }

  return (
    <form onSubmit={save}>
      {GROUPS.map(renderGroup)}
      {hasChanges && (
        <div className="pending">
          <Button type="submit" className="primary">
            Save settings
          </Button>
          <Button onClick={discardChanges}>Discard changes</Button>
        </div>
      )}
    </form>
  );
}

/** Say that the settings have been saved, and give the first reason why they cannot work, if there is one. */
function reportSaved(settings: Setting[]) {
  const problem = settings.find((setting) => setting.problem)?.problem;
  if (problem) {
    notifyError(`Saved, but it cannot work yet. ${problem}`);
  } else {
    notify("Saved, and now in use.");
  }
}

type SettingRowProps = {
  setting: Setting;
  label?: string;
  unsavedValue?: string;
  /** Takes the new value, in which "" removes the setting, or null to leave the setting as it is saved. */
  onChange: (value: string | null) => void;
};

/** One setting's field and help. A saved key is not shown, and only its Clear button removes it. */
function SettingRow({ setting, label, unsavedValue, onChange }: SettingRowProps) {
  const { name, secret, locked, problem } = setting;
  const hasSavedKey = secret && setting.is_set;
  let placeholder = "";
  if (hasSavedKey) placeholder = unsavedValue === undefined ? "Saved" : "Will be removed";

  function handleTyping(text: string) {
    // A key's saved value is given as "", so emptying its field changes nothing.
    onChange(text === setting.value ? null : text);
  }

  return (
    <div className="setting">
      <label htmlFor={name}>{label}</label>
      <div className="row">
        <input
          id={name}
          className="grow"
          type={secret ? "password" : "text"}
          autoComplete="off"
          disabled={locked}
          placeholder={placeholder}
          value={unsavedValue ?? setting.value}
          onChange={(event) => handleTyping(event.target.value)}
        />
        {hasSavedKey && !locked && <Button onClick={() => onChange("")}>Clear</Button>}
      </div>
      <small>{locked ? "Set in the server's environment." : setting.help.replaceAll("`", "")}</small>
      {problem && <small className="alert">{problem}</small>}
    </div>
  );
}
