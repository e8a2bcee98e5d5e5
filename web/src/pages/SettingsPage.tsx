/** The page of settings. */

import { signedInUser } from "../account/session";
import { Page } from "../components/Page";
import { SegmentedControl } from "../components/SegmentedControl";
import { useStore } from "../state/store";
import { theme } from "../state/theme";
import { DimensionSettings } from "./DimensionSettings";
import { ServerSettings } from "./ServerSettings";

const THEME_LABELS = { system: "System", light: "Light", dark: "Dark" };
const FOR_OWNER = "Keys are kept in a file that only you can read, and are never shown again.";
const FOR_ACCOUNT = "Models, keys and spending are set by whoever runs this server.";

/** The choice of theme and the dimensions, and for the server's owner, its settings. */
export function SettingsPage() {
  const isOwner = signedInUser().is_owner;
  const chosenTheme = useStore(theme);
  const themeSwitch = (
    <SegmentedControl
      label="Theme"
      value={chosenTheme}
      options={THEME_LABELS}
      onChange={(chosen) => theme.set(chosen)}
    />
  );
  return (
    <Page title="Settings" description={isOwner ? FOR_OWNER : FOR_ACCOUNT} tools={themeSwitch}>
      {isOwner && <ServerSettings />}
      <DimensionSettings />
    </Page>
  );
}
