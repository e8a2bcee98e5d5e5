/** The search box of a page. */

type SearchInputProps = { label: string; shortcut?: string; value: string; onChange: (text: string) => void };

/** A search box whose label is also its placeholder. */
export function SearchInput({ label, shortcut, value, onChange }: SearchInputProps) {
  return (
    <input
      type="search"
      aria-label={label}
      aria-keyshortcuts={shortcut}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
